"""Assemble the site: the page, the service worker, the model, and one folder, named by its contents, with the rest."""

import base64
import hashlib
import html
import json
import re
import runpy
import shutil
import zipfile
from pathlib import Path

from web.bundle import parts
from web.bundle.licences import licences
from web.bundle.model import model_files
from web.bundle.parts import HERE, cached, digest

WEB = HERE.parent
PYSCRIPT_CHUNKS = ("core.js", "core-*.js", "error-*.js")
COMMENTS = re.compile(r"^ *//.*\n|/\*[* \n](?s:.*?)\*/ ?\n?|^ +", re.MULTILINE)
"""With indentation. Our own scripts and styles are served without them, and otherwise as they are written."""


def _slimmed(name: str, archives: list[Path]) -> list[Path]:
    script = HERE / "slim.py"
    inputs = [script, HERE / "pyodide.mjs", HERE / "package-lock.json", *archives]
    return sorted(cached(name, inputs, lambda folder: parts.run_in_pyodide(script, folder, *archives)).iterdir())


def _app_archive() -> Path:
    """The worker's own Python, as the package `web.app`."""
    archive = parts.CACHE / "app.zip"
    with zipfile.ZipFile(archive, "w") as target:
        target.writestr(zipfile.ZipInfo("web/__init__.py"), "")
        for file in sorted((WEB / "app").rglob("*.py")):
            target.writestr(zipfile.ZipInfo(file.relative_to(WEB.parent).as_posix()), file.read_bytes())
    return archive


def lock_file(pyodide: Path, archives: list[Path]) -> str:
    """A Pyodide lock file that lists only what the site holds."""
    packages = {}
    for archive in archives:
        name, version, *_ = [*archive.stem.split("-"), "0"]
        name = name.replace("_", "-")
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": archive.name,
            "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "depends": [],
            "imports": [],
        }
    return json.dumps({"info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"], "packages": packages})


def _fill_release(folder: Path, wheel: Path) -> None:
    modules, wheels = parts.node_modules(), parts.wheels()
    pyodide, pyscript = modules / "pyodide", modules / "@pyscript/core/dist"
    theirs = _slimmed("libraries", [pyodide / "python_stdlib.zip", *wheels])
    ours = _slimmed("application", [wheel, _app_archive()])
    contents = {
        ".": [*(WEB / "js").iterdir(), *WEB.glob("*.css"), WEB / "icon.svg", WEB / "app.webmanifest"],
        "pyodide": [
            *pyodide.glob("pyodide.asm.*"),
            pyodide / "pyodide.mjs",
            WEB / "boot.js",
            WEB / "worker.py",
            *theirs,
            *ours,
        ],
        "pyscript": [file for pattern in PYSCRIPT_CHUNKS for file in pyscript.glob(pattern)],
    }
    for name, files in contents.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copyfile(file, folder / name / file.name)
    for file in (*folder.glob("*.js"), *folder.glob("*.css")):
        file.write_text(COMMENTS.sub("", file.read_text("utf-8")), "utf-8")
    packages = [archive for archive in theirs + ours if archive.name != "python_stdlib.zip"]
    (folder / "pyodide/pyodide-lock.json").write_text(lock_file(pyodide, packages))
    (folder / "licences.txt").write_text(licences(wheels, modules), "utf-8-sig")


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _integrity(file: Path) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()


def _add_model(site: Path, staged: Path) -> None:
    """Each file has a folder named by its contents, so it keeps its address, and stays stored, across releases."""
    listed = {}
    for file in model_files():
        address = f"model/{digest([file])}/{file.name}"
        (site / address).parent.mkdir(parents=True)
        shutil.copyfile(file, site / address)
        listed[file.name] = {"address": address, "bytes": file.stat().st_size, "integrity": _integrity(file)}
    (staged / "model.json").write_text(json.dumps(listed))


def seal(site: Path, staged: Path) -> None:
    """Name the staged folder by its contents, so that no address ever serves two releases, and write the page and
    the service worker that point to it."""
    release = "release-" + digest([*_files(staged), WEB / "index.html", WEB / "sw.js"])
    staged.rename(site / release)
    page = (WEB / "index.html").read_text("utf-8").replace("{release}", release)
    # Importing the package would need NumPy.
    references = runpy.run_path(str(parts.ROOT / "mfpy/study/citation.py"))["REFERENCES"]
    page = page.replace("{references}", "".join(f"<p>{html.escape(reference)}</p>" for reference in references))
    (site / "index.html").write_text(page, "utf-8")
    files = {"./": _integrity(site / "index.html")}
    files |= {file.relative_to(site).as_posix(): _integrity(file) for file in _files(site / release)}
    worker = (WEB / "sw.js").read_text("utf-8").replace("{release}", release)
    model = {
        file["address"]: file["integrity"] for file in json.loads((site / release / "model.json").read_bytes()).values()
    }
    worker = worker.replace("/* model */ {}", json.dumps(model, indent=2))
    (site / "sw.js").write_text(worker.replace("/* files */ {}", json.dumps(files, indent=2)), "utf-8")
    (site / ".nojekyll").touch()


def build_site(wheel: Path, site: Path) -> None:
    """Write the whole site, in place of any earlier one."""
    shutil.rmtree(site, ignore_errors=True)
    _fill_release(site / "staged", wheel)
    _add_model(site, site / "staged")
    seal(site, site / "staged")
