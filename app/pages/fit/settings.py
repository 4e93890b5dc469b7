"""The Fit page's settings, as they appear in its links."""

import math
from dataclasses import replace
from typing import Any

from sigcore import gallery
from sigcore.augment.chain import parse_steps
from sigcore.evaluation.gram import KERNELS
from sigcore.evaluation.study import KINDS, TargetKind
from sigcore.generators import GENERATORS
from sigcore.limits import MAX_STREAMS, MAX_WINDOWS
from sigcore.models import MODELS, Recipe

from ... import launch
from ...controls.chain import Steps, parse_chain, spell_chain
from ...controls.length import Length, parse_length
from ...settings import Setting, Settings

MAX_DEPTH = 8

TITLES = {"upload": "Your own file", "model": "A saved model", "draw": "Draw your own"} | {
    key: entry.title
    for table in (gallery.GALLERY, gallery.SERIES, GENERATORS)
    for key, entry in table.items()
}
DESIGNS = {"whole": "The whole stream", "moments": "As time passes", "forecast": "A forecast"}
_OPENING = {"digits": Recipe(depth=4, windows=2), "bike-hours": Recipe(depth=3)} | {
    key: Recipe(generator.augment, generator.depth) for key, generator in GENERATORS.items()
}


def _parse_amount(text: str, most: float = math.inf) -> float:
    if not (0 <= float(text) <= most and math.isfinite(float(text))):
        raise ValueError
    return float(text)


SETTINGS = Settings("fit")
DATA = SETTINGS.choice("data", "upload" if launch.opening_file else "bikes", TITLES)
# The size of a generator's data, which lessons set in their links. A count of 0 is its own size.
COUNT = SETTINGS.number("count", 0, 0, 10_000)
ROWS = SETTINGS.number("rows", 30, 2, 200)
TEST = SETTINGS.number("test", 0, 0, 2_000)

# None leaves a setting to what suits the data. Channels and classes go by position, never by name.
DESIGN: Setting[str | None] = SETTINGS.choice("design", None, DESIGNS)
KIND: Setting[TargetKind | None] = SETTINGS.choice("kind", None, KINDS)
CUTOFF: Setting[Length | None] = SETTINGS.add("cutoff", None, parse_length)
EVERY: Setting[Length | None] = SETTINGS.add("every", None, parse_length)
CHANNEL = SETTINGS.number("channel", 1, 1, MAX_STREAMS)
WINDOW: Setting[Length | None] = SETTINGS.add("window", None, parse_length)
HORIZON: Setting[Length | None] = SETTINGS.add("horizon", None, parse_length)

AUGMENT: Setting[Steps | None] = SETTINGS.add("augment", None, parse_chain, spell_chain)
DEPTH: Setting[int | None] = SETTINGS.choice("depth", None, range(1, MAX_DEPTH + 1))
WINDOWS: Setting[int | None] = SETTINGS.choice("windows", None, range(1, MAX_WINDOWS + 1))
MODEL = SETTINGS.choice("model", "ridge", MODELS)
PENALTY: Setting[float | None] = SETTINGS.add("penalty", None, _parse_amount, "{:.3g}".format)
AUTO = SETTINGS.switch("auto", False)

TAB = SETTINGS.choice(
    "tab",
    "score",
    ["score", "recipes", "terms", "streams", "curves", "kernel", "predict", "export"],
)
PLOT = SETTINGS.choice(
    "plot",
    "",
    ["time", "forecast", "predicted", "residuals", "confusion", "threshold", "calibration"],
)
THRESHOLD: Setting[float | None] = SETTINGS.add("threshold", None, lambda t: _parse_amount(t, 1))
POSITIVE = SETTINGS.number("class", 0, 0, MAX_STREAMS)
STREAM = SETTINGS.number("stream", 0, 0, MAX_STREAMS)
SERIES = SETTINGS.number("series", 1, 1, MAX_STREAMS)
WHOLE = SETTINGS.switch("whole", False)
TERMS_VIEW = SETTINGS.choice("view", "effects", ["effects", "expected"])
CURVE = SETTINGS.choice("curve", "depth", ["depth", "penalty", "size"])
KERNEL = SETTINGS.choice("kernel", "gaussian-kernel", KERNELS)
NOVELTY = SETTINGS.switch("check", True)

# Each list is reset when what it was chosen for changes: the target, the design, or the data.
OF_TARGET: list[Setting[Any]] = [KIND, CHANNEL, PENALTY, THRESHOLD, POSITIVE, STREAM, SERIES, PLOT]
_OF_DESIGN: list[Setting[Any]] = [*OF_TARGET, CUTOFF, EVERY, WINDOW, HORIZON]
OF_FILE: list[Setting[Any]] = [*_OF_DESIGN, DESIGN, AUGMENT, DEPTH, WINDOWS, MODEL, AUTO]
DATA.owns(*OF_FILE, COUNT, ROWS, TEST)
DESIGN.owns(*_OF_DESIGN)
CHANNEL.owns(KIND, PENALTY, THRESHOLD, POSITIVE, PLOT)
KIND.owns(THRESHOLD, POSITIVE, PLOT)
MODEL.owns(PENALTY)


def opening_recipe() -> Recipe:
    return _OPENING.get(DATA.value, Recipe())


def recipe() -> Recipe:
    """What the controls show. The penalty is apart, as one fit covers them all."""
    opening = opening_recipe()
    return replace(
        opening,
        augment=opening.augment if AUGMENT.value is None else AUGMENT.value,
        depth=DEPTH.value or opening.depth,
        windows=WINDOWS.value or opening.windows,
        model=MODEL.value,
    )


def steps(chosen: Recipe) -> Steps:
    return parse_steps(str(chosen.augment))


def adopt(chosen: Recipe) -> None:
    """Put a recipe into the controls."""
    AUGMENT.set(steps(chosen))
    DEPTH.set(chosen.depth)
    WINDOWS.set(chosen.windows)
    MODEL.set(chosen.model)
    PENALTY.reset()
    AUTO.reset()
    if TAB.value == "recipes":
        TAB.reset()
