import pytest
from driving import app_test, drag, expect_term, link_of, pad, settle, term, views
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from reading_pages import draw, lesson, overflow, press, says

from sigcore_app.pages.learn.lesson import NAMES, find, text_of

# Links as version 0.1.0 wrote them, and something that each showed.
RELEASED = {
    "/learn?lesson=speed&slower=4&time=yes": "second: 8.0 s, 481 rows",
    "/learn?lesson=lead-lag&variant=no-pause": "Shaded area: **22.5**",
    "/learn?lesson=algebra&rule=shuffle&first=2&second=2,1": "S(2) × S(2,1)",
    "/first-change?part=fit&streams=2&seed=0": "| temp, then hr | 2 |",
    "/first-change?part=race&size=5": "From 5 streams",
    "/first-change?part=break&noise=0.2&every=100": "| Signatures | 97.0% |",
    "/first-change?rows=12&hr=9&temp=3": "Shaded area: **−0.5**",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_opens_and_reveals(name):
    app, text = lesson(name), text_of(name)
    assert views(app) and app.subheader[0].value == text.headline
    assert not says(app, text.more.strip())
    app.radio[0].set_value(text.answer).run()
    press(app, "Reveal")
    assert says(app, "Right.") and says(app, text.more.strip())
    assert link_of(app)["reveal"] == "yes"


def test_next_previous_and_reset():
    app = lesson("speed", slower="4", time="yes", projector="yes")
    app.radio[0].set_value("It is 9 times as large").run()
    assert says(press(app, "Reveal"), "Not quite")
    assert link_of(press(app, "Reset")) == {"lesson": "speed", "projector": "yes"}
    assert app.radio[0].value is None and app.slider[0].value == 1
    press(app, "Reveal")
    assert link_of(press(app, "Next")) == {"lesson": "lead-lag", "projector": "yes"}
    assert link_of(press(app, "Previous")) == {"lesson": "speed", "projector": "yes"}
    assert link_of(app.selectbox[0].set_value("paths").run())["lesson"] == "paths"


@pytest.mark.parametrize(("address", "words"), RELEASED.items())
def test_a_released_link_opens_the_same_view(address, words):
    page, query = address[1:].split("?")
    app = app_test(page, **dict(pair.split("=") for pair in query.split("&")))
    assert says(app, words) and not app.toast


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
    "shape": ["eight"],
    "reveal": ["yes"],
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
    sketchpad = find(name).pads[0]
    app = draw(lesson(name), sketchpad, strokes)
    assert views(app)[sketchpad.key]["drawing"]["value"] == strokes
    assert not (app.exception or app.error)


def test_a_drawing_moves_the_numbers_and_reset_restores_them(visit):
    page = visit("/learn?lesson=levels")
    opening = term(page, "2,1")
    drag(page, pad(page), [(0.3, 0.2), (0.6, 0.2), (0.6, 0.7)])
    expect_term(page, "2,1", 0)
    page.get_by_role("button", name="Reset").click()
    expect_term(page, "2,1", opening)


def test_every_lesson_fits_on_a_projector_and_on_a_phone(visit):
    page = visit("/learn?projector=yes")
    for name in NAMES:
        page.set_viewport_size({"width": 1280, "height": 720})
        expect(page.get_by_role("heading", name=text_of(name).headline)).to_be_visible()
        page.get_by_role("button", name="Reveal").click()
        settle(page)
        assert overflow(page) == {"across": 0, "down": 0, "cut": False}, name
        page.set_viewport_size({"width": 360, "height": 740})
        settle(page)
        assert overflow(page) | {"down": 0} == {"across": 0, "down": 0, "cut": False}, name
        if name != NAMES[-1]:
            page.get_by_role("button", name="Next").click()
