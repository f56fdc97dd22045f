"""One text with the licences of everything that the site redistributes."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from web.bundle.parts import HERE, ROOT

NOT_SHIPPED = ("pyodide", "onnxruntime-web", "onnxruntime-common", "ws", "undici-types", "@types/")
"""The licences of Pyodide and ONNX Runtime are among our own copies, and the others serve only under Node."""
OTHER_BACKENDS = ("@protobufjs/", "protobufjs", "flatbuffers", "guid-typescript", "long", "platform")
"""ONNX Runtime's WebGL build needs these, and the site has only its WebAssembly build."""


def _wheel_texts(wheel: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if ".dist-info/licenses/" in name or "/LICENSE" in name:
                yield name, archive.read(name).decode()
            elif ".dist-info/sboms/" in name:
                components = json.loads(archive.read(name))["components"]
                terms = (
                    f"{part['name']} {part['version']} ({part.get('author', 'its authors')}): "
                    + ", ".join(licence["expression"] for licence in part["licenses"])
                    for part in components
                )
                yield f"Compiled into {wheel.name}", "\n".join(terms)


def _npm_texts(modules: Path) -> Iterator[tuple[str, str]]:
    for manifest in sorted([*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]):
        package = json.loads(manifest.read_bytes())
        scope, slash, _ = package["name"].partition("/")
        if {package["name"], scope + slash}.isdisjoint(NOT_SHIPPED + OTHER_BACKENDS):
            texts = [file.read_text("utf-8") for file in sorted(manifest.parent.glob("LICENSE*"))]
            stated = f"By {package.get('author', 'its authors')}, under the {package['license']} licence."
            yield f"{package['name']} {package['version']}", "\n".join(texts) or stated


def licences(wheels: Iterable[Path], modules: Path) -> str:
    """Ours, the runtime's, the model's, PyScript's and the wheels'."""
    sections = [
        ("MF Calculator", (ROOT / "LICENSE").read_text("utf-8")),
        *((file.stem, file.read_text("utf-8")) for file in sorted((HERE / "licences").iterdir())),
        *_npm_texts(modules),
        *(section for wheel in wheels for section in _wheel_texts(wheel)),
    ]
    return "\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections)
