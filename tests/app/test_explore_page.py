import numpy as np
import pandas as pd
import pytest
from driving import app_test, link_of, views
from hypothesis import given, settings
from hypothesis import strategies as st

import sigcore as sc
from sigcore.exploring.comparing import VARIATIONS
from sigcore.exploring.examples import EXAMPLES
from sigcore_app.navigation import Handed
from sigcore_app.readouts import number


def terms(app):
    rows = views(app)["explore-terms"]["terms"]
    return {row["symbol"]: row["value"] for row in rows}


def button(app, label):
    return next(button for button in app.button if button.label == label)


def traces(app, key):
    return views(app)[key]["figure"]["data"]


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
    button(app, "Pin this stream").click().run()
    assert "two to compare" in app.info[0].value
    app.selectbox[0].set_value("corner").run()
    assert "level 1" in app.info[0].value
    button(app, "Unpin").click().run()
    assert not app.success
    assert [trace["name"] for trace in traces(app, "explore-overlay")[::2]] == [
        "original",
        "changed",
    ]


def test_a_second_stream_from_another_page_is_compared_with_the_first():
    app = app_test("explore", tab="compare", change="None")
    corner = EXAMPLES["corner"].stream
    sent = Handed("Right, up", corner, ("up, right", sc.Stream([(0, 0), (0, 3), (2, 3)])))
    app.session_state["visitor"].belongings["handed"] = (None, sent)
    app.run().segmented_control("explore-source").set_value("handed").run()
    assert "level 2" in app.info[0].value
    assert traces(app, "explore-overlay")[0]["name"] == "up, right"


@pytest.mark.parametrize("chain", ["none", "basepoint", "lead-lag", "time-by-length", "spline"])
@pytest.mark.parametrize("window", ["0-50", "35-80"])
def test_a_re_timed_piece_is_the_same_piece(chain, window):
    app = app_test("explore", tab="compare", change="re-time", window=window, augment=chain)
    # A spline's shape depends on the times, and so shows that this can fail.
    assert bool(app.success) == (chain != "spline")


def test_a_reversed_piece_is_the_same_piece():
    app = app_test("explore", source="gallery", example="zigzag", tab="compare", window="0-50")
    original, changed = traces(app, "explore-overlay")[::2]
    assert original["x"] == changed["x"][::-1] == [1, 3, 4]


def test_the_path_tab_shows_the_time_window():
    link = {"source": "gallery", "example": "zigzag", "tab": "path", "window": "50-100"}
    assert traces(app_test("explore", **link), "explore-path-figure")[0]["x"] == [4, 5, 8]
    rows = app_test("explore", **link, show="rows", augment="basepoint").dataframe[0].value
    assert rows["x"].tolist() == [4, 5, 8]


@pytest.mark.parametrize(
    ("chain", "axes"),
    [
        (["invisibility-reset"], ["x", "y", "visibility"]),
        (["lead-lag"], ["x lead", "x lag"]),
        (["time", "rescale"], ["x", "y", "time"]),
        (["lead-lag", "invisibility-reset"], ["x lead", "x lag", "visibility"]),
    ],
)
def test_the_path_tab_opens_on_what_the_chain_did(chain, axes):
    app = app_test("explore", tab="path", axes="2,1")
    app.multiselect[0].set_value(chain).run()
    layout = views(app)["explore-path-figure"]["figure"]["layout"]
    titled = layout.get("scene", layout)
    assert [titled[f"{n}axis"]["title"]["text"] for n in "xyz" if f"{n}axis" in titled] == axes


def test_the_stage_is_in_the_link_until_the_chain_changes():
    app = app_test("explore", tab="path", augment="time,lead-lag")
    app.pills[0].set_value(1).run()
    assert "Channels: 3." in app_test("explore", **link_of(app)).caption[0].value
    app.multiselect[0].set_value(["time", "lead-lag", "basepoint"]).run()
    assert "stage" not in link_of(app)


@pytest.mark.parametrize(
    ("link", "symbol"),
    [
        ({"source": "type"}, "A(1,2)"),
        ({"source": "gallery", "example": "stocks", "term": "log:3,4"}, "A(3,4)"),
        (
            {"source": "gallery", "example": "bikes", "term": "log:2,4", "move": "log:1,1,2"}
            | {"log": "yes", "depth": "3", "stream": "2"},
            "L[2,[2,4]]",
        ),
    ],
)
def test_a_moved_log_term_has_the_name_and_value_that_terms_shows(link, symbol):
    value = terms(app_test("explore", **link))[symbol]
    app = app_test("explore", **link, tab="recover", recover="deform")
    assert f"` {symbol} ` goes from {number(value)} to" in app.markdown[-1].value


