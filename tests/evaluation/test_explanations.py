import warnings
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore import generators
from sigcore.evaluation.contributions import contributions
from sigcore.evaluation.curves import depth_curve, penalty_curve, size_curve
from sigcore.evaluation.explaining import explain
from sigcore.evaluation.facts import Facts
from sigcore.evaluation.gram import KERNELS, gram_sample
from sigcore.models import MODELS
from sigcore.plots import fit_reasons, fit_scores

RIDGE = {"augment": "time,basepoint", "depth": 2, "windows": 1, "model": "ridge"}
AREA, WARD = generators.signed_area(80, rows=8), generators.ward(120)


def dataset(values, targets, channels=None):
    streams = [sc.Stream(rows, channels=channels) for rows in values]
    return sc.Dataset(streams, list(map(str, range(len(streams)))), targets)


def assert_one_start(result):
    """The parts leave nothing unexplained if all of one fold's cases start from the same number."""
    study = result.study
    found = [contributions(study, result.fit, n, result.at) for n in study.split.folds[0][1][:6]]
    assert (
        np.ptp([abs(one.start) for one in found])
        < 1e-6
        < np.ptp([one.parts.sum() for one in found])
    )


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


def test_noise_names_no_term():
    for seed in range(10):
        noise = replace(WARD, targets=np.random.default_rng(seed).normal(size=120))
        explanation = sc.evaluate(noise, **RIDGE).explanation()
        assert explanation.table.empty
        assert explanation.sentence.startswith("No term is named")


def test_terms_of_noise_are_not_clear_of_zero_beside_a_real_one():
    def false_claims(seed):
        random = np.random.default_rng(seed)
        values = random.normal(size=(100, 10, 5)).cumsum(axis=1)
        targets = values[:, -1, 0] - values[:, 0, 0] + random.normal(size=100)
        terms = sc.evaluate(dataset(values, targets), **RIDGE | {"augment": ""}).terms()
        assert (terms["meaning"][0], terms["points to"][0]) == ("x1 rises", "higher target")
        unrelated = terms[~terms["term"].str.contains("x1")]
        return (unrelated["low"] > 0).any() or (unrelated["points to"] != "").any()

    assert sum(map(false_claims, range(20))) <= 1


@pytest.mark.parametrize("augment", ["", "time,basepoint", "lead-lag", "invisibility-reset"])
@pytest.mark.parametrize(
    ("ways", "meaning"),
    [
        ((1, -1), "hr rises before bp falls"),
        ((-1, 1), "hr falls before bp rises"),
        ((-1, -1), "hr moves before bp"),
    ],
)
def test_order_is_worded_by_the_way_that_each_channel_goes(augment, ways, meaning):
    random = np.random.default_rng(0)
    onsets = random.permuted(random.integers(2, 14, (80, 1)) + np.array([0, 4]), axis=1)
    values = (np.arange(20)[:, None] >= onsets[:, None]) * ways + random.normal(
        0, 0.05, (80, 20, 2)
    )
    labels = np.where(onsets[:, 0] < onsets[:, 1], "hr first", "bp first")
    explanation = sc.evaluate(
        dataset(values, labels, ["hr", "bp"]), **RIDGE | {"augment": augment}
    ).explanation()
    first = explanation.table.iloc[0]
    assert (first["meaning"], first["points to"]) == (meaning, "target = hr first")
    most, least, channels = explanation.examples[0]
    assert ({*labels[most]}, {*labels[least]}) == ({"hr first"}, {"bp first"})
    assert channels == ["hr", "bp"]


def test_a_steady_fall_is_not_rough_however_steep():
    fall, zigzag = -np.arange(5), np.array([0, 1, 0, 1, 0])
    facts = Facts([sc.Stream(values) for values in (9 * fall, zigzag, zigzag + 9 * fall)])
    (rough,) = (fact for fact in facts.about_each(["x"]) if fact.high == "x is rough")
    assert rough.values.tolist() == [0, 12, 12]


