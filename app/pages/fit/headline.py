"""The answer, which stays beside every tab: the question, the score, the verdict, the baselines."""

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
    so_far = "" if fitted.is_final else " so far"
    with st.container(key="fit-headline"):
        st.markdown(
            f":small[{plain(study.question)}]\n"
            f"## {score.metric[0].upper()}{score.metric[1:]} {shown(score.value)}{so_far}\n"
            f"95% interval {score.interval} · {other.metric} {shown(other.value)}",
            anchors=False,
        )
        _VERDICTS[result.verdict.answer](plain(result.verdict.sentence))
        warnings = fitted.remember("fit warnings", lambda: result.warnings, result.at)
        cautions = (f":orange[:material/warning: {plain(warning)}]" for warning in warnings)
        st.markdown("  \n".join(f":small[{line}]" for line in [plain(study.summary), *cautions]))
        _baselines(fitted)
        if fitted.source.credit:
            st.caption(plain(fitted.source.credit))


def _baselines(fitted: Fitted) -> None:
    result, parameters = fitted.result, fitted.result.fit.parameters
    asked: set[bool] = state.kept("fit shuffled", set, of=(fitted.key, *parameters.items()))
    shuffled = fitted.work_out("fit shuffled", shuffled_score, parameters) if asked else None
    if not asked:
        st.empty()  # where the progress bar would be, so that what follows is not remounted
    figure, rows = baselines_figure.spec(result, shuffled), 1 + len(result.baselines) + len(asked)
    chart(figure, "fit-baselines", height=23 * rows + 24, label="The baselines", toolbar=False)
    if shuffled:
        st.caption(judge_shuffle(shuffled, result.baselines))
    else:
        st.button(
            "Check with shuffled targets",
            icon=":material/shuffle:",
            type="tertiary",
            disabled=not fitted.is_final,
            on_click=lambda: asked.add(True),
        )
