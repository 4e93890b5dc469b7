import warnings
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from handwriting import DIGITS, by_mouse
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore import gallery, generators
from sigcore.evaluation.curves import depth_curve, penalty_curve, size_curve
from sigcore.evaluation.drawing import as_digit, recognise
from sigcore.evaluation.explaining import contributions
from sigcore.evaluation.gram import KERNELS, gram_sample
from sigcore.models import MODELS
from sigcore.plots import fit_reasons, fit_scores

RIDGE = {"augment": "time,basepoint", "depth": 2, "windows": 1, "model": "ridge"}
AREA, WARD = generators.signed_area(80, rows=8), generators.ward(120)


@pytest.fixture(scope="module")
def ward():
    return sc.evaluate(WARD, **RIDGE)


@pytest.fixture(scope="module")
def area():
    return sc.evaluate(AREA, **RIDGE | {"augment": ""})


@pytest.mark.parametrize("model", ["ridge", "lasso", "logistic", "gaussian-kernel"])
def test_the_order_of_hr_and_temp_leads_on_the_ward(model):
    first = sc.evaluate(WARD, **RIDGE | {"model": model}).terms().iloc[0]
    assert first["term"] == "area of hr and temp"
    assert (first["meaning"], first["points to"]) == ("hr moves before temp", "order = hr first")
    assert first["stability"] == 1


def test_an_exact_area_has_all_the_effect(area):
    terms = area.terms()
    assert terms["effect"][0] == pytest.approx(AREA.targets.std(), rel=1e-4)
    assert terms["effect"][1:].sum() < 1e-4


def test_terms_of_noise_are_not_called_stable():
    noise = replace(WARD, targets=np.random.default_rng(0).normal(size=120))
    terms = sc.evaluate(noise, **RIDGE).terms()
    assert terms["stability"].mean() < 0.8
    assert (terms["low"] == 0).mean() > 0.8


@pytest.mark.parametrize("data", [AREA, WARD])
@pytest.mark.parametrize("penalty", [0.01, 10])
def test_contributions_add_up_to_the_held_out_prediction(data, penalty):
    result = sc.evaluate(data, **RIDGE | {"windows": 2}).at_penalty(penalty)
    found = contributions(result.study, result.fit, result.study.split.held_out[-1], result.at)
    output = result.outputs[-1]
    expected = np.log(output.max() / output.min()) if result.study.classes else output
    assert found.start + found.parts.sum() == pytest.approx(expected)


def test_moving_the_penalty_gives_what_a_refit_would(ward):
    refit = sc.evaluate(WARD, penalty=10, **RIDGE)
    np.testing.assert_allclose(ward.at_penalty(10).outputs, refit.outputs, atol=1e-9)
    assert penalty_curve(ward.study, ward.fit)[10].value == refit.score.value


def test_curves(area, ward):
    depths = depth_curve(area.study, area.fit)
    assert depths[2].value < 1e-4 < 0.3 < depths[1].value
    sizes = size_curve(ward.study, ward.fit)
    assert sizes[96].value == ward.score.value > sizes[min(sizes)].value


def test_expected_signatures_are_class_means(ward):
    expected = ward.space.expected
    areas = expected["hr, temp"] - expected["temp, hr"]
    assert areas["hr first"] > 0 > areas["temp first"]


def test_only_unfamiliar_streams_are_flagged(ward):
    new = generators.ward(100, seed=5)
    assert ward.predict(new)["unfamiliar"].mean() < 0.1
    fahrenheit = [sc.Stream(s.readings * (1, 1.8, 1) + (0, 32, 0), s.times) for s in new.streams]
    assert ward.predict(fahrenheit)["unfamiliar"].all()


def test_a_class_missing_from_training_has_no_chance():
    labels = np.where(np.arange(120) < 3, "a rare one", WARD.targets)
    result = sc.evaluate(replace(WARD, targets=labels, is_test=np.arange(120) < 30), **RIDGE)
    table = result.held_out()
    assert table["P(a rare one)"].max() == 0
    assert (table["actual"] == table["predicted"])[3:].mean() > 0.7


