"""Fetch the pinned parts, each checked against its hash, and build our own wheel."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = ROOT / ".cache"


class Failed(SystemExit):
    """A step did not work. Unless it is caught, the build ends with its message."""


def run(program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> None:
    """Run a program, showing its output only if it fails."""
    found = shutil.which(str(program)) or sys.exit(f"{program} was not found. Install Node 20 or later.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Failed(f"{Path(program).name} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")


def digest(files: Iterable[Path]) -> str:
    """A short name for the contents of these files."""
    return hashlib.sha256(b"".join(hashlib.sha256(file.read_bytes()).digest() for file in files)).hexdigest()[:12]


def cached(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills, again only when the inputs have changed."""
    folder, stamp, key = CACHE / name, CACHE / f"{name}.stamp", digest(inputs)
    if not (stamp.exists() and stamp.read_text() == key):
        print(f"Preparing {name} …", flush=True)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(key)
    return folder


def environment(name: str, pins: Path) -> Path:
    """The Python of a virtual environment that has these packages."""
    python = Path("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def make(folder: Path) -> None:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        run(folder / python, "-m", "pip", "install", "-r", pins)

    return cached(name, [pins], make) / python


def _pip(*arguments: str | Path) -> None:
    run(environment("tools", HERE / "build-tools.txt"), "-m", "pip", *arguments)


def build_mfpy(folder: Path) -> Path:
    """The `mfpy` wheel."""
    for old in folder.glob("mfpy-*.whl"):
        old.unlink()
    os.environ.setdefault("SOURCE_DATE_EPOCH", "315532800")  # the same source gives the same release
    _pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    return next(folder.glob("mfpy-*.whl"))


def wheels() -> list[Path]:
    """The third-party wheels, as published."""
    pins = HERE / "wheels.txt"
    target = ("--only-binary=:all:", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
    folder = cached("wheels", [pins], lambda to: _pip("download", "--no-deps", *target, "-r", pins, "-d", to))
    return sorted(folder.glob("*.whl"))


def node_modules() -> Path:
    """Pyodide, PyScript and the model's runtime, as published."""
    manifests = [HERE / "package.json", HERE / "package-lock.json"]

    def make(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    return cached("runtime", manifests, make) / "node_modules"


def run_in_pyodide(script: Path, *arguments: str | Path) -> None:
    """Run a Python script in Pyodide, under Node."""
    run("node", HERE / "pyodide.mjs", node_modules(), script, *arguments)
