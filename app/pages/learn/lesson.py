"""What a lesson is: a module in this folder, and its text in assets/lessons."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import TypeAlias, cast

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

Figures: TypeAlias = Mapping[str, float]
Links: TypeAlias = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Lesson:
    settings: Settings
    show: Callable[[], None]
    """Draws the controls and their result."""
    figures: Callable[[], Figures]
    """The numbers that fill the {blanks} in the text's `reveal`."""
    links: Callable[[], Links]
    """For each page that can show the same example, the settings that open it."""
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


def in_explore(example: str, **settings: str) -> Links:
    """The link to one of `sigcore.exploring.examples`."""
    return {"explore": {"source": "gallery", "example": example, **settings}}