@pytest.mark.parametrize("kernel", KERNELS)
def test_gram_matrices_are_cosines_in_order_of_target(area, kernel):
    rows, gram = gram_sample(area.study, sc.Recipe(model=kernel))
    assert (np.diff(AREA.targets[rows]) >= 0).all()
    np.testing.assert_allclose(gram.diagonal(), 1)
    assert np.linalg.eigvalsh(gram).min() > -1e-8


def test_figures_are_valid_and_keep_names_as_text():
    hostile = "<b>%{y}$"
    streams = [sc.Stream(s.readings, s.times, [hostile, "b", "c"]) for s in WARD.streams]
    labels = np.where(WARD.targets == "hr first", hostile, "other")
    data = sc.Dataset(streams, [hostile] * 120, labels, hostile)
    result, quantity = (sc.evaluate(d, **RIDGE) for d in (data, replace(AREA, target_name=hostile)))
    study, outputs = result.study, result.outputs
    figures = [
        fit_scores.predicted_figure(quantity.study, quantity.outputs),
        fit_scores.confusion_figure(study, outputs),
        fit_reasons.terms_figure(study, result.terms()),
        fit_reasons.contributions_figure(contributions(study, result.fit, 0)),
        fit_reasons.expected_figure(study, result.space),
        fit_reasons.map_figure(study, result.space, 0),
        fit_reasons.map_figure(quantity.study, quantity.space),
        fit_reasons.gram_figure(study, *gram_sample(study, sc.Recipe(model="gaussian-kernel"))),
    ]
    for text in (str(figure.to_dict()) for figure in figures):
        assert hostile not in text
        assert "&lt;b&gt;&#37;{y}&#36;" in text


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
            seen = recognise(result, result.space, by_mouse(strokes, seed))
            outcomes.append((str(seen.chances.argmax()) == label, seen.unfamiliar))
    right, flagged = np.transpose(outcomes)
    assert right.mean() >= 0.9
    assert (right | flagged).mean() >= 0.97
    assert flagged.mean() < 0.15


@settings(max_examples=30)
@given(
    seed=st.integers(0, 1000),
    count=st.integers(10, 30),
    longest=st.sampled_from([1, 2, 6]),
    size=st.sampled_from([0, 1e-30, 1, 1e30]),
    gaps=st.sampled_from([0, 0.9]),
    classes=st.sampled_from([2, 3, 1000]),
    held=st.sampled_from([None, 1, 4]),
    series=st.sampled_from([None, 1, 2]),
    model=st.sampled_from([name for name in MODELS if name != "logistic"]),
)
def test_any_data_gives_every_view_or_a_message(
    seed, count, longest, size, gaps, classes, held, series, model
):
    random, rows = np.random.default_rng(seed), np.arange(count)
    values = [size * random.normal(size=(n, 2)) for n in random.integers(1, longest + 1, count)]
    data = sc.Dataset(
        [sc.Stream(np.where(random.random(v.shape) < gaps, np.nan, v)) for v in values],
        list(map(str, rows)),
        random.integers(0, classes, count) * 1.0,
        is_test=held and rows < held,
        sources=series and list(map(str, rows * series // count)),
        overlap=1 if series else 0,
    )
    with suppress(sc.InputError), warnings.catch_warnings(action="error"):
        result = sc.evaluate(data, **RIDGE | {"model": model})
        study = result.study
        assert result.score.low <= result.score.value <= result.score.high
        assert "nan" not in repr(result)
        assert result.predict(data)["novelty"].notna().all()
        assert result.terms()["high"].notna().all()
        fit_reasons.map_figure.spec(study, result.space, 0)
        fit_reasons.expected_figure.spec(study, result.space)
        assert np.isfinite(gram_sample(study, sc.Recipe(model="truncated-kernel"))[1]).all()
        assert size_curve(study, result.fit)
