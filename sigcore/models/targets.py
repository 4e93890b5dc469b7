"""Checking that there is something to learn."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Floats, Indices
from ..base.errors import InputError, LimitError
from ..limits import MAX_CLASSES

# One more than this is enough to score a model, by leaving each out in turn.
LEAST_STREAMS = 3
_MOST_NUMBERED_CLASSES = 20


def are_classes(targets: NDArray[Any]) -> bool:
    """Text is classes. So are two numbers, or a few whole numbers that each recur."""
    if targets.dtype.kind not in "iuf":
        return True
    numbers = targets[~np.isnan(targets)]
    values = np.unique(numbers)
    few = len(values) <= min(_MOST_NUMBERED_CLASSES, len(numbers) / 4)
    return bool(len(values) == 2 or (few and (values % 1 == 0).all()))


def as_quantity(y: ArrayLike | None, streams: int, name: str = "y") -> Floats:
    known = _known_targets(y, streams)
    try:
        numbers = known.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name} holds text, and a quantity must hold numbers. Treat it as classes, as "
            "SignatureClassifier does."
        ) from error
    if not np.abs(numbers).max() < 1e100:
        raise InputError(f"{name} has a value too large to fit. Mend it, or rescale {name}.")
    _check_variety(numbers, "has the same target", name)
    return numbers


def as_classes(
    y: ArrayLike | None, streams: int, name: str = "y", most: int = MAX_CLASSES
) -> tuple[NDArray[Any], Indices]:
    """The classes in order, and each stream's position among them."""
    try:
        classes, positions = np.unique(_known_targets(y, streams), return_inverse=True)
    except TypeError as error:
        raise InputError(f"{name} mixes text and numbers. Write every label alike.") from error
    _check_variety(positions, f'is of the one class "{classes[0]}"', name)
    if len(classes) > (most := min(most, MAX_CLASSES, streams - 1)):
        raise LimitError(
            f"{name} has {len(classes):,} classes, and the limit for {streams:,} streams is "
            f"{most}. Merge rare classes or, if it is continuous, treat it as a quantity, as "
            "SignatureRegressor does."
        )
    return classes, positions


def _check_variety(targets: NDArray[Any], sameness: str, name: str) -> None:
    if np.ptp(targets) == 0:
        raise InputError(
            f"Every stream {sameness}, so there is nothing to predict in {name}. "
            "Choose another target, or add streams with other outcomes."
        )


def _known_targets(y: ArrayLike | None, streams: int) -> NDArray[Any]:
    # Some of these words are the ones that scikit-learn's estimator checks look for.
    if y is None:
        raise InputError(
            "There is no target. A fit requires y to be passed, but the target y is None."
        )
    if np.shape(y) not in ((streams,), (streams, 1)):
        raise InputError(
            f"y must have one value for each of the {streams:,} streams; got shape {np.shape(y)}."
        )
    if streams < LEAST_STREAMS:
        raise InputError(
            f"A fit needs at least {LEAST_STREAMS} streams; got n_samples = {streams}. Add "
            "streams, or cut a long series into windows."
        )
    targets = np.ravel(y)
    if (missing := np.flatnonzero(pd.isna(targets))).size:
        raise InputError(
            f"The target is missing for {len(missing):,} of the streams, first for stream "
            f"{missing[0] + 1}. Leave those streams out."
        )
    return targets
