"""The real build, by a pip of its own, since an environment made by uv has none."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from driving import open_page, running_app

pytestmark = pytest.mark.xdist_group("install")

ROOT = Path(__file__).parents[1]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd=None, **variables):
    return subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True
    )


def output(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the source, an empty environment, and a folder of all that the build needs."""
    folder = tmp_path_factory.mktemp("install")
    leftovers = shutil.ignore_patterns(".[!s]*", "build", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, folder / "source", ignore=leftovers)
    venv.create(folder / "environment", with_pip=True)
    python = folder / "environment" / "bin" / "python"
    (packages,) = folder.glob("environment/lib/*/site-packages")
    download = [python, "-m", "pip", "download", "-q", "-d", folder / "house"]
    output(*download, "setuptools", "numpy", "pip", "psutil")
    tools = folder / "tools"
    output(python, "-m", "pip", "install", "-q", "--target", tools, "setuptools", "numpy")
    release = ["--no-build-isolation", "--no-deps", "--no-binary=iisignature", "iisignature==0.24"]
    output(*download, *release, PYTHONPATH=str(tools))

    def build(**variables):
        # A build step that missed these options would find no index and no other folder.
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(packages), **variables}
        options = ["--no-deps", "--no-index", "--find-links", "house", "-w", "built", "./source"]
        return run(python, "-m", "pip", "wheel", *options, cwd=folder, **offline)

    return SimpleNamespace(folder=folder, python=python, packages=packages, build=build)


def test_a_missing_compiler_is_named_in_one_line(project):
    result = project.build(CC="no-such-compiler", CXX="no-such-compiler")
    assert result.returncode != 0
    assert "sigcore needs a C++ compiler: " in result.stderr


def test_a_binary_that_cannot_be_imported_fails_the_build(project):
    stale = project.folder / "house" / "iisignature-0.24-py3-none-any.whl"
    with zipfile.ZipFile(stale, "w") as wheel:
        wheel.writestr("iisignature.py", "raise ImportError('built against NumPy 1')")
        wheel.writestr("iisignature-0.24.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        wheel.writestr(
            "iisignature-0.24.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: iisignature\nVersion: 0.24\n",
        )
    result = project.build()
    stale.unlink()
    assert result.returncode != 0
    assert "does not run with this Python and NumPy" in result.stderr


def test_a_wheel_built_offline_runs_anywhere(project, request):
    result = project.build(PIP_USER="1")
    assert result.returncode == 0, result.stderr
    (wheel,) = project.folder.glob("built/*.whl")
    source, shipped = project.folder / "source", set(zipfile.ZipFile(wheel).namelist())
    for folder, package in [("sigcore",) * 2, ("app", "sigcore_app"), ("assets", "sigcore_assets")]:
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        assert {f"{package}/{path.relative_to(source / folder)}" for path in files} <= shipped
    assert any(name.endswith("licenses/LICENSE") for name in shipped)

    output(project.python, "-m", "pip", "install", "-q", "--no-deps", wheel)
    # This borrows the dependencies, but not the hook that points at the checkout.
    (project.packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert sys.platform in output(project.python, source / "tests" / "smoke.py", PATH="")

    # In the project's folder its source comes first, and so may a stranger's iisignature.
    (source / "iisignature.py").write_text("raise ImportError('not ours')")
    code = "import sigcore as sc; print(sc.__file__, sc.log_signature([(0,0),(2,0),(2,3)])[1,2])"
    where, area = output(project.python, "-B", "-c", code, cwd=source).split()
    assert (Path(where).is_relative_to(source), float(area)) == (True, 3)

    command = project.python.with_name("sigcore")
    with running_app(command=command, cwd=project.folder, env=ENVIRONMENT) as app:
        page = open_page(request.getfixturevalue("browser"), app.url)
        assert page.locator('[data-word="1"]').get_attribute("data-value") == "8"
        page.context.close()
