"""Figures of predictions through time: the score at each moment, one stream's risk, a forecast."""

from typing import Any

import numpy as np
import pandas as pd

from ..base.arrays import evenly_spaced
from ..base.errors import InputError
from ..evaluation.result import Evaluation
from ..streams.clock import Clock
from .fit_scores import band, ring
from .style import (
    ACCENT,
    MUTED,
    NEGATIVE,
    ROOMY,
    FigureBuilder,
    Spec,
    Trace,
    axis,
    colour,
    escape,
    spec,
)

_MOST_LANES = 6
_MOST_ROWS = 2_000
_MOST_MARKED = 80
_RECENT_FORECASTS = 120
# Plotly reverses the legend of a figure that has a band.
_LEGEND = spec([])["layout"]["legend"] | {"traceorder": "normal"}


@FigureBuilder
def over_time_figure(result: Evaluation) -> Spec:
    """The held-out score at each moment, in the band of its interval, beside the baselines.

    Parameters
    ----------
    result : Evaluation
        Made with `every`.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.deterioration(60), every="12h", **sc.Recipe().parameters)
    >>> over_time_figure(result).layout.xaxis.title.text
    'hours since the stream began'
    """
    table = result.over_time()
    size, unit = Clock(unit=result.study.timing.unit).axis_unit(table["time"].max())
    traces: list[Trace] = []
    for n, (name, scores) in enumerate(table.groupby("model", sort=False)):
        x = scores["time"].to_numpy() / size
        if n:
            shade, dash = (MUTED, "dash") if n == 1 else (colour(n - 1), "solid")
            traces.append(_line(x, scores["value"], str(name), shade, width=1.5, dash=dash))
            continue
        traces += band(x, scores["low"].to_numpy(), scores["high"].to_numpy())
        counts = [f"{count:,} streams" for count in scores["streams"]]
        ours = _line(x, scores["value"], str(name), ACCENT, width=3)
        traces.append(ours | {"mode": "lines+markers", "hovertext": counts, "zorder": 1})
    moments = table["time"].unique() / size
    ticks = {"tickvals": moments} if len(moments) <= 12 else {}
    return spec(
        traces,
        xaxis=axis(f"{unit} since the stream began", hoverformat=".4~g", **ticks),
        yaxis=axis(result.score.direction, hoverformat=".3~r"),
        hovermode="x unified",
        legend=_LEGEND,
        margin=ROOMY,
    )


@FigureBuilder
def risk_figure(result: Evaluation, position: int) -> Spec:
    """A held-out stream's prediction at each moment, above its first few channels.

    A moment has its position as its data.

    Parameters
    ----------
    result : Evaluation
        Made with `every`.
    position : int
        One of `result.study.split.held_out`. Its stream is drawn, and its moment is ringed.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import generators
    >>> result = sc.evaluate(generators.deterioration(60), every="12h", **sc.Recipe().parameters)
    >>> risk_figure(result, 0).layout.yaxis.title.text
    'P(yes)'
    """
    study, cases = result.study, result.study.split.held_out
    if study.times is None or position not in cases:
        raise InputError('Choose a held-out case of an evaluation with moments, as every="6h" has.')
    name = study.ids[position]
    own = np.flatnonzero(np.array(study.ids, object)[cases] == name)
    own = own[np.argsort(cases[own])]
    times, chosen = _plotted(study.times[cases[own]]), cases[own] == position
    if study.classes:
        positive = result.detection.positive
        answers, level = result.outputs[own, study.classes.index(positive)], result.threshold
        top = axis(f"P({positive})", range=[-0.05, 1.05], tickformat=".0%", dtick=0.5)
    else:
        answers, level = result.outputs[own], study.targets[position]
        top = axis(f"predicted {study.target_name}", nticks=4)
    moments = {"mode": "lines+markers", "customdata": cases[own], "hoverinfo": "x+y"}
    traces = [
        _line(times, answers, "", NEGATIVE, width=2.5, shape="hv") | moments,
        ring(times[chosen], answers[chosen]),
    ]
    series = study.series(name)
    lanes = np.flatnonzero(series.notna().any())[:_MOST_LANES].tolist() or [0]
    if level is not None:
        ends = _plotted(series.index[[0, -1]])
        traces.append(_line(ends, [level] * 2, "", MUTED, dash="dash") | {"hoverinfo": "skip"})
    axes, lane = {"yaxis": top | {"domain": [0.68, 1]}}, 0.64 / len(lanes)
    for n, column in enumerate(lanes):
        channel = series.columns[column]
        domain = [max(0.64 - (n + 1) * lane, 0), 0.64 - (n + 0.15) * lane]
        axes[f"yaxis{n + 2}"] = axis(str(channel), domain=domain, nticks=3, zeroline=False)
        traces.append(
            _measured(series[channel], str(channel), colour(column)) | {"yaxis": f"y{n + 2}"}
        )
    across = _time_axis(series.index) | {"anchor": traces[-1]["yaxis"]}
    return spec(traces, xaxis=across, showlegend=False, uirevision=position, margin=ROOMY, **axes)


