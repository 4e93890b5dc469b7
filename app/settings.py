"""Settings: declared once for each page, kept for each visitor, and mirrored in the URL.

Links that people have shared must keep working, so never rename a setting or one of its values.
A setting must not hold a visitor's data, which includes column names and ids.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from . import state

T = TypeVar("T")
N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Setting(Generic[T]):
    table: "Settings"
    name: str
    default: T
    parse: Callable[[str], T]
    """Reads the value from a link. It raises ValueError or KeyError if it cannot."""
    spell: Callable[[T], str]

    @property
    def key(self) -> str:
        return f"{self.table.name}-{self.name}"

    @property
    def value(self) -> T:
        return cast(T, state.visitor().settings.get(self.key, self.default))

    def set(self, value: T) -> None:
        state.visitor().settings[self.key] = value
        if self.table.name in state.visitor().loaded:
            self.write_to_url()

    def bind(self, then: Callable[[], None] = lambda: None) -> dict[str, Any]:
        """The arguments that tie a widget to this setting: `st.slider("N", 1, 9, **N.bind())`."""
        return controlled(self.key, self.value, self.set, then)

    def write_to_url(self) -> None:
        text = None if (value := self.value) == self.default else self.spell(value)
        seems_wrong = st.query_params.get(self.name) != text
        if state.visitor().needs_telling(f"?{self.name}", seems_wrong=seems_wrong):
            link = {**st.query_params.to_dict(), self.name: text}
            st.query_params.from_dict({name: x for name, x in link.items() if x is not None})


def controlled(
    key: str, value: T, store: Callable[[T], None], then: Callable[[], None] = lambda: None
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand each change to `store`."""

    def changed() -> None:
        store(st.session_state[key])
        then()

    seems_wrong = key not in st.session_state or st.session_state[key] != value
    if state.visitor().needs_telling(key, seems_wrong=seems_wrong):
        st.session_state[key] = value
    return {"key": key, "on_change": changed}


class Settings:
    """One table of settings. Call `load` at the top of the page that uses it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._settings: list[Setting[Any]] = []

    def add(
        self, name: str, default: T, parse: Callable[[str], T], spell: Callable[[T], str] = str
    ) -> Setting[T]:
        setting = Setting(self, name, default, parse, spell)
        self._settings.append(setting)
        return setting

    def choice(self, name: str, default: T, choices: Iterable[T]) -> Setting[T]:
        return self.add(name, default, {str(choice): choice for choice in choices}.__getitem__)

    def switch(self, name: str, default: bool) -> Setting[bool]:
        words = {"no": False, "yes": True}
        return self.add(name, default, words.__getitem__, lambda on: "yes" if on else "no")

    def number(self, name: str, default: N, least: N, most: N) -> Setting[N]:
        def parse(text: str) -> N:
            if not least <= (number := type(default)(text)) <= most:
                raise ValueError
            return number

        return self.add(name, default, parse)

    def load(self) -> None:
        """On arrival, take the settings from the link. After that, keep the URL up to date."""
        loaded = state.visitor().loaded
        if self.name not in loaded:
            loaded.add(self.name)
            if any(setting.name in st.query_params for setting in self._settings):
                self._follow_link()
        for setting in self._settings:
            setting.write_to_url()

    def reset(self) -> None:
        for setting in self._settings:
            setting.set(setting.default)

    def _follow_link(self) -> None:
        unreadable = []
        for setting in self._settings:
            text = st.query_params.get(setting.name)
            try:
                setting.set(setting.default if text is None else setting.parse(text))
            except (KeyError, ValueError):
                setting.set(setting.default)
                unreadable.append(setting.name)
        if unreadable:
            notice = (
                f"This link's {', '.join(unreadable)} could not be read, so the default is used."
            )
            st.toast(notice, icon=":material/link_off:", duration="long")
