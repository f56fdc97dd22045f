"""A proximity matrix as XML."""

from collections.abc import Iterable

from mfpy.core.markup import SLOT, XML_DECLARATION, around, tag
from mfpy.core.proximity import Proximity
from mfpy.export.sheet import Chunks, check_limit

XML_LIMIT = 1_800
"""The most cases whose file stays under the 100 MB that can be read back."""


def write_xml(proximity: Proximity, notes: Iterable[str] = ()) -> Chunks:
    """`<proximity>` holds any `<note>`s, then a `<row label="…">` for each case with a `<v>` for each case."""
    check_limit(proximity.labels, XML_LIMIT, "An XML matrix")
    lines = (("\n", tag("note", note)) for note in notes)
    kind, measure = proximity.kind, proximity.name
    head, tail = around(
        tag("proximity", lines, "\n", SLOT, version=1, kind=kind, measure=measure, cases=len(proximity))
    )
    yield (XML_DECLARATION + head).encode()
    for label, row in zip(proximity.labels, proximity.values, strict=True):
        before, after = around(tag("row", tag("v", SLOT), label=label))
        yield f"{before}{'</v><v>'.join(map(repr, row.tolist()))}{after}\n".encode()
    yield f"{tail}\n".encode()
