"""The app for `streamlit run`, which finds its settings in the .streamlit folder beside this."""

import streamlit as st

from sigcore_app.server import MIDDLEWARE, ROUTES, lifespan, visit

app = st.App(visit, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
