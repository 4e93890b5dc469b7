"""What First change says, checked against its numbers over the whole grid of its controls."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from sigcore.first_change import answers, every_stream, resized, terms_of
from sigcore.first_change.race import LINEAR, SIGNATURES, SIZES, race
from sigcore.first_change.remarks import race_remark, stress_remarks
from sigcore.first_change.stress import NOISES, STRIDES, Conditions, Outcome, stress

run = cache(stress)


def grid(lengths):
    controls = product(lengths, lengths, NOISES, STRIDES, (False, True), (2, 3, 4), (1, 2, 3, 4))
    return [Conditions(*values) for values in controls]


def shares(remark):
    return [float(text) / 100 for text in re.findall(r"([\d.]+)%", remark)]


def check(conditions, run):
    """Each remark must be one that these scores bear out."""

    def accuracy(**changed):
        return run(replace(conditions, **changed)).accuracy[SIGNATURES]

    outcome, here = run(conditions), accuracy()
    coarser = [accuracy(every=n) for n in STRIDES if n > conditions.every and conditions.noise]
    for remark in stress_remarks(conditions, run):
        if "costs signatures nothing" in remark:
            assert shares(remark) == pytest.approx([accuracy(noise=0)]) and here >= accuracy(
                noise=0
            )
        elif remark.startswith("**Noise"):
            clean, noisy, *advised = shares(remark)
            assert (clean, noisy) == pytest.approx((accuracy(noise=0), here)) and noisy < clean
            assert ("area" in remark) == (conditions.depth > 1)
            assert bool(advised) == (max(coarser, default=0) > here)
            for stride in re.findall(r"one row in ([\d,]+),", remark):
                assert advised == pytest.approx([accuracy(every=int(stride.replace(",", "")))])
        elif "row of its own" in remark:
            assert outcome.merged == 0
        elif "share a row" in remark:
            assert shares(remark) == pytest.approx([outcome.merged]) and outcome.merged
        elif remark.startswith("**Another length"):
            usual = accuracy(test_rows=conditions.rows)
            assert shares(remark) == pytest.approx([here] if here == usual else [here, usual])
        elif "sees the whole order" in remark:
            assert here == 1 and conditions.depth >= conditions.channels
        elif "yet gets only" in remark:
            assert shares(remark) == pytest.approx([here]) and here < 1
        elif remark.startswith("Nothing is spoilt"):
            assert not (conditions.noise or conditions.irregular or outcome.merged)
        else:
            assert remark.startswith(f"**Depth {conditions.depth}**")
            assert conditions.depth < conditions.channels


def test_the_remarks_follow_the_scores_whatever_they_are_over_the_whole_grid():
    random = np.random.default_rng(0)

    @cache
    def made_up(conditions):
        accuracy = random.choice([1, 1, 0.5, random.integers(200) / 200])
        rows = tuple(max(n // conditions.every, 2) for n in (conditions.rows, conditions.test_rows))
        merged = random.choice([0, 0.125]) * (conditions.every > 1 or conditions.irregular)
        return Outcome({SIGNATURES: accuracy}, {}, rows, merged, None, ((1, 2), 0.3))

    for conditions in grid([100, 3_600]):
        check(conditions, made_up)


def test_the_remarks_hold_on_real_streams_across_the_grid():
    for conditions in np.random.default_rng(0).choice(grid([4, 30, 360]), 40):
        check(conditions, run)
        outcome = run(conditions)
        if not conditions.noise and conditions.depth < conditions.channels:
            assert outcome.error[SIGNATURES] > 0.05
        if "Nothing is spoilt" in stress_remarks(conditions, run)[0]:
            assert outcome.accuracy[SIGNATURES] == 1


def test_fewer_rows_are_advised_only_while_they_help():
    noisy = Conditions(3_600, 3_600, 0.2)
    said = {n: stress_remarks(replace(noisy, every=n), run)[0] for n in (1, 100, 300, 1_000)}
    assert "Read one row in 100, and they get 97%" in said[1]
    assert not any("Read one row" in said[n] for n in (100, 300, 1_000))


def test_a_longer_noisy_stream_and_a_deep_noisy_model_are_not_praised():
    longer = stress_remarks(Conditions(3_600, 36_000, 0.1), run)[1]
    assert "63.5% on 36,000 rows, against 89.5% on 3,600" in longer
    deep = stress_remarks(Conditions(3_600, 3_600, 0.2, channels=3, depth=3), run)[1]
    assert "gets only 28%" in deep and "sees the whole order" not in deep


@pytest.mark.parametrize("rows", [4, 100])
def test_the_race_remark_gives_the_linear_models_own_score(rows):
    result = race(rows)
    for size, by_gap in zip(SIZES, result.accuracy_by_gap[LINEAR], strict=True):
        remark = race_remark(result, size)
        assert shares(remark) == ([] if by_gap[0] == 1 else [pytest.approx(by_gap[0], abs=6e-4)])
        assert ("guess" in remark) == (0.4 < by_gap[0] < 0.6)


@pytest.mark.parametrize("rows", [4, 5, 30])
@pytest.mark.parametrize("new_rows", [4, 6, 12, 100_000])
def test_n_makes_no_difference_to_any_stream(rows, new_rows):
    changes = np.vstack([every_stream(rows), (rows, rows)])
    moved = np.array([resized(one, rows, new_rows) for one in changes])
    assert np.array_equal(answers(moved), answers(changes))
    assert np.abs(moved / new_rows - changes / rows).max() <= 2 / new_rows
    for basepoint in (True, False):
        before = terms_of(changes, rows, basepoint=basepoint)
        assert np.array_equal(terms_of(moved, new_rows, basepoint=basepoint), before)
