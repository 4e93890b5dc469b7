"""What surrounds every page: the navigation bar, the styles and the projector switch."""

from importlib.resources import files
from pathlib import Path

import streamlit as st

from . import present
from .navigation import EVERYWHERE, PAGES, page, visiting
from .text import refusals_shown

PROJECTOR = EVERYWHERE.switch("projector", False)

IMAGES = files("sigcore_assets") / "images"
ICON = (IMAGES / "icon.svg").read_text(encoding="utf-8")
LOGO = (IMAGES / "logo.svg").read_text(encoding="utf-8")
_SHEETS = {
    sheet.stem: sheet.read_text(encoding="utf-8")
    for sheet in sorted(Path(__file__).with_name("components").glob("*.css"))
}
_PRESENTING = _SHEETS.pop("presenting")
STYLES = "".join(_SHEETS.values())
# Students open the lecturer's link on their phones, which have no room for larger type.
_ENLARGED = "@media (min-width: 700px) { html { font-size: 19px !important } }"


def render() -> None:
    pages = {name: page(name) for name in PAGES}
    current = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{current.title} · sigcore", page_icon=ICON, layout="wide")
    st.logo(LOGO)
    with visiting(next(name for name in pages if pages[name] is current)):
        EVERYWHERE.load()
        enlarged = _ENLARGED if PROJECTOR.value else ""
        st.html(f"<style>{STYLES}{enlarged}{_PRESENTING * present.presenting()}</style>")
        st.toggle("Projector", **PROJECTOR.bind())
        with st.container(key="unseen-reconnect"):
            _rerun_on_reconnecting()
        present.render()
        with refusals_shown():
            current.run()


@st.fragment(run_every=24 * 60 * 60)
def _rerun_on_reconnecting() -> None:
    """A page with a timed fragment is rerun when its connection returns.

    Otherwise a restarted server would first hear of the visitor at their next gesture, and lose it.
    """
