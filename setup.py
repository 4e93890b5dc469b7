"""The one build step: compile iisignature, and ship it as the package `sigcore_iisignature`.

Its release imports numpy in setup.py without declaring it, so it cannot be listed as a
dependency. Here numpy is present, and the unmodified release builds.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import psutil
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

RELEASE = "iisignature==0.24"
PACKAGE = "sigcore_iisignature"
# An editable install keeps it here. Under its own name it would hide every other install's copy
# from a Python started in this folder.
EDITABLE_FOLDER = ".iisignature"
FOLDERS = {"sigcore": "sigcore", "sigcore_app": "app", "sigcore_assets": "assets"}
COMPILERS = {
    "darwin": "run `xcode-select --install`",
    "win32": 'install Microsoft\'s "Build Tools for Visual Studio" with its C++ workload',
}
CHECK = (
    "import iisignature as i; assert i.logsig([[0, 0], [2, 0], [2, 3]], i.prepare(2, 2))[2] == 3"
)


class BuildBackend(build_ext):
    def run(self) -> None:
        target = Path(EDITABLE_FOLDER) if self.editable_mode else Path(self.build_lib, PACKAGE)
        with tempfile.TemporaryDirectory() as scratch:
            unpacked = Path(scratch, PACKAGE)
            with zipfile.ZipFile(build_wheel(scratch)) as wheel:
                wheel.extractall(unpacked, (n for n in wheel.namelist() if ".dist-info/" not in n))
            check_binary(unpacked)
            (unpacked / "__init__.py").touch()
            shutil.copytree(unpacked, target, dirs_exist_ok=True)

    def get_outputs(self) -> list[str]:
        return []

    def get_output_mapping(self) -> dict[str, str]:
        return {}


def build_wheel(folder: str) -> Path:
    # A cached wheel may have been built against another NumPy.
    options = ["--no-cache-dir", "--no-build-isolation", "--no-deps", *package_sources()]
    # Flags from the environment replace Python's -O3, and signatures then run many times slower.
    flags = {n: f"{os.environ[n]} -O3" for n in ("CFLAGS", "CXXFLAGS") if n in os.environ}
    command = [sys.executable, "-m", "pip", "wheel", *options, "-w", folder, RELEASE]
    built = subprocess.run(command, env=os.environ | flags, capture_output=True)
    if built.returncode == 0:
        return next(Path(folder).glob("*.whl"))
    log = (built.stdout + built.stderr).decode(errors="replace")
    if lacks_compiler(log):
        advice = COMPILERS.get(sys.platform, "install g++ (`sudo apt install g++ python3-dev`)")
        raise SystemExit(f"sigcore needs a C++ compiler: {advice}, then try again.")
    raise SystemExit(f"{log}\nsigcore could not fetch and build {RELEASE}. The cause is above.")


def package_sources() -> list[str]:
    """Where the installer was told to look. It passes its own options to no build step."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--no-index", action="store_true")
    parser.add_argument("-i", "--index-url")
    parser.add_argument("-f", "--find-links", action="append", default=[])
    # On Windows a launcher stands between the installer and this process.
    for parent in psutil.Process().parents()[:2]:
        if {"install", "wheel"} & set(parent.cmdline()):
            given = parser.parse_known_args(parent.cmdline())[0]
            links = [
                link if "://" in link else Path(parent.cwd(), link) for link in given.find_links
            ]
            return [
                *(["--no-index"] if given.no_index else []),
                *([f"--index-url={given.index_url}"] if given.index_url else []),
                *(f"--find-links={link}" for link in links),
            ]
    return []


def lacks_compiler(log: str) -> bool:
    if any(sign in log for sign in ("Microsoft Visual C++", "xcrun: error", "Python.h: No such")):
        return True
    compiler = os.environ.get("CXX") or sysconfig.get_config_var("CXX")
    return bool(compiler) and shutil.which(compiler.split()[0]) is None


def check_binary(folder: Path) -> None:
    checked = subprocess.run([sys.executable, "-B", "-c", CHECK], cwd=folder, check=False)
    if checked.returncode:
        raise SystemExit(
            f"The build of {RELEASE} does not run with this Python and NumPy. If it came from a "
            "folder of wheels, put its source archive there in place of its wheel."
        )


setup(
    package_dir=FOLDERS | {PACKAGE: EDITABLE_FOLDER},
    packages=[
        *FOLDERS,
        *(
            f"{package}.{inner}"
            for package, folder in FOLDERS.items()
            for inner in find_packages(folder)
        ),
    ],
    # Declaring an extension makes setuptools run the step and tag the wheel for this platform.
    ext_modules=[Extension(f"{PACKAGE}.iisignature", sources=[])],
    cmdclass={"build_ext": BuildBackend},
)
