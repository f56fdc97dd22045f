"""Texts as vectors, from a sentence model that runs on this computer. `web/js/meaning-worker.js` gives the same."""

import hashlib
import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mfpy.coding.model_files import HASHES, REPOSITORY
from mfpy.core.errors import InputError

Embed = Callable[[Sequence[str]], ArrayLike]
"""Gives one row of numbers for each text."""

MOST_TOKENS = 128


def sentence_model(folder: str | os.PathLike[str] | None = None) -> Callable[[Sequence[str]], NDArray[np.float32]]:
    """Load a model that turns texts into vectors, for suggestions by meaning. It needs the extra ``meaning``.

    Parameters
    ----------
    folder : path, optional
        Another model: a folder with ``tokenizer.json`` and one ``.onnx`` file, which may be in a subfolder. By default
        all-MiniLM-L6-v2, which knows English, is downloaded once (24 MB) and checked against its hashes.

    Returns
    -------
    callable
        Takes texts, and gives an array with a row of length 1 for each. No text leaves the computer.

    Raises
    ------
    ImportError
        If the extra is not installed.
    InputError
        If the files cannot be fetched, or are not those of a sentence model.

    Examples
    --------
    >>> embed = mfpy.coding.sentence_model()  # doctest: +SKIP
    >>> mfpy.coding.suggest(["I lie awake"], {}, ["Insomnia", "Finances"], embed, count=1)  # doctest: +SKIP
    [['Insomnia']]
    """
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise ImportError('Suggestions by meaning need more packages. Install mfpy with its extra: "mfpy[meaning]".')
    if folder is None:
        return _Model(_fetch("onnx/model_quantized.onnx"), _fetch("tokenizer.json"))
    networks, tokenizer = sorted(Path(folder).rglob("*.onnx")), Path(folder, "tokenizer.json")
    if len(networks) != 1 or not tokenizer.is_file():
        raise InputError(f'The folder "{folder}" must hold tokenizer.json and exactly one .onnx file.')
    return _Model(networks[0], tokenizer)


def _fetch(name: str) -> Path:
    """A file of the default model. Once it is stored, the hub is not asked again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    stored = try_to_load_from_cache(REPOSITORY, name)
    try:
        file = Path(stored if isinstance(stored, str) else hf_hub_download(REPOSITORY, name))
    except OSError as error:
        raise InputError(f"{REPOSITORY} could not be downloaded. Try again, or give a model's folder.") from error
    if hashlib.sha256(file.read_bytes()).hexdigest() != HASHES[name]:
        raise InputError(f'"{file}" is not the file that this release expects. Delete it, or give a model\'s folder.')
    return file


class _Model:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one short text is too little to share out
        try:
            self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
            recipe = Tokenizer.from_file(str(tokenizer))
            recipe.padding = recipe.truncation = None
            self._tokenizer = recipe.compile()
            self._inputs = [entry.name for entry in self._session.get_inputs()]
            self._width = len(self._embed("a"))
        except Exception as error:  # neither library has a narrower class for a bad file
            raise InputError(f'"{network}" and its tokenizer.json are not a sentence model in ONNX form.') from error

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if isinstance(texts, str):
            raise InputError("Give a list of texts, not one text.")
        # Each text runs alone, since a quantised model's result depends on the rest of its batch.
        return np.array([self._embed(text) for text in texts], np.float32).reshape(len(texts), self._width)

    def _embed(self, text: str) -> NDArray[np.float32]:
        """The mean of the tokens' vectors, scaled to length 1. A long text keeps its start and its closing token."""
        tokens = list(self._tokenizer.encode(text).ids)
        del tokens[MOST_TOKENS - 1 : -1]
        ids = np.array([tokens], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        mean = states.reshape(-1, states.shape[-1]).mean(axis=0)
        vector: NDArray[np.float32] = mean / np.linalg.norm(mean)
        return vector
