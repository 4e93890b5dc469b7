"""A lesson's links open the lesson's own example, with the same numbers."""

import re
from urllib.parse import parse_qsl

import pytest
from driving import app_test, drag, expect_term, pad, settle, views
from playwright.sync_api import expect
from pytest import approx
from reading_pages import draw, lesson, metrics, press, says, table

from sigcore_app.pages.learn.lesson import NAMES, find

CORNER = [[[1, 1, 0], [4, 1, 1], [4, 3, 2]]]


def follow(app, page="Explore"):
    """The page that the lesson's link, or its button if it hands streams over, leads to."""
    label = f"Open in {page} →"
    for link in app.get("page_link"):
        if link.proto.label == label:
            settings = dict(parse_qsl(link.proto.query_string))
            app = app_test(page.lower().replace(" ", "-"), **settings)
            break
    else:
        press(app, label)
    assert not (app.exception or app.toast)
    return app


def terms(app):
    """The values of the terms on show, by symbol."""
    shown = next(view["terms"] for view in views(app).values() if "terms" in view)
    return {row["symbol"]: row["value"] for row in shown}


def on_terms_tab(explore):
    explore.session_state["visitor"].address.pop("tab")
    return terms(explore.run())


def stream_in(explore):
    lanes = views(explore)["explore-lanes"]
    return lanes["times"], lanes["lanes"][0]["values"]


def parting_level(app):
    said = " ".join(box.value for box in [*app.info, *app.success])
    assert re.search("signature", said)
    return re.findall(r"(?:from|part at \*\*) ?level (\d)", said)


@pytest.mark.parametrize("name", NAMES)
def test_every_link_opens_without_a_notice(name):
    labels = [one.proto.label for one in lesson(name).get("page_link")]
    labels += [button.label for button in lesson(name).button if "Open in" in button.label]
    assert labels
    for label in labels:
        assert views(follow(lesson(name), label.removeprefix("Open in ").removesuffix(" →")))


@pytest.mark.parametrize(("gap", "area"), [("-2", -0.5), ("0", 0), ("1", 0.5)])
def test_order(gap, area):
    assert terms(follow(lesson("order", rows="120", gap=gap)))["A(1,2)"] == area
    toy = terms(follow(lesson("order", rows="120", gap=gap), "First change"))
    assert toy["S(1,2)"] - toy["S(2,1)"] == 2 * area


def test_increments_keeps_the_fever_and_the_gap():
    explore = follow(lesson("increments", fourth="40", skipped="yes"))
    lane = views(explore)["explore-lanes"]["lanes"][0]
    assert lane["values"] == [36.5, 36.5, 36.5, 40, 38]
    assert lane["carried"] == [False, True, False, False, False]
    assert on_terms_tab(explore)["A(1,2)"] == find("increments").figures()["fever"]


@pytest.mark.parametrize("join", ["linear", "rectilinear", "spline"])
def test_paths(join):
    app = draw(lesson("paths", join=join), find("paths").pads[0], [[*CORNER[0], [2, 6, 3]]])
    shown, opened = metrics(app), terms(follow(app))
    assert shown == approx([opened[symbol] for symbol in ("S(1)", "S(2)", "A(1,2)")], rel=5e-3)


@pytest.mark.parametrize("shape", ["loop", "eight"])
def test_levels(shape):
    app = lesson("levels", shape=shape)
    assert terms(app) == approx(terms(follow(app)))


@pytest.mark.parametrize("time", ["no", "yes"])
def test_speed_keeps_the_re_timing(time):
    app = lesson("speed", slower="3", time=time)
    second, parting = table(app)[1], parting_level(app)
    explore = follow(app)
    assert stream_in(explore)[0][-1] == 6 and parting_level(explore) == parting
    symbols = ["S(1)", "S(2)", "S(1,2)", "S(2,1)", "S(1,3)"][: len(second)]
    opened = on_terms_tab(explore)
    assert second == approx([opened[symbol] for symbol in symbols], rel=1e-3, abs=1e-9)


def test_lead_lag():
    app = draw(lesson("lead-lag", variant="from-zero"), find("lead-lag").pads[0], CORNER)
    assert says(app, "Shaded area: **1**") and terms(follow(app))["A(1,2)"] == 1


@pytest.mark.parametrize("applied", ["no", "yes"])
@pytest.mark.parametrize(
    ("augment", "times", "values"),
    [
        ("time", [0, 3, 5, 8, 10, 12], [1, 5, 2, 9, 7, 6]),
        ("time-difference", [0, 1, 3, 8, 10, 14], [1, 5, 2, 9, 7, 6]),
        ("invisibility-reset", [0, 1, 2, 3, 4], [3, 5, 6, 10, 11]),
    ],
)
def test_augmentations_hands_over_both_streams(augment, times, values, applied):
    app = lesson("augmentations", augment=augment, amount="2", applied=applied)
    parting = parting_level(app)
    explore = follow(app)
    assert stream_in(explore) == (times, values)
    assert parting_level(explore) == parting and bool(parting) == (applied == "yes")


def test_algebra_opens_the_first_piece():
    app = draw(lesson("algebra", cut="75"), find("algebra").pads[0], CORNER)
    piece = table(app)[0].tolist()
    assert piece == [3, 1, 4.5, 3, 0, 0.5] == approx(list(terms(follow(app)).values())[1:7])


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("regression", {"depth": "3"}),
        ("kernels", {"streams": "4"}),
        ("kernels", {"streams": "8", "depth": "4"}),
        ("kernels", {"streams": "8", "depth": "all"}),
    ],
)
def test_fit_gets_the_lessons_error(name, link):
    app = lesson(name, **link)
    error = float(app.metric[-1].value)
    headline = next(one.value for one in follow(app, "Fit").markdown if "RMSE" in one.value)
    assert float(re.search(r"RMSE ([\d.]+)", headline)[1]) == approx(error, abs=1e-3)


def test_a_simpler_model_wins_on_fit_as_lesson_10_says():
    assert "summary statistics" in follow(lesson("regression", depth="6"), "Fit").error[0].value


def test_back_returns_from_next_and_from_a_link_with_the_settings_and_the_drawing(visit):
    page = visit("/learn?lesson=levels&term=2,1&projector=yes")
    drag(page, pad(page), [(0.3, 0.2), (0.6, 0.2), (0.6, 0.7)])
    expect_term(page, "2,1", 0)
    here = page.url
    for button, arrived in (("Next", "A 3 is a 3"), ("Open in Explore", "Lesson 5: your drawing")):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_text(arrived)).to_be_visible()
        settle(page)
        assert "projector=yes" in page.url
        page.go_back()
        expect(page.get_by_role("heading", name="Level 1 is how far")).to_be_visible()
        expect_term(page, "2,1", 0)
        settle(page)
        assert page.url == here

    page = visit("/learn?lesson=order&gap=-1")
    page.get_by_role("link", name="Open in First change").click()
    expect(page.get_by_text("Right: temp is first")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("from −0.5 to 0.5")).to_be_visible()
    page.go_forward()
    expect(page.get_by_text("Right: temp is first")).to_be_visible()
