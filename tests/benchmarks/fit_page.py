"""How fast the Fit page answers in Chromium: python tests/benchmarks/fit_page.py [WORD]"""

import sys
import time

import numpy as np
from browser import choice, chromium, controls, open_page, running_app, settle, slider

from sigcore import gallery

COUNT_UPDATES = """() => {
  window.updates = 0;
  document.querySelector(".st-key-fit-chances .sc-chart").on("plotly_react", () => updates++);
}"""
PENALTY = slider("fit-penalty-ridge", *np.linspace(0.1, 0.9, 9))
DEPTH = slider("fit-depth", 0.29, 0.43, 0.15)
CONTROLS = {
    "Fit: penalty": ("/fit", PENALTY),
    "Fit: depth": ("/fit", DEPTH),
    "Fit: tab": ("/fit", choice("fit-tab", "Terms", "Curves", "Streams", "Score")),
    "Fit: penalty, in Terms": ("/fit?tab=terms", PENALTY),
    "Fit: penalty, in Streams": ("/fit?tab=streams", PENALTY),
    "Fit: penalty, on 10,992 digits": ("/fit?data=digits", PENALTY),
    "Fit: penalty, as time passes": ("/fit?data=deterioration", PENALTY),
    "Fit: penalty, of a forecast": ("/fit?data=bike-hours", PENALTY),
    "Fit: threshold": (
        "/fit?data=deterioration&plot=threshold",
        slider("fit-threshold", *np.linspace(0.05, 0.95, 31)),
    ),
}
# When the headline, the progress bar or its words change, in seconds from the click.
FOLLOW_SEARCH = """() => {
  window.changes = [];
  addEventListener("pointerup", () => { window.clicked = performance.now(); }, true);
  new MutationObserver(() => {
    const text = (selector) => document.querySelector(selector)?.textContent ?? "";
    const bar = document.querySelector('[role="progressbar"]')?.ariaValueNow;
    const now = [text(".st-key-fit-headline h2"), text('[data-testid="stProgress"]'), bar];
    if (window.clicked && `${now}` !== `${changes.at(-1)?.slice(1)}`)
      changes.push([(performance.now() - clicked) / 1000, ...now]);
  }).observe(document.body, {
    subtree: true, childList: true, characterData: true, attributes: true,
  });
}"""


def drawing(browser, url):
    page = open_page(browser, url + "/fit?data=digits&tab=predict")
    page.locator(".st-key-fit-chances .point").first.wait_for(state="attached")
    page.evaluate(COUNT_UPDATES)
    box, began = page.get_by_test_id("sketchpad").bounding_box(), time.perf_counter()
    page.mouse.move(box["x"] + 200, box["y"] + 80)
    page.mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 240):
        page.mouse.move(
            box["x"] + 200 - 80 * np.sin(2 * angle), box["y"] + 200 - 120 * np.cos(angle)
        )
    rate = page.evaluate("updates") / (time.perf_counter() - began)
    print(f"drawing a digit: {rate:.0f} updates a second")
    page.context.close()


def search(browser, url):
    for name in gallery.GALLERY | gallery.SERIES:
        page = open_page(browser, f"{url}/fit?data={name}")
        page.evaluate(FOLLOW_SEARCH)
        page.get_by_role("button", name="Find the best recipe").click()
        page.get_by_text("Each fold chose afresh").wait_for(timeout=300_000)
        settle(page)
        changes = page.evaluate("changes")
        times = [0, *(change[0] for change in changes)]
        first = next((time for time, score, *_ in changes if "so far" in score), times[-1])
        print(
            f"search on {name}: a verdict at {first:.2f} s, the last at {times[-1]:.1f} s, "
            f"longest silence {np.diff(times).max():.1f} s"
        )
        page.context.close()


if __name__ == "__main__":
    word = "".join(sys.argv[1:])
    with chromium() as browser, running_app() as app:
        if word in "drawing":
            drawing(browser, app.url)
        if word in "search":
            search(browser, app.url)
        if wanted := {name: case for name, case in CONTROLS.items() if word in name}:
            controls(browser, app.url, wanted)
