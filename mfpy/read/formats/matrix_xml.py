"""The XML layout in which this package exports a matrix."""

import io
import math
import re
from array import array
from typing import get_args
from xml.parsers import expat

import numpy as np

from mfpy.core.errors import InputError, Notice
from mfpy.core.labels import Labels, distinct
from mfpy.core.mentions import Square
from mfpy.core.proximity import Kind
from mfpy.core.table import check_size

_OPENING = re.compile(r"\s*(?=<).*?<proximity", re.DOTALL)


def opening_text(data: bytes) -> str:
    """Enough of a file's start to tell markup by."""
    return data[:4096].decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", "replace")


def is_xml(data: bytes) -> bool:
    """Whether this is the XML of an exported matrix."""
    return bool(_OPENING.match(opening_text(data)))


def xml_matrix(data: bytes) -> Square:
    root: dict[str, str] = {}
    labels: list[str] = []
    starts: list[int] = []
    text: list[str] = []
    values = array("d")

    def start(tag: str, attributes: dict[str, str]) -> None:
        text.clear()
        if not root:
            if tag != "proximity" or attributes.get("version") != "1":
                raise InputError("This XML is not a matrix as this version exports it. Save the data as CSV or .xlsx.")
            root.update(attributes)
        elif tag == "row":
            labels.append(attributes.get("label", str(len(labels) + 1)))
            starts.append(len(values))
            check_size(len(labels))

    def end(tag: str) -> None:
        if tag == "v":
            values.append(number := float("".join(text)))
            if not math.isfinite(number):
                raise ValueError(number)

    def refuse_doctype(*details: object) -> None:
        raise InputError("The XML has a DOCTYPE, which an exported matrix never has. Export the matrix again.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.ParseFile(io.BytesIO(data))
    except InputError:
        raise
    except (expat.ExpatError, ValueError, LookupError):
        raise InputError(f"The XML is damaged at line {parser.CurrentLineNumber}. Export the matrix again.") from None
    size = len(labels)
    if not size or [*starts, len(values)] != [row * size for row in range(size + 1)] or root.get("cases") != str(size):
        raise InputError("The XML does not hold one value for each pair of its cases. Export the matrix again.")
    cases = Labels(distinct(labels))
    renamed = tuple(told for label, told in zip(labels, cases, strict=True) if label != told)
    notices = (Notice("Some cases have the same label, and were told apart by a number", renamed),) if renamed else ()
    square = np.frombuffer(values).reshape(size, size)
    kind = next((kind for kind in get_args(Kind) if kind == root.get("kind")), None)
    return Square(cases, square, kind, root.get("measure", ""), notices=notices)
