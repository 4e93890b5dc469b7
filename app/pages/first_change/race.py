"""Three models on the same streams."""

from functools import partial

import streamlit as st

from sigcore.first_change.race import MODELS, REPEATS, SIZES, TESTED, race
from sigcore.first_change.remarks import race_remark
from sigcore.plots.rivals import rivals_figure
from sigcore.plots.style import axis

from ...background import remember_heavy
from ...components.chart import chart
from ...readouts import number, table
from .settings import ROWS, SIZE

_HEIGHT = 280


def render() -> None:
    rows, size = ROWS.value, SIZE.value
    result = remember_heavy("race", rows, partial(race, rows), public=True)
    at = SIZES.index(size)
    up = axis("accuracy", range=[0.42, 1.03], tickformat=".0%", dtick=0.25)
    by_size, by_gap = st.columns(2, gap="medium")
    with by_size:
        across = axis("training streams", type="log")
        figure = rivals_figure.spec(SIZES, result.accuracy, across, up, size)
        chart(
            figure,
            "race-sizes",
            height=_HEIGHT,
            label="Accuracy against training size",
            toolbar=False,
        )
    with by_gap:
        across = axis(
            f"rows between the changes, after training on {size}", type="log", tickformat=","
        )
        results = {model: result.accuracy_by_gap[model][at] for model in MODELS}
        figure = rivals_figure.spec(result.gaps, results, across, up)
        chart(figure, "race-gaps", height=_HEIGHT, label="Accuracy against the gap", toolbar=False)

    scores, notes = st.columns(2, gap="medium")
    with scores:
        table(
            ["weights", "accuracy", "time"],
            {
                model: [
                    f"{result.weights[model]:,}",
                    f"{result.accuracy[model][at]:.1%}",
                    f"{number(1000 * result.seconds[model][at], 2)}\N{NO-BREAK SPACE}ms",
                ]
                for model in MODELS
            },
        )
    notes.select_slider("Training streams", SIZES, **SIZE.bind())
    notes.markdown(race_remark(result, size))
    scores.caption(
        f"Kernel ridge on the same untied streams, averaged over {REPEATS} training sets. A time "
        f"is one fit and {TESTED:,} predictions, without reading the N rows."
    )
