"""The peer for start-up: a stock PyScript page that loads NumPy, self-hosted from the same published parts."""

import shutil

from web.bundle import parts
from web.bundle.site import lock_file

PAGE = """<!doctype html>
<html data-state="loading">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs", "packages": ["numpy"]}'>
import numpy
from pyscript import document
document.documentElement.dataset.state = "ready"
</script>
"""


def build_stock(folder):
    modules = parts.node_modules()
    shutil.copytree(modules / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(modules / "pyodide", folder / "pyodide")
    wheels = [wheel for wheel in parts.wheels() if wheel.name.startswith(("numpy", "micropip"))]
    for wheel in wheels:
        shutil.copy(wheel, folder / "pyodide")
    (folder / "pyodide/pyodide-lock.json").write_text(lock_file(modules / "pyodide", wheels))
    (folder / "index.html").write_text(PAGE)
    return folder
