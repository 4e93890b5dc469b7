import doctest
import importlib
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
