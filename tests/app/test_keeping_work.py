"""Back, reload, a cut connection and a restarted server lose nothing."""

import re
import signal
from threading import Timer
from urllib.parse import urlsplit

import pytest
from driving import drag, expect_term, open_page, pad, running_app, settle, stroke, term
from playwright.sync_api import expect

LEFTWARDS = [(0.7, 0.5), (0.2, 0.5)]


def test_back_from_a_stream_opened_in_explore(visit):
    page = visit("/fit?data=bikes&cutoff=12&tab=streams&projector=yes")
    left = page.url
    page.get_by_role("button", name="Open in Explore").click()
    expect(page).to_have_url(re.compile(r"/\?projector=yes&.*source=handed"))
    expect(page.get_by_role("radio", name="Brought in")).to_be_checked()
    page.go_back()
    expect(page).to_have_url(left)
    expect(page.get_by_role("radio", name="Streams")).to_be_checked()
    page.go_back()
    expect(page).to_have_url("about:blank")


def test_back_shows_what_the_address_says_and_the_menu_what_was_left(visit):
    page = visit()
    for name in ["Learn", "Explore"]:
        page.get_by_role("link", name=name, exact=True).click()
        settle(page)
    page.get_by_role("radio", name="Points").click()
    settle(page)
    for name in ["Learn", "Explore"]:
        page.get_by_role("link", name=name, exact=True).click()
        settle(page)
    expect(page).to_have_url(re.compile(r"\?source=points$"))
    page.evaluate("history.go(-4)")
    expect(page.get_by_role("radio", name="Draw")).to_be_checked()
    settle(page)
    assert not urlsplit(page.url).query


def test_a_drawing_and_typed_rows_outlast_a_reload(visit):
    page = visit()
    drag(page, pad(page), LEFTWARDS)
    drawn = term(page, "1")
    page.get_by_role("radio", name="Type").click()
    page.get_by_role("textbox").fill("a,b,c\n0,0,0\n1,2,37")
    page.keyboard.press("Control+Enter")
    page.locator('[data-word="3"]').click()
    expect(page).to_have_url(re.compile("term=3"))
    page.reload()
    expect_term(page, "3", 37)
    expect(page.locator('[data-word="3"]')).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_test_id("stToast")).to_have_count(0)
    page.get_by_role("radio", name="Draw").click()
    expect_term(page, "1", drawn)


@pytest.mark.parametrize("path", ["/?source=upload", "/fit?data=upload", "/discover?data=upload"])
def test_a_page_with_a_file_picker_does_not_rerun_by_itself(visit, path):
    # Such a rerun can cancel Streamlit's reply to a picked file, which then never arrives.
    page, sent = visit(path), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    page.locator(".sc-saved").wait_for(state="attached")
    settle(page)
    assert len(sent) == 1


def test_a_stroke_whose_report_is_lost_is_sent_again(visit):
    page = visit()
    page.evaluate("() => { window.send = WebSocket.prototype.send; }")
    page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    box = pad(page).bounding_box()
    page.mouse.click(box["x"] + 200, box["y"] + 200)
    expect(page.get_by_text("those of an earlier drawing")).to_be_visible()
    page.evaluate("() => { WebSocket.prototype.send = window.send; }")
    expect_term(page, "1", 0)
    expect(page.get_by_text("those of an earlier drawing")).to_have_count(0)


@pytest.mark.parametrize("script", ["chart.js", "plotly.min.js"])
def test_a_picture_appears_though_its_script_is_cut_off(visit, script):
    page = visit()
    page.route(f"**/{script}", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.get_by_role("radio", name="Inspect").click()
    settle(page)
    assert page.locator(".js-plotly-plot .bars").count()


def test_a_stroke_ends_on_its_own_terms_though_the_server_stalls(visit, server):
    page = visit()
    server.process.send_signal(signal.SIGSTOP)
    Timer(2, server.process.send_signal, [signal.SIGCONT]).start()
    drag(page, pad(page), [(0.2, 0.3), (0.5, 0.8), (0.8, 0.3)])
    assert (term(page, "1") > 0, term(page, "2")) == (True, pytest.approx(0))
    assert term(page, "1,2") < 0


def test_a_stroke_made_while_the_server_restarts_is_not_lost(browser):
    with running_app() as app:
        page = open_page(browser, f"{app.url}/?depth=1")
        page.get_by_text("Log-signature", exact=True).click()
        drag(page, pad(page), LEFTWARDS)
        across = term(page, "1")
        assert across < 0
    stroke(page, pad(page), [(0.2, 0.5), (0.2, 0.8)])
    expect(page.get_by_text("those of an earlier drawing")).to_be_visible()
    with running_app("--port", str(urlsplit(app.url).port)):
        expect(page.get_by_text("those of an earlier drawing")).to_have_count(0)
        expect(page.locator('[data-word="1"]')).to_have_attribute("data-value", re.compile("^-"))
        settle(page)
        assert term(page, "1") == pytest.approx(across)
        assert term(page, "2") > 0
        assert urlsplit(page.url).query == "depth=1&log=yes"
        expect(page.get_by_text("The log-signature has 2 terms")).to_be_visible()
        page.context.close()
