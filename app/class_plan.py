"""The class, step by step, from assets/class.toml. Present and the manual both follow it."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import parse_qsl, urlencode, urlsplit


@dataclass(frozen=True)
class ClassStep:
    number: int
    point: str
    """What the class should take from it. This is its title."""
    minutes: int
    open: str
    """A link to the view, as the page itself would write it."""
    do: str
    """A note for the lecturer."""

    @property
    def page(self) -> str:
        return urlsplit(self.open).path.strip("/")

    @property
    def settings(self) -> dict[str, str]:
        own = dict(parse_qsl(urlsplit(self.open).query))
        return own | {"projector": "yes", "step": str(self.number)}

    @property
    def address(self) -> str:
        """The link that opens the class at this step."""
        return f"/{self.page}?{urlencode(self.settings)}"


_PLAN = tomllib.loads((files("sigcore_assets") / "class.toml").read_text(encoding="utf-8"))
STEPS = tuple(ClassStep(number, **step) for number, step in enumerate(_PLAN["steps"], 1))
