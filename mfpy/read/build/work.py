"""A plan, and what is gathered while it is followed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mfpy.core.errors import Choice, Notice, counted
from mfpy.read.cells import Cells
from mfpy.read.options import ReadOptions, Role, role_changes
from mfpy.read.plan import Plan


@dataclass(eq=False)
class Work:
    plan: Plan
    notices: list[Notice] = field(default_factory=list)
    words: dict[str, float | None] = field(default_factory=dict)
    """The words in score cells, each with its score if it has one."""
    codebook: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.notices += self.plan.notices

    @property
    def options(self) -> ReadOptions:
        return self.plan.options

    def note(self, text: str, **names: Iterable[str]) -> None:
        self.notices.append(Notice(text, **{kind: tuple(found) for kind, found in names.items()}))

    def giving(self, label: str, columns: Sequence[Cells], role: Role) -> Choice:
        """The answer that gives these columns a role."""
        names = [column.name for column in self.plan.roles]
        return Choice(label, role_changes(self.options, names, [column.name for column in columns], role))

    def note_roles(self) -> None:
        """Name every column that is not an item, so that none is lost unseen."""
        having = self.plan.having
        numbers = [c for c in having("label") if c.number_count > c.word_count and self.options.labels is None]
        for text, columns, kind in (
            ("Took the numbers in {} as labels, not as scores", numbers, "quotes"),
            ("Took the scores from {}", having("score"), "quotes"),
            ("Took the order of the lists from {}", having("order"), "quotes"),
            ("Took {} as describing the cases, not as scores", having("attribute"), "attributes"),
            ("Left out {}", having("ignored"), "quotes"),
        ):
            if columns:
                self.note(text.format(counted(len(columns), "column")), **{kind: (c.name for c in columns)})
