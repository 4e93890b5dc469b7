"""What a visitor has drawn or typed. The browser keeps it, and sends it again if we lose it."""

from dataclasses import dataclass
from typing import Any

from .. import state
from .mount import mount


@dataclass
class Saved:
    """A JSON value that lasts as long as the browser's tab. Of two copies, the later one wins."""

    name: str
    value: Any = None
    """None until it is first set."""
    revision: int = 0
    is_restored: bool = False
    """Whether the browser has been heard from. Until then, `value` may be about to change."""

    def set(self, value: Any) -> None:
        self.value, self.revision = value, self.revision + 1

    def receive(self, report: dict[str, Any]) -> None:
        self.is_restored = True
        if report["revision"] >= self.revision:
            self.value, self.revision = report["value"], report["revision"]

    @property
    def props(self) -> dict[str, Any]:
        """For a view that edits the value itself, with saved.js."""
        copy = {"value": self.value, "revision": self.revision}
        return copy | {"name": self.name, "session": state.visitor().session}

    def keep(self, *, ask: bool = False) -> None:
        """Place the unseen view that exchanges the value with the browser.

        With `ask`, it answers even if it has nothing later. Never ask beside a file picker: the
        rerun could cancel Streamlit's reply to a file just picked, which then never arrives.
        """
        props = self.props | {"asking": ask and not self.is_restored}
        mount("saved", f"unseen-{self.name}", props, on_report=self.receive)


def saved(name: str) -> Saved:
    """This visitor's value of that name. Call its `keep` on each run that uses it."""
    return state.kept(f"saved {name}", lambda: Saved(name))