def test_a_loop_is_said_to_turn():
    random, ways = np.random.default_rng(0), np.resize([1, -1], 60)
    angles = random.uniform(0, 7, (60, 1)) + np.outer(ways, np.linspace(0, 5, 20))
    values = np.stack([np.cos(angles), np.sin(angles)], axis=-1) + random.normal(
        0, 0.1, (60, 20, 2)
    )
    first = (
        sc.evaluate(dataset(values, np.where(ways > 0, "left", "right")), **RIDGE).terms().iloc[0]
    )
    assert first["meaning"] == "the path of x1 and x2 turns anticlockwise"
    assert first["points to"] == "target = left"


@pytest.mark.parametrize(("augment", "meaning"), [("", "x rises"), ("basepoint", "x ends high")])
def test_only_a_basepoint_tells_where_a_channel_ends(augment, meaning):
    random = np.random.default_rng(0)
    values = random.normal(size=(60, 8, 1)).cumsum(axis=1) + random.normal(0, 9, (60, 1, 1))
    targets = values[:, -1, 0] - values[:, 0, 0] * (not augment)
    assert (
        sc.evaluate(dataset(values, targets), **RIDGE | {"augment": augment}).terms()["meaning"][0]
        == meaning
    )


def test_a_weight_that_holds_only_beside_another_term_gets_no_direction():
    # The target rises with both moves, though with the first known it falls with the second.
    random = np.random.default_rng(0)
    moves = random.normal(size=(200, 1)) + random.normal(0, 0.3, (200, 2))
    values = np.stack([0 * moves, moves], axis=1)
    options = RIDGE | {"augment": "", "depth": 1}
    terms = sc.evaluate(dataset(values, moves @ [2, -1]), **options).terms().set_index("term")
    assert terms["points to"].to_dict() == {"x1": "higher target", "x2": ""}
    assert terms["low"]["x2"] == 0 < terms["effect"]["x2"]


def test_one_wild_cell_does_not_decide_the_top_term():
    values = np.array([stream.values for stream in AREA.streams])
    values[5, 3, 0] = 999
    terms = sc.evaluate(dataset(values, AREA.targets), **RIDGE | {"augment": ""}).terms()
    assert terms["term"][0] == "area of x1 and x2"


def test_the_recipe_that_is_explained_is_named(ward):
    assert ward.at_penalty(10).explanation().sentence == (
        "These terms explain ridge on time,basepoint at depth 2, windows 1, penalty 10."
    )
    options = {"depth": 2, "windows": 1, "model": "gaussian-kernel"}
    explanation = sc.evaluate(generators.realised_variance(80), **options).explanation()
    assert "linear stand-in" in explanation.sentence
    assert "ridge on lead-lag" in explanation.sentence
    assert explanation.table["meaning"][0] == "price is rough"


def test_terms_are_worked_out_again_only_for_a_longer_table():
    result = sc.evaluate(WARD, **RIDGE)
    for most, is_work in [(2, True), (4, True), (3, False), (4, False)]:
        reports = {}
        table = result.explanation(most, reports.__setitem__).table
        assert (len(table), bool(reports)) == (most, is_work)
        assert table.equals(replace(result).terms(most))
        table["term"] = "changed by the caller"


def test_a_stand_in_keeps_to_what_its_held_out_cases_leave_room_for(monkeypatch):
    result = sc.evaluate(WARD, **RIDGE | {"model": "gaussian-kernel"})
    assert "at depth 2" in result.explanation().sentence
    monkeypatch.setattr("sigcore.evaluation.explaining._MOST_STAND_IN_NUMBERS", 5 * len(WARD))
    explained = explain(result.study, result.fit, result.baselines)
    assert explained.fit.model.recipe_.depth == 1


def test_the_area_that_a_search_found_among_many_channels_is_named():
    values = np.random.default_rng(0).normal(size=(120, 6, 60)).cumsum(axis=1)
    areas = sc.log_signature(values[..., :2], 2).values[:, 2]
    assert sc.evaluate(dataset(values, areas)).terms()["term"][0] == "area of x1 and x2"


