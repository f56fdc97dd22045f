"""SPSS syntax that loads a matrix and clusters it."""

import textwrap
from collections.abc import Iterable, Iterator

from mfpy.clustering import LINKAGES
from mfpy.core.proximity import Proximity
from mfpy.export.numbers import number_texts
from mfpy.export.sheet import Chunks, check_limit

SPSS_LIMIT = 2_000
LABEL_BYTES = 255
# SPSS takes lines of up to 251 bytes: ten numbers of 24, or 50 characters of four.
NUMBERS_A_LINE = 10
LETTERS_A_LINE = 50


def _string(text: str) -> str:
    """A label as a quoted string, in joined pieces where it is long."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    text = text.encode()[:LABEL_BYTES].decode(errors="ignore")
    pieces = (text[start : start + LETTERS_A_LINE] for start in range(0, len(text) or 1, LETTERS_A_LINE))
    return " +\r\n    ".join("'" + piece.replace("'", "''") + "'" for piece in pieces)


def _lines(proximity: Proximity, method: str, k: int | None, notes: Iterable[str]) -> Iterator[str]:
    linkage, n = LINKAGES[method], len(proximity)
    variables = f"case1 TO case{n}"
    values = proximity.dissimilarities()
    if linkage.squared:
        values *= values
    yield "\ufeff* Encoding: UTF-8."
    for note in (*notes, f"The matrix holds {'squared ' if linkage.squared else ''}dissimilarities."):
        yield from (f"* {line.rstrip('.')}." for line in textwrap.wrap(note, 76))
    yield f"MATRIX DATA VARIABLES={variables}\r\n  /FORMAT=FULL\r\n  /CONTENTS=PROX."
    yield "BEGIN DATA"
    for numbers in number_texts(values, repr):
        yield "\r\n".join(" ".join(numbers[at : at + NUMBERS_A_LINE]) for at in range(0, n, NUMBERS_A_LINE))
    yield "END DATA."
    yield "VALUE LABELS ROWTYPE_ 'PROX' 'DISSIMILARITY'."
    yield from (f"VARIABLE LABELS case{case} {_string(label)}." for case, label in enumerate(proximity.labels, 1))
    membership = f" CLUSTER({k})" if k and 1 < k < n else ""
    yield from ("CLUSTER", "  /MATRIX=IN(*)", f"  /METHOD={linkage.spss}")
    yield from (f"  /PRINT=SCHEDULE{membership}", "  /PLOT=DENDROGRAM.")


def write_spss(proximity: Proximity, method: str = "within", k: int | None = None, notes: Iterable[str] = ()) -> Chunks:
    """Write SPSS syntax that loads a matrix and clusters it.

    The syntax always holds dissimilarities, squared where the linkage expects that. The cases are the variables
    `case1`, `case2` and so on, labelled with their names.

    Parameters
    ----------
    proximity : Proximity
    method : str, default "within"
        The linkage, as for `mfpy.linkage`.
    k : int, optional
        The number of clusters whose members SPSS should list.
    notes : iterable of str, optional
        Comments for the top of the file. They are not escaped, so they must hold no text from the data.

    Returns
    -------
    iterator of bytes
        The .sps file, in pieces.

    Raises
    ------
    InputError
        Past 2,000 cases, when the first piece is asked for.

    Examples
    --------
    >>> syntax = b"".join(mfpy.export.write_spss(mfpy.metric_frequency(table).overall, "ward"))
    >>> b"/METHOD=WARD" in syntax
    True
    """
    check_limit(proximity.labels, SPSS_LIMIT, "SPSS syntax")
    for line in _lines(proximity, method, k, notes):
        yield f"{line}\r\n".encode()
