"""A seeded random walk of real gestures: python tests/walking.py STEPS SEEDS

It fails on any error, and whenever a page shows something else than a fresh load of its link.
"""

import difflib
import random
import re
import sys
from contextlib import suppress

from driving import chromium, drag, open_page, running_app, settle
from playwright.sync_api import TimeoutError as Unreachable

from sigcore_app.navigation import HOME, PAGES

# These open a file dialog, download a file, or start a long search.
AVOIDED = re.compile(r"upload|browse|download|csv|save|report|script|best recipe|copy", re.I)
# What these leave on the page is the visitor's own, and no link carries it.
PRIVATE = re.compile(r"pin this|open in explore|brought in|reveal|guess|shuffle|add |keep", re.I)

CONTROLS = {
    "choice": '[data-testid="stButtonGroup"] button, [role="radiogroup"] label',
    "switch": '[data-testid="stCheckbox"] label:has(input)',
    "button": '[data-testid="stButton"] button, [data-testid="stPageLink"] a, .sc-view nav button',
    "popover": '[data-testid="stPopoverButton"]',
    "stepper": '[data-testid="stNumberInput"] button',
    "term": ".sc-terms button",
    "slider": '[data-testid="stSlider"] [role="group"]',
    "list": '[data-testid="stSelectbox"] input, [data-testid="stMultiSelect"] input',
    "canvas": '[data-testid="sketchpad"], .sc-changes canvas',
    "chart": ".js-plotly-plot",
    "menu": '[data-testid="stTopNavLink"]',
}
SHOWN = """() => {
  const main = document.querySelector('[data-testid="stMain"]');
  const all = (selector, read) => [...main.querySelectorAll(selector)].map(read);
  const words = '[data-testid="stMarkdownContainer"], [data-tag], [data-testid="stMetricValue"]';
  return [
    ...all(words, (element) => element.textContent),
    ...all('[aria-checked="true"], [aria-pressed="true"]', (chosen) => `> ${chosen.textContent}`),
    ...all("input:not([type=file])", (it) => `${it.ariaLabel}: ${it.value} ${it.checked}`),
    ...all("[data-value]", (term) => term.dataset.value),
    ...all(".js-plotly-plot", (chart) => `${chart.ariaLabel}: ${chart.data?.length} traces`),
  ];
}"""
LABEL = """(control) => {
  const key = control.closest("[class*=st-key-]")?.className.match(/st-key-(\\S+)/)[1];
  return `${key} ${control.innerText.slice(0, 40)}`;
}"""
# Times that were measured differ from run to run.
TIMING = re.compile(r"[\d.,]+\s*(s|ms|µs|seconds)\b")


class Walk:
    def __init__(self, page, faults, seed):
        self.page, self.faults, self.random = page, faults, random.Random(seed)
        self.steps, self.is_private = [page.url], False

    def take(self, count):
        for _ in range(count):
            self.random.choices([self.gesture, self.back, self.reload], [14, 2, 1])[0]()
            self.rest()
        self.reload()

    def gesture(self):
        found = {
            kind: self.page.locator(selector).and_(self.page.locator(":visible:not(:disabled)"))
            for kind, selector in CONTROLS.items()
        }
        kinds = [kind for kind in found if found[kind].count()]
        weights = [{"choice": 5, "menu": 0.3}.get(kind, 1) for kind in kinds]
        (kind,) = self.random.choices(kinds, weights)
        control = found[kind].nth(self.random.randrange(found[kind].count()))
        label = control.evaluate(LABEL)
        if kind in ("button", "popover") and AVOIDED.search(label):
            return
        self.steps.append(f"{kind}: {label!r}")
        self.is_private |= bool(PRIVATE.search(label))
        # An open popover may cover the control.
        with suppress(Unreachable):
            control.scroll_into_view_if_needed(timeout=2_000)
            self.operate(kind, control)
        if kind != "popover" and self.random.random() < 0.5:
            self.page.keyboard.press("Escape")

    def operate(self, kind, control):
        spots = [(self.random.uniform(0.1, 0.9), self.random.uniform(0.1, 0.8)) for _ in range(3)]
        if kind in ("canvas", "chart", "slider"):
            count = self.random.choice([1, 3]) if kind == "canvas" else 1
            drag(self.page, control, [(spots[0][0], 0.5)] if kind == "slider" else spots[:count], 3)
            return
        control.click(timeout=2_000)
        if kind == "list":
            options = self.page.get_by_role("option")
            options.first.wait_for(timeout=2_000)
            option = options.nth(self.random.randrange(options.count()))
            self.steps[-1] += f" -> {option.inner_text()!r}"
            option.click(timeout=2_000)
            self.page.keyboard.press("Escape")

    def back(self):
        self.steps.append("Back")
        self.page.go_back()
        if self.page.url == "about:blank":
            self.page.go_forward()

    def reload(self):
        self.page.keyboard.press("Escape")
        self.steps.append(f"Reload {self.page.url}")
        before = self.shown()
        self.page.reload()
        after = self.shown()
        if not self.is_private:
            changes = [x[:200] for x in difflib.ndiff(before, after) if x[0] in "+-"]
            assert not changes, "\n".join([*self.steps, "A fresh load differs:", *changes])
        self.is_private = False

    def shown(self):
        """What the page shows, once that has stopped changing."""
        earlier, now = [], []
        while not now or now != earlier:
            self.rest()
            earlier, now = now, [TIMING.sub("", line) for line in self.page.evaluate(SHOWN)]
        return now

    def rest(self):
        self.page.locator(".st-key-shell-projector").wait_for(state="attached")
        self.page.get_by_test_id("stProgress").first.wait_for(state="detached", timeout=180_000)
        settle(self.page)
        failed = self.page.get_by_text("sigcore failed").or_(
            self.page.get_by_test_id("stException")
        )
        assert not failed.count() + len(self.faults), "\n".join([*self.steps, *self.faults])


def walk(browser, url, name, seed, steps):
    faults = []
    page = open_page(browser, f"{url}/{'' if name == HOME else name}", faults=faults)
    try:
        Walk(page, faults, f"{name} {seed}").take(steps)
    finally:
        page.context.close()


if __name__ == "__main__":
    steps, seeds = map(int, sys.argv[1:])
    with chromium() as browser, running_app() as app:
        for seed in range(seeds):
            for name in PAGES:
                walk(browser, app.url, name, seed, steps)
                print(f"{name}, seed {seed}: no fault", flush=True)
