"""The recipes that "auto" tries. They depend on shapes alone, and on no target's value."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from ..augment.chain import as_transforms
from ..base.errors import LimitError
from ..features import Batches, Layout
from ..features.matrix import plan
from ..limits import MAX_DELAY, MAX_WINDOWS, check_terms, whole_number
from ..signatures.backend import step_work
from ..streams.batches import WindowBatches
from .pooling import finest_windows
from .recipe import Recipe
from .table import find_model

# Depth, windows and model. Ridge finds a target that is a series in the terms. The kernel does
# better with shapes, and there windows stand in for depth.
_SIZES = (
    *((depth, 1, "ridge") for depth in range(1, 6)),
    (2, 3, "ridge"),
    *((*size, "gaussian-kernel") for size in ((2, 1), (3, 1), (2, 2), (1, 4), (2, 4), (3, 3))),
)
_RECENT_ROWS = "lead-lag:delays=1+2+3+4+5:pause=no,basepoint"
_POOLED = "pooled-ridge"
# From this many channels on, a few telling areas are lost among the rest unless they are picked.
_MANY_CHANNELS = 14
_WIDE_CHAINS = ("time,basepoint", "")
# The lasso picks them, at the cost of a fit for each class.
_SPARSE_PENALTIES = (0.1, 0.4)
_SPARSE_CLASSES = 8

# The size budget of one recipe: its columns, its whole matrix, and its work for iisignature.
_COLUMNS = 2_000
_SLOW_SOLVER_COLUMNS = 500
_NUMBERS = 20_000_000
_WIDE_NUMBERS = 40_000_000
_ROLLED_ROWS = 2_000_000
_WORK = 20_000_000
_WORK_FOR_EACH_CELL = 200
# Pooling needs this many rows in a stream to count anything. On long one-channel streams it is
# often far the best, and is worth 25 times the usual work.
_POOLED_LENGTH, _LONG = 20, 80
_POOLED_WINDOWS = 400_000


def fixed_parameters(parameters: dict[str, Any]) -> dict[str, Any]:
    """Those that are not left to the search."""
    return {
        name: value
        for name, value in parameters.items()
        if not (isinstance(value, str) and value == "auto")
    }


def candidates(batches: Batches, parameters: dict[str, Any], classes: int) -> list[list[Recipe]]:
    """Recipes that keep to the parameters and the budget, in families that share their chain."""
    fixed = fixed_parameters(parameters)
    reads = find_model(fixed.get("model", "ridge")).reads
    if fixed.keys() >= {"augment", "depth", "windows", "model"} or reads == "paths":
        return [[Recipe(**fixed)]]
    # Interpolating looks ahead, so sliding windows could no longer share their rows' work.
    is_rolled = isinstance(batches, WindowBatches) and batches.rows > _ROLLED_ROWS
    filled = "interpolate-gaps," if batches.has_gaps and not is_rolled else ""
    pooled = Recipe(filled, 2, 1, _POOLED)
    if reads == "shares":
        return [[replace(pooled, **fixed)]]
    proposed = _plain_families(batches.rows / len(batches), batches.has_gaps, filled)
    if not fixed.keys() & {"augment", "windows", "model"} and fixed.get("depth", 2) in (1, 2):
        proposed.append([pooled])
        if isinstance(batches, WindowBatches):
            # What follows a window hangs most on its last few rows, which delays set apart.
            proposed.append([Recipe(f"{filled}{_RECENT_ROWS}", depth) for depth in (1, 2)])
        if len(batches.channels) == 1:  # A running total smooths, and tells where a window lies.
            proposed.append([replace(pooled, augment=f"{filled}cumulative-sum")])
    families = _distinct([_distinct([replace(r, **fixed) for r in family]) for family in proposed])
    budget = _Budget(batches)
    affordable = [[recipe for recipe in family if budget.allows(recipe)] for family in families]
    if len(batches.channels) >= _MANY_CHANNELS:
        affordable += _wide_families(budget, fixed, classes, affordable)
    return [family for family in affordable if family] or [families[0][:1]]


def _wide_families(
    budget: "_Budget", fixed: dict[str, Any], classes: int, others: list[list[Recipe]]
) -> list[list[Recipe]]:
    """Depth 2 on its own, beyond the usual budget, since depth 1 is blind to order."""
    if fixed.get("depth", 2) != 2 or fixed.get("windows", 1) != 1:
        return []
    choices: list[dict[str, Any]] = [{"model": "ridge"}]
    if classes <= _SPARSE_CLASSES and not fixed.keys() & {"model", "penalty"}:
        choices += [{"model": "lasso", "penalty": penalty} for penalty in _SPARSE_PENALTIES]
    families = [
        [replace(Recipe(chain), **choice | fixed) for choice in choices] for chain in _WIDE_CHAINS
    ]
    tried = [recipe for family in others for recipe in family]
    return [
        [recipe for recipe in family if recipe not in tried and budget.allows_wide(recipe)]
        for family in _distinct(families)
    ]


def _plain_families(length: float, has_gaps: bool, filled: str) -> list[list[Recipe]]:
    delay = min(round(length / 16 + 1), MAX_DELAY)
    chains = [
        f"{filled}time,basepoint",
        f"{filled}time",
        f"{filled}lead-lag,time,basepoint",
        f"{filled}lead-lag:delays={delay}:pause=no,time,basepoint",
        f"{filled}cumulative-sum,time,basepoint",
        f"{filled}rescale:keep_shape=yes,time-by-length,time,basepoint",
        *([filled, "counts,time,basepoint"] if has_gaps else []),
    ]
    sizes = [size for size in _SIZES if 2 ** (size[1] - 1) <= length]
    return [[Recipe(chain, *size) for size in sizes] for chain in chains]


class _Budget:
    def __init__(self, batches: Batches) -> None:
        self.batches = batches
        self.plan: Callable[[Any], tuple[Layout, float]]
        self.plan = cache(lambda chain: plan(batches, as_transforms(chain), 1, 1))

    def allows(self, recipe: Recipe) -> bool:
        model, count = find_model(recipe.model), len(self.batches)
        if model.reads == "shares":
            length, width = self.batches.rows / count, len(self.batches.channels)
            most = _POOLED_WINDOWS * (25 if width == 1 and length >= _LONG else 1)
            is_useful = length >= _POOLED_LENGTH and width < _MANY_CHANNELS
            return is_useful and count * finest_windows(length, width) <= most
        columns = _COLUMNS
        if model.is_slow:
            columns = count // 2 if recipe.model == "least-squares" else _SLOW_SOLVER_COLUMNS
        terms, work = self._size(recipe)
        cells = self.batches.rows * len(self.batches.channels)
        # There is nothing smaller to try in the place of a chain's plainest recipe.
        numbers = _WIDE_NUMBERS if recipe.depth == recipe.windows == 1 else _NUMBERS
        return (
            terms <= min(columns, numbers / count) and work <= _WORK + _WORK_FOR_EACH_CELL * cells
        )

    def allows_wide(self, recipe: Recipe) -> bool:
        terms, count = self._size(recipe)[0], len(self.batches)
        is_solvable = recipe.model == "lasso" or min(terms, count) <= _COLUMNS
        return is_solvable and terms <= _WIDE_NUMBERS / count

    def _size(self, recipe: Recipe) -> tuple[float, float]:
        """The columns, and the work for iisignature."""
        try:
            plain, work = self.plan(recipe.augment)
            width = len(plain.channels)
            check_terms(width, recipe.depth)
            whole_number("windows", recipe.windows, MAX_WINDOWS)
        except LimitError:
            return float("inf"), float("inf")
        layout = Layout(plain.channels, recipe.depth, recipe.windows)
        rows = work / step_work(width, 1) + 2 * len(self.batches) * (layout.window_count - 1)
        return len(layout), rows * step_work(width, recipe.depth)


def _distinct(items: list[Any]) -> list[Any]:
    return [item for n, item in enumerate(items) if item not in items[:n]]
