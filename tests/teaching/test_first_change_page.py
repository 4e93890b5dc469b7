from driving import app_test, settle, views
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from sigcore_app.pages.first_change.settings import PART, ROWS


def terms(app):
    return [row["value"] for row in views(app)["seven-terms"]["terms"]]


def test_the_counts_follow_the_channels_and_depth_only_where_those_are_chosen():
    for part, counts in [("break", ["40", "91"]), ("play", ["7", "45"])]:
        app = app_test("first-change", **{PART.name: part, ROWS.name: "4"}, channels="3", depth="3")
        assert [metric.value for metric in app.metric[:2]] == counts


def test_it_opens_on_seven_terms_against_the_quadratics():
    app = app_test("first-change")
    assert [metric.value for metric in app.metric] == ["7", "25,930,801"]
    assert terms(app) == [1, 1, 1, 0.5, 1, 0, 0.5]
    assert "hr is first" in app.success[0].value


def test_every_case_and_the_one_that_needs_the_basepoint():
    app = app_test("first-change", rows="4")
    cases = {
        "temp first": "temp is first",
        "one row apart": "hr is first",
        "a tie": "a tie",
        "hr never changes": "temp is first",
        "hr starts at 1": "hr is first",
    }
    for case, verdict in cases.items():
        app.pills[0].set_value(case).run()
        assert verdict in app.success[0].value
    app.toggle(key="first-change-basepoint").set_value(False).run()
    assert "Wrong" in app.error[0].value
    assert "neither" in app_test("first-change", rows="4").info[0].value


def test_the_changes_keep_their_places_when_n_changes():
    app = app_test("first-change", hr="3600", temp="900")
    app.select_slider[0].set_value(100_000).run()
    assert views(app)["changes"]["changes"] == [100_000, 25_000]
    assert app.metric[1].value == "20,000,300,001"


def test_one_row_apart_stays_in_order_as_n_goes_down_and_up():
    app = app_test("first-change")
    app.pills[0].set_value("one row apart").run()
    for rows in (1_000, 4, 100_000):
        app.select_slider[0].set_value(rows).run()
        assert "hr is first" in app.success[0].value


def test_the_fit_is_shown_as_a_formula():
    app = app_test("first-change", part="fit")
    assert app.subheader[0].value == "S(1) − S(2) + S(1,2) − S(2,1)"
    app.slider[0].set_value(2).run()
    assert "never seen" in app.warning[0].value


def test_the_race_draws_three_models_twice():
    charts = views(app_test("first-change", part="race", rows="100000"))
    assert [len(chart["figure"]["data"]) for chart in charts.values()] == [3, 3]
    assert charts["race-gaps"]["figure"]["data"][0]["y"] == [1] * 9


@settings(max_examples=30)
@given(
    st.fixed_dictionaries(
        {
            "part": st.sampled_from(["play", "fit", "race", "break", "break"]),
            "rows": st.sampled_from([4, 5, 77, 360]),
        },
        optional={
            "hr": st.integers(-1, 400),
            "temp": st.integers(0, 6),
            "basepoint": st.just("no"),
            "streams": st.integers(1, 6),
            "seed": st.integers(0, 10**9),
            "size": st.sampled_from([5, 320, 7]),
            "noise": st.sampled_from([0.3, "nan"]),
            "every": st.sampled_from([3, 1000]),
            "irregular": st.just("yes"),
            "channels": st.integers(1, 4),
            "depth": st.integers(1, 4),
            "test": st.sampled_from([4, 1000]),
        },
    )
)
def test_any_settings_give_a_result(link):
    app = app_test("first-change", **{name: str(value) for name, value in link.items()})
    assert not app.exception
    assert views(app) or app.subheader


def test_the_terms_follow_a_drag_and_the_keyboard(visit):
    page = visit("/first-change")
    box = page.get_by_test_id("changes").bounding_box()
    hr_then_temp = page.locator('[data-word="1,2"]')
    hr, temp = (page.get_by_role("slider", name=f"When {name} changes") for name in ("hr", "temp"))

    def move_to(share):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 4, steps=5)

    move_to(0.35)
    page.mouse.down()
    move_to(0.85)
    expect(hr_then_temp).to_have_attribute("data-value", "0")
    move_to(0.655)
    expect(hr_then_temp).to_have_attribute("data-value", "0.5")
    move_to(1.2)
    expect(page.locator('[data-word="1"]')).to_have_attribute("data-value", "0")
    page.mouse.up()

    hr.press("ArrowLeft")
    temp.press("End")
    expect(page.get_by_text("Right: hr is first")).to_be_visible()
    settle(page)
    assert page.url.endswith("hr=3599&temp=3600")
    page.get_by_text("hr starts at 1").click()
    expect(hr).to_have_value("0")
