"""How fast the app answers in Chromium: python tests/benchmarks/browser.py [WORD]

A control's time runs from the mouse's release to the frame after the rerun's end and the page's
last change. Its median and 95th percentile are set against the same kind of control on an empty
page, which takes turns with it. WORD keeps only the rows whose name holds it.
"""

import io
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))
from driving import SIGCORE, chromium, open_page, running_app, settle

BASELINE = [sys.executable, Path(__file__).with_name("baseline_app.py")]
UNTIMED = 6  # by then the features exist
REPEATS = 24
# The targets: a median of at most so many times the floor, and term updates a second.
MOST_TIMES = {"Explore": 3.5, "Fit": 5.0}
FEWEST_UPDATES = 25

WATCH = """() => {
  const painted = () => requestAnimationFrame(() => setTimeout(() => {
    window.lastPaint = performance.now();
  }));
  new MutationObserver(painted).observe(document.body, {
    subtree: true, childList: true, characterData: true,
    attributeFilter: ["data-test-script-state", "data-value", "d", "transform", "href"],
  });
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect } = prototype;
  prototype.clearRect = function (...area) { painted(); clearRect.apply(this, area); };
  // Only the message that ends a rerun is two bytes long.
  const ended = ({ data }) => data.byteLength === 2 && painted();
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    this.addEventListener("message", ended);
    send.call(this, data);
  };
  addEventListener("pointerup", () => { window.released = performance.now(); }, true);
}"""
QUIET = """() => performance.now() - Math.max(window.lastPaint, window.released) > 100
  && document.querySelector('[data-test-script-state="notRunning"]')"""
FRAMES = """(selector) => {
  Object.assign(window, { frames_: 0, updates: 0, began: performance.now() });
  (function count() { window.frames_++; requestAnimationFrame(count); })();
  new MutationObserver((changes) => {
    window.updates += changes.some((c) => c.oldValue !== c.target.dataset.value);
  }).observe(document.querySelector(selector), {
    attributeFilter: ["data-value"], attributeOldValue: true,
  });
}"""
RATES = "[frames_, updates].map((count) => count / (performance.now() - began) * 1000)"


def slider(key, *shares):
    def slide(page, turn):
        box = page.locator(f'.st-key-{key} [role="group"]').last.bounding_box()
        share = shares[turn % len(shares)]
        page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)

    return slide


def choice(key, *labels):
    def act(page, turn):
        label = labels[turn % len(labels)]
        page.locator(f".st-key-{key}").get_by_text(label, exact=True).click()

    return act


def term(page, turn):
    page.locator(f'[data-word="{["1,2", "2,1"][turn % 2]}"]').click()


def upload_a_long_walk(page):
    text = io.BytesIO()
    walk = np.random.default_rng(0).normal(size=(100_000, 2)).cumsum(axis=0)
    np.savetxt(text, walk, "%.4f", ",", header="a,b", comments="")
    file = {"name": "walk.csv", "mimeType": "text/csv", "buffer": text.getvalue()}
    page.locator('input[type="file"]').first.set_input_files(file)
    page.locator('[data-word="1,2"]').wait_for()


EMPTY_SLIDER, EMPTY_CHOICE = slider("slider", 0.3, 0.6), choice("choice", "two", "one")
DEPTH = slider("explore-depth", 0.22, 0.33, 0.44, 0.11)
CONTROLS = {
    "Explore: depth": ("/", DEPTH),
    "Explore: choose a term": ("/", term),
    "Explore: source": ("/", choice("explore-source", "Points", "Series", "Draw")),
    "Explore: time window": ("/", slider("explore-window", *np.linspace(0.6, 0.95, 11))),
    "Explore: depth, in Inspect": ("/?tab=inspect", DEPTH),
    "Explore: change, in Compare": ("/?tab=compare", choice("explore-change", "Scale", "Noise")),
    "Explore: move a log term": (
        "/?tab=recover&recover=deform",
        slider("explore-by", *np.linspace(0.05, 0.65, 13)),
    ),
    "Explore: term, of 9,330": (
        "/?augment=time,lead-lag&depth=5",
        choice("explore-terms", "S(1)", "S(2)"),
    ),
    "Explore: a window of a year's hours": (
        "/?source=gallery&example=bike-hours&at=4000",
        slider("explore-at", *np.linspace(0.1, 0.9, 31)),
    ),
    "Explore: depth, on 100,000 rows": ("/?source=upload", DEPTH, upload_a_long_walk),
}


