"""Driving the Fit page in an AppTest."""

import re
import runpy
from pathlib import Path

from driving import app_test, views


def headline(app):
    assert not app.exception, app.exception[0].stack_trace
    return re.search("^## (.*)", "\n".join(text.value for text in app.markdown), re.M)[1]


def words(app):
    """All the page's sentences, as a reader sees them."""
    assert not app.exception, app.exception[0].stack_trace
    shown = [*app.markdown, *app.caption, *app.success, *app.warning, *app.error, *app.info]
    return re.sub(r"` | `|\\", "", "\n".join(text.value for text in shown))


def figure(app, key):
    assert not app.exception, app.exception[0].stack_trace
    return views(app)[f"fit-{key}"]["figure"]


def press(app, label):
    return next(button for button in app.button if label in button.label).click().run()


def open_tab(app, name):
    return app.segmented_control("fit-tab").set_value(name).run()


def change(app, popover, kind, key, value):
    """Set a control that stands in a popover."""
    app.session_state[popover] = True
    getattr(app.run(), kind)(key=key).set_value(value)
    app.session_state[popover] = True
    return app.run()


def pick(app, path, slot="upload"):
    """Choose a file, behind the Replace button if there is one already."""
    app.session_state[f"{slot}-another"] = True
    picker = next(one for one in app.run().file_uploader if one.key.startswith(f"{slot}-files"))
    picker.set_value([(Path(path).name, Path(path).read_bytes(), "text/csv")])
    app.session_state[f"{slot}-another"] = True
    return app.run()


def uploaded(path, **link):
    return pick(app_test("fit", data="upload", **link), path)


def finish_search(app):
    while app.get("progress"):
        app.run()
    return app


def run_script(app, folder):
    """What the exported script leaves behind, once it is known to give the page's score."""
    (folder / "fit.py").write_text(open_tab(app, "export").code[0].value, encoding="utf-8")
    found = runpy.run_path(str(folder / "fit.py"))
    assert headline(app).lower() == found["result"].score.brief.lower()
    return found["result"]
