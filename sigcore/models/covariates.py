"""Turning covariates, the facts that are constant in a stream, into columns of numbers."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Flags, Floats, Indices
from ..base.errors import InputError
from ..streams.dataset import Dataset
from .units import fences

Covariates: TypeAlias = pd.DataFrame | ArrayLike

_MOST_CATEGORIES = 50


@dataclass(frozen=True)
class Covariate:
    name: str
    categories: tuple[str, ...] | None = None
    """For text, the values that get a 0/1 column. None for a number."""
    typical: float = 0.0
    """Stands in for a number that is missing."""
    has_gaps: bool = False
    """Whether a 0/1 column says which are missing."""
    limits: tuple[float, float] | None = None
    """A number beyond these is wild, and counts as missing."""

    @classmethod
    def learn(cls, name: str, cells: "pd.Series[float]") -> "Covariate":
        if not pd.api.types.is_numeric_dtype(cells := cells.infer_objects()):
            counts = cells.dropna().astype(str).value_counts().head(_MOST_CATEGORIES)
            # A value that one stream has teaches nothing, and may be an id.
            return cls(name, tuple(sorted(counts.index[counts > 1])))
        known = _numbers(name, cells.dropna())
        if not len(known):
            return cls(name)
        (low,), (high,) = fences(known[None], len(known))
        # Only a far-off training value sets limits, since a covariate such as a date may drift.
        tame = known[(known >= low) & (known <= high)]
        limits = (float(low), float(high)) if len(tame) < len(known) else None
        return cls(name, None, float(tame.mean()), len(known) < len(cells), limits)

    @property
    def names(self) -> list[str]:
        if self.categories is not None:
            return [f"{self.name} = {category}" for category in self.categories]
        return [self.name, f"{self.name} is missing"][: 1 + self.has_gaps]

    def __call__(self, cells: "pd.Series[float]") -> Floats:
        if self.categories is not None:
            places = self._places(cells)
            return np.equal.outer(places, range(len(self.categories))).astype(np.float64)
        numbers, (low, high) = _numbers(self.name, cells), self.limits or (-np.inf, np.inf)
        known = (numbers >= low) & (numbers <= high)
        columns = [np.where(known, numbers, self.typical), ~known]
        return np.column_stack(columns[: 1 + self.has_gaps])

    def is_unknown(self, cells: "pd.Series[float]") -> Flags:
        """Which cells hold a category that nothing was learnt about."""
        if not self.categories:
            return np.zeros(len(cells), np.bool_)
        return np.asarray((self._places(cells) < 0) & cells.notna())

    def _places(self, cells: "pd.Series[float]") -> Indices:
        """Each cell's category, or -1. Letter case counts only where it did in training."""
        exact = {category: place for place, category in enumerate(self.categories or ())}
        loose = {category.casefold(): place for category, place in exact.items()}
        codes, written = pd.factorize(cells.astype(str))
        places = [exact.get(text, loose.get(text.casefold(), -1)) for text in written]
        return np.asarray(np.array([*places, -1])[codes])


@dataclass(frozen=True)
class CovariateCoding:
    """Numbers keep their values, with the training mean in a gap. Text becomes 0/1 columns."""

    covariates: tuple[Covariate, ...] = ()

    @classmethod
    def learn(cls, table: pd.DataFrame) -> "CovariateCoding":
        return cls(tuple(Covariate.learn(str(name), cells) for name, cells in table.items()))

    @property
    def names(self) -> list[str]:
        return [name for covariate in self.covariates for name in covariate.names]

    def __call__(self, table: pd.DataFrame) -> Floats:
        """(streams, names). Columns are found by name, and any others are left alone."""
        table = table.rename(columns=str)
        if lacking := [one.name for one in self.covariates if one.name not in table]:
            listed = ", ".join(f'"{name}"' for name in lacking)
            raise InputError(
                f"The model was fitted with covariates, and these streams lack {listed}. "
                "Give the same covariates as in training."
            )
        columns = [covariate(table[covariate.name]) for covariate in self.covariates]
        return np.hstack([np.empty((len(table), 0)), *columns])


def table_of(X: object, covariates: Covariates | None, streams: int) -> pd.DataFrame:
    """The covariates given, or else a Dataset's own: a row for each stream, and maybe no column."""
    if covariates is None and isinstance(X, Dataset):
        covariates = X.covariates
    if covariates is None:
        return pd.DataFrame(np.empty((streams, 0)))
    shape = np.shape(covariates)
    if len(shape) not in (1, 2) or shape[0] != streams:
        raise InputError(
            f"covariates must have a row for each of the {streams:,} streams; got shape {shape}."
        )
    table = pd.DataFrame(covariates)  # type: ignore[arg-type]
    if isinstance(table.columns, pd.RangeIndex):
        table.columns = pd.Index([f"covariate {n + 1}" for n in table.columns])
    if not table.columns.astype(str).is_unique:
        raise InputError("Two covariates have the same name. Rename one of them.")
    return table


def _numbers(name: str, cells: "pd.Series[float]") -> Floats:
    try:
        numbers = pd.to_numeric(cells).to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(
            f'The covariate "{name}" held numbers in training, and now holds text.'
        ) from error
    if (np.abs(numbers) > 1e100).any():
        raise InputError(
            f'The covariate "{name}" has a value too large to fit. Mend or rescale it.'
        )
    return numbers
