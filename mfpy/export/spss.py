"""SPSS syntax that loads a matrix and clusters it."""

import textwrap
from collections.abc import Iterable, Iterator

from mfpy.clustering import LINKAGES
from mfpy.core.proximity import Proximity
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
    for row in values:
        numbers = list(map(repr, row.tolist()))
        yield "\r\n".join(" ".join(numbers[at : at + NUMBERS_A_LINE]) for at in range(0, n, NUMBERS_A_LINE))
    yield "END DATA."
    yield "VALUE LABELS ROWTYPE_ 'PROX' 'DISSIMILARITY'."
    yield from (f"VARIABLE LABELS case{case} {_string(label)}." for case, label in enumerate(proximity.labels, 1))
    membership = f" CLUSTER({k})" if k and 1 < k < n else ""
    yield from ("CLUSTER", "  /MATRIX=IN(*)", f"  /METHOD={linkage.spss}")
    yield from (f"  /PRINT=SCHEDULE{membership}", "  /PLOT=DENDROGRAM.")


def write_spss(proximity: Proximity, method: str = "within", k: int | None = None, notes: Iterable[str] = ()) -> Chunks:
    """Always dissimilarities, squared where the linkage expects that. Cases are the variables `case1`, `case2`, …,
    labelled with their names. `notes` become comments, and must not hold users' text."""
    check_limit(proximity.labels, SPSS_LIMIT, "SPSS syntax")
    for line in _lines(proximity, method, k, notes):
        yield f"{line}\r\n".encode()
