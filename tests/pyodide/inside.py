"""Runs in Pyodide: install the wheels in the folder given first, then run pytest with the other arguments."""

import site
import sys
import zipfile
from pathlib import Path

folder, *arguments = sys.argv[1:]
for wheel in Path(folder).glob("*.whl"):
    zipfile.ZipFile(wheel).extractall(site.getsitepackages()[0])
sys.path.append(folder)

import pytest  # noqa: E402

assert sys.maxsize < 2**32
if status := pytest.main(["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", *arguments]):
    raise RuntimeError(f"pytest ended with status {status}")
