import numpy as np
import pytest
from driving import app_test, link_of, views
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore.exploring.comparing import VARIATIONS
from sigcore.exploring.examples import EXAMPLES
from sigcore_app.navigation import Handed


def terms(app):
    rows = views(app)["explore-terms"]["terms"]
    return {row["symbol"]: row["value"] for row in rows}


@pytest.mark.parametrize(("crossing_seconds", "repeated"), [(1e6, True), (0, False)])
def test_a_rerun_repeats_a_value_only_if_it_may_have_cancelled_it(
    monkeypatch, crossing_seconds, repeated
):
    monkeypatch.setattr("sigcore_app.settings._CROSSING_SECONDS", crossing_seconds)
    app = app_test("explore", source="type")
    assert app.text_area[0].proto.set_value
    assert app.run().text_area[0].proto.set_value == repeated


def test_it_opens_on_a_drawing_its_terms_and_one_explained_term():
    app = app_test("explore")
    assert set(views(app)) == {
        "explore-draw",
        "explore-scrubber",
        "explore-terms",
        "explore-running",
    }
    assert terms(app)["S(1,2)"] == sc.signature(EXAMPLES["loop"].stream)[1, 2]
    assert "signed area" in app.markdown[0].value
    assert not link_of(app)


def test_the_papers_lead_lag_stream():
    app = app_test("explore", source="gallery", example="lead-lag")
    assert list(terms(app).values()) == [1, 4, 4, 8, 51, -35, 8, 43]


def test_a_typed_series_through_a_chosen_chain():
    app = app_test("explore", source="type")
    app.text_area[0].set_value("1, 3, 4, 8, 9").run()
    app.multiselect[0].set_value(["invisibility-reset"]).run()
    assert (terms(app)["S(1)"], terms(app)["S(1,2)"]) == (-1, -8)
    assert link_of(app) == {"source": "type", "augment": "invisibility-reset"}


def test_lead_lag_of_several_channels_opens_on_a_channel_against_its_own_past():
    app = app_test("explore", source="type", augment="lead-lag")
    axes = views(app)["explore-plane"]["scene"]["axes"]
    assert [axis["name"] for axis in axes] == ["hr lead", "hr lag"]


def test_a_released_link_restores_every_setting():
    shared = {
        "source": "gallery",
        "example": "time",
        "augment": "time,lead-lag:delays=1+2:pause=no",
        "depth": "3",
        "log": "yes",
        "term": "log:1,1,2",
        "window": "25-50",
        "axes": "1,2,3",
        "show": "rows",
        "view": "matrix",
        "change": "rotate",
        "recover": "deform",
        "move": "log:1,1,2",
        "by": "-0.25",
        "projector": "yes",
    }
    app = app_test("explore", **shared)
    path = sc.lead_lag(sc.add_time(EXAMPLES["time"].stream), (1, 2), pause=False)
    assert terms(app)["L[1,[1,2]]"] == sc.log_signature(path, 3, start=3, end=6)[1, 1, 2]
    assert link_of(app) == shared
    assert not app.toast


def test_a_mangled_link_falls_back_with_a_notice():
    app = app_test("explore", depth="lots", augment="lead-lag:pad", window="9-1", source="points")
    assert "augment, depth, window" in app.toast[0].value
    assert link_of(app) == {"source": "points"}
    assert terms(app)["S(1,2)"] == 19


def test_too_many_terms_is_a_message_beside_the_drawing():
    app = app_test("explore", augment="lead-lag,counts", depth="9")
    assert "Use depth 4" in app.error[0].value
    assert "explore-draw" in views(app)


def test_ten_thousand_terms():
    app = app_test("explore", augment="time,lead-lag", depth="5", tab="inspect", view="table")
    assert len(app.dataframe[0].value) == 9_331
    app.text_input[0].set_value("2,1,6,6").run()
    assert len(app.dataframe[0].value) == 7


def test_a_long_stream_is_drawn_thin_and_computed_whole():
    values = np.random.default_rng(0).normal(size=(100_000, 2)).cumsum(axis=0)
    app = app_test("explore")
    app.session_state["visitor"].belongings["handed"] = (None, Handed("A walk", sc.Stream(values)))
    app.run().segmented_control("explore-source").set_value("handed").run()
    app.slider("explore-depth").set_value(5).run()
    assert terms(app)["S(1,2)"] == pytest.approx(sc.signature(values)[1, 2])
    assert len(views(app)["explore-plane"]["scene"]["points"]) < 1_100


def test_a_pinned_stream_is_compared_with_the_next():
    app = app_test("explore", source="gallery", example="circle", tab="compare")
    assert "level 2" in app.info[0].value
    app.button[0].click().run()
    assert "agree" in app.success[0].value
    app.selectbox[0].set_value("corner").run()
    assert "level 1" in app.info[0].value


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "source": st.sampled_from(["gallery", "gallery", "draw", "series", "type", "handed"]),
            "example": st.sampled_from([*EXAMPLES, "vowels"]),
            "tab": st.sampled_from(["terms", "path", "inspect", "compare", "recover", "export"]),
            "recover": st.just("deform"),
            "show": st.sampled_from(["path", "stream", "rows", "increments"]),
            "view": st.sampled_from(["bars", "matrix", "table", "decay"]),
        },
        optional={
            "augment": st.lists(st.sampled_from(list(sc.AUGMENTATIONS)), max_size=3).map(",".join),
            "depth": st.integers(0, 5).map(str),
            "log": st.just("yes"),
            "term": st.sampled_from(["1", "2,1", "3,3", "log:1,3", "log:1,1,2", "1,2,1", "?"]),
            "window": st.sampled_from(["0-0", "30-30", "10-60", "100-100"]),
            "axes": st.sampled_from(["2", "3,1", "1,2,3", "9"]),
            "change": st.sampled_from(list(VARIATIONS)),
            "stream": st.sampled_from(["7", "99999"]),
        },
    )
)
def test_any_settings_give_a_result_or_a_message(settings):
    app = app_test("explore", **settings)
    assert not app.exception
    assert "explore-scrubber" in views(app) or app.error
