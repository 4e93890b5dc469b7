"""The answer, which stays beside every tab: the score, the verdict and the baselines."""

import streamlit as st

from sigcore.evaluation.curves import shuffled_score
from sigcore.evaluation.scores import shown
from sigcore.evaluation.verdict import judge_shuffle
from sigcore.plots.baselines import baselines_figure

from ... import state
from ...components.chart import chart
from ...text import plain
from .work import Fitted

_VERDICTS = {"yes": st.success, "unclear": st.warning, "no": st.error}


def render(fitted: Fitted) -> None:
    result, study = fitted.result, fitted.study
    score, other = result.score, result.other_score
    st.markdown(
        f"## {score.metric[0].upper()}{score.metric[1:]} {shown(score.value)}\n"
        f"95% interval {score.interval} · {other.metric} {shown(other.value)}  \n"
        f":gray[:small[{len(result.outputs):,} streams, held out by {study.split.description}]]",
        anchors=False,
    )
    _VERDICTS[result.verdict.answer](plain(result.verdict.sentence))
    scores = {"signatures": score} | result.baselines
    checked: set[int] = state.kept("fit shuffled", set)
    asked = hash((fitted.key, *result.fit.parameters.items()))
    if asked in checked:
        scores["shuffled targets"] = fitted.work_out(
            "fit shuffled", shuffled_score, result.fit.parameters
        )
    else:
        st.empty()  # where the progress bar would be, so that what follows is not remounted
    chart(baselines_figure.spec(scores), "fit-baselines", height=190, label="Scores and baselines")
    if shuffled := scores.get("shuffled targets"):
        st.caption(judge_shuffle(shuffled, result.baselines))
    else:
        st.button(
            "Check with shuffled targets",
            icon=":material/shuffle:",
            type="tertiary",
            on_click=lambda: checked.add(asked),
        )
    if notes := " ".join([*study.notes, fitted.source.credit]).strip():
        st.caption(plain(notes))
