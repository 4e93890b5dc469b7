"""Three models on the same streams."""

from functools import partial

import streamlit as st

from sigcore.first_change.race import MODELS, REPEATS, SIZES, TESTED, race
from sigcore.plots.rivals import rivals_figure
from sigcore.plots.style import axis

from ...background import remember_heavy
from ...components.chart import chart
from ...readouts import number, table
from .settings import ROWS, SIZE

_HEIGHT = 290


def render() -> None:
    rows, size = ROWS.value, SIZE.value
    result = remember_heavy("race", rows, partial(race, rows), public=True)
    at = SIZES.index(size)
    up = axis("accuracy", range=[0.42, 1.03], tickformat=".0%", dtick=0.25)
    by_size, by_gap = st.columns(2, gap="medium")
    with by_size:
        across = axis("training streams", type="log")
        figure = rivals_figure.spec(SIZES, result.accuracy, across, up)
        chart(figure, "race-sizes", height=_HEIGHT, label="Accuracy against training size")
    with by_gap:
        across = axis(
            f"rows between the changes, after training on {size}", type="log", tickformat=","
        )
        results = {model: result.accuracy_by_gap[model][at] for model in MODELS}
        figure = rivals_figure.spec(result.gaps, results, across, up)
        chart(figure, "race-gaps", height=_HEIGHT, label="Accuracy against the gap")

    scores, notes = st.columns(2, gap="medium")
    with scores:
        st.select_slider("Training streams", SIZES, **SIZE.bind())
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
    notes.markdown(
        "**The raw linear model can represent the answer:** add up hr − temp over the rows, and "
        "take the sign. It lacks only data. It must learn each row's weight separately, so in a "
        "long stream it guesses when the changes are close."
    )
    notes.caption(
        f"All three are kernel ridge fits to the same untied streams, averaged over {REPEATS} "
        f"training sets. The quadratic's kernel is (1 + ⟨x, y⟩)². A time is one fit and {TESTED:,} "
        "predictions. Each model works exactly from the two change rows, so no time includes "
        "reading the N rows."
    )
