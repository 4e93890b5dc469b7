import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# `result.save` and `result.report` call parts that come later, as a DataFrame's `plot` does.
METHODS = {("evaluation", "saving"), ("evaluation", "report")}


def imports(file):
    """The dotted paths that a file imports, as tuples that start from the repository's root."""
    package = file.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = (*base, *filter(None, (node.module or "").split(".")))
            yield from ((*module, alias.name) for alias in node.names)


def edges(folder):
    for file in (ROOT / folder).rglob("*.py"):
        name = file.relative_to(ROOT).with_suffix("").parts
        yield from ((name, target) for target in imports(file))


@pytest.mark.parametrize("folder", ["sigcore", "app"])
def test_imports_flow_one_way(folder):
    order = TopologicalSorter()
    for name, target in edges(folder):
        if target[0] == folder and name[1] != target[1] and (name[1], target[1]) not in METHODS:
            order.add(name[1], target[1])
    assert len(list(order.static_order())) > 10  # a cycle raises


def test_the_library_stands_alone():
    used = {target[0] for _, target in edges("sigcore")}
    assert "numpy" in used
    assert not used & {"streamlit", "app", "sigcore_app"}


def test_pages_do_not_import_each_other():
    pairs = {(a[2], b[2]) for a, b in edges("app") if a[:2] == b[:2] == ("app", "pages")}
    assert ("fit", "fit") in pairs
    assert all(page == other for page, other in pairs)


def test_one_file_touches_iisignature():
    def touches(file):
        names = (
            node.id for node in ast.walk(ast.parse(file.read_text())) if type(node) is ast.Name
        )
        return "iisignature" in {*names, *(part for path in imports(file) for part in path)}

    files = [*(ROOT / "sigcore").rglob("*.py"), *(ROOT / "app").rglob("*.py")]
    assert [file.name for file in files if touches(file)] == ["backend.py"]


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("sigcore", {"sklearn", "scipy", "plotly", "streamlit"}),
        ("sigcore_app.commands.features", {"sklearn", "scipy", "plotly", "streamlit"}),
        ("sigcore_app.pages.explore", {"sklearn", "scipy"}),
    ],
)
def test_slow_imports_wait_until_they_are_needed(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not unwanted & set(loaded)


def test_every_class_with_a_cached_property_is_caching():
    trees = (ast.parse(file.read_text()) for file in (ROOT / "sigcore").rglob("*.py"))
    classes = (node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    bases = {
        node.name: {ast.unparse(base) for base in node.bases}
        for node in classes
        if "@cached_property" in ast.unparse(node)
    }
    assert "Study" in bases
    assert [name for name in bases if not bases[name] & {"Caching", *bases}] == []
