"""The one gate. All that a shareable file says of the data comes through here."""

from copy import copy
from typing import Self

from mfpy.coding.codebook import Codebook
from mfpy.core.attributes import Attributes
from mfpy.core.errors import Notice
from mfpy.core.labels import Labels
from mfpy.core.mentions import Mentions
from mfpy.core.progress import Progress
from mfpy.core.table import Table
from mfpy.core.text import folded
from mfpy.study import per_item
from mfpy.study.cache import step
from mfpy.study.dataset import Data
from mfpy.study.hiding.codes import numbered
from mfpy.study.hiding.masks import private_statements
from mfpy.study.measured import Measured
from mfpy.study.options import PER_ITEM
from mfpy.study.settings import Settings


@step("Replacing statements")
def _mask(_: Progress, said: Mentions, book: Codebook, secret: bytes) -> dict[str, str]:
    return {folded(text): code for text, code in numbered("Statement ", secret, private_statements(said, book)).items()}


@step("Replacing statements", kept=2)
def _masked(_: Progress, table: Table, masks: dict[str, str]) -> Table:
    def hidden(labels: Labels) -> Labels:
        return Labels((masks.get(folded(name), name) for name in labels), "item") if labels.noun == "item" else labels

    return Table(
        table.with_blanks(), hidden(table.cases), hidden(table.items), table.attributes, table.notices, table.places
    )


class Gated(Measured):
    """Measured data that shows the page everything, and shareable files only what is allowed."""

    is_shared = False

    @property
    def shared(self) -> Self:
        """This analysis as a shareable file may see it."""
        other = copy(self)
        other.is_shared = True
        return other

    @property
    def attributes(self) -> Attributes:
        """What describes the rows of the matrix, in codes where it names people. Shared, only what is ticked."""
        ticked, codes = self.settings.sharing.export_attributes, self.codes
        columns = self.compared.attributes.items() if self.has_table else ()
        return Attributes({n: codes.attribute(n, column) for n, column in columns if n in ticked or not self.is_shared})

    @property
    def masks(self) -> dict[str, str]:
        """What stands for each of people's own statements, by its folded text, where they may not be shown."""
        sharing, said = self.settings.sharing, self.said
        if not self.is_shared or sharing.export_statements or sharing.code_items or not isinstance(said, Mentions):
            return {}
        return self.cache.run(_mask, said, self.codebook, self.secret) if self.codebook.coded else {}

    @property
    def data(self) -> Data:
        """Where items are the rows, the matrix takes their names, so they are masked before it is made."""
        data = super().data
        masks = self.masks if self.settings.measuring.compare == "items" else {}
        return self.cache.run(_masked, data, masks) if masks and isinstance(data, Table) else data

    @property
    def compared(self) -> Table:
        table, masks = super().compared, self.masks
        return self.cache.run(_masked, table, masks) if masks and self.noun == "case" else table

    def item_name(self, name: str) -> str:
        """A statement, category or theme as it may be shown."""
        if self.settings.sharing.code_items:
            return self.codes.items.get(name, "(not shown)")
        return self.masks.get(folded(name), name)

    def value_name(self, attribute: str, value: str) -> str:
        """A value that a setting names, as it may be shown: in code, if the attribute names people."""
        codes = self.codes.values
        return codes[attribute].get(value, "another value") if attribute in codes else value

    def attribute_number(self, name: str) -> int:
        """An attribute's place among them all, from 1."""
        return list(self.table.attributes).index(name) + 1

    @property
    def notices(self) -> tuple[Notice, ...]:
        """All that was skipped, left out or assumed on the way to the matrix."""
        found = [*self.data.notices, *(self.mf if self.uses_mf else self.proximity).notices]
        if self.noun == "item" and any(getattr(self.settings, name) for name in PER_ITEM):
            found.append(Notice("The settings of single items apply only when cases are compared, and were not used"))
        return tuple(dict.fromkeys(map(self.allowed, found)))

    def allowed(self, notice: Notice) -> Notice:
        """The notice with only those words from the data that may be shown."""
        sharing = self.settings.sharing
        if not (self.is_shared or sharing.coded):
            return notice
        known, masks = {*self.table.cases, *self.table.items} if self.has_table else set(), self.masks
        items = tuple(name for name in notice.items if name in known and folded(name) not in masks)
        # "Took 4 columns: Sex" would read as the whole list.
        attributes = notice.attributes if {*notice.attributes} <= {*sharing.export_attributes} else ()
        return Notice(notice.text, notice.cases, items, attributes, () if sharing.coded else notice.words)

    def shareable_settings(self) -> Settings:
        """Settings that repeat this analysis, and hold no name or statement that the other files replace."""
        return self._sealed() if self.settings.sharing.coded or self.shared.masks else self._without_private()

    def _without_private(self) -> Settings:
        """A new list is no part of the data, so it may not even be sealed: others who hold the data could read it."""
        settings = self.settings
        return settings.changed(matching=settings.matching.shareable(settings.sharing.export_attributes))

    def _sealed(self) -> Settings:
        # Positions would mean other items in a list whose rows are in another order.
        named = {name: per_item.by_name(self, name) for name in PER_ITEM}
        return self.under(self._without_private().changed(**named)).sealed_settings()
