"""A study in one file: its data as it was given, and every choice. It holds real names."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from mfpy.core.errors import InputError
from mfpy.export import write_zip
from mfpy.export.sheet import Chunks
from mfpy.read import MAX_BYTES
from mfpy.study.settings import Settings

STUDY_FILE = "study.mfstudy"
WARNING = "This file holds the data with its real names. Keep it as you keep the data, and do not share it."
VERSION = 1
_INDEX = "mf-calculator-study.json"
_NAME_AT = 30
"""Where a zip file has the name of its first member."""


def write_study(files: Mapping[str, bytes], settings: Settings) -> Chunks:
    index = {"format": "mf-calculator-study", "version": VERSION, "warning": WARNING, "files": list(files)}
    members = {_INDEX: json.dumps(index, indent=1).encode(), "settings.json": settings.to_json().encode()}
    members |= {f"data-{number}": content for number, content in enumerate(files.values(), 1)}
    return write_zip((name, [content]) for name, content in members.items())


def open_study(source: object) -> tuple[dict[str, bytes], Settings] | None:
    """The files and settings of a saved study, given as a path or bytes. `None` for any other source."""
    if isinstance(source, Mapping | list | tuple):
        files = list(source.values() if isinstance(source, Mapping) else source)
        if len(files) > 1 and any(map(open_study, files)):
            raise InputError("A saved study cannot be joined to other files. Open it alone, and then add them.")
        return open_study(files[0]) if len(files) == 1 else None
    if isinstance(source, str | os.PathLike) and os.access(source, os.R_OK) and Path(source).is_file():
        with Path(source).open("rb") as file:
            return _read(file)
    return _read(io.BytesIO(source)) if isinstance(source, bytes) else None


def _read(file: io.BufferedIOBase) -> tuple[dict[str, bytes], Settings] | None:
    if file.read(_NAME_AT + len(_INDEX))[_NAME_AT:] != _INDEX.encode():
        return None
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > 2 * MAX_BYTES:
                raise InputError(f"The study unpacks to more than the limit of {2 * MAX_BYTES >> 20} MB.")
            index = json.loads(archive.read(_INDEX))
            if index["version"] != VERSION:
                raise InputError("This study was saved by a later release. Update the MF Calculator.")
            files = {str(name): archive.read(f"data-{number}") for number, name in enumerate(index["files"], 1)}
            return files, Settings.from_json(archive.read("settings.json"))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, RuntimeError, EOFError, OSError):
        raise InputError("The saved study is damaged. Open another copy of it, or its data.") from None
