"""How a file was understood: what the plan screen shows, and the options that would read it another way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mfpy.core.errors import Notice, check_choice
from mfpy.core.mentions import Mentions, Square
from mfpy.read.options import ROLE_OPTIONS, Join, Layout, ReadOptions, Role, role_changes
from mfpy.read.parts import for_part


@dataclass(frozen=True)
class Column:
    position: int
    """From 1. Empty columns are not counted."""
    name: str
    role: Role
    reason: str
    sample: tuple[str, ...]
    doubtful: bool = False


class Row(NamedTuple):
    number: int
    """In the file, from 1."""
    texts: tuple[str, ...]
    """One for each of `Reading.columns`. A square matrix has no such columns, and gives its first cells."""
    used: bool
    """Whether it is data, and not a title, the header or a row that is left out."""


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """While a question is open there is no `data`, and the rest describes the proposed plan, as far as there is one."""

    data: Mentions | Square | None
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    layout: Layout | None = None
    columns: tuple[Column, ...] = ()
    notices: tuple[Notice, ...] = ()
    top: tuple[Row, ...] = ()
    """The first rows that hold anything."""
    header: int | None = None
    """The number of the row that names the columns, or 0 if none does."""
    doubts: tuple[str, ...] = ()
    """A sentence for each point of the plan that rests on weak evidence."""
    layout_doubtful: bool = False
    words: Mapping[str, float | None] = field(default_factory=dict)
    """The words that stand in score cells, each with its score if it has one yet."""
    proposed: Mentions | Square | None = None
    """What the file says under the plan, confirmed or not, if that can be built."""
    codebook: tuple[tuple[str, str], ...] = ()
    """Each item with each category that the file gives it."""
    name: str | None = None
    """Among several files or sheets, the one that is shown."""
    part: int = 1
    """Its position among them."""
    join: Join | None = None
    """How it joins the first."""
    parts: tuple["Reading", ...] = ()
    """The reading of each, as far as they have been read. Empty if there is one alone."""

    @property
    def cases(self) -> tuple[str, ...]:
        return self.proposed.cases if self.proposed else ()

    @property
    def items(self) -> tuple[str, ...]:
        return self.proposed.items if isinstance(self.proposed, Mentions) else ()

    def changed(self, options: ReadOptions, changes: Mapping[str, object]) -> ReadOptions:
        """The study's options, with some changed for the file or sheet that is shown."""
        return replace(options, **for_part(options, self.part, self.name, changes))

    def __repr__(self) -> str:
        return f"Reading({self.data!r}, layout={self.layout!r})"


def with_role(options: ReadOptions, reading: Reading, position: int | Iterable[int], role: Role) -> ReadOptions:
    """The options with a role given to one column or several.

    Parameters
    ----------
    options : ReadOptions
    reading : Reading
        The reading on show, under those options.
    position : int or several
        As in `Column.position`.
    role : str
        One of label, item, score, order, category, attribute and ignored.

    Returns
    -------
    ReadOptions
        The other label columns stay as shown, and so does the layout unless it is in doubt. Other doubts stay open.
    """
    check_choice("A column's role", role, list(ROLE_OPTIONS))
    positions = [position] if isinstance(position, int) else list(position)
    own = options if reading.part == 1 else reading.options
    labels = [column.position for column in reading.columns if column.role == "label"]
    changes: dict[str, object] = {} if reading.layout_doubtful else {"layout": reading.layout}
    if own.labels is None and (role == "label" or not set(labels).isdisjoint(positions)):
        own, changes["labels"] = replace(own, labels=labels), labels
    names = [column.name for column in reading.columns]
    return reading.changed(options, changes | role_changes(own, names, positions, role))