@FigureBuilder
def forecast_figure(result: Evaluation, name: str | None = None, recent: bool = True) -> Spec:
    """A series with its held-out forecasts, then the forecast past its last row and its interval.

    Parameters
    ----------
    result : Evaluation
        Of a quantity, forecast from sliding windows.
    name : str, optional
        The id of the series, by default the first.
    recent : bool
        Whether to keep only the last 120 forecasts.

    Returns
    -------
    Figure

    Examples
    --------
    >>> import sigcore as sc
    >>> from sigcore import gallery
    >>> rows = gallery.table("bike-hours")[:500]
    >>> data = sc.read_streams(rows, channels="hires", target="hires", window=24)
    >>> result = sc.evaluate(data, **sc.Recipe().parameters)
    >>> forecast_figure(result).layout.yaxis.title.text
    'hires'
    """
    study, held_out, coming = result.study, result.held_out(), result.forecast(novelty=False)
    if study.classes:
        raise InputError(f'"{study.target_name}" holds classes. Use confusion_figure.')
    name = held_out["id"].iloc[0] if name is None else name
    held_out, coming = (table[table["id"] == name] for table in (held_out, coming))
    actual = study.series(name)[study.target_name]
    if recent and len(held_out) > _RECENT_FORECASTS:
        held_out = held_out.iloc[-_RECENT_FORECASTS:]
        actual = actual[actual.index >= held_out["time"].iloc[0]]
    held_out = held_out.iloc[evenly_spaced(len(held_out), _MOST_ROWS)]
    times, traces = _plotted(held_out["time"]), []
    ahead: Trace = {"mode": "markers", "marker": {"color": NEGATIVE, "size": 9}}
    if result.coverage:
        label = f"{result.coverage.level:.0%} interval"
        traces += band(times, held_out["low"].to_numpy(), held_out["high"].to_numpy(), label)
        low, value, high = coming[["low", "predicted", "high"]].to_numpy().T
        ahead["error_y"] = {"array": high - value, "arrayminus": value - low, "width": 3}
    traces += [
        _measured(actual, "actual", MUTED),
        _line(times, held_out["predicted"], "held-out forecast", ACCENT, width=1.5),
        _line(_plotted(coming["time"]), coming["predicted"], "next", NEGATIVE) | ahead,
    ]
    return spec(
        traces,
        xaxis=_time_axis(actual.index),
        yaxis=axis(study.target_name, hoverformat=".4~r"),
        hovermode="x unified",
        legend=_LEGEND,
        margin=ROOMY,
        uirevision=f"{recent} {escape(name)} {escape(study.target_name)}",
    )


def _line(x: Any, y: Any, name: str, shade: str, **stroke: Any) -> Trace:
    style = {"color": shade, **stroke}
    return {"x": x, "y": np.asarray(y), "name": escape(name), "mode": "lines", "line": style}


def _measured(readings: "pd.Series[float]", name: str, shade: str) -> Trace:
    known = readings.dropna()
    known = known.iloc[evenly_spaced(len(known), _MOST_ROWS)]
    marked = {"mode": "lines+markers", "marker": {"size": 4}} if len(known) <= _MOST_MARKED else {}
    return _line(_plotted(known.index), known, name, shade, width=1.5) | marked


def _plotted(times: Any) -> Any:
    """Dates as the milliseconds of their wall-clock time, and durations as hours."""
    index = pd.Index(times)
    if isinstance(index, pd.DatetimeIndex):
        return index.tz_localize(None).as_unit("ms").to_numpy().astype(np.float64)
    if isinstance(index, pd.TimedeltaIndex):
        return index.total_seconds().to_numpy() / 3_600
    return index.to_numpy(np.float64)


def _time_axis(times: "pd.Index[Any]") -> dict[str, Any]:
    if isinstance(times, pd.DatetimeIndex):
        return {"type": "date"}
    return axis("hours" if isinstance(times, pd.TimedeltaIndex) else "time", type="linear")
