"""The recipes that "auto" tries. They depend on the streams' shape alone, never on the target."""

import math
from dataclasses import replace
from typing import Any

from ..augment.chain import as_transforms
from ..base.errors import LimitError
from ..features import Batches
from ..features.matrix import plan
from ..limits import MAX_DELAY
from .recipe import Recipe
from .table import find_model

AUTO = "auto"

# Depth, windows and model. Ridge finds a target that is a series in the terms. The kernel does
# better with shapes, and there windows stand in for depth.
_SIZES = (
    *((depth, 1, "ridge") for depth in range(1, 6)),
    (2, 3, "ridge"),
    *((*size, "gaussian-kernel") for size in ((2, 1), (3, 1), (2, 2), (1, 4), (2, 4), (3, 3))),
)
_POOLED = "pooled-ridge"
_MOST_POOLED_WINDOWS = 7

# The size budget of one recipe: its columns, its whole matrix, and its work for iisignature.
_COLUMNS = 2_000
_POOLED_COLUMNS = 8_000
_SLOW_SOLVER_COLUMNS = 500
_NUMBERS = 20_000_000
_WORK = 20_000_000
_WORK_FOR_EACH_CELL = 200


def candidates(batches: Batches, wishes: dict[str, Any]) -> list[list[Recipe]]:
    """Recipes that keep to the wishes and the budget, in families that share their chain."""
    fixed = {name: wish for name, wish in wishes.items() if not _is_auto(wish)}
    if fixed.keys() >= {"augment", "depth", "windows", "model"}:
        return [[Recipe(**fixed)]]
    length = batches.rows / len(batches)
    gappy = not all(batch.measured.all() for _, batch in batches.groups)
    plain, pooled = _plain_families(length, gappy), _pooled_families(length)
    if "model" in fixed:
        if find_model(fixed["model"]).basis.takes_paths:  # One fit is dear enough.
            return [[Recipe(**fixed)]]
        proposed = pooled if fixed["model"] == _POOLED else plain
    else:
        proposed = plain if fixed.keys() & {"augment", "windows"} else plain + pooled
    wished = [_distinct([replace(recipe, **fixed) for recipe in family]) for family in proposed]
    families = _distinct(wished)
    affordable = [[r for r in family if _is_affordable(batches, r)] for family in families]
    return [family for family in affordable if family] or [families[0][:1]]


def _plain_families(length: float, gappy: bool) -> list[list[Recipe]]:
    filled = "interpolate-gaps," if gappy else ""
    chains = [
        f"{filled}time,basepoint",
        f"{filled}time",
        f"{filled}lead-lag,time,basepoint",
        f"{filled}{_delayed(length / 16 + 1)},time,basepoint",
        f"{filled}cumulative-sum,time,basepoint",
        f"{filled}rescale:keep_shape=yes,time-by-length,time,basepoint",
        *([filled, "counts,time,basepoint"] if gappy else []),
    ]
    sizes = [size for size in _SIZES if 2 ** (size[1] - 1) <= length]
    return [[Recipe(chain, *size) for size in sizes] for chain in chains]


def _pooled_families(length: float) -> list[list[Recipe]]:
    windows = min(int(math.log2(length) + 1.5), _MOST_POOLED_WINDOWS)
    shapes = [
        (_delayed(1, 2, 4, 8), 1),
        (_delayed(length / 40, length / 16, length / 8), 1),
        ("lead-lag,time", 2),
        (f"{_delayed(length / 40)},time,basepoint", 2),
    ]
    return [[Recipe(chain, depth, windows, _POOLED)] for chain, depth in shapes]


def _delayed(*delays: float) -> str:
    whole = sorted({min(max(round(delay), 1), MAX_DELAY) for delay in delays})
    return f"lead-lag:delays={'+'.join(map(str, whole))}:pause=no"


def _is_affordable(batches: Batches, recipe: Recipe) -> bool:
    try:
        layout, work = plan(batches, as_transforms(recipe.augment), recipe.depth, recipe.windows)
    except LimitError:
        return False
    model = find_model(recipe.model)
    columns = _POOLED_COLUMNS if recipe.model == _POOLED else _COLUMNS
    if model.is_slow:
        columns = _SLOW_SOLVER_COLUMNS if any(model.penalties) else len(batches) // 2
    cells = batches.rows * len(batches.channels)
    return (
        len(layout) <= min(columns, _NUMBERS / len(batches))
        and work <= _WORK + _WORK_FOR_EACH_CELL * cells
    )


def _is_auto(wish: object) -> bool:
    return isinstance(wish, str) and wish == AUTO


def _distinct(items: list[Any]) -> list[Any]:
    return [item for n, item in enumerate(items) if item not in items[:n]]