@pytest.mark.parametrize(
    "link",
    [
        {"source": "gallery", "example": "vowels", "stream": "99999"},
        {"term": "1,7"},
        {"tab": "path", "stage": "4"},
        {"tab": "path", "axes": "1,9"},
        {"source": "handed"},
        {"source": "gallery", "example": "bike-hours", "span": "900d"},
        {"source": "gallery", "example": "bike-hours", "at": "99999"},
    ],
)
def test_a_value_that_does_not_suit_the_data_gets_one_notice(link):
    app = app_test("explore", **link)
    assert [f"link's {list(link)[-1]} does not apply" in toast.value for toast in app.toast] == [
        True
    ]
    assert not app.run().toast


def test_a_still_path_has_nothing_to_recover():
    assert "does not move" in app_test("explore", tab="recover", window="30-30").info[0].value


def test_lowering_the_depth_blames_no_link():
    app = app_test("explore", term="1,2,1", depth="3")
    assert not app.slider("explore-depth").set_value(2).run().toast


def test_other_data_drops_the_settings_that_pointed_into_the_last():
    link = {"stream": "9", "term": "3,4", "axes": "3,4", "window": "5-50", "depth": "3"}
    app = app_test("explore", source="gallery", example="stocks", **link)
    app.selectbox[0].set_value("bikes").run()
    assert link_of(app) == {"source": "gallery", "example": "bikes", "depth": "3"}


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"span": "1d", "term": "3,1"},
        {"span": "50", "augment": "time,basepoint", "term": "6,1"},
        {"span": "6h", "augment": "rescale", "log": "yes", "depth": "3", "term": "log:1,1,2"},
    ],
)
def test_each_point_of_the_curve_is_the_term_of_the_window_that_it_opens(link):
    link = link | {"source": "gallery", "example": "bike-hours"}
    app = app_test("explore", **link)
    (curve,) = traces(app, "explore-curve")
    symbol = views(app)["explore-curve"]["label"].split()[0]
    window = app_test("explore", **link, at=str(curve["customdata"][300]))
    assert terms(window)[symbol] == pytest.approx(curve["y"][300]) != 0
    assert window.slider("explore-at").label.endswith(f"{pd.Timestamp(curve['x'][300]):%F %H:%M}")


_WALK = np.random.default_rng(0).normal(size=(300, 2)).cumsum(axis=0)


@pytest.mark.parametrize(
    "stream",
    [
        sc.Stream(_WALK[:, 0]),
        sc.Stream(_WALK, np.zeros(300), time_unit="h"),
        sc.Stream(_WALK, np.append(np.arange(299) / 1e3, 500), time_unit="h"),
        sc.Stream(np.where(_WALK > 0, np.nan, _WALK), np.arange(300) // 3),
        sc.Stream(_WALK, pd.to_timedelta(np.arange(300), "min")),
        sc.Stream(_WALK, pd.date_range("2024-03-30", periods=300, freq="h", tz="Europe/London")),
    ],
    ids=["one channel", "no time", "one long wait", "gaps", "durations", "summer time"],
)
def test_any_long_stream_has_a_curve_that_ends_on_its_last_window(stream):
    app = app_test("explore")
    app.session_state["visitor"].belongings["handed"] = (None, Handed("Long", stream))
    app.run().segmented_control("explore-source").set_value("handed").run()
    app.toggle("explore-one").set_value(True).run()
    (curve,) = traces(app, "explore-curve")
    symbol = views(app)["explore-curve"]["label"].split()[0]
    assert terms(app)[symbol] == pytest.approx(curve["y"][-1])


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "source": st.sampled_from(["gallery", "gallery", "draw", "series", "type", "handed"]),
            "example": st.sampled_from([*EXAMPLES, "vowels", "bike-hours"]),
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
            "stage": st.sampled_from(["0", "1", "7"]),
            "span": st.sampled_from(["2", "1s", "3h", "100d"]),
            "at": st.sampled_from(["1", "5000"]),
            "stream": st.sampled_from(["7", "99999"]),
        },
    )
)
def test_any_settings_give_a_result_or_a_message(settings):
    app = app_test("explore", **settings)
    assert not app.exception
    assert "explore-scrubber" in views(app) or app.error