def test_with_many_classes_a_term_points_to_one_that_has_much_of_it():
    levels = np.resize([0, 2, 4, 6], 160)
    values = np.random.default_rng(0).normal(size=(160, 6, 1)) + levels[:, None, None]
    options = RIDGE | {"augment": "basepoint", "depth": 1}
    first = sc.evaluate(dataset(values, levels.astype(str)), **options).terms().iloc[0]
    assert (first["meaning"], first["points to"]) == ("x ends high", "target = 6")


def test_covariates_are_explained_beside_the_terms():
    random = np.random.default_rng(0)
    known = pd.DataFrame({"age": random.normal(60, 9, 80), "sex": random.choice(["F", "M"], 80)})
    targets = AREA.targets - known["age"] / 20 + (known["sex"] == "F")
    result = sc.evaluate(replace(AREA, targets=targets.to_numpy(), covariates=known), **RIDGE)
    claims = set(result.terms(4)[["meaning", "points to"]].itertuples(index=False, name=None))
    assert {("age is high", "lower area"), ("sex = F", "higher area")} <= claims
    assert_one_start(result)


def test_moments_are_explained_by_what_was_known_at_each():
    explanation = sc.evaluate(WARD, every=12, **RIDGE).explanation()
    first = explanation.table.iloc[0]
    assert first["term"] == "area of hr and temp"
    assert first["points to"] == "order = hr first"


def test_a_forecast_of_a_change_is_explained_as_one():
    random = np.random.default_rng(0)
    pushes = random.normal(size=600)
    prices = np.append(0, pushes[:-1] + random.normal(0, 0.3, 599)).cumsum()
    table = pd.DataFrame({"time": np.arange(600), "price": prices, "push": pushes})
    data = sc.read_streams(table, channels=["price", "push"], target="price", window=5)
    result = sc.evaluate(data, **RIDGE)
    first = result.terms().iloc[0]
    assert (first["meaning"], first["points to"]) == ("push ends high", "higher change in price")
    last = result.study.split.held_out[-1]
    assert contributions(result.study, result.fit, last).start == pytest.approx(prices[-2], abs=0.3)


@pytest.mark.parametrize("data", [AREA, WARD])
@pytest.mark.parametrize("penalty", [0.01, 10])
def test_contributions_add_up_to_the_held_out_prediction(data, penalty):
    result = sc.evaluate(data, **RIDGE | {"windows": 2}).at_penalty(penalty)
    assert_one_start(result)


def test_moving_the_penalty_gives_what_a_refit_would(ward):
    refit = sc.evaluate(WARD, penalty=10, **RIDGE)
    np.testing.assert_allclose(ward.at_penalty(10).outputs, refit.outputs, atol=1e-9)
    assert penalty_curve(ward.study, ward.fit)[10].value == refit.score.value


def test_curves(area, ward):
    depths = depth_curve(area.study, area.fit)
    assert depths[2].value < 1e-4 < 0.3 < depths[1].value
    sizes = size_curve(ward.study, ward.fit)
    assert sizes[96].value == ward.score.value > sizes[min(sizes)].value


def test_curves_keep_a_chosen_penalty(ward):
    chosen = ward.at_penalty(100)
    assert chosen.score.value != ward.score.value
    assert depth_curve(ward.study, ward.fit, chosen.at)[2].value == chosen.score.value
    assert size_curve(ward.study, ward.fit, chosen.at)[96].value == chosen.score.value


def test_expected_signatures_are_class_means(ward):
    expected = ward.space.expected
    areas = expected["hr, temp"] - expected["temp, hr"]
    assert areas["hr first"] > 0 > areas["temp first"]


def test_a_class_missing_from_training_has_no_chance():
    labels = np.where(np.arange(120) < 6, "a rare one", WARD.targets)
    result = sc.evaluate(replace(WARD, targets=labels, is_test=np.arange(120) < 30), **RIDGE)
    table = result.held_out()
    assert table["P(a rare one)"].max() < 1e-9
    assert (table["actual"] == table["predicted"])[6:].mean() > 0.7
    assert result.terms()["points to"][0] == "order = hr first"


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
    study = result.study
    figures = [
        fit_scores.predicted_figure(quantity),
        fit_scores.confusion_figure(result),
        fit_reasons.term_examples_figure(study, result.explanation().examples[0]),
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
