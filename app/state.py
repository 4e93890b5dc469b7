"""The one owner of what the app keeps for each visitor. It goes when the visitor does."""

import secrets
import time
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar, cast

import streamlit as st

from .memory import Memory
from .workers import Job

T = TypeVar("T")
# Settings by name, as a link writes them. Those at their defaults are left out.
Address: TypeAlias = dict[str, str]

# Results that depend on nobody's own data, such as fits of the gallery, serve every visitor.
_PUBLIC = Memory(spare_bytes=256_000_000, spare_results=500)


def _own_memory() -> Memory:
    return Memory(spare_bytes=32_000_000, spare_results=40)


@dataclass
class Visitor:
    session: str = field(default_factory=lambda: secrets.token_hex(8))
    """Changes when the server has forgotten the visitor, which is how the browser can tell."""
    run_began: float = 0
    page: str = ""
    addresses: dict[str, Address] = field(default_factory=lambda: {"": {}})
    """Each page's settings, as the visitor left them."""
    linked: set[str] = field(default_factory=set)
    """The settings that a link has just brought, until the visitor's next change."""
    going: tuple[str, Address] | None = None
    ties: dict[str, weakref.ref[Any]] = field(default_factory=dict)
    """The data that each tied setting was chosen for."""
    overruled: dict[str, tuple[float, list[object]]] = field(default_factory=dict)
    """When each widget was last given another value, and the two values: the old and the new."""
    doubted: list[Callable[[], None]] = field(default_factory=list)
    """Changes that take a widget to one of those. The browser may only be behind."""
    has_reported: bool = False
    """Whether a view asked for this run."""
    memory: Memory = field(default_factory=_own_memory)
    jobs: dict[str, tuple[Hashable, Job]] = field(default_factory=dict)
    belongings: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def address(self) -> Address:
        return self.addresses[self.page]

    def follow(self, page: str, link: Address) -> None:
        self.page, self.addresses[page], self.linked = page, dict(link), set(link)

    def begin_run(self) -> None:
        self.run_began = time.monotonic()
        # A view's report brings every widget's value along, however stale.
        changes = [] if self.has_reported else self.doubted
        self.doubted, self.has_reported = [], False
        for accept in changes:
            accept()


def visitor() -> Visitor:
    if (known := st.session_state.get("visitor")) is None:
        known = st.session_state["visitor"] = Visitor()
    return cast(Visitor, known)


def kept(name: str, create: Callable[[], T], *, of: Hashable = None) -> T:
    """This visitor's own mutable object, such as an upload. It survives page switches.

    `of` is what the object belongs to, such as a Dataset. When that changes, it is created anew.
    """
    belongings = visitor().belongings
    if name not in belongings or belongings[name][0] != of:
        belongings[name] = (of, create())
    return cast(T, belongings[name][1])


def remember(stage: str, inputs: Hashable, compute: Callable[[], T], *, public: bool = False) -> T:
    """The result of one stage of work, computed again only when its inputs change.

    Streams and Datasets count as the same input only if they are the same object. `public`
    shares the result between visitors, so it is only for work on the app's own data.
    """
    return memory(public=public).recall(stage, inputs, compute)


def memory(*, public: bool) -> Memory:
    return _PUBLIC if public else visitor().memory


def forget_results() -> None:
    """Let go of all that was made from the visitor's data, when that data is replaced."""
    known = visitor()
    known.memory, known.jobs = _own_memory(), {}
    known.belongings = {name: pair for name, pair in known.belongings.items() if pair[0] is None}
