"""Checking that there is something to learn."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..base.arrays import Floats, Indices
from ..base.errors import InputError, LimitError
from ..limits import MAX_CLASSES

_LEAST_STREAMS = 4


def as_quantity(y: ArrayLike | None, streams: int) -> Floats:
    try:
        numbers = _known_targets(y, streams).astype(np.float64)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError("y must hold numbers. For labels, use SignatureClassifier.") from error
    if not np.abs(numbers).max() < 1e100:
        raise InputError("y has a value too large to fit. Mend it, or rescale y.")
    if np.ptp(numbers) == 0:
        raise InputError(
            "Every stream has the same target, so there is nothing to predict. "
            "Choose another target, or add streams with other outcomes."
        )
    return numbers


def as_classes(y: ArrayLike | None, streams: int) -> tuple[NDArray[Any], Indices]:
    """The classes in order, and each stream's position among them."""
    try:
        classes, positions = np.unique(_known_targets(y, streams), return_inverse=True)
    except TypeError as error:
        raise InputError("y mixes text and numbers. Write every label the same way.") from error
    if len(classes) == 1:
        raise InputError(
            f'Every stream is of the one class "{classes[0]}". Add streams of another class.'
        )
    if len(classes) > (most := min(MAX_CLASSES, streams - 1)):
        raise LimitError(
            f"y has {len(classes):,} classes, and the limit for {streams:,} streams is {most}. "
            "Merge rare classes or, for a quantity, use SignatureRegressor."
        )
    return classes, positions


def _known_targets(y: ArrayLike | None, streams: int) -> NDArray[Any]:
    if y is None:
        raise InputError("There is no target. Pass y, with one value for each stream.")
    if np.shape(y) not in ((streams,), (streams, 1)):
        raise InputError(
            f"y must have one value for each of the {streams:,} streams; got shape {np.shape(y)}."
        )
    if streams < _LEAST_STREAMS:
        raise InputError(
            f"A fit needs at least {_LEAST_STREAMS} streams; got {streams}. Add streams, or cut "
            "a long series into windows."
        )
    targets = np.ravel(y)
    if (missing := np.flatnonzero(pd.isna(targets))).size:
        raise InputError(
            f"The target is missing for {len(missing):,} of the streams, first for stream "
            f"{missing[0] + 1}. Leave those streams out."
        )
    return targets
