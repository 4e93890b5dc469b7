"""What to say about a race or a stress test, in Markdown. Each claim rests on a score in hand."""

from collections.abc import Callable
from dataclasses import replace
from math import factorial

from ..exploring.term import Term
from .race import LINEAR, SIGNATURES, SIZES, Race
from .stress import STRIDES, Conditions, Outcome

# This near to 50% on two answers, a model might as well toss a coin.
_GUESSING = 0.1


def race_remark(race: Race, size: int) -> str:
    """How the raw linear model fares on the closest changes, after `size` training streams."""
    closest = race.accuracy_by_gap[LINEAR][SIZES.index(size), 0]
    able = "**The raw linear model can represent the answer:** add up hr − temp, and take the sign."
    if closest == 1:
        return f"{able} From {size} streams it orders even changes one row apart."
    guessing = ", much as a guess would" if abs(closest - 0.5) < _GUESSING else ""
    return (
        f"{able} But it learns each row's weight separately. From {size} streams, it orders "
        f"{_percent(closest)} of changes one row apart{guessing}."
    )


def stress_remarks(conditions: Conditions, run: Callable[[Conditions], Outcome]) -> list[str]:
    """A remark for each way in which the streams are spoilt.

    `run` is `stress`, or a cached form of it. Advice is tried with it before it is given.
    """
    outcome = run(conditions)
    remarks = []
    if conditions.noise:
        remarks.append(_about_noise(conditions, run))
    if conditions.every > 1 or conditions.irregular:
        remarks.append(_about_sampling(conditions, outcome))
    if not outcome.same_length:
        remarks.append(_about_length(conditions, run))
    if conditions.depth == 1 or conditions.channels > 2:
        remarks.append(_about_depth(conditions, outcome))
    return remarks or ["Nothing is spoilt yet. Which model will each control hurt most?"]


def _about_noise(conditions: Conditions, run: Callable[[Conditions], Outcome]) -> str:
    def accuracy(noise: float = conditions.noise, every: int = conditions.every) -> float:
        return run(replace(conditions, noise=noise, every=every)).accuracy[SIGNATURES]

    noisy, clean = accuracy(), accuracy(noise=0.0)
    if noisy >= clean:
        return f"**Noise** costs signatures nothing here: without it they get {_percent(clean)}."
    coarser = {every: accuracy(every=every) for every in STRIDES if every > conditions.every}
    best = max(coarser, key=coarser.__getitem__, default=None)
    advice = ""
    if best is not None:
        advice = " Reading fewer rows would not help."
        if coarser[best] > noisy:
            advice = f" Read one row in {best:,}, and they get {_percent(coarser[best])}."
    how = " encloses area of its own, and" if conditions.depth > 1 else ""
    return f"**Noise**{how} takes signatures from {_percent(clean)} to {_percent(noisy)}.{advice}"


def _about_sampling(conditions: Conditions, outcome: Outcome) -> str:
    rows = f"{outcome.rows_read[1]:,} rows"
    cause = f"**Coarser sampling** leaves {rows}."
    if conditions.irregular:
        cause = f"**Irregular times** read {rows} in bursts and lulls."
    if not outcome.merged:
        return f"{cause} Every change still has a row of its own."
    return (
        f"{cause} In {_percent(outcome.merged)} of the streams two changes share a row, which "
        "hides their order from any model."
    )


def _about_length(conditions: Conditions, run: Callable[[Conditions], Outcome]) -> str:
    outcome = run(conditions)
    trained, tested = outcome.rows_read
    here = outcome.accuracy[SIGNATURES]
    usual = run(replace(conditions, test_rows=conditions.rows)).accuracy[SIGNATURES]
    against = "as they do" if here == usual else f"against {_percent(usual)}"
    return (
        f"**Another length** has as many terms, so signatures read it: they get {_percent(here)} "
        f"on {tested:,} rows, {against} on {trained:,}. A raw model reads only one length."
    )


def _about_depth(conditions: Conditions, outcome: Outcome) -> str:
    depth, channels = conditions.depth, conditions.channels
    accuracy, orders = outcome.accuracy[SIGNATURES], factorial(channels)
    if depth == 1:
        return (
            "**Depth 1** sees that each channel rose, but not when. "
            f"A guess gets {_percent(1 / orders)}."
        )
    if depth < channels:
        return (
            f"**Depth {depth}** relates {depth} channels at a time, so no sum of its terms equals "
            f"the order of all {channels}. That takes depth {channels}."
        )
    word, value = outcome.example_term
    term = f"{Term(word).symbol} is {round(value, 2) + 0.0:g}".replace("-", "−")
    if accuracy == 1:
        return (
            f"**Depth {depth} sees the whole order,** with a term for each of the {orders}. "
            f"For the order of the stream shown, {term}."
        )
    return (
        f"**Depth {depth}** has a term for each of the {orders} orders, yet gets only "
        f"{_percent(accuracy)}. For the stream shown, {term}; unspoilt, it would be 1."
    )


def _percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")
