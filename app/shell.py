"""What surrounds every page: the navigation bar, the styles and the projector switch."""

from importlib.resources import files
from pathlib import Path

import streamlit as st

from . import state
from .navigation import PAGES, page
from .settings import Settings
from .text import refusals_shown

SETTINGS = Settings("shell")
PROJECTOR = SETTINGS.switch("projector", False)

IMAGES = files("sigcore_assets") / "images"
ICON = (IMAGES / "icon.svg").read_text(encoding="utf-8")
LOGO = (IMAGES / "logo.svg").read_text(encoding="utf-8")
STYLES = (Path(__file__).parent / "components" / "styles.css").read_text(encoding="utf-8")


def render() -> None:
    current = st.navigation([page(name) for name in PAGES], position="top")
    st.set_page_config(f"{current.title} · sigcore", page_icon=ICON, layout="wide")
    st.logo(LOGO)
    state.visitor().arrive(current.title)
    SETTINGS.load()
    enlarged = "html { font-size: 19px !important }" if PROJECTOR.value else ""
    st.html(f"<style>{STYLES}{enlarged}</style>")
    st.toggle("Projector", **PROJECTOR.bind())
    with refusals_shown():
        current.run()
