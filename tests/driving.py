"""Starting and driving the app, for tests and benchmarks."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

SIGCORE = Path(sys.executable).with_name("sigcore")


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
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.goto(url)
    page.locator(".st-key-shell-projector").wait_for(state="attached")
    settle(page)
    return page


def settle(page):
    """Wait until the page has stopped rerunning."""
    page.wait_for_timeout(150)
    # One rerun may lead to another, as when a pad has more to report.
    page.wait_for_function(
        """() => {
          const changed = () => { window.lastRerun = performance.now(); };
          if (!window.lastRerun) {
            changed();
            const watched = { subtree: true, attributeFilter: ["data-test-script-state"] };
            new MutationObserver(changed).observe(document, watched);
          }
          const idle = document.querySelector('[data-test-script-state="notRunning"]');
          return idle !== null && performance.now() - window.lastRerun > 200;
        }""",
        polling=50,
    )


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


def drag(page, element, points, steps=8):
    """Drag through points given as shares of the element's box, with y pointing up."""
    box = element.bounding_box()
    spots = [(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in points]
    page.mouse.move(*spots[0])
    page.mouse.down()
    for spot in spots[1:]:
        page.mouse.move(*spot, steps=steps)
    page.mouse.up()
    settle(page)
