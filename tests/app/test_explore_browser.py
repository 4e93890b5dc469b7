import csv
import re

import pytest
from driving import drag, expect_term, pad, settle, term
from playwright.sync_api import expect


def shades(canvas):
    """Whether a canvas holds a patch of the positive colour, and of the negative."""
    return canvas.evaluate(
        """(canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const near = (rgb) => (n) => rgb.every((x, k) => Math.abs(data[4 * n + k] - x) < 9);
          const pixels = [...Array(data.length / 4).keys()];
          const colours = [[20, 163, 139], [228, 87, 46]];
          return colours.map((rgb) => pixels.filter(near(rgb)).length > 500);
        }"""
    )


def test_right_then_up_then_undo_and_clear(visit):
    page = visit()
    opening = term(page, "1,2")
    drag(page, pad(page), [(0.2, 0.2), (0.7, 0.2), (0.7, 0.7)])
    assert term(page, "1,2") == pytest.approx(term(page, "1") * term(page, "2"))
    assert term(page, "1,2") > 0
    assert term(page, "2,1") == 0
    assert shades(pad(page)) == [True, False]

    drag(page, pad(page), [(0.5, 0.7), (0.2, 0.7)])
    assert term(page, "1") == pytest.approx(0)
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    settle(page)
    assert term(page, "1,2") == opening
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.locator('[data-word="1,2"]')).to_have_attribute("data-value", "0")


def test_terms_move_before_the_pen_lifts(visit):
    page = visit()
    box = pad(page).bounding_box()
    page.mouse.move(box["x"] + 400, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 200, steps=5)
    expect(page.locator('[data-word="1"]')).to_have_attribute("data-value", re.compile("^-"))


def test_a_touch_draws(visit):
    page = visit(has_touch=True)
    box, device = pad(page).bounding_box(), page.context.new_cdp_session(page)
    for kind, up in [("touchStart", 0), ("touchMove", 80), ("touchMove", 160), ("touchEnd", None)]:
        touches = [] if up is None else [{"x": box["x"] + 200, "y": box["y"] + 300 - up}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    settle(page)
    assert term(page, "1") == 0
    assert term(page, "2") > 0


def test_vertices_are_placed_dragged_and_deleted(visit):
    page = visit("/?source=points")
    page.get_by_role("button", name="Clear", exact=True).click()
    for spot in [(0.2, 0.3), (0.5, 0.3), (0.8, 0.3)]:
        drag(page, pad(page), [spot])
    assert term(page, "2,1") == 0
    drag(page, pad(page), [(0.5, 0.3), (0.5, 0.7)])
    assert (term(page, "2"), term(page, "2,1") > 0) == (0, True)
    box = pad(page).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + 0.3 * box["height"])
    settle(page)
    assert term(page, "2,1") == 0


def test_the_opening_points_are_edited_and_each_gesture_is_one_undo(visit):
    page = visit("/?source=points")
    box, areas = pad(page).bounding_box(), [term(page, "1,2")]

    def double_click(x, y):
        page.mouse.dblclick(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])
        settle(page)

    for gesture in [
        lambda: drag(page, pad(page), [(0.9, 0.2)]),
        lambda: drag(page, pad(page), [(0.9, 0.2), (0.9, 0.5)]),
        lambda: double_click(0.3, 0.85),
        lambda: double_click(0.9, 0.5),
    ]:
        gesture()
        areas.append(term(page, "1,2"))
    assert len(set(areas)) == 5
    for source in ["Type", "Points"]:
        page.get_by_role("radio", name=source).click()
        settle(page)
    for area in areas[-2::-1]:
        page.get_by_role("button", name="Undo").click()
        expect_term(page, "1,2", area)


def test_the_picker_names_what_is_plotted(visit):
    page = visit("/?source=gallery&example=stocks&tab=path")
    picker = page.get_by_test_id("stMultiSelect").last
    picker.get_by_role("combobox").click()
    page.get_by_role("option", name="CAC").click()
    expect(picker.locator("[data-tag]")).to_have_text(["DAX", "SMI", "CAC"])
    page.keyboard.press("Escape")
    page.get_by_role("combobox", name="Example").fill("Bike hire")
    page.get_by_role("option", name="Bike hire", exact=True).click()
    expect(picker.locator("[data-tag]")).to_have_text(["temperature", "humidity"])
    expect(page.locator(".xtitle")).to_have_text("temperature")


def test_a_year_of_dates_is_played_in_days(visit):
    page = visit("/?source=gallery&example=bike-hours")
    expect(page.locator(".sc-scrubber span")).to_have_text("365 days")
    expect(page.get_by_role("img", name="A(1,2) so far against days")).to_be_visible()


def test_a_click_on_the_curve_opens_that_window(visit):
    page = visit("/?source=gallery&example=bike-hours")
    page.locator(".st-key-explore-curve .nsewdrag").click(force=True)
    expect(page.get_by_text(re.compile(r"Window: 2011-0[67]-.* to 2011-07"))).to_be_visible()
    expect(page).to_have_url(re.compile(r"at=4\d{3}"))
    page.get_by_text("Show one window").click()
    expect(page.get_by_text("Time window: 2011-01-01 00:00 to 2011-12-31 23:00")).to_be_visible()


