"""The one build step: compile iisignature into the package.

Its release imports numpy in setup.py without declaring it, so it cannot be listed as a
dependency. Here numpy is present, and the unmodified release builds. Set no CFLAGS: they replace
the default -O3, and signatures then run 12 to 42 times slower.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

BACKEND = "iisignature==0.24"
FOLDERS = {"sigcore": "sigcore", "sigcore_app": "app", "sigcore_assets": "assets"}


class BuildBackend(build_ext):
    def run(self) -> None:
        root = Path(__file__).parent if self.editable_mode else Path(self.build_lib)
        target = root / "sigcore_iisignature"
        shutil.rmtree(target, ignore_errors=True)
        install = [sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps"]
        subprocess.run([*install, "--no-compile", "--target", str(target), BACKEND], check=True)

    def get_outputs(self) -> list[str]:
        return []

    def get_output_mapping(self) -> dict[str, str]:
        return {}


setup(
    package_dir=FOLDERS,
    packages=[
        *FOLDERS,
        *(
            f"{package}.{inner}"
            for package, folder in FOLDERS.items()
            for inner in find_packages(folder)
        ),
    ],
    # Declaring an extension makes setuptools run the step and tag the wheel for this platform.
    ext_modules=[Extension("sigcore_iisignature.iisignature", sources=[])],
    cmdclass={"build_ext": BuildBackend},
)
