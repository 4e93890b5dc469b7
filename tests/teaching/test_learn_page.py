import re
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest
from driving import app_test, drag, settle, views
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from sigcore.exploring.examples import EXAMPLES
from sigcore_app.pages.learn.lesson import NAMES, find, text_of


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def url(app):
    return {name: "".join(value) for name, value in app.query_params.items()}


def says(app, words):
    return any(words in text.value for text in app.markdown)


def links(app):
    for link in app.get("page_link"):
        page = link.proto.label.removeprefix("Open in ").removesuffix(" →")
        yield page.lower().replace(" ", "-"), dict(parse_qsl(link.proto.query_string))


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_opens_reveals_and_links_to_its_example(name):
    app, text = app_test("learn", lesson=name), text_of(name)
    assert views(app) and app.subheader[0].value == text.headline
    assert not says(app, text.more.strip())
    app.radio[0].set_value(text.answer).run()
    press(app, "Reveal")
    assert says(app, "Right.") and says(app, text.more.strip())

    targets = list(links(app))
    assert {"explore", "fit"} & {page for page, _ in targets}
    for page, link in targets:
        opened = app_test(page, **link)
        assert not (opened.exception or opened.toast)
        # Fit gives its verdict in red when a simpler model wins.
        assert all("summary statistics" in error.value for error in opened.error)
        assert views(opened)
        if page == "explore":
            lanes = next(view["lanes"] for view in views(opened).values() if "lanes" in view)
            assert lanes[0]["values"] == EXAMPLES[link["example"]].stream.values[:, 0].tolist()
        elif page == "fit":
            assert opened.selectbox(key="fit-data").value == link["data"]


def test_next_previous_and_reset():
    app = app_test("learn", lesson="speed", slower="4", time="yes", projector="yes")
    app.radio[0].set_value("It is 9 times as large").run()
    assert says(press(app, "Reveal"), "Not quite")
    assert url(press(app, "Next")) == {"lesson": "lead-lag", "projector": "yes"}
    assert url(press(app, "Previous"))["slower"] == "4"
    assert url(press(app, "Reset")) == {"lesson": "speed", "projector": "yes"}
    assert app.radio[0].value is None and app.slider[0].value == 1


def test_every_link_in_the_class_plan_opens_without_a_notice():
    plan = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    found = re.findall(r"`/([a-z-]+)\??([^`]*)`", plan)
    assert len(found) > 8
    for page, query in found:
        app = app_test(page, **dict(parse_qsl(query)))
        assert not (app.exception or app.error or app.toast)


# Lessons share some names, so each also meets values that are meant for another.
CHOICES = {
    "degree": [1, 11, 12],
    "solver": ["svd", "ridge", "lasso"],
    "noise": ["no"],
    "rows": [6, 3600],
    "gap": [-2, -1, 0, 1],
    "fourth": [35, 38.25, "nan"],
    "skipped": ["yes"],
    "time": ["yes"],
    "join": ["rectilinear", "spline"],
    "term": ["1", "2,2", "2,1", "3"],
    "slower": [2, 5],
    "variant": ["no-pause", "two-pasts", "from-zero"],
    "augment": ["time-difference", "invisibility-reset"],
    "applied": ["yes"],
    "amount": [0, 1],
    "rule": ["reversal", "shuffle"],
    "cut": [0, 100],
    "first": ["2,1", "2"],
    "second": ["2,1", "1"],
    "depth": [1, 6, 8, "all"],
    "scale": [1.5, 4.0],
    "streams": [4, 64],
}


@settings(max_examples=48)
@given(
    st.fixed_dictionaries(
        {"lesson": st.sampled_from(NAMES)},
        optional={name: st.sampled_from(values).map(str) for name, values in CHOICES.items()},
    )
)
def test_any_settings_give_a_result(link):
    app = app_test("learn", **link)
    assert not (app.exception or app.error)
    assert views(app)


@pytest.mark.parametrize("name", ["paths", "levels", "speed", "lead-lag", "algebra", "depth"])
@pytest.mark.parametrize("strokes", [[], [[[2, 3, 5]]], [[[2, 3, 5], [4, 3, 5]]]])
def test_a_pad_may_be_empty_or_hold_a_dot_or_an_instant_stroke(name, strokes):
    pad = find(name).pads[0]
    app = app_test("learn", lesson=name)
    with patch("sigcore_app.state.visitor", lambda: app.session_state["visitor"]):
        pad._receive({"strokes": strokes, "revision": 1})
    assert views(app.run())[pad.key]["strokes"] == strokes
    assert not (app.exception or app.error)


def test_a_drawing_moves_the_numbers_resets_and_travels_to_explore(visit):
    page = visit("/learn?lesson=levels")
    pad, y_then_x = page.get_by_test_id("sketchpad"), page.locator('[data-word="2,1"]')
    opening = y_then_x.get_attribute("data-value")
    for button, expected in (("Reset", opening), ("Open in Explore", "0")):
        drag(page, pad, [(0.3, 0.2), (0.6, 0.2), (0.6, 0.7)])
        expect(y_then_x).to_have_attribute("data-value", "0")
        page.get_by_role("button", name=button).click()
        settle(page)
        expect(y_then_x).to_have_attribute("data-value", expected)
    expect(page.get_by_text("Your drawing from")).to_be_visible()


def test_every_lesson_fits_on_a_projector(visit):
    page = visit("/learn?projector=yes")
    for name in NAMES:
        expect(page.get_by_role("heading", name=text_of(name).headline)).to_be_visible()
        page.get_by_role("button", name="Reveal").click()
        settle(page)
        for part in ("text", "demo"):
            box = page.locator(f".st-key-teach-{part}").bounding_box()
            assert box["y"] + box["height"] <= 768, name
        if name != NAMES[-1]:
            page.get_by_role("button", name="Next").click()
