"""Least squares on the seven terms finds the rule."""

import streamlit as st

from sigcore.first_change import random_changes
from sigcore.first_change.formula import by_case, learn_rule, simplified, spell

from ...readouts import number, table
from .settings import FITTED, MOST_FITTED, ROWS, SEED


def render() -> None:
    formulas, cases = st.columns([11, 9], gap="large")
    with formulas:
        st.markdown(
            "Forget the rule. Label random streams +1 (hr first), −1 (temp first) or 0 (a tie), "
            "and fit the labels by least squares on the seven terms."
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            st.slider("Streams to learn from", 2, MOST_FITTED, **FITTED.bind())
            st.button("New streams", on_click=lambda: SEED.set(SEED.value + 1))
        changes = random_changes(MOST_FITTED, ROWS.value, SEED.value)[: FITTED.value]
        weights = learn_rule(changes, ROWS.value)
        with st.container(border=True, gap="xxsmall"):
            st.caption("The smallest weights that fit:")
            st.markdown(spell(weights))
            st.caption("The same, without the constant, S(1,1) and S(2,2):")
            st.subheader(spell(simplified(weights)), anchor=False)
        st.markdown(
            "**Why two forms?** On every stream of this task:\n"
            "- S(1,1) = S(1)/2 and S(2,2) = S(2)/2\n"
            "- S(1) + S(2) − S(1,2) − S(2,1) = 1"
        )
    with cases:
        st.markdown(
            "At any N, a stream's path is one of these five. A formula that is right on them is "
            "right on every stream."
        )
        results = by_case(weights, changes, ROWS.value)
        rows: dict[str, list[float | str]] = {}
        wrong = []
        for name, (count, answer, value) in results.items():
            right = abs(value - answer) < 1e-9
            rows[name] = [
                count,
                answer,
                f"{number(value, 3)} {':green[✓]' if right else ':red[✗]'}",
            ]
            wrong += [] if right else [f"“{name}”"]
        table(["streams seen", "answer", "formula"], rows)
        if wrong:
            st.warning(f"Not there yet: it has never seen {' or '.join(wrong)}. Add streams.")
        else:
            st.success(f"This is the exact rule, from {FITTED.value} streams.")
