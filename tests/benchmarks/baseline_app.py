"""The floors for the browser benchmarks: an empty rerun, or with `chart` a one-chart app."""

import sys

import streamlit as st


def page():
    st.segmented_control("Choice", ["one", "two"], default="one", key="choice")
    st.slider("Slider", 0, 10, key="slider")
    # One changed word marks the paint that ends the rerun.
    st.text(f"{st.session_state.choice} {st.session_state.slider}")
    if "chart" in sys.argv:
        st.plotly_chart({"data": [{"x": [0, 1, 2], "y": [0, 2, 1]}]})


if __name__ == "__main__":
    config = {
        "server.address": "127.0.0.1",
        "server.port": int(sys.argv[1]),
        "server.headless": True,
        "server.fileWatcherType": "none",
        "runner.postScriptGC": False,
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "logger.level": "error",
    }
    st.App(page).run(config=config)
