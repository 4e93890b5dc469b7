"""The lessons' pads in a browser: by keyboard, by touch, and hidden."""

from driving import drag, expect_term, pad, settle, term
from playwright.sync_api import expect
from pytest import approx


def keys(page, *presses):
    for key, times in presses:
        for _ in range(times):
            page.keyboard.press(key)


def picture(page):
    return pad(page).evaluate("canvas => canvas.toDataURL()")


def test_the_keyboard_draws_and_the_label_says_how(visit):
    page = visit("/learn?lesson=levels")
    pad(page).wait_for()
    page.get_by_role("button", name="Reveal").focus()
    page.keyboard.press("Tab")
    expect(pad(page)).to_be_focused()
    label = pad(page).get_attribute("aria-label")
    assert "Arrows" in label and "Type" not in label
    keys(page, ("Space", 1), ("ArrowRight", 4), ("ArrowUp", 6), ("Space", 1), ("ArrowUp", 1))
    expect_term(page, "1,2", 6)
    assert [term(page, word) for word in ("1", "2", "2,1")] == [2, 3, 0]


def test_the_keyboard_moves_adds_and_deletes_points(visit):
    page = visit("/learn?lesson=paths")
    moves = page.get_by_test_id("stMetricValue").first
    pad(page).focus()
    keys(page, ("Enter", 1), ("ArrowLeft", 2), ("Enter", 1))
    expect(moves).to_have_text("8")
    keys(page, ("Delete", 1))
    expect(moves).to_have_text("5")
    keys(page, ("ArrowRight", 18), ("Enter", 2))
    expect(moves).to_have_text("6")


def test_a_finger_draws_without_scrolling_the_page(visit):
    page = visit("/learn?lesson=levels", size=(360, 740), has_touch=True, is_mobile=True)
    pad(page).evaluate("canvas => canvas.scrollIntoView({ block: 'center' })")
    settle(page)
    box, fingers = pad(page).bounding_box(), page.context.new_cdp_session(page)
    x, y = round(box["x"]) + 80, round(box["y"] + box["height"]) - 60
    right, up = ([(x + 12 * n, y) for n in range(11)], [(x + 120, y - 12 * n) for n in range(11)])
    for n, (across, down) in enumerate(right + up):
        touch = {"type": "touchMove" if n else "touchStart"}
        fingers.send(
            "Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": across, "y": down}]}
        )
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    # Right and then up by as much, so S(1,2) is the square on that side and S(2,1) is nothing.
    page.wait_for_function("""() => document.querySelector('[data-word="2"]').dataset.value > 4""")
    settle(page)
    side = term(page, "1")
    assert [term(page, word) for word in ("2", "1,2", "2,1")] == approx([side, side**2, 0], abs=0.1)
    assert pad(page).bounding_box() == approx(box, abs=1)


def test_the_game_takes_two_strokes_and_hides_them_until_reveal(visit):
    page = visit("/learn?lesson=depth&depth=1")
    recovered, legend = page.get_by_role("figure"), page.locator(".legendtext")
    expect(legend).to_have_text(["recovered"])
    blank = picture(page)
    drag(page, pad(page), [(0.3, 0.3), (0.5, 0.7), (0.7, 0.3)])
    drag(page, pad(page), [(0.4, 0.5), (0.6, 0.5)])
    assert picture(page) == blank
    page.get_by_role("button", name="Reveal").click()
    expect(legend).to_have_text(["drawing", "recovered"])
    settle(page)
    assert picture(page) != blank
    heights = recovered.evaluate("chart => chart.data[0].y")
    assert heights[0] < heights[-1] < max(heights)  # the foot, the bar and the apex of an A
    page.get_by_role("button", name="New game").click()
    expect(legend).to_have_text(["recovered"])


def test_reveal_is_legible_in_the_dark(visit):
    button = visit("/learn", color_scheme="dark").get_by_role("button", name="Reveal")
    colours = button.evaluate(
        """button => [
          getComputedStyle(button).backgroundColor,
          getComputedStyle(button.querySelector("p")).color,
        ].map((colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255))"""
    )
    darker, lighter = sorted(map(luminance, colours))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