def test_a_phone_shows_every_choice_and_covers_nothing(visit):
    page = visit(
        "/?source=points&augment=time&tab=inspect&projector=yes",
        size=(360, 740),
        is_mobile=True,
        has_touch=True,
    )
    for name in ["Upload", "Export"]:
        box = page.get_by_role("radio", name=name).bounding_box()
        assert box["x"] + box["width"] < 360
    assert page.get_by_text("Click to add").bounding_box()["height"] < 80
    page.locator(".js-plotly-plot .bars").first.wait_for()
    expect(page.locator(".modebar-btn")).to_have_count(0)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_series_grows_its_lead_lag_path(visit):
    page = visit("/?source=series")
    drag(page, pad(page), [(0.2, 0.3), (0.5, 0.8), (0.8, 0.3)])
    assert (term(page, "1"), term(page, "2")) == pytest.approx((0, 0))
    assert term(page, "1,2") > 0
    assert shades(page.locator(".sc-path canvas")) == [True, False]


def test_a_path_that_crosses_itself_shows_both_signs(visit):
    page = visit("/?source=gallery&example=eight")
    assert shades(page.locator(".sc-path canvas")) == [True, True]


def test_a_chosen_term_is_explained_and_survives_a_reload(visit):
    page = visit("/?source=gallery&example=zigzag")
    page.locator('[data-word="2,1"]').click()
    expect(page.get_by_text("Each move of")).to_contain_text(
        "When y moves before x, it is positive"
    )
    expect(page).to_have_url(re.compile("term=2%2C1"))
    page.reload()
    expect(page.locator('[data-word="2,1"]')).to_have_attribute("aria-pressed", "true")
    assert term(page, "2,1") == 16


def test_back_returns_to_the_last_page_with_its_settings(visit):
    page = visit("/?source=points")
    for word in ["1", "2", "2,1"]:
        page.locator(f'[data-word="{word}"]').click()
        settle(page)
    page.get_by_role("link", name="Learn").click()
    expect(page).to_have_url(re.compile("/learn"))
    settle(page)
    page.go_back()
    expect(page.locator('[data-word="2,1"]')).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page).to_have_url("about:blank")


def test_scrubbing_needs_no_server(visit):
    page = visit("/?source=gallery&example=corner")
    page.evaluate("() => { WebSocket.prototype.send = () => { throw new Error('round trip'); }; }")
    scrubber = page.get_by_test_id("scrubber")
    scrubber.fill(str(int(scrubber.get_attribute("max")) * 3 // 4))
    assert (term(page, "2"), term(page, "1,2")) == pytest.approx((1.5, 3))


def test_a_chart_keeps_its_zoom_and_its_element(visit):
    page = visit("/?source=gallery&example=zigzag&tab=path")
    chart = page.locator(".js-plotly-plot")
    drag(page, chart.locator(".nsewdrag"), [(0.3, 0.3), (0.7, 0.7)])
    zoom = chart.evaluate("(chart) => (chart.marked = true) && chart.layout.xaxis.range")
    page.get_by_text("Rescale", exact=True).click()
    page.wait_for_function("document.querySelector('.js-plotly-plot').data[0].x[0] === -0.5")
    assert chart.evaluate("(chart) => chart.marked && chart.layout.xaxis.range") == pytest.approx(
        zoom, abs=0.5
    )


def test_the_chain_is_configured_and_reordered(visit):
    page = visit("/?source=gallery&example=lead-lag&augment=time,lead-lag")
    page.get_by_test_id("stPopoverButton").first.click()
    page.get_by_role("radio", name="zero").click()
    expect(page).to_have_url(re.compile("lead-lag%3Apad%3Dzero"))
    page.get_by_role("button", name="Earlier").last.click()
    expect(page.locator('[data-word="3"]')).to_have_attribute("title", "time")
    assert term(page, "2") == 5


def test_downloads(visit):
    page = visit("/?source=gallery&example=corner&tab=export")
    with page.expect_download() as table:
        page.get_by_role("button", name="Terms CSV").click()
    rows = csv.DictReader(table.value.path().read_text().splitlines())
    assert [float(row["value"]) for row in rows] == [1, 2, 3, 2, 6, 0, 4.5]
    with page.expect_download() as image:
        page.get_by_role("button", name="Save as PNG").click()
    assert image.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_drawing_survives_a_page_switch_and_is_nobody_elses(visit):
    page, other = visit(), visit()
    drag(page, pad(page), [(0.7, 0.5), (0.2, 0.5)])
    drawn = term(page, "1")
    page.get_by_role("link", name="Learn").click()
    expect(page).to_have_url(re.compile("/learn"))
    page.get_by_role("link", name="Explore", exact=True).click()
    expect(page.get_by_text("Choose one to see it")).to_be_visible()
    settle(page)
    other.reload()
    assert (term(page, "1"), term(other, "1")) == (drawn, 8)


@pytest.mark.parametrize("tab", ["terms", "path", "inspect&view=matrix", "compare"])
def test_column_names_stay_text(visit, tab):
    names = ["![](http://127.0.0.1:9/a) *b*", "<b>%{y}</b> $a$ `c` :smile:"]
    page = visit(f"/?source=type&tab={tab}")
    page.get_by_role("textbox").first.fill(f"{names[0]}\t{names[1]}\n1\t2\n3\t5\n4\t4")
    page.keyboard.press("Control+Enter")
    for name in names:
        shown = page.locator(".js-plotly-plot text, p code").filter(has_text=name)
        expect(shown.first).to_be_attached()
