"""The Fit page's settings, as they appear in its links."""

import math
from dataclasses import replace
from typing import Any

from sigcore.augment.chain import parse_steps
from sigcore.evaluation.gram import KERNELS
from sigcore.evaluation.study import KINDS, TargetKind
from sigcore.gallery import GALLERY
from sigcore.generators import GENERATORS
from sigcore.limits import MAX_WINDOWS
from sigcore.models import MODELS, Recipe

from ... import launch
from ...controls.chain import Steps, parse_chain, spell_chain
from ...settings import Setting, Settings

MAX_DEPTH = 8

TITLES = {"upload": "Your own file", "draw": "Draw your own"} | {
    key: entry.title for table in (GALLERY, GENERATORS) for key, entry in table.items()
}
_OPENING = {"digits": Recipe(depth=4, windows=2)} | {
    key: Recipe(generator.augment, generator.depth) for key, generator in GENERATORS.items()
}


def _parse_amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError
    return float(text)


SETTINGS = Settings("fit")
DATA = SETTINGS.choice("data", "upload" if launch.opening_file else "bikes", TITLES)
KIND: Setting[TargetKind | None] = SETTINGS.choice("kind", None, KINDS)
CUTOFF: Setting[float | None] = SETTINGS.add("cutoff", None, _parse_amount)
# None leaves each of these to the recipe that the data opens with.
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
TERMS_VIEW = SETTINGS.choice("view", "effects", ["effects", "expected"])
CURVE = SETTINGS.choice("curve", "depth", ["depth", "penalty", "size"])
KERNEL = SETTINGS.choice("kernel", "gaussian-kernel", KERNELS)


def recipe() -> Recipe:
    """What the controls show. The penalty is apart, as one fit covers them all."""
    opening = _OPENING.get(DATA.value, Recipe())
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
    PENALTY.set(None)
    AUTO.set(False)


def start_afresh() -> None:
    """Drop the settings that suited the last data."""
    stale: list[Setting[Any]] = [KIND, CUTOFF, AUGMENT, DEPTH, WINDOWS, MODEL, PENALTY, AUTO]
    for setting in stale:
        setting.set(setting.default)
