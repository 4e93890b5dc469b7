"""How fast First change and the lessons answer: python tests/benchmarks/teaching.py [WORD]

The columns are those of browser.py. WORD keeps only the rows whose name holds it; "class" times
Present on a new server, and "drawing" a drawn data set.
"""

import sys
import time

import numpy as np
from browser import choice, chromium, controls, open_page, running_app, slider

from sigcore_app.class_plan import STEPS


def lesson(name, act):
    return {f"Learn: {name}": (f"/learn?lesson={name}", act)}


LONGEST = "/first-change?rows=100000"
CONTROLS = {
    "First change: case, N = 100,000": (LONGEST, choice("first-change-case", "a tie", "hr first")),
    "First change: N": ("/first-change", slider("first-change-rows", 0.1, 0.5, 0.9)),
    "First change: streams to fit": (
        f"{LONGEST}&part=fit",
        slider("first-change-streams", *np.linspace(0.05, 0.95, 8)),
    ),
    "First change: race size": (f"{LONGEST}&part=race", slider("first-change-size", 0.15, 0.85)),
    "First change: break it": (f"{LONGEST}&part=break", slider("first-change-every", 0.5, 0.15)),
    **lesson("monomials", slider("learn-monomials-degree", 0.5, 0.9)),
    **lesson("order", slider("learn-order-rows", 0.5, 0.9)),
    **lesson("increments", slider("learn-increments-fourth", 0.1, 0.9)),
    **lesson("paths", choice("learn-paths-join", "Spline", "Rectilinear")),
    **lesson("levels", choice("levels-terms", "S(1)", "S(1,2)")),
    **lesson("speed", slider("learn-speed-slower", 0.5, 0.9)),
    **lesson("lead-lag", choice("learn-lead-lag-variant", "Two pasts", "Basic")),
    **lesson("augmentations", slider("learn-augmentations-amount", 0.33, 0.66)),
    **lesson("algebra", slider("learn-algebra-cut", 0.2, 0.8)),
    **lesson("regression", slider("learn-regression-depth", 0.6, 0.9)),
    **lesson("kernels", slider("learn-kernels-streams", 0.25, 0.9)),
    **lesson("depth", slider("learn-depth-depth", 0.6, 0.9)),
}

FINISHED = """(point) => document.querySelector("h2")?.textContent === point
  && document.querySelector('[data-test-script-state="notRunning"]')
  && [...document.querySelectorAll(".sc-chart")].every((chart) => chart.data)"""
# A pad sends its next report when the last has been answered.
COUNT_REPORTS = """() => {
  Object.assign(window, { reports: 0, began: performance.now() });
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) { window.reports++; send.call(this, data); };
}"""


def the_class(browser, url):
    page, waits = open_page(browser, url + STEPS[0].address, size=(1280, 720)), {}
    page.locator(".sc-chart .trace").first.wait_for()
    for step in STEPS[1:]:
        page.wait_for_timeout(300)
        began = time.perf_counter()
        page.keyboard.press("PageDown")
        page.wait_for_function(FINISHED, arg=step.point)
        waits[step.number] = time.perf_counter() - began
    slowest = max(waits, key=waits.get)
    median = np.median(list(waits.values()))
    print(f"class: a step takes {median:.2f} s, and step {slowest} {waits[slowest]:.2f} s")
    page.context.close()


def updates_a_second(browser, address):
    page = open_page(browser, address)
    box = page.get_by_test_id("sketchpad").bounding_box()
    turns = np.linspace(0, 12, 400)
    eight = np.column_stack([200 * np.sin(turns), 100 * np.sin(2 * turns)])
    first, *rest = eight + np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    page.mouse.move(*first)
    page.mouse.down()
    page.evaluate(COUNT_REPORTS)
    for point in rest:
        page.mouse.move(*point)
    rate = page.evaluate("reports / (performance.now() - began) * 1000")
    page.context.close()
    return rate


if __name__ == "__main__":
    word = "".join(sys.argv[1:])
    with chromium() as browser, running_app() as app:
        if word in "class":
            the_class(browser, app.url)
        if word in "drawing":
            ours, explore = (updates_a_second(browser, app.url + x) for x in ("/fit?data=draw", ""))
            print(
                f"drawing: {ours:.0f} readings a second, against {explore:.0f} updates on Explore"
            )
        if wanted := {name: case for name, case in CONTROLS.items() if word in name}:
            controls(browser, app.url, wanted)
