"""The pages, the ways from one to another, and the browser's address bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st

from sigcore import Stream

from . import state
from .components.mount import mount
from .settings import Settings
from .state import Address

# Titles by URL path. The page's package has the same name, with underscores. Pages have no icons,
# because Streamlit would fetch one from a font host for the browser's tab.
PAGES = {
    "explore": "Explore",
    "fit": "Fit",
    "discover": "Discover",
    "first-change": "First change",
    "learn": "Learn",
}
HOME = "explore"

# These settings go with the visitor from page to page.
EVERYWHERE = Settings("shell")


@dataclass
class Handed:
    """What another page has sent to Explore."""

    title: str = ""
    stream: Stream | None = None
    other: tuple[str, Stream] | None = None


def page(name: str) -> st.Page:
    def render() -> None:
        # Imported on the first visit, so that Explore opens without waiting for scikit-learn.
        import_module(f".pages.{name.replace('-', '_')}", __package__).render()

    return st.Page(render, title=PAGES[name], url_path=name, default=name == HOME)


def link(name: str, label: str, /, **settings: str) -> None:
    """A link to another page with these settings, written as in its URL."""
    st.page_link(page(name), label=label, query_params=_carried() | settings)


def go(name: str, /, **settings: str) -> NoReturn:
    """Open what the link with these settings opens, on this page or another. Back returns."""
    state.visitor().going = (name, _carried() | settings)
    st.rerun()


def open_in_explore(
    stream: Stream, title: str, other: tuple[str, Stream] | None = None, **settings: str
) -> NoReturn:
    """Show a stream in Explore. It travels in the visitor's state, never in the URL.

    `other` is a title and a stream for the Compare tab to set it against.
    """
    sent = handed()
    sent.title, sent.stream, sent.other = title, stream, other
    unchanged = {"change": "None"} if other else {}
    go("explore", **unchanged | settings | {"source": "handed"})


def handed() -> Handed:
    return state.kept("handed", Handed)


@contextmanager
def visiting(name: str) -> Iterator[None]:
    """Settle this run's address, and keep the browser's address bar in step with it."""
    _arrive(name)
    visitor = state.visitor()
    shown = dict(visitor.address)
    # At once, since the page may be a long time at work, and again if the page changes it.
    _show_address("unseen-address")
    yield
    if visitor.address != shown:
        _show_address("unseen-address-again")


def _arrive(name: str) -> None:
    visitor = state.visitor()
    visitor.begin_run()
    if visitor.going:
        target, address = visitor.going
        if target != name:
            # Any other query would be added to the history, under the page that is being left.
            st.switch_page(page(target), query_params=visitor.address)
        if name == visitor.page:
            st.query_params.from_dict(address)  # adds to the history
        visitor.going = None
        visitor.follow(name, address)
    elif name != visitor.page:
        # The menu brings no settings, and returns to a page as it was left.
        everywhere = {setting.name for setting in EVERYWHERE.settings}
        left = {k: v for k, v in visitor.addresses.get(name, {}).items() if k not in everywhere}
        visitor.follow(name, _carried() | (st.query_params.to_dict() or left))
        visitor.linked &= set(st.query_params)


def _carried() -> Address:
    address = state.visitor().address
    return {one.name: address[one.name] for one in EVERYWHERE.settings if one.name in address}


def _show_address(key: str) -> None:
    # Writing to st.query_params would add to the history at every move of a control.
    visitor, heard = state.visitor(), state.kept("address heard", lambda: [0])

    def follow(report: dict[str, Any]) -> None:
        heard[0] = report["number"]
        if report["page"] == visitor.page:
            visitor.follow(visitor.page, report["settings"])

    props = {
        "page": visitor.page,
        "path": "" if visitor.page == HOME else visitor.page,
        "query": urlencode(visitor.address),
        "session": visitor.session,
        "heard": heard[0],
        "run": visitor.run_began,  # so that the view hears of every run
    }
    mount("address", key, props, on_report=follow)
