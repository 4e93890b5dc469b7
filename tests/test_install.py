import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path
from urllib.request import urlopen

from driving import open_page, running_app

ROOT = Path(__file__).parents[1]


def test_the_built_wheel_runs_outside_the_checkout(tmp_path, request):
    source, environment = tmp_path / "source", tmp_path / "environment"
    leftovers = shutil.ignore_patterns(".*", "build", "_vendor", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, source, ignore=leftovers)
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([*pip, "wheel", "-q", "--no-deps", "-w", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("*.whl")

    shipped = set(zipfile.ZipFile(wheel).namelist())
    for folder, package in [("sigcore",) * 2, ("app", "sigcore_app"), ("assets", "sigcore_assets")]:
        files = (path for path in (source / folder).rglob("*") if path.is_file())
        assert {f"{package}/{path.relative_to(source / folder)}" for path in files} <= shipped
    assert "sigcore/IISIGNATURE_LICENSE.txt" in shipped
    shutil.rmtree(source)

    venv.create(environment)
    python = environment / "bin" / "python"
    subprocess.run([*pip, "--python", python, "install", "-q", "--no-deps", wheel], check=True)
    # This borrows the dependencies, but not the hook that points at the checkout.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    code = "import sigcore as sc; print(sc.__file__, sc.log_signature([(0,0),(2,0),(2,3)])[1,2])"
    where, area = subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True).split()
    assert (where.startswith(str(environment)), float(area)) == (True, 3)
    with running_app(command=environment / "bin" / "sigcore", cwd=tmp_path) as app:
        assert urlopen(f"{app.url}/components/sketchpad.js").status == 200
        page = open_page(request.getfixturevalue("browser"), app.url)
        assert page.locator('[data-word="1"]').get_attribute("data-value") == "8"
        page.context.close()
