from urllib.parse import parse_qsl, urlsplit

from driving import app_test, link_of, settle
from plan_table import MANUAL, plan_table
from playwright.sync_api import expect
from reading_pages import overflow, press, says

from sigcore_app.class_plan import STEPS

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}


def opened(point):
    step = next(step for step in STEPS if step.point.startswith(point))
    return app_test(step.page, **step.settings)


def expect_step(page, step):
    expect(page.get_by_role("heading", name=step.point)).to_be_visible()
    expect(page.get_by_text(f"{step.number} / {len(STEPS)}")).to_be_visible()
    settle(page)
    url = urlsplit(page.url)
    assert (url.path, dict(parse_qsl(url.query))) == (f"/{step.page}", step.settings)


def test_the_manual_holds_the_plan_which_takes_fifty_minutes_and_ends_by_drawing():
    assert plan_table() in MANUAL.read_text(encoding="utf-8")
    assert sum(step.minutes for step in STEPS) == 50
    assert STEPS[-1].open == "/fit?data=draw"


def test_the_steps_show_what_their_titles_claim():
    assert "never seen" in opened("Three streams are too few").warning[0].value
    assert "exact rule" in opened("Least squares finds").success[0].value
    assert "Wrong" in opened("Without a basepoint").error[0].value
    assert says(opened("Signatures have a weakness"), "from 100% to 65%")
    assert says(opened("Fewer rows"), "to 97%")
    assert "the same signature" in opened("Speed leaves no mark").info[0].value
    assert "different signatures" in opened("You choose").success[0].value
    counts = [opened(point).metric[1].value for point in ("Guess the drawing", "Guess again")]
    assert counts == ["3", "8"]


def test_leaving_keeps_the_view_and_the_projector():
    app = press(opened("An exact fit"), "Leave")
    kept = {"lesson": "monomials", "degree": "11", "reveal": "yes", "projector": "yes"}
    assert link_of(app) == kept and not app.header


def test_a_clicker_gives_the_whole_class_and_every_step_fits(visit):
    page = visit("/", size=(1280, 720))
    page.get_by_role("button", name="Present").click()
    for step in STEPS:
        expect_step(page, step)
        page.locator('[class*="st-key-teach-"] :is(canvas, .main-svg, table)').first.wait_for()
        expect(page.locator('[data-testid="stException"], [data-testid="stToast"]')).to_have_count(
            0
        )
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "19px"
        assert overflow(page) == {"across": 0, "down": 0, "cut": False}, step.point
        page.set_viewport_size(PHONE)
        settle(page)
        assert overflow(page) | {"down": 0} == {"across": 0, "down": 0, "cut": False}, step.point
        page.set_viewport_size(PROJECTOR)
        page.keyboard.press("PageDown")
    expect_step(page, STEPS[-1])
    page.keyboard.press("PageUp")
    expect_step(page, STEPS[-2])


def test_no_press_is_lost_to_a_slider_or_to_haste_and_back_and_reload_keep_the_step(visit):
    page = visit(STEPS[4].address)
    expect_step(page, STEPS[4])
    page.get_by_role("slider").last.press("ArrowLeft")
    page.wait_for_url("**gap=1**")
    page.keyboard.press("PageUp")
    expect_step(page, STEPS[3])
    for _ in range(6):  # from Learn into First change
        page.keyboard.press("PageDown", delay=60)
    expect_step(page, STEPS[9])
    page.get_by_role("button", name="New streams").click()
    page.wait_for_url("**seed=1**")
    page.keyboard.press("PageUp")
    expect_step(page, STEPS[8])
    page.keyboard.press("PageDown")
    expect_step(page, STEPS[9])
    page.keyboard.press("PageDown")
    expect_step(page, STEPS[10])
    page.go_back()
    expect_step(page, STEPS[9])
    page.reload()
    expect_step(page, STEPS[9])
    page.get_by_title(STEPS[0].point).click()
    expect_step(page, STEPS[0])
    page.get_by_role("button", name="Next step").click()
    expect_step(page, STEPS[1])
    page.get_by_role("button", name="Leave", exact=True).click()
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    page.keyboard.press("PageDown")
    settle(page)
    assert "step" not in page.url
