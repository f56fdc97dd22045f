"""The numerical tests again, in Pyodide: 32-bit, and without BLAS. Those that need SciPy skip themselves there."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from web.bundle import parts

RUNNER = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")
NUMERICAL = ("measures", "trees", "clustering", "test_scaling.py", "core/test_proximity.py")


@pytest.fixture(scope="module")
def libraries():
    """The site's wheels as published, since tests use parts of NumPy that the site drops, and pytest itself."""
    with tempfile.TemporaryDirectory(dir=parts.CACHE) as folder:
        for wheel in parts.wheels():
            shutil.copy(wheel, folder)
        installed = Path(pytest.__file__).parents[1]
        for name in RUNNER:
            shutil.copytree(installed / name, Path(folder, name))
        shutil.copy(installed / "py.py", folder)
        yield folder


@pytest.mark.parametrize("tests", NUMERICAL)
def test_in_pyodide(libraries, tests):
    script = Path(__file__).with_name("inside.py")
    command = [
        "node",
        parts.HERE / "pyodide.mjs",
        parts.node_modules(),
        script,
        libraries,
        parts.ROOT / "tests" / tests,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
    assert re.search(r"\b[1-9]\d+ passed", done.stdout)
