"""Streams and drawings that are unlike any in training."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from handwriting import DIGITS, by_mouse, scribble
from scipy.signal import lfilter

import sigcore as sc
from sigcore import gallery, generators
from sigcore.evaluation.drawing import as_digit, recognise

RIDGE = {"augment": "time,basepoint", "depth": 2, "windows": 1, "model": "ridge"}
WARD = generators.ward(120)


@pytest.fixture(scope="module")
def ward():
    return sc.evaluate(WARD, **RIDGE)


def test_only_unfamiliar_streams_are_flagged(ward):
    new = generators.ward(100, seed=5)
    assert ward.predict(new)["unfamiliar"].mean() < 0.1
    fahrenheit = [sc.Stream(s.readings * (1, 1.8, 1) + (0, 32, 0), s.times) for s in new.streams]
    assert ward.predict(fahrenheit)["unfamiliar"].all()


def test_a_stream_much_shorter_than_any_in_training_is_unfamiliar(ward):
    short = [sc.Stream(s.readings[:6], s.times[:6]) for s in generators.ward(30, seed=5).streams]
    assert ward.predict(short)["unfamiliar"].all()


def test_one_wild_cell_makes_a_new_stream_unfamiliar(ward):
    readings = WARD.streams[0].readings.copy()
    readings[7, 0] = 9999
    assert ward.predict([sc.Stream(readings, WARD.streams[0].times)])["unfamiliar"].all()


def test_new_windows_of_a_steady_series_are_familiar():
    values = lfilter([1], [1, -0.8], np.random.default_rng(0).normal(size=(3000, 2)), axis=0)
    table = pd.DataFrame(values, columns=["a", "b"]).assign(time=np.arange(3000))
    old = sc.read_streams(table[:1000], channels=["a", "b"], target="a", window=30)
    assert sc.evaluate(old, **RIDGE).predict(table[1000:])["unfamiliar"].mean() < 0.03


def test_a_drawing_loses_its_size_position_and_speed():
    corner = np.array([(0, 4), (0, 0), (3, 0)])
    dawdling = np.array([(0, 4), (0, 3.9), (0, 3.9), (0, 1), (0, 0), (3, 0)]) * 50 + 900
    expected = [(0, 100), (0, 75), (0, 50), (0, 25), (0, 0), (100 / 3, 0), (200 / 3, 0), (100, 0)]
    for drawing in (corner, dawdling):
        np.testing.assert_allclose(as_digit(drawing).values, expected, atol=1e-9)


def test_mouse_drawn_digits_are_read_or_flagged():
    result = sc.evaluate(gallery.load("digits"), **RIDGE | {"depth": 4, "windows": 2})
    outcomes = []
    for label, strokes in DIGITS:
        for seed in range(10):
            seen = recognise(result.predictor, by_mouse(strokes, seed))
            outcomes.append((str(seen.chances.argmax()) == label, seen.unfamiliar))
    right, flagged = np.transpose(outcomes)
    assert right.mean() >= 0.9
    assert (right | flagged).mean() >= 0.97
    assert flagged.mean() < 0.15
    for kind in ("zigzag", "spiral", "loops", "tangle"):
        drawings = (by_mouse(scribble(kind, seed), seed) for seed in range(30))
        assert np.mean([recognise(result.predictor, one).unfamiliar for one in drawings]) >= 0.9


def test_a_category_forgives_letter_case_and_an_unknown_one_is_unfamiliar():
    values = np.random.default_rng(0).normal(size=(60, 10, 1))
    wards = pd.DataFrame({"ward": ["east", "west"] * 30})
    ids, targets = list(map(str, range(60))), np.arange(60) % 2 * 5 + values[:, -1, 0]
    data = sc.Dataset(list(map(sc.Stream, values)), ids, targets, covariates=wards)
    result = sc.evaluate(data, **sc.Recipe().parameters)
    given = pd.DataFrame({"ward": ["west", "WEST", "south", None]})
    answers = result.predict(replace(data[[1] * 4], covariates=given))
    assert answers["predicted"][0] == answers["predicted"][1] == pytest.approx(targets[1], abs=0.2)
    assert answers["unfamiliar"].tolist() == [False, False, True, False]
