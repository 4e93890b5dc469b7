"""Reading and working the teaching pages, in an AppTest or in a browser."""

import numpy as np
from driving import app_test


def lesson(name, **link):
    app = app_test("learn", lesson=name, **link)
    assert not app.exception and not app.toast
    return app


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def says(app, words):
    return any(" ".join(words.split()) in " ".join(text.value.split()) for text in app.markdown)


def metrics(app):
    return [float(one.value.replace("−", "-").replace(",", "")) for one in app.metric]


def table(app):
    text = next(one.value for one in app.markdown if one.value.startswith("|"))
    rows = [line.replace("−", "-").replace("*", "").split("|")[2:-1] for line in text.splitlines()]
    return np.array(rows[2:], dtype=float)


def draw(app, pad, strokes):
    """Put strokes of [x, y, seconds] on a pad that the app is showing, as the browser would."""
    _, drawing = app.session_state["visitor"].belongings[f"saved {pad.key}"]
    drawing.set(strokes)
    return app.run()


def overflow(page):
    """How far the page can be scrolled across and down, and whether a table or formula is cut."""
    return page.evaluate(
        """() => {
          const main = document.querySelector(".stMain");
          const cut = [...main.querySelectorAll(":has(> table), .katex-display, .sc-terms")];
          return {
            across: main.scrollWidth - main.clientWidth,
            down: main.scrollHeight - main.clientHeight,
            cut: cut.some((part) => part.scrollWidth > part.clientWidth + 2),
          };
        }"""
    )
