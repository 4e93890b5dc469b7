"""The answer, which stays beside every tab: the score, the verdict and the baselines."""

from functools import partial

import streamlit as st

from sigcore.evaluation.curves import shuffled_score
from sigcore.evaluation.fitting import Fit
from sigcore.evaluation.scores import shown
from sigcore.evaluation.verdict import judge_shuffle

from ... import state
from ...background import remember_heavy
from ...components.scores import scores_view
from ...text import plain
from .study import Study

_VERDICTS = {"yes": st.success, "unclear": st.warning, "no": st.error}


def render(study: Study) -> None:
    result, task = study.result, study.task
    score, other = result.score, result.other_score
    st.markdown(
        f"## {score.metric[0].upper()}{score.metric[1:]} {shown(score.value)}\n"
        f"95% interval {score.interval} · {other.metric} {shown(other.value)}  \n"
        f":gray[:small[{len(result.outputs):,} streams, held out by {task.split.description}]]",
        anchors=False,
    )
    _VERDICTS[result.verdict.answer](plain(result.verdict.sentence))
    scores = {"signatures": score} | result.baselines
    checked: dict[str, Fit] = state.kept("fit shuffled", dict)
    if checked.get("fit") is result.fit:
        work = partial(shuffled_score, task, result.fit.wishes)
        scores["shuffled targets"] = remember_heavy("fit shuffled", result.fit, work)
    else:
        st.empty()
    scores_view(scores, "fit-baselines")
    if shuffled := scores.get("shuffled targets"):
        st.caption(judge_shuffle(shuffled, result.baselines))
    else:
        st.button(
            "Check with shuffled targets",
            icon=":material/shuffle:",
            type="tertiary",
            on_click=lambda: checked.update(fit=result.fit),
        )
    if notes := " ".join([*task.notes, study.source.credit]).strip():
        st.caption(plain(notes))
