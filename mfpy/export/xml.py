"""A proximity matrix as XML."""

from collections.abc import Iterable

from mfpy.core.markup import SLOT, XML_DECLARATION, around, tag
from mfpy.core.proximity import Proximity
from mfpy.export.numbers import number_texts
from mfpy.export.sheet import Chunks, check_limit

XML_LIMIT = 1_800
"""The most cases whose file stays under the 100 MB that can be read back."""


def write_xml(proximity: Proximity, notes: Iterable[str] = ()) -> Chunks:
    """Write a matrix as XML, at full precision.

    `<proximity>` holds any `<note>`s, and then a `<row label="…">` for each case with a `<v>` for each case.

    Parameters
    ----------
    proximity : Proximity
    notes : iterable of str, optional

    Returns
    -------
    iterator of bytes
        The file, in pieces.

    Raises
    ------
    InputError
        Past 1,800 cases, when the first piece is asked for.

    Examples
    --------
    >>> content = b"".join(mfpy.export.write_xml(mfpy.metric_frequency(table).overall))
    >>> mfpy.read_matrix(content).kind
    'similarity'
    """
    check_limit(proximity.labels, XML_LIMIT, "An XML matrix")
    lines = (("\n", tag("note", note)) for note in notes)
    kind, measure = proximity.kind, proximity.name
    head, tail = around(
        tag("proximity", lines, "\n", SLOT, version=1, kind=kind, measure=measure, cases=len(proximity))
    )
    yield (XML_DECLARATION + head).encode()
    for label, row in zip(proximity.labels, number_texts(proximity.values, repr), strict=True):
        before, after = around(tag("row", tag("v", SLOT), label=label))
        yield f"{before}{'</v><v>'.join(row)}{after}\n".encode()
    yield f"{tail}\n".encode()
