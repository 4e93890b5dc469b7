"""A study in plain sentences: what is asked, how it is scored, and what was left out."""

from collections.abc import Sequence

import numpy as np

from ..base.wording import counted, in_prose, quoted
from ..models.folds import Cases
from ..models.relations import originals
from ..reading.windows import spelled_extent
from ..streams.dataset import Dataset
from .screening import Omission
from .splits import Split
from .timing import Timing

_MOST_NAMED = 4


def question(target: str, channels: Sequence[str], covariates: Sequence[str], when: Timing) -> str:
    source = _named(channels, "channel")
    asked = f'Predict "{target}"'
    if when.window is not None:
        source = f"the last {spelled_extent(when.window)} of {source}"
        if when.horizon is not None:
            asked = f'Forecast "{target}" {spelled_extent(when.horizon)} ahead'
    elif when.every:
        until = "" if when.cutoff is None else f" up to {when.describe(when.cutoff)}"
        asked += f" every {_length(when, when.every).removeprefix('1 ')}{until},"
        source += " so far"
    elif when.cutoff is not None:
        source = f"the first {_length(when, when.cutoff)} of {source}"
    known = f", with {_named(covariates, 'covariate')}" if covariates else ""
    return f"{asked} from {source}{known}."


def held_out_clause(data: Dataset, cases: Cases, split: Split, overruled: bool) -> str:
    """`overruled` says that the file's own split could not be followed."""
    noun = "window" if data.sources else "stream"
    held, whole = len(split.held_out), data.windowing.series if data.windowing else data
    share = "" if held == len(data) else f"{held:,} of "
    clause = f"Scored on {share}{counted(len(data), noun)} by {split.description}"
    series = len(set(data.sources or ()))
    if cases.spans is not None and series > 1:
        clause += f", across all {series:,} series at once"
    kept = []
    if cases.groups is not None:
        owners = data.groups or data.sources
        if data.groups:
            kept.append(f"each {quoted([whole.group_name or 'group'])}")
        elif data.sources:
            kept.append("each series")
        if cases.group_count < len(set(owners) if owners else data):
            has_copies = (originals(whole.streams) != np.arange(len(whole))).any()
            kept.append("the copies of a stream" if has_copies else "the streams of each date")
        clause += f", keeping {' and '.join(kept)} on one side" * bool(kept)
    if overruled:
        shared = "shares dates or rows" if cases.groups is None else "does not"
        clause += f" (the file's own split {shared}, so it was not used)"
    return clause


def with_omissions(clause: str, omissions: Sequence[Omission]) -> str:
    parts = [f"{what} ({which})" if which else what for what, which in omissions]
    return f"{clause}; left out {in_prose(parts)}." if parts else f"{clause}; nothing was left out."


def _named(names: Sequence[str], noun: str) -> str:
    if len(names) > _MOST_NAMED:
        return counted(len(names), noun)
    return in_prose([quoted([name]) for name in names])


def _length(when: Timing, span: float) -> str:
    return when.describe(span) + ("" if when.unit else f" time unit{'s' * (span != 1)}")
