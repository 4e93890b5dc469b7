"""Each lesson's main claim, and its quiz answer, checked against the library."""

import numpy as np
import pytest
from driving import views
from oracle import exact_signature
from pytest import approx
from reading_pages import draw, lesson, metrics, says, table

import sigcore as sc
from sigcore.exploring.examples import EXAMPLES
from sigcore.generators import sample
from sigcore.teaching import experiments
from sigcore.teaching.polynomials import fit_polynomials
from sigcore_app.pages.learn.lesson import find, text_of


def same_signatures(app):
    assert len(app.info) + len(app.success) == 1
    return bool(app.info)


def test_monomials():
    clean = [fit_polynomials(n, noisy=False).miss_anywhere for n in (1, 3, 7, 11)]
    assert clean == sorted(clean, reverse=True) and clean[-1] < 1e-4
    low, exact = fit_polynomials(3), fit_polynomials(11)
    assert exact.miss_at_points < 1e-6 and exact.miss_anywhere > 10 * low.miss_anywhere
    assert text_of("monomials").answer == "Much worse"
    for cure in ("svd", "ridge", "lasso"):
        _, miss, weight, powers = metrics(lesson("monomials", degree="11", solver=cure))
        assert miss < exact.miss_anywhere / 10 and weight < 100
        assert (powers < 12) == (cure == "lasso")
    assert lesson("monomials").caption and not lesson("monomials", noise="no").caption
    assert sc.signature([0, 2], 3).values == approx([2, 2**2 / 2, 2**3 / 6])


def test_order():
    few, many = (lesson("order", rows=rows, gap="1") for rows in ("360", "3600"))
    assert metrics(many) == [7_200, 25_930_801, 7]
    assert "**2** of the 7,200" in many.markdown[-1].value
    assert "from **0.5** to **−0.5**" in many.markdown[-1].value
    assert metrics(many)[1] / metrics(few)[1] == approx(100, rel=0.01)
    assert text_of("order").answer == "About 100 times as many"


def test_increments():
    calm, fever = lesson("increments"), lesson("increments", fourth="40", skipped="yes")
    assert "36.5, skipped, 36.5, 40, 38" in fever.markdown[-1].value
    assert table(fever)[0].tolist() == [36.5, 0, 0, 0, 3.5, -2, 0, -38] != table(calm)[0].tolist()
    assert same_signatures(fever)
    assert text_of("increments").answer == "The increments only"
    assert not same_signatures(lesson("increments", fourth="40", time="yes"))
    assert not same_signatures(lesson("increments", skipped="yes", time="yes"))


def test_adding_time_first_shows_the_fever_and_the_gap_in_the_pictures():
    def charts(**link):
        shown = views(lesson("increments", fourth="40", skipped="yes", **link)).values()
        return [view["figure"] for view in shown if "figure" in view]

    assert [one["layout"]["xaxis"]["title"]["text"] for one in charts()] == ["temp"]
    for figure in charts(time="yes"):
        original, yours = (trace["y"] for trace in figure["data"] if trace["mode"] == "lines")
        assert figure["layout"]["xaxis"]["title"]["text"] == "time" and original != yours


def test_paths():
    linear, steps = lesson("paths"), lesson("paths", join="rectilinear")
    assert metrics(linear) == [7, 5, 1.5]
    corners = exact_signature([(1, 1), (3, 1), (3, 4), (5, 4), (5, 2), (8, 2), (8, 6)], 2)
    assert metrics(steps) == [7, 5, (corners[3] - corners[4]) / 2] != metrics(linear)
    assert text_of("paths").answer == "The area only"
    assert all(f"**{norm}**" in linear.markdown[-1].value for norm in (21.8, 30, 18))


