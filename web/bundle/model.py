"""The sentence model and its runtime: the one part of the site that is fetched only when a user asks for it."""

import hashlib
import runpy
from pathlib import Path

from web.bundle import parts
from web.bundle.parts import HERE, ROOT

PINS = ROOT / "mfpy/coding/model_files.py"
RUNTIME = (
    "onnxruntime-web/dist/ort.wasm.min.mjs",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
    "@huggingface/tokenizers/dist/tokenizers.min.mjs",
)
_DOWNLOAD = """
import shutil, sys
from huggingface_hub import hf_hub_download
folder, repository, *names = sys.argv[1:]
for name in names:
    shutil.copy(hf_hub_download(repository, name), folder)
"""


def _fetch(folder: Path) -> None:
    pins = runpy.run_path(str(PINS))  # importing the package would need NumPy
    python = parts.environment("hub", HERE / "model-tools.txt")
    parts.run(python, "-c", _DOWNLOAD, folder, pins["REPOSITORY"], *pins["HASHES"])
    for name, expected in pins["HASHES"].items():
        if hashlib.sha256((folder / Path(name).name).read_bytes()).hexdigest() != expected:
            raise parts.Failed(f"{name} does not have its pinned hash.")


def model_files() -> list[Path]:
    """The files to publish, or none if the model cannot be fetched."""
    try:
        model = parts.cached("model", [PINS], _fetch)
    except parts.Failed as error:
        reason = str(error).strip().splitlines()[-1]
        print(f"The language model could not be fetched, so this site will suggest by letters only.\n  {reason}")
        return []
    return [*sorted(model.iterdir()), *(parts.node_modules() / name for name in RUNTIME)]
