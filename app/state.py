"""The one owner of what the app keeps for each visitor. It goes when the visitor does."""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st

from sigcore import Stream

from .memory import Memory
from .workers import Job

T = TypeVar("T")

# Results that depend on nobody's own data, such as fits of the gallery, serve every visitor.
_PUBLIC = Memory(spare_bytes=256_000_000, spare_results=500)
# A rerun that begins this soon after a message may cancel it, or have crossed it on the way.
_CROSSING_SECONDS = 0.25


@dataclass
class Visitor:
    page: str = ""
    loaded: set[str] = field(default_factory=set)
    """The tables of settings that have read the URL since the visitor came to this page."""
    settings: dict[str, Any] = field(default_factory=dict)
    memory: Memory = field(default_factory=lambda: Memory(32_000_000, spare_results=40))
    jobs: dict[str, tuple[Hashable, Job]] = field(default_factory=dict)
    handed_over: tuple[str, Stream] | None = None
    belongings: dict[str, Any] = field(default_factory=dict)
    _run_began: float = 0
    _corrected: dict[str, float] = field(default_factory=dict)

    def arrive(self, page: str) -> None:
        self._run_began = time.monotonic()
        if page != self.page:
            self.page, self.loaded = page, set()

    def needs_telling(self, about: str, *, seems_wrong: bool) -> bool:
        """Whether the browser's copy of a value is wrong, or a correction may have been lost."""
        if seems_wrong:
            self._corrected[about] = time.monotonic()
        return self._run_began - self._corrected.get(about, -math.inf) < _CROSSING_SECONDS


def visitor() -> Visitor:
    if (known := st.session_state.get("visitor")) is None:
        known = st.session_state["visitor"] = Visitor()
    return cast(Visitor, known)


def kept(name: str, create: Callable[[], T]) -> T:
    """This visitor's own mutable object, such as an upload. It survives page switches."""
    belongings = visitor().belongings
    if name not in belongings:
        belongings[name] = create()
    return cast(T, belongings[name])


def remember(stage: str, inputs: Hashable, compute: Callable[[], T], *, public: bool = False) -> T:
    """The result of one stage of work, computed again only when its inputs change.

    Streams and Datasets count as the same input only if they are the same object. `public`
    shares the result between visitors, so it is only for work on the app's own data.
    """
    return (_PUBLIC if public else visitor().memory).recall(stage, inputs, compute)
