"""The one path from files to a table or a matrix."""

from dataclasses import fields, replace
from hashlib import sha256
from typing import Any

from mfpy.core.errors import InputError, Question
from mfpy.core.mentions import Mentions
from mfpy.core.options import list_options
from mfpy.core.progress import Progress, no_progress, span
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read import formats
from mfpy.read.build.spellings import unify_values
from mfpy.read.options import ReadOptions
from mfpy.read.parts import Sources, list_parts
from mfpy.read.prepare import Preparation, prepare
from mfpy.read.reading import Reading
from mfpy.read.several import part_options, read_several
from mfpy.read.single import open_grid, read_grid


def read(source: Sources, options: ReadOptions | None = None, progress: Progress = no_progress) -> Reading:
    """Read cases and their items in any layout, or a ready matrix.

    Parameters
    ----------
    source : path, bytes or DataFrame, or a list of them, or a mapping of names to them
        Several make one study.
    options : ReadOptions, optional
    progress : callable, optional
        Called with the share that is done.

    Returns
    -------
    Reading
        What the files say, and how they were understood.

    Raises
    ------
    Question
        If the plan rests on weak evidence. Its choices are the likely plans, and its `reading` shows the first.
    Misfit
        If an option names a column, row or sheet that is not there.
    """
    return _read(source, options or ReadOptions(), progress, matrices=True)


@list_options(ReadOptions, Preparation)
def read_table(source: Sources, **options: Any) -> Table:
    """Read cases and their items.

    Parameters
    ----------
    source : path, bytes or DataFrame, or a list of them, or a mapping of names to them
    **options
        Any of those under Other Parameters. A plain file needs none.

    Returns
    -------
    Table

    Raises
    ------
    Question
        If the file could mean two things. Each of its choices holds the options that answer it.
    InputError
        If the file or an option cannot be used.

    Examples
    --------
    >>> read_table(b"id,Sleep,Work\\nAna,3,\\nRui,1,5")
    Table(2 cases × 2 items)
    """
    if options.get("layout") == "matrix":
        raise InputError("A ready matrix is not a table of cases × items. Read it with read_matrix.")
    table = _prepared(source, options, matrices=False)
    assert isinstance(table, Table)
    return table


def read_matrix(source: formats.Source, **options: Any) -> Proximity:
    """Read a ready matrix: a square, one triangle, or a row for each pair.

    Parameters
    ----------
    source : path, bytes or DataFrame
    **options
        As for `read_table`. `kind` says whether it holds similarities or dissimilarities, and `average` joins
        halves that differ.

    Returns
    -------
    Proximity

    Raises
    ------
    Question
        If its kind is unclear, its halves differ, or a pair is blank.

    Examples
    --------
    >>> matrix = read_matrix(b",Ana,Rui,Eva\\nAna,0\\nRui,2,0\\nEva,3,1,0")
    >>> matrix.kind, matrix.values[0].tolist()
    ('dissimilarity', [0.0, 2.0, 3.0])
    """
    if options.get("layout", "matrix") != "matrix":
        raise InputError("read_matrix reads only ready matrices. Read cases and their items with read_table.")
    matrix = _prepared(source, options | {"layout": "matrix"}, matrices=True)
    assert isinstance(matrix, Proximity)
    return matrix


def fingerprint(source: Sources, options: ReadOptions | None = None) -> bytes:
    """A SHA-256 digest of the cells, whatever the order of the rows and of the files, and however they were saved.

    Parameters
    ----------
    source : as for `read`
    options : ReadOptions, optional
        Only those that choose sheets and decode files count.

    Returns
    -------
    bytes
    """
    parts = list_parts(source, options := options or ReadOptions())
    own = (ReadOptions(**found) for found in part_options(parts, options))
    digests = sorted(map(formats.fingerprint, (part.data for part in parts), own))
    return digests[0] if len(digests) == 1 else sha256(b"".join(digests)).digest()


def _prepared(source: Sources, given: dict[str, Any], matrices: bool) -> Table | Proximity:
    reading, preparing = ([option.name for option in fields(group)] for group in (ReadOptions, Preparation))
    if unknown := [name for name in given if name not in reading + preparing]:
        raise InputError(f"There is no option {unknown[0]}. The options are: {', '.join(reading + preparing)}.")
    preparation = Preparation(**{name: given[name] for name in given if name in preparing})
    said = _read(source, ReadOptions(**{name: given[name] for name in given if name in reading}), no_progress, matrices)
    assert said.data
    try:
        return prepare(said.data, preparation)
    except Question as question:
        question.reading = said
        raise


def _read(source: Sources, options: ReadOptions, progress: Progress, matrices: bool) -> Reading:
    # A study's settings are reading options too, and have more.
    options = ReadOptions(**{option.name: getattr(options, option.name) for option in fields(ReadOptions)})
    parts = list_parts(source, options)
    if len(parts) > 1:
        reading = read_several(parts, options, progress)
    else:
        own = replace(options, sheet=parts[0].sheet or options.sheet)
        reading = read_grid(open_grid(parts.pop().data, own, span(progress, 0, 0.8)), options, matrices)
    if isinstance(reading.data, Mentions) and not (options.exact_spelling or options.match_case):
        said = unify_values(reading.data)
        reading = replace(reading, data=said, proposed=said, notices=said.notices)
    progress(1)
    return reading
