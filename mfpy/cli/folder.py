"""Writing a run's files into a folder: all of them or none, and never at the cost of anyone's own file."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from mfpy.core.errors import InputError, listing

RECORD = ".mfpy-files.json"
"""Lists the files of the last run, each with its SHA-256."""
_FORMAT = {"format": "mf-calculator-files", "version": 1}


def write_folder(
    folder: Path, names: Sequence[str], content: Callable[[str], Iterable[bytes]], inputs: Iterable[Path]
) -> None:
    """Put these files in place of the last run's. `inputs` are the files that this run reads its data from."""
    present = {path.name: path for path in folder.iterdir()} if folder.exists() else {}
    recorded = _read_record(present.get(RECORD))
    # By asking the file system, which may not tell Summary.csv from summary.csv.
    affected = [path for name in {*names, *(recorded.keys() & present.keys())} if _is_there(path := folder / name)]
    _check(affected, recorded, inputs)
    beside = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.is_dir())
    with tempfile.TemporaryDirectory(prefix=".mfpy-", dir=beside) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        old.mkdir()
        for name in names:
            chunks = content(name)
            with (new / name).open("wb") as file:
                file.writelines(chunks)
        record = _FORMAT | {"files": {name: _digest(new / name) for name in names}}
        (new / RECORD).write_text(json.dumps(record, indent=1), "utf-8")
        _check([folder / name for name in {*names, *(path.name for path in affected)}], recorded, ())  # after long work
        folder.mkdir(parents=True, exist_ok=True)
        leaving = [path for path in (*affected, folder / RECORD) if path.exists()]
        _move_all([*((path, old / path.name) for path in leaving), *((new / n, folder / n) for n in (RECORD, *names))])


def _is_there(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_record(path: Path | None) -> Mapping[str, str]:
    if path is None:
        return {}
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        record = None
    match record:
        case {"files": dict(files), **rest} if rest == _FORMAT:
            return files
    raise InputError(f"{path} does not say which files an earlier run wrote. Choose another folder with --out.")


def _check(affected: Sequence[Path], recorded: Mapping[str, str], inputs: Iterable[Path]) -> None:
    advice = "Nothing was written. Choose another folder with --out, or move what is in the way."
    affected = sorted(filter(_is_there, affected))
    for source in inputs:
        if any(path.exists() and source.exists() and path.samefile(source) for path in affected):
            raise InputError(f"The results would replace {source}, which they are read from. {advice}")
    if foreign := [str(path) for path in affected if path.name not in recorded]:
        raise InputError(f"There is no record that mfpy wrote {listing(foreign)}. {advice}")
    if edited := [str(path) for path in affected if _digest(path) != recorded[path.name]]:
        raise InputError(f"An earlier run wrote {listing(edited)}, but there have been edits since. {advice}")


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Make every move or, if one fails, take back those before it."""
    with ExitStack() as undo:
        for source, target in moves:
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()
