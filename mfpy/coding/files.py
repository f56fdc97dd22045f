"""A codebook as a table, to be finished in a spreadsheet and loaded again."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mfpy.coding.codebook import CODE_LISTS, LEFT_OUT, ORIGINS, Code, Codebook, Origin
from mfpy.coding.importing import from_recoding
from mfpy.coding.statements import Statements
from mfpy.core.errors import InputError
from mfpy.core.text import folded
from mfpy.read.formats import DecodeOptions, Grid, Source, decode, load
from mfpy.read.recoding import read_recoding

VERSION = 1
HEADER = ("statement", "category", "left out", "theme", "mentions", "made", "coder", f"MF codebook {VERSION}")
"""The last heading stands over an empty column, so that the version survives sorting and a change of format."""
_CODERS = dict(zip(CODE_LISTS, ("", "second", "first, before settling"), strict=True))
_LISTS = {folded(coder): name for name, coder in _CODERS.items()} | {"first": "coded"}
_ORIGINS: dict[str, Origin] = {"": "loaded", **{str(origin): origin for origin in ORIGINS}}
_COLUMNS = ("statement", "category", "leftout", "theme", "made", "coder")
_YES, _NO = ("yes", "y", "x", "1", "true"), ("", "no", "n", "0", "false")


def codebook_rows(book: Codebook, statements: Statements) -> list[list[str | int]]:
    """The codebook as a table, to save and to finish in a spreadsheet. `read_codebook` reads it back.

    Parameters
    ----------
    book : Codebook
    statements : Statements
        The study's. Those that are not coded yet get a row too.

    Returns
    -------
    list of lists
        First the headings, and then the categories with their themes. Then comes every statement, the commonest first,
        with a row for each of its categories. Statements from earlier studies follow, and then the second coder's rows.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> [row[:2] for row in coding.codebook_rows(book, coding.Statements(["Red", "Blue"]))]
    [['statement', 'category'], ['', 'Reds'], ['Red', 'Reds'], ['Blue', ''], ['Pink', 'Reds']]
    """
    rows: list[list[str | int]] = [list(HEADER)]
    rows.extend(["", name, "", theme, "", "", "", ""] for name, theme in book.category_list)

    def write(key: str, codes: Iterable[Code], coder: str = "") -> None:
        for text, category, origin in codes:
            mentions = "" if coder else statements.counts[key]
            rows.append(
                [statements.texts.get(key, text), category, "" if category else "yes", "", mentions, origin, coder, ""]
            )

    for key, count in statements.counts.most_common():
        if key in book.codes:
            write(key, book.codes[key])
        else:
            rows.append([statements.texts[key], "", "", "", count, "", "", ""])
    for name, coder in _CODERS.items():
        for key, codes in book.lists[name].items():
            if coder or key not in statements.texts:
                write(key, codes, coder)
    return rows


def read_codebook(source: Source, items: Sequence[str] = (), options: DecodeOptions | None = None) -> Codebook:
    """Read a codebook, a bare list of category names, or a recoding. `combine` adds the result to a codebook.

    Parameters
    ----------
    source : path or bytes
        CSV or a workbook. Columns are found by their headings, and others are passed over.
    items : sequence of str, optional
        The study's statements, which a recoding needs: see `from_recoding`.
    options : DecodeOptions, optional
        The answer to a question about the sheet, the encoding or the separator.

    Returns
    -------
    Codebook

    Raises
    ------
    Question
        If a sheet or an encoding must be chosen.
    InputError
        If the table is none of the three, or a row is unclear.

    Examples
    --------
    >>> mfpy.coding.read_codebook(b"statement,category\\nRed,Reds\\nPink,Reds").members
    {'Reds': ['Red', 'Pink']}
    """
    grid = _decode(data := load(source), options)
    header = [folded(cell) for cell in grid.lexicon.texts(grid.codes[0])]
    if header[:2] == ["item", "newname"]:
        return from_recoding([(item, name) for item, name in read_recoding(data)], items)
    if "category" in header and {"statement", "theme"} & {*header}:
        return _from_table(grid, header)
    if grid.lengths.min() < grid.lengths.max():  # commas within the names of a bare list
        grid = _decode(data, DecodeOptions(grid.sheet, grid.encoding, "none"))
    if grid.codes[:, 1:].any():
        raise InputError(
            'A codebook needs the headings "statement" and "category" in its first row. Add them, '
            "or give one column of category names."
        )
    names = grid.lexicon.texts(grid.codes[:, 0])
    titled = folded(names[0]) in ("category", "categories")
    return Codebook(category_list=[(name, "") for name in names[titled:] if name])


def _decode(data: bytes, options: DecodeOptions | None) -> Grid:
    if not isinstance(grid := decode(data, options), Grid):
        raise InputError("This is a matrix, not a codebook. Choose a CSV or Excel file.")
    return grid


def _from_table(grid: Grid, header: list[str]) -> Codebook:
    lists: dict[str, list[Code]] = {name: [] for name in CODE_LISTS}
    categories: dict[str, tuple[str, str]] = {}
    for number, (statement, category, left_out, theme, made, coder) in _rows(grid, header):
        out = _choose(number, "left out", left_out, (*_YES, *_NO)) in _YES
        if (theme and not category) or (out and not statement):
            missing = "statement" if out and not statement else "category"
            raise InputError(f"Row {number} of the codebook lacks its {missing}. Fill it in, or delete the row.")
        if category:
            name, known = categories.get(key := folded(category), (category, ""))
            if known and theme and folded(known) != folded(theme):
                raise InputError(f'Row {number} of the codebook gives "{category}" a second theme. Keep one.')
            categories[key] = name, known or theme
        if out and category:
            raise InputError(
                f'Row {number} of the codebook both codes "{statement}" and leaves it out. Clear one cell.'
            )
        if statement and (category or out):
            code = Code(statement, category or LEFT_OUT, _ORIGINS[_choose(number, "made", made, _ORIGINS)])
            lists[_LISTS[_choose(number, "coder", coder, _LISTS)]].append(code)
    return Codebook(lists["coded"], list(categories.values()), lists["second_coded"], lists["before_settling"])


def _rows(grid: Grid, header: list[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each row's number, and its cells in the order of `_COLUMNS`."""
    for heading in header:
        if (version := re.fullmatch(r"mfcodebook(\d{1,9})", heading)) and int(version[1]) > VERSION:
            raise InputError("This codebook was saved by a later release of the MF Calculator. Open it with that.")
        if heading in _COLUMNS and header.count(heading) > 1:
            raise InputError(f'The codebook has two columns "{heading}". For a further category, repeat the row.')
    body = grid.codes[1:]
    if (stray := body[:, grid.codes[0] == 0].any(axis=1)).any():
        number = grid.rows[1:][stray.argmax()]
        raise InputError(f"Row {number} of the codebook has a cell under no heading. Move it, or add a heading.")
    columns = [
        grid.lexicon.texts(body[:, header.index(name)]) if name in header else [""] * len(body) for name in _COLUMNS
    ]
    return zip(grid.rows[1:].tolist(), zip(*columns, strict=True), strict=True)


def _choose(number: int, column: str, cell: str, allowed: Iterable[str]) -> str:
    if (key := cell and folded(cell)) not in allowed:
        advice = 'Write "yes", or clear the cell.' if column == "left out" else "Restore the cell, or clear it."
        raise InputError(f'Row {number} of the codebook has "{cell}" under "{column}". {advice}')
    return key
