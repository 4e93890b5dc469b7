import doctest
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import pytest

import sigcore as sc
from sigcore import limits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def name(path):
    return path.name


@pytest.mark.parametrize("page", [p for p in PAGES if EXAMPLE.search(p.read_text())], ids=name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in EXAMPLE.findall(page.read_text()):
        exec(compile(example, page.name, "exec"), names)


def test_docstring_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    modules = [found.name for found in pkgutil.walk_packages(sc.__path__, "sigcore.")]
    results = [doctest.testmod(importlib.import_module(module)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def section(text, title):
    found = re.search(rf"^{title}\n-+\n(.*?)(?=^\w[\w ]*\n---|\Z)", text, re.DOTALL | re.MULTILINE)
    return found[1] if found else ""


PUBLIC = {name: getattr(sc, name) for name in sc.__all__}
CALLED = [
    name
    for name, thing in PUBLIC.items()
    if inspect.isfunction(thing) or (inspect.isclass(thing) and not issubclass(thing, Exception))
]


@pytest.mark.parametrize("public", CALLED)
def test_help_is_enough_to_use_a_public_name(public, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thing = PUBLIC[public]
    text = inspect.cleandoc(thing.__doc__)
    # A result that users read, and never build, has attributes in place of parameters.
    entries = section(text, "Parameters") or section(text, "Attributes")
    headings = re.findall(r"^(\S.*?)(?: : .*)?$", entries, re.MULTILINE)
    described = {name.lstrip("*") for heading in headings for name in heading.split(", ")}
    assert set(inspect.signature(thing).parameters) - described == set()
    assert inspect.isclass(thing) or section(text, "Returns").strip()
    # The example must run as a user would paste it, with none of the module's own names.
    example = doctest.DocTestParser().get_doctest(section(text, "Examples"), {}, public, None, 0)
    assert example.examples
    assert not doctest.DocTestRunner().run(example).failed


def test_the_notebook_runs():
    cells = json.loads((ROOT / "docs" / "tour.ipynb").read_text(encoding="utf-8"))["cells"]
    names, shown = {}, []
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        *statements, last = cell["source"]
        exec("".join(statements), names)
        shown.append(eval(last, names))
    assert len(shown) > 5
    assert all(result._repr_html_() for result in shown)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_manual_lists_every_augmentation_as_the_table_does():
    text = (ROOT / "docs" / "augmentations.md").read_text()
    for key, entry in sc.AUGMENTATIONS.items():
        assert f"| `{key}` | `{entry.function.__name__}` | {entry.summary} |" in text


def test_the_manual_states_every_limit():
    text = (ROOT / "docs" / "limits.md").read_text()
    for limit in (limit for limit in vars(limits) if limit.startswith("MAX_")):
        assert f"| {getattr(limits, limit):,} | `{limit}` |" in text
