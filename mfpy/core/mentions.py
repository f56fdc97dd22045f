"""What a file says, before any item is merged or any case left out."""

from dataclasses import dataclass, field, replace

import numpy as np

from mfpy.core.arrays import Flags, Floats, Indices
from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Notice, Question
from mfpy.core.labels import Labels
from mfpy.core.proximity import Kind, Proximity
from mfpy.core.table import Table


@dataclass(frozen=True, eq=False)
class Doubt:
    """A question about some cells, given by their rows and columns. It is asked only if one of them is kept."""

    rows: Indices
    columns: Indices
    question: Question

    def check(self, kept_rows: Flags, kept_columns: Flags) -> None:
        if (kept_rows[self.rows] & kept_columns[self.columns]).any():
            raise Question(self.question.text, self.question.choices)


@dataclass(frozen=True, eq=False, repr=False)
class Mentions:
    """Who said what: `of_case`, `of_item`, `scores`, `rows` and `places` have one entry for each mention."""

    cases: Labels
    items: Labels
    of_case: Indices
    of_item: Indices
    scores: Floats
    """NaN where no score was given."""
    unmentioned: float
    """What a cell holds if no mention fills it: 0, or NaN for a blank."""
    complete: bool
    """Whether every item was put to every case, as in a table. In a list, a 0 or a blank score needs explaining."""
    rows: Indices | None = None
    """The row of the file, for questions about a list's scores."""
    places: Indices | None = None
    """The place in the case's list, from 1, where the order is known."""
    spellings: tuple[str, ...] = ()
    """The items before repeated names were told apart, if they differ."""
    attributes: Attributes = field(default_factory=Attributes)
    keys: Attributes = field(default_factory=Attributes)
    """Label columns that are not among the attributes. Cases can be left out by these too."""
    columns: tuple[str, ...] = ()
    """The file's columns, since an option may give one by its position."""
    shifted: bool = False
    """Whether 1 was added to every score."""
    unsure_items: tuple[int, ...] = ()
    """Listed items that may stand for a total or for no answer."""
    doubts: tuple[Doubt, ...] = ()
    notices: tuple[Notice, ...] = ()

    def __repr__(self) -> str:
        return f"Mentions({len(self.scores):,} by {self.cases.counted}, of {self.items.counted})"

    @staticmethod
    def cells(scores: Floats) -> tuple[Indices, Indices, Floats, float]:
        """A table with NaN for blanks as `of_case`, `of_item`, `scores` and `unmentioned`, in as few as will do."""
        blank, zero = np.isnan(scores), scores == 0
        usual, unmentioned = (blank, np.nan) if blank.sum() > zero.sum() else (zero, 0.0)
        of_case, of_item = np.nonzero(~usual)
        return of_case, of_item, scores[of_case, of_item], unmentioned

    @classmethod
    def of(cls, table: Table) -> "Mentions":
        of_case, of_item, _, _ = cells = cls.cells(table.with_blanks())
        places = None if table.places is None else table.places[of_case, of_item].astype(np.intp)
        return cls(
            table.cases, table.items, *cells, True, places=places, attributes=table.attributes, notices=table.notices
        )

    def only(self, marked: Flags) -> "Mentions":
        """These mentions alone, of the same cases and items."""
        if marked.all():
            return self
        arrays = {name: getattr(self, name) for name in ("of_case", "of_item", "scores", "rows", "places")}
        return replace(self, **{name: array[marked] for name, array in arrays.items() if array is not None})

    @property
    def groupings(self) -> dict[str, Attribute]:
        """Every column by whose values cases can be left out."""
        return {**self.keys, **self.attributes}


@dataclass(frozen=True, eq=False, repr=False)
class Square:
    """A ready matrix as it was given. It may have blanks (NaN), and its two halves may differ."""

    cases: Labels
    values: Floats
    kind: Kind | None = None
    name: str = ""
    doubts: tuple[Doubt, ...] = ()
    notices: tuple[Notice, ...] = ()

    @classmethod
    def of(cls, proximity: Proximity) -> "Square":
        return cls(proximity.labels, proximity.values, proximity.kind, proximity.name, notices=proximity.notices)