def test_levels():
    shown = [row["value"] for row in views(lesson("levels"))["levels-terms"]["terms"]]
    x, y = (EXAMPLES["loop"].stream.values - EXAMPLES["loop"].stream.values[0]).T
    assert shown[1:3] == approx([x[-1], y[-1]])
    assert shown[-1] == approx((x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2)
    eight = find("levels").figures()
    assert -eight["first"] == approx(eight["second"]) == approx(32 / 3, rel=0.01)
    *lower, third = sc.signature(EXAMPLES["eight"].stream, 3).levels
    assert np.concatenate(lower) == approx(0, abs=1e-9) and np.abs(third).max() > 1
    assert text_of("levels").answer == "Zero"


def test_speed():
    app = lesson("speed", slower="3")
    assert "second: 6.0 s, 361 rows" in app.markdown[-1].value
    assert table(app)[0].tolist() == table(app)[1].tolist() and same_signatures(app)
    assert text_of("speed").answer == "It stays the same"
    timed = lesson("speed", slower="3", time="yes")
    assert table(timed)[1, -1] == approx(3 * table(timed)[0, -1], rel=1e-3)
    assert not same_signatures(timed)


def test_the_slider_slows_a_drawing_on_the_second_pad_too():
    app = draw(lesson("speed", time="yes"), find("speed").pads[1], [[[0, 0, 0], [3, 4, 1.5]]])
    before = table(app)[1]
    app.slider[0].set_value(4).run()
    assert says(app, "second: 6.0 s")
    assert table(app)[1] == approx(before * [1, 1, 1, 1, 4])


@pytest.mark.parametrize(
    ("variant", "area"),
    [("basic", 43), ("delay-2", 43), ("two-pasts", 43), ("no-pause", 22.5), ("from-zero", 41)],
)
def test_lead_lag_variants(variant, area):
    readout = lesson("lead-lag", variant=variant).markdown[-1].value
    assert f"area: **{area}**. Half the sum of squared steps: **43**" in readout


@pytest.mark.parametrize("variant", ["basic", "delay-2", "two-pasts", "no-pause", "from-zero"])
@pytest.mark.parametrize("series", [[3], [2, 2, 2], [0, 4, 1], [5, 3, -1, 2], [1, 2, 2]])
def test_lead_lag_calls_the_two_numbers_equal_only_when_they_are(variant, series):
    stroke = [[time, value, 0] for time, value in enumerate(series)]
    said = draw(lesson("lead-lag", variant=variant), find("lead-lag").pads[0], [stroke]).markdown
    area, half = said[-1].value.split("**")[1::2]
    assert ("They are equal" in said[-1].value) == (area == half)


def test_lead_lag():
    series = np.array([1, 6, 3, 9, 5])
    rise, steps = series - series[0], np.diff(series)
    expected = {"area": 43, "honest": rise[:-1] @ steps, "cheat": rise[1:] @ steps}
    assert find("lead-lag").figures() == expected | {"gain": 2 * 43}
    assert says(lesson("lead-lag", reveal="yes"), "gains 86, which is twice the area")
    assert sc.signature(sc.lead_lag(series[::-1])).area() == 43
    assert sc.signature(sc.lead_lag(series, delays=(1, 2))).area(1, 3) == 43
    assert text_of("lead-lag").answer == "It stays the same"


@pytest.mark.parametrize("augment", ["time", "time-difference", "invisibility-reset"])
def test_augmentations(augment):
    assert same_signatures(lesson("augmentations", augment=augment))
    assert not same_signatures(lesson("augmentations", augment=augment, applied="yes"))
    low, high = (sc.apply_chain(np.array([1, 3, 4, 8, 9]) + by, augment) for by in (0, 3))
    apart = sc.signature(low, 4).values != approx(sc.signature(high, 4).values)
    assert apart == (sc.AUGMENTATIONS[augment].label == text_of("augmentations").answer)


def test_algebra():
    a, b, product, whole = table(lesson("algebra", cut="63"))
    assert product.tolist() == whole.tolist()
    assert whole[3] == approx(a[3] + a[0] * b[1] + b[3], rel=2e-3)
    forwards, _, both = table(lesson("algebra", rule="reversal"))
    assert forwards.all() and not both.any()
    shuffled = table(lesson("algebra", rule="shuffle", first="1,2", second="2,1"))[0]
    assert shuffled[-1] == approx(whole[3] * whole[4], rel=2e-3)
    assert whole[0] * whole[1] == approx(whole[3] + whole[4])
    assert text_of("algebra").answer == "S(1,2) + S(2,1)"


def test_regression():
    study = experiments.maximum_by_depth()
    usual = [study[depth, 1].error for depth in experiments.DEPTHS]
    assert usual == sorted(usual, reverse=True) and usual[-1] < usual[0] / 3
    assert study[6, 4].error > 10 * study[2, 4].error
    assert text_of("regression").answer == "Depth 2"
    shown = metrics(lesson("regression", depth="6", scale="4.0"))
    assert shown == approx([127, usual[-1], study[6, 4].error], rel=0.01)


def test_kernels():
    shallow, deep = lesson("kernels"), lesson("kernels", depth="8")
    assert metrics(shallow) == [256, 7, 0] and metrics(deep)[:2] == [256, 511]
    assert text_of("kernels").answer == "As many as before"
    walks = sample("area", 8, 10, 100)[:8]
    walks = walks[np.argsort(walks.targets)]
    for depth in (1, 4, None):
        fit, recipe = experiments.area_by_kernel(8, depth), experiments.kernel_recipe(depth)
        model = sc.SignatureRegressor(**recipe.parameters).fit(walks, walks.targets)
        assert fit.intercept + fit.gram @ fit.weights == approx(model.predict(walks), abs=1e-3)
    errors = [experiments.area_by_kernel(*choice).predictions.error for choice in ((8, 2), (8, 8))]
    assert (
        errors[0] < 0.01 < errors[1] and experiments.area_by_kernel(64, 8).predictions.error < 0.01
    )


def test_depth():
    three, app = EXAMPLES["three"].stream, lesson("depth", depth="4")
    assert metrics(app) == [30, 8] and text_of("depth").answer == "Only 8"
    # Found from 8 log terms, the path has all 30 of the drawing's terms, but not its level 5.
    line = views(app)["recovered"]["figure"]["data"][0]
    recovered = np.column_stack([line["x"], line["y"]])
    found, wanted = sc.signature(recovered, 5), sc.signature(three, 5)
    assert found.values[:30] == approx(wanted.values[:30], abs=1e-3)
    assert np.abs(found.level(5) - wanted.level(5)).max() > 1
