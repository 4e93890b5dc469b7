"""What leads what? The pairs of channels in which one tends to move before the other."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.polynomial.legendre import legvander
from scipy.interpolate import CubicSpline
from scipy.ndimage import maximum_filter1d

from ..augment.chain import Chain, apply_chain, as_transforms
from ..augment.interpolation import interpolate_gaps
from ..base.arrays import Floats, Indices, evenly_spaced
from ..base.caching import Caching
from ..base.errors import InputError, LimitError
from ..base.progress import Progress, silent
from ..base.wording import counted
from ..limits import MAX_LEAD_CHANNELS
from ..streams.dataset import Dataset
from ..streams.intervals import between
from ..streams.stream import Stream
from .areas import BINS, LAGS, Scale, scales
from .inputs import LEAST_STREAMS, Data, as_dataset, is_dated
from .wording import LEVEL, p_value_text, stretch_text

CAVEAT = "Leading is not causing: both may follow something else, or a daily round."

# The test is approximate on short or very smooth series. This factor keeps its promise there too.
_CAUTION = 2
_LONG_STREAM = 200
_TREND_DEGREE = 3
_LEAST_SHOWN_ROWS = 60
_DELAYS_SHOWN = 20
_STRETCHES_TRIED = 200


@dataclass(frozen=True, eq=False, repr=False)
class Leads(Caching):
    """The answer of `find_leads`, with what is needed to say it and to draw it."""

    table: pd.DataFrame
    channels: tuple[str, ...]
    ids: list[str]
    streams: list[Stream]
    """As they were tested: with their gaps bridged, and augmented."""
    is_testable: bool

    @property
    def found(self) -> pd.DataFrame:
        return self.table[self.table["found"]]

    @cached_property
    def order(self) -> list[str]:
        """The channels that lead or follow, each before its followers as far as that can be."""
        leads, order = self.found[["leader", "follower"]], []
        left = [name for name in self.channels if name in leads.to_numpy()]
        while left:
            among = leads[leads.isin(left).all(axis=1)]
            ahead, behind = (Counter(among[role]) for role in among)
            order.append(min(left, key=lambda n: (behind[n] > 0, behind[n] - ahead[n])))
            left.remove(order[-1])
        return order

    @property
    def sentence(self) -> str:
        pairs, found = len(self.table), len(self.found)
        if not self.is_testable:
            return "Nothing found: there are too few rows to tell a lead from chance."
        if not found:
            tested = counted(pairs, "pair")
            return f"Nothing found: no channel leads another by more than chance ({tested} tested)."
        leader, follower = self.table[["leader", "follower"]].iloc[0]
        among = f"{counted(found, 'lead')} among {counted(pairs, 'pair')} of channels"
        return f'Found {among}. {"Most surely, " * (found > 1)}"{leader}" leads "{follower}".'

    @property
    def order_sentence(self) -> str:
        place = {name: number for number, name in enumerate(self.order)}
        if (self.found["leader"].map(place) > self.found["follower"].map(place)).any():
            return "Some leads run in a circle, so no one order fits them all."
        names = ", ".join(f'"{name}"' for name in self.order)
        return f"From leaders to followers, the order is {names}." if names else ""

    def describe(self, row: int) -> str:
        lead = self.table.iloc[row]
        if not lead["found"]:
            pair = f'"{lead["leader"]}" and "{lead["follower"]}"'
            return f"Neither of {pair} leads by more than chance ({p_value_text(lead['p_value'])})."
        rows = round(lead["delay"])
        delay = f"about {counted(rows, 'row')}" if rows else "less than a row"
        return (
            f'"{lead["leader"]}" leads "{lead["follower"]}", which moves the {lead["direction"]} '
            f"way {delay} later ({p_value_text(lead['p_value'])})."
        )

    def example(self, row: int) -> tuple[str, Stream]:
        """A label, and a stretch of its leader and follower in which a lead shows clearly."""
        lead = self.table.iloc[row]
        names = (lead["leader"], lead["follower"])
        pair, lag = list(map(self.channels.index, names)), max(round(lead["delay"]), 1)
        span = max(_LEAST_SHOWN_ROWS, _DELAYS_SHOWN * lag)
        sampled = evenly_spaced(len(self.streams), _STRETCHES_TRIED)
        stretches = [
            (owner, start)
            for owner in sampled
            for start in evenly_spaced(
                max(len(self.streams[owner]) - span, 1), _STRETCHES_TRIED // len(sampled)
            )
        ]
        turned = np.array([1, 1 if lead["direction"] == "same" else -1])
        gains = [
            _gain(self.streams[owner].values[start : start + span + 1, pair] * turned, lag)
            for owner, start in stretches
        ]
        owner, start = stretches[np.argmax(gains)]
        stream = self.streams[owner]
        piece = between(stream, *stream.times[[start, min(start + span, len(stream) - 1)]])
        two = piece.edited(
            values=piece.values[:, pair], measured=piece.measured[:, pair], channels=names
        )
        whose = f"id {self.ids[owner]}, " * (len(self.streams) > 1)
        return whose + stretch_text(two), two


def find_leads(data: Data, *, augment: Chain = None, progress: Progress = silent) -> pd.DataFrame:
    """Find which channels tend to move before which others. Leading is not causing.

    Signed areas of short pieces are tested at every time scale. The test allows for
    autocorrelation and for the number of pairs, and the channels' units make no difference.

    Parameters
    ----------
    data : Stream, DataFrame, array (length, channels), Dataset or list of streams
        One long series or many streams, of two or more channels.
    augment : str or list, optional
        Augmentations to apply first, such as "cumulative-sum" or "map:function=log".
    progress : callable, optional
        Called with the share done and what is happening.

    Returns
    -------
    DataFrame (pairs, 7)
        Every pair, the surest first: `leader`, `follower`, `p_value` (adjusted for all the pairs),
        `found` (whether it is under 0.05), `direction` (the follower moves the "same" or the
        "opposite" way), `delay` (in rows) and the `correlation` of their moves at that delay.

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> import sigcore as sc
    >>> noise = np.random.default_rng(0).normal(size=504)
    >>> series = pd.DataFrame({"echo": -noise[:-4], "call": noise[4:]})
    >>> sc.find_leads(series).loc[0, ["leader", "direction"]].tolist()
    ['call', 'opposite']
    """
    return search_leads(data, augment, progress).table


def search_leads(data: Data, augment: Chain = None, progress: Progress = silent) -> Leads:
    data = as_dataset(data, tables_are_series=True)
    data = data.windowing.series if data.windowing else data
    # A value that is carried forward lags behind the truth, and would seem to follow.
    streams = [s if s.measured.all() else interpolate_gaps(s) for s in data.streams]
    if as_transforms(augment):
        streams = [apply_chain(stream, augment) for stream in streams]
    channels = streams[0].channels
    if len(channels) < 2:
        raise InputError(f'A lead needs two channels, and there is only "{channels[0]}".')
    if len(channels) > MAX_LEAD_CHANNELS:
        raise LimitError(
            f"There are {len(channels):,} channels, and leads are sought among at most "
            f"{MAX_LEAD_CHANNELS}. Choose fewer."
        )
    owners = np.arange(len(streams)).repeat([len(stream) for stream in streams])
    tested = []
    progress(0, "Measuring signed areas")
    for scale in scales(_detrended(streams, owners), owners, _bins(data, streams, owners)):
        tested.append(scale)
        progress(1 - 0.5 / scale.rows, "Measuring signed areas")
    return Leads(_table(tested, channels), channels, data.ids, streams, bool(tested))


def _is_read_along_time(streams: list[Stream]) -> bool:
    """Many streams are compared with each other, group by group, and a few along their times.

    Long dated series go by date however many they are, since what happens on one day moves all.
    """
    is_long = np.median([len(stream) for stream in streams]) >= _LONG_STREAM
    return len(streams) < LEAST_STREAMS or bool(is_long and is_dated(streams[0]))


def _detrended(streams: list[Stream], owners: Indices) -> Floats:
    """Rows on a scale of 1, less their trend, whose areas would drown a lead or pass for one."""
    values = np.concatenate([stream.values - stream.values[0] for stream in streams])
    sizes = np.abs(values).max(axis=0)
    values /= np.where(sizes > 0, sizes, 1)
    if _is_read_along_time(streams):
        for rows in np.split(values, np.flatnonzero(np.diff(owners)) + 1):
            curves = legvander(np.linspace(-1, 1, len(rows)), _TREND_DEGREE)
            rows -= curves @ np.linalg.lstsq(curves, rows, rcond=None)[0]
        return values
    # A short stream's own trend may be the very move that is led, so only the shared drift goes.
    steps = np.arange(len(owners)) - owners.searchsorted(owners)
    lasts = np.diff(owners, append=-1) != 0
    return np.asarray(values - np.outer(steps, values[lasts].sum(0) / max(steps[lasts].sum(), 1)))


def _bins(data: Dataset, streams: list[Stream], owners: Indices) -> Indices:
    if _is_read_along_time(streams):
        keys = streams[0].index.append([stream.index for stream in streams[1:]])
        ranks = pd.factorize(keys, sort=True)[0]
    else:
        groups = pd.factorize(np.asarray(data.groups or data.ids))[0]
        ranks = groups[owners] if groups.max() + 1 >= LEAST_STREAMS else owners
    return np.asarray(ranks * BINS // (ranks.max() + 1))


def _table(tested: list[Scale], channels: tuple[str, ...]) -> pd.DataFrame:
    """Each pair is read at the surest of the scales that can measure its delay."""
    a, b = np.triu_indices(len(channels), 1)
    pairs = np.arange(len(a))
    nothing = Scale(1, np.zeros(len(a)), np.ones(len(a)), np.zeros((len(LAGS), len(a))))
    tested = tested or [nothing]
    p_values = np.array([scale.p_values for scale in tested])
    every_lag, every_peak = np.stack([_peaks(scale.correlations) for scale in tested], axis=1)
    # A peak at the last lag is a longer delay than that scale can measure.
    is_clear = (np.abs(every_lag) < LAGS[-1]) & (p_values < LEVEL / len(tested))
    # An area changes sign if the follower moves the other way. Beyond a step or so of delay,
    # the place of the peak says more surely which comes first.
    is_placed = np.abs(every_lag) >= 1.5
    best = (p_values + np.where(is_clear, ~is_placed, 2)).argmin(axis=0)
    areas = np.array([scale.areas for scale in tested])[best, pairs]
    lags, peaks = every_lag[best, pairs], every_peak[best, pairs]
    first_leads = np.where(is_placed[best, pairs], lags, areas * peaks) >= 0
    least = _CAUTION * p_values.min(axis=0) * len(tested)
    order = np.argsort(least, kind="stable")
    holm = np.minimum(np.maximum.accumulate(least[order] * (len(a) - pairs)), 1)
    names = np.array(channels, dtype=object)
    table = {
        "leader": names[np.where(first_leads, a, b)][order],
        "follower": names[np.where(first_leads, b, a)][order],
        "p_value": holm,
        "found": holm < LEVEL,
        "direction": np.where(peaks < 0, "opposite", "same")[order],
        "delay": (np.abs(lags) * np.array([scale.rows for scale in tested])[best])[order].round(1),
        "correlation": peaks[order],
    }
    return pd.DataFrame(table)


def _peaks(correlations: Floats) -> tuple[Floats, Floats]:
    """Where each column (lags, pairs) is largest either way, between lags too, and its value."""
    lags = np.linspace(LAGS[0], LAGS[-1], 10 * len(LAGS) - 9)
    curves = CubicSpline(LAGS, correlations)(lags)
    sizes = np.abs(curves)
    is_peak = sizes >= maximum_filter1d(sizes, 3, axis=0)
    # A cycle peaks again every half turn, so the nearer of two like peaks is favoured.
    at = (is_peak * sizes * (1 - np.abs(lags[:, None]) / (4 * LAGS[-1]))).argmax(axis=0)
    return lags[at], curves[at, np.arange(len(at))].clip(-1, 1)


def _gain(pair: Floats, lag: int) -> float:
    """How much better two channels (rows, 2) agree with the first moved later than earlier."""
    if len(pair) <= lag + 1 or not np.ptp(pair, axis=0).all():
        return -np.inf
    leader, follower = ((pair - pair.mean(axis=0)) / pair.std(axis=0)).T
    misfit = np.var(leader[:-lag] - follower[lag:])
    return float(np.var(follower[:-lag] - leader[lag:]) - 2 * misfit)
