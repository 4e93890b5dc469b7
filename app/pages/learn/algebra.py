"""Chen's identity, reversal and the shuffle product, checked on a drawing."""

import streamlit as st

import sigcore as sc
from sigcore.exploring.comparing import reverse
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.playback import play
from sigcore.exploring.term import Term
from sigcore.signatures.words import words

from ...components.playback import scene_of
from ...components.sketchpad import Sketchpad
from ...readouts import number, table
from ...settings import Settings
from .lesson import Figures, Lesson, Link, in_explore
from .parts import AREA, drawing

LOOP = EXAMPLES["loop"].stream
PAD = Sketchpad("learn-algebra", LOOP, joins_within=0)
RULES = ["chen", "reversal", "shuffle"]
TERMS = [Term(word) for word in words(2, 2)]

SETTINGS = Settings("learn-algebra")
RULE = SETTINGS.choice("rule", "chen", RULES)
CUT = SETTINGS.number("cut", 40, 0, 100)
FIRST = SETTINGS.choice("first", Term((1,)), TERMS)
SECOND = SETTINGS.choice("second", Term((1, 2)), TERMS)


def show() -> None:
    path, rule = drawing(PAD), RULE.value
    cut = path.times[-1] * CUT.value / 100
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.segmented_control("Rule", RULES, format_func=str.title, required=True, **RULE.bind())
        if rule == "chen":
            st.slider("Cut the path at", 0, 100, format="%d%%", **CUT.bind())
        elif rule == "shuffle":
            for label, setting in (("Multiply", FIRST), ("by", SECOND)):
                st.selectbox(label, TERMS, format_func=lambda term: term.symbol, **setting.bind())
    piece = {"chen": sc.between(path, end=cut), "reversal": reverse(path)}.get(rule, path)
    PAD.show(height=240, scene=scene_of(play(piece), AREA, path) | {"rows": []})
    if rule == "chen":
        a, b = sc.signature(piece), sc.signature(path, start=cut)
        _list({"first piece, a": a, "the rest, b": b, "a ⊗ b": a * b, "whole": sc.signature(path)})
        st.markdown("The product ⊗ gives S(1,2) as a(1,2) + a(1) × b(2) + b(1,2), and so on.")
    elif rule == "reversal":
        a, b = sc.signature(path), sc.signature(piece)
        _list({"forwards, a": a, "backwards, b": b, "there and back, a ⊗ b": a * b})
        st.markdown("Only the constant 1 is left, as if the path had never moved.")
    else:
        _shuffle(path, FIRST.value, SECOND.value)


def _list(signatures: dict[str, sc.Signature]) -> None:
    rows = {name: terms.values for name, terms in signatures.items()}
    table((term.symbol for term in TERMS), rows)


def _shuffle(path: sc.Stream, first: Term, second: Term) -> None:
    terms = sc.signature(path, first.level + second.level)
    shuffles = sc.shuffle_product(first.word, second.word)
    names = (f"{count if count > 1 else ''} {Term(w).symbol}" for w, count in shuffles.items())
    parts = [count * terms[word] for word, count in shuffles.items()]
    a, b = terms[first.word], terms[second.word]
    st.markdown(
        f"{first.symbol} × {second.symbol} = {number(a)} × {number(b)} = **{number(a * b)}**"
    )
    table([*names, "sum"], {"interleavings": [*parts, f"**{number(sum(parts))}**"]})


def figures() -> Figures:
    terms = sc.signature(LOOP)
    return {"x": terms[1], "y": terms[2], "xy": terms[1, 2], "yx": terms[2, 1]}


def links() -> list[Link]:
    settings = {
        "chen": {"window": f"0-{CUT.value}"},
        "reversal": {"tab": "compare", "change": "reverse"},
        "shuffle": {"depth": str(FIRST.value.level + SECOND.value.level)},
    }
    return [in_explore({"Lesson 9: your drawing": drawing(PAD)}, **settings[RULE.value])]


LESSON = Lesson(SETTINGS, show, figures, links, (PAD,))
