"""Starting and driving the app, for tests and benchmarks."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

SIGCORE = Path(sys.executable).with_name("sigcore")
PATIENCE_SECONDS = 60
# Widgets, views and Plotly all load when they are first needed.
DRAWN = """() => document.querySelector('[data-test-script-state="notRunning"]') !== null
  && !document.querySelector(`[data-testid="stSkeleton"],
    .stBidiComponent:not(:has(.sc-view)), .sc-chart:not(.js-plotly-plot)`)"""


def app_test(page, **link):
    """An AppTest of one page, opened from a link with these settings and already run."""
    from streamlit.testing.v1 import AppTest

    import_module(f"sigcore_app.pages.{page.replace('-', '_')}")  # outside the run's time limit
    # Worker processes import the main script again, which the guard makes harmless.
    app = AppTest.from_string(
        "if __name__ == '__main__':\n"
        "    from unittest.mock import patch\n"
        "    from sigcore_app import navigation, shell\n"
        f"    with patch.object(navigation, 'HOME', {page!r}):\n"
        "        shell.render()\n",
        default_timeout=120,
    )
    app.query_params.update(link)
    return app.run()


def views(app, unseen=False):
    """The props of each browser view in an AppTest, by key."""
    import orjson

    return {
        element.proto.id.split("-", 2)[2]: orjson.loads(element.proto.bytes)["props"]
        for element in app.get("bidi_component")
        if unseen or "-unseen-" not in element.proto.id
    }


def link_of(app):
    """The settings that an AppTest has told the browser to show in its address bar."""
    told = [props for props in views(app, unseen=True).values() if "query" in props]
    return dict(parse_qsl(told[-1]["query"]))


@contextmanager
def running_app(*arguments, command=SIGCORE, **options):
    process = subprocess.Popen(
        [command, "app", "--no-browser", *arguments], stdout=subprocess.PIPE, text=True, **options
    )
    try:
        yield SimpleNamespace(
            url=re.search(r"http://\S+", process.stdout.readline())[0], process=process
        )
    finally:
        process.terminate()
        process.communicate(timeout=30)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-quic"])


def open_page(browser, url, *, faults=None, size=(1366, 768), **options):
    """A new visitor's page. Outside requests are blocked, and listed in `faults` with errors."""
    faults = [] if faults is None else faults
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
    outside = re.compile(rf"^https?://(?!{re.escape(urlsplit(url).netloc)}/)")
    context.route(outside, lambda route: (faults.append(route.request.url), route.abort()))
    page = context.new_page()
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.reruns = Reruns(page)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.goto(url)
    page.locator(".st-key-shell-projector").wait_for(state="attached")
    settle(page)
    return page


class Reruns:
    """Follows a page's messages. Nothing on the page shows a rerun that is yet to begin."""

    def __init__(self, page):
        self.stage = "asked"
        page.on("websocket", self.follow)

    def follow(self, socket):
        self.stage = "asked"
        socket.on("framesent", lambda frame: self.sent(BackMsg.FromString(frame)))
        socket.on("framereceived", lambda frame: self.received(ForwardMsg.FromString(frame)))

    def sent(self, message):
        if message.HasField("rerun_script"):
            self.stage = "asked"

    def received(self, message):
        if message.HasField("new_session"):
            self.stage = "begun"
        elif message.HasField("script_finished") and self.stage == "begun":
            is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.stage = "asked" if is_cut_short else "ended"


def settle(page):
    """Wait until every rerun has been answered and drawn, however slow the server is."""
    calm, deadline = 0, time.monotonic() + PATIENCE_SECONDS
    # One rerun may lead to another, as when a pad has more to report. Looks are counted and not
    # timed, so that a stalled browser does not pass for a calm one.
    while calm < 5:
        assert time.monotonic() < deadline, f"still busy, with a rerun {page.reruns.stage}"
        page.wait_for_timeout(50)
        calm = calm + 1 if page.evaluate(DRAWN) and page.reruns.stage == "ended" else 0


def term(page, word):
    return float(page.locator(f'[data-word="{word}"]').get_attribute("data-value"))


def expect_term(page, word, value):
    """Wait for a term to have this value."""
    page.wait_for_function(
        """([word, value]) =>
          Number(document.querySelector(`[data-word="${word}"]`)?.dataset.value) === value""",
        arg=[word, value],
    )


def pad(page):
    return page.get_by_test_id("sketchpad")


def stroke(page, element, points, steps=8):
    """Drag through points given as shares of the element's box, with y pointing up."""
    box = element.bounding_box()
    spots = [(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in points]
    page.mouse.move(*spots[0])
    page.mouse.down()
    for spot in spots[1:]:
        page.mouse.move(*spot, steps=steps)
    page.mouse.up()


def drag(page, element, points, steps=8):
    """A stroke, and the wait for its answer."""
    stroke(page, element, points, steps)
    settle(page)
