"""A pandas DataFrame, which is read as the CSV that it writes. pandas itself is never imported."""

from typing import Any, Protocol, runtime_checkable

from mfpy.read.formats.cells import number_text


@runtime_checkable
class DataFrame(Protocol):
    """What a DataFrame, or a Series, is known by."""

    def to_csv(self) -> str: ...


def frame_csv(frame: Any) -> bytes:
    """One header row, and the index only if it may name the cases."""
    if frame.ndim == 1:
        frame = frame.to_frame()
    if frame.columns.nlevels > 1:
        frame = frame.set_axis(_joined_headings(list(frame.columns)), axis=1)
    # Beside a column of texts, unnamed whole numbers are the rows' positions, perhaps from before a filter.
    positions = frame.index.name is None and frame.index.dtype.kind in "iu"
    index = not (positions and any(dtype.kind == "O" for dtype in frame.dtypes))
    # A column of whole numbers becomes one of floats as soon as it has a blank.
    return f"sep=,\n{frame.to_csv(index=index, float_format=number_text)}".encode(errors="replace")


def _joined_headings(headings: list[tuple[object, ...]]) -> list[str]:
    """`Before / Sleep`. A level that says the same over every column, as a pivot's first does, is left out."""
    levels = [set(level) - {""} for level in zip(*headings, strict=True)]
    telling = [place for place, level in enumerate(levels) if len(level) > 1] or range(len(levels))
    return [" / ".join(str(heading[place]) for place in telling if heading[place] != "") for heading in headings]
