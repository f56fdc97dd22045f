"""Save and reload a recoding."""

from collections.abc import Iterable, Sequence

from mfpy.core.errors import InputError
from mfpy.core.labels import Reference
from mfpy.core.text import folded
from mfpy.read.formats import Grid, Source, decode, load

_HEADER = ["item", "new name"]


def recoding_rows(recode: Iterable[Sequence[Reference]]) -> list[list[str]]:
    """The recoding as a table to save. Items must be given by name, as a position means nothing in another file."""
    rows = [list(_HEADER)]
    for item, name in recode:
        if not isinstance(item, str):
            raise InputError("A recoding can be saved only if it gives its items by name.")
        rows.append([item, str(name)])
    return rows


def read_recoding(source: Source) -> list[list[str]]:
    """The [item, new name] pairs in a table as `recoding_rows` gives it."""
    grid = decode(load(source))
    if not isinstance(grid, Grid):
        raise InputError("This is a matrix, not a list of items and their new names. Choose a CSV or Excel file.")
    header, *rows = (grid.lexicon.texts(row[:2]) for row in grid.codes)
    if list(map(folded, header)) != list(map(folded, _HEADER)):
        raise InputError('A recoding starts with the headings "item" and "new name". Add them as its first row.')
    names: dict[str, str] = {}
    for number, (item, name), codes in zip(grid.rows[1:], rows, grid.codes[1:], strict=True):
        if not item or codes[grid.codes[0] == 0].any():
            raise InputError(f"Row {number} of the recoding must hold an item, its new name, and nothing else.")
        if names.setdefault(item, name) != name:
            raise InputError(f'Row {number} of the recoding gives "{item}" a second new name. Keep one.')
    return [[item, name] for item, name in names.items()]
