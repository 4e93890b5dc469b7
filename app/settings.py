"""Settings: declared once for each page, and read from the page's address.

The address is their only store, so a page always shows what a fresh load of its link would.
Links that people have shared must keep working, so never rename a setting or one of its values.
A setting must not hold a visitor's data, which includes column names and ids.

Streamlit's `bind="query-params"` would spell the values its own way, and covers only widgets.
"""

import math
import time
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st

from . import state

T = TypeVar("T")
N = TypeVar("N", int, float)

# A rerun that begins this soon after a message may cancel it, or have crossed it on the way.
_CROSSING_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    key: str
    """The key of its widget."""
    name: str
    default: T
    parse: Callable[[str], T]
    """Reads the value from a link. It raises ValueError or KeyError if it cannot."""
    spell: Callable[[T], str]
    _owned: list["Setting[Any]"] = field(default_factory=list)

    @property
    def value(self) -> T:
        try:
            return self.parse(state.visitor().address[self.name])
        except (KeyError, ValueError):
            return self.default

    def set(self, value: T) -> None:
        visitor = state.visitor()
        if value != self.value:
            visitor.linked.clear()
            for setting in self._owned:
                setting.reset()
        if value == self.default:
            visitor.address.pop(self.name, None)
        else:
            visitor.address[self.name] = self.spell(value)

    def reset(self) -> None:
        self.set(self.default)

    def owns(self, *settings: "Setting[Any]") -> None:
        """Declare that these suit one value of this setting, and go back to default with it."""
        self._owned.extend(settings)

    def bind(self) -> dict[str, Any]:
        """The arguments that tie a widget to this setting: `st.slider("N", 1, 9, **N.bind())`."""
        return controlled(self.key, self.value, self.set)

    def within(self: "Setting[int]", most: int) -> int:
        """A value that counts something in the data, or the default if there are not so many."""
        if self.value > most:
            self.does_not_apply()
            self.reset()
        return self.value

    def does_not_apply(self) -> None:
        """Say so if the value that the page is passing over came from a link."""
        _notice([self.name], "does not apply here")


def tie(data: object, *settings: Setting[Any]) -> None:
    """Reset these settings if they were chosen for another object than `data`.

    This is for data that no setting names, such as an upload. Call it before reading them.
    """
    ties = state.visitor().ties
    for setting in settings:
        if setting.key in ties and ties[setting.key]() is not data:
            setting.reset()
        ties[setting.key] = weakref.ref(data)


def controlled(key: str, value: T, store: Callable[[T], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand each change to `store`."""
    visitor = state.visitor()
    if key not in st.session_state or st.session_state[key] != value:
        visitor.overruled[key] = (time.monotonic(), [st.session_state.get(key, value), value])
    when, echoes = visitor.overruled.get(key, (-math.inf, []))
    if visitor.run_began - when < _CROSSING_SECONDS:
        st.session_state[key] = value

    def changed() -> None:
        if (new := st.session_state[key]) in echoes:
            visitor.doubted.append(partial(store, new))
        else:
            store(new)
        # If the visitor made this change, their browser has caught up.
        visitor.doubted.append(echoes.clear)

    return {"key": key, "on_change": changed}


def key_for(key: str, labels: Iterable[object]) -> str:
    """A key for a widget whose labels change. Under one key, the old ones would stay."""
    return f"{key}-{abs(hash(tuple(labels)))}"


class Settings:
    """One table of settings. Call `load` at the top of the page that uses it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.settings: list[Setting[Any]] = []

    def add(
        self, name: str, default: T, parse: Callable[[str], T], spell: Callable[[T], str] = str
    ) -> Setting[T]:
        setting = Setting(f"{self.name}-{name}", name, default, parse, spell)
        self.settings.append(setting)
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
        """Take what cannot be read out of the address, with a notice."""
        address, unreadable = state.visitor().address, []
        for setting in self.settings:
            if setting.name in address:
                try:
                    setting.parse(address[setting.name])
                except (KeyError, ValueError):
                    del address[setting.name]
                    unreadable.append(setting.name)
        _notice(unreadable, "could not be read")

    def reset(self) -> None:
        for setting in self.settings:
            setting.reset()


def _notice(names: list[str], fault: str) -> None:
    linked = state.visitor().linked
    if names := [name for name in names if name in linked]:
        linked.difference_update(names)
        notice = f"This link's {', '.join(names)} {fault}, so the default is used."
        st.toast(notice, icon=":material/link_off:", duration="long")
