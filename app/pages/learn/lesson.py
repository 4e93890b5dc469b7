"""What a lesson is: a module in this folder, and its text in assets/lessons."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple, TypeAlias, cast

from sigcore import Stream
from sigcore.exploring.examples import EXAMPLES

from ...components.sketchpad import Sketchpad
from ...settings import Settings

# In teaching order. These are the names in links, so they must not change.
NAMES = (
    "monomials",
    "order",
    "increments",
    "paths",
    "levels",
    "speed",
    "lead-lag",
    "augmentations",
    "algebra",
    "regression",
    "kernels",
    "depth",
)

SETTINGS = Settings("learn")
LESSON = SETTINGS.choice("lesson", NAMES[0], NAMES)
REVEALED = SETTINGS.switch("reveal", False)

Figures: TypeAlias = Mapping[str, float]


class Link(NamedTuple):
    """The way to the lesson's example on another page."""

    page: str
    settings: Mapping[str, str]
    streams: Mapping[str, Stream] = {}
    """What no address can hold, by title: a stream for Explore, and maybe one to compare."""


@dataclass(frozen=True)
class Lesson:
    settings: Settings
    show: Callable[[], None]
    """Draws the controls and their result."""
    figures: Callable[[], Figures]
    """The numbers that fill the {blanks} in the text's `reveal`."""
    links: Callable[[], list[Link]]
    pads: tuple[Sketchpad, ...] = ()


@dataclass(frozen=True)
class Text:
    title: str
    headline: str
    idea: str
    question: str
    options: list[str]
    answer: str
    reveal: str
    more: str
    """Further reading. It follows the reveal, except on a projector, which has no room."""


def find(name: str) -> Lesson:
    # Imported on the first visit, as only a few lessons need scikit-learn.
    return cast(Lesson, import_module(f".{name.replace('-', '_')}", __package__).LESSON)


@cache
def text_of(name: str) -> Text:
    file = files("sigcore_assets") / "lessons" / f"{name}.toml"
    return Text(**tomllib.loads(file.read_text(encoding="utf-8")))


def in_explore(streams: Mapping[str, Stream], augment: str = "", **settings: str) -> Link:
    """The link to these streams. One that is in the gallery gets an address that can be shared."""
    settings["augment"] = augment or "none"
    for name, example in EXAMPLES.items():
        if len(streams) == 1 and example.stream is next(iter(streams.values())):
            return Link("explore", {"source": "gallery", "example": name, **settings})
    return Link("explore", settings, streams)