def latency(page, act, turn):
    act(page, turn)
    time.sleep(0.12)  # Polling would take a core from the page.
    page.wait_for_function(QUIET, polling=50)
    taken = page.evaluate("lastPaint - released")
    assert taken > 0 or turn < UNTIMED, "the page did not change"
    return taken


@contextmanager
def launched(command):
    """A server started on a free port, which the command takes as its last argument."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = subprocess.Popen(command(str(port)), stdout=subprocess.DEVNULL)
    try:
        for _ in range(3_000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.01)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


def first_paint(browser, command, selector):
    page = browser.new_page()
    began = time.perf_counter()
    with launched(command) as url:
        page.goto(url)
        page.locator(selector).first.wait_for()
        taken = time.perf_counter() - began
    page.close()
    return taken


def start_up(browser):
    ours = (lambda port: [SIGCORE, "--no-browser", "--port", port], '[data-word="1,2"]')
    theirs = (lambda port: [*BASELINE, port, "chart"], ".js-plotly-plot .trace")
    runs = [[first_paint(browser, *app) for app in (ours, theirs)] for _ in range(3)]
    ours, theirs = np.median(runs, axis=0)
    print(f"start to first chart: {ours:.2f} s against {theirs:.2f} s, {ours / theirs:.2f} times")


def drawing(browser, url):
    page = open_page(browser, url)
    box = page.get_by_test_id("sketchpad").bounding_box()
    page.mouse.move(box["x"] + 500, box["y"] + 240)
    page.mouse.down()
    page.evaluate(FRAMES, '[data-word="1,2"]')
    for angle in np.linspace(0, 12, 500):
        radius = 200 - 10 * angle
        page.mouse.move(
            box["x"] + 300 + radius * np.cos(angle), box["y"] + 240 + radius * np.sin(angle)
        )
    frames, updates = page.evaluate(RATES)
    missed = f"; the target is {FEWEST_UPDATES}" * (updates < FEWEST_UPDATES)
    print(f"drawing: ink at {frames:.0f} fps, {updates:.0f} term updates a second{missed}")
    page.mouse.up()
    settle(page)
    page.get_by_role("button", name="Play").click()
    page.evaluate("frames_ = updates = 0; began = performance.now()")
    page.wait_for_timeout(4_000)
    print(
        "playing 500 points: {:.0f} fps, {:.0f} term updates a second".format(*page.evaluate(RATES))
    )
    page.context.close()


def controls(browser, url, wanted):
    floors, rows = {EMPTY_SLIDER: [], EMPTY_CHOICE: []}, {}
    with launched(lambda port: [*BASELINE, port]) as baseline:
        empty = browser.new_page(viewport={"width": 1366, "height": 768})
        empty.goto(baseline)
        empty.evaluate(WATCH)
        for name, (path, act, *preparations) in wanted.items():
            page = open_page(browser, url + path)
            for prepare in preparations:
                prepare(page)
            page.evaluate(WATCH)
            like = EMPTY_SLIDER if act.__name__ == "slide" else EMPTY_CHOICE
            turns = range(UNTIMED + REPEATS)
            times = [(latency(empty, like, n), latency(page, act, n)) for n in turns][UNTIMED:]
            floors[like] += [floor for floor, _ in times]
            rows[name] = like, np.percentile([taken for _, taken in times], [50, 95])
            page.context.close()
        empty.close()
    print(f"{'':<36}{'floor':>9}{'median':>9}{'times':>7}{'95th':>7}")
    for name, (like, (median, slow)) in rows.items():
        floor = np.median(floors[like])
        most = MOST_TIMES.get(name.partition(":")[0], np.inf)
        missed = f"   the target is {most}" * bool(median > most * floor)
        ratios = f"{median / floor:7.1f}{slow / floor:7.1f}"
        print(f"{name:<36}{floor:6.0f} ms{median:6.0f} ms{ratios}{missed}")


if __name__ == "__main__":
    word = "".join(sys.argv[1:])
    with chromium() as browser:
        if word in "start":
            start_up(browser)
        with running_app() as app:
            if word in "drawing":
                drawing(browser, app.url)
            if wanted := {name: case for name, case in CONTROLS.items() if word in name}:
                controls(browser, app.url, wanted)
