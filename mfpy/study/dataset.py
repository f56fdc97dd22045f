"""The data of a study: its file, read, coded and turned as the settings say."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar

from mfpy.core.errors import InputError
from mfpy.core.labels import Finder
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read import Reading, ReadOptions, prepare, read
from mfpy.study.codes import Codes
from mfpy.study.settings import Settings

Result = TypeVar("Result")
PER_ITEM = ("item_tops", "weights", "types", "levels")


class Dataset:
    """A file under some settings. `progress` is called with the name of a stage and the share of it that is done."""

    def __init__(
        self,
        source: bytes | str | Path,
        settings: Settings | None = None,
        progress: Callable[[str, float], None] = lambda stage, share: None,
    ) -> None:
        self.source, self.settings, self.progress = source, settings or Settings(), progress
        self._kept: dict[str, tuple[object, Any]] = {}

    def under(self, settings: Settings) -> Self:
        """The same file under other settings. Results that those do not affect are shared."""
        other = type(self)(self.source, settings, self.progress)
        other._kept = self._kept
        return other

    def _keep(self, stage: str, key: object, compute: Callable[[Progress], Result]) -> Result:
        """A stage's result, computed again only when its key changes. The old result is let go first."""
        if stage not in self._kept or self._kept[stage][0] != key:
            self._kept.pop(stage, None)
            self.progress(stage, 0)
            self._kept[stage] = key, compute(partial(self.progress, stage))
        result: Result = self._kept[stage][1]
        return result

    @cached_property
    def _read_options(self) -> ReadOptions:
        return self.settings.reading()

    @cached_property
    def _scores_key(self) -> object:
        return self._read_options, self.settings.preparation(), self.settings.compare

    @cached_property
    def _table_key(self) -> object:
        return self._scores_key, self.settings.code_cases, self.settings.code_items

    @property
    def reading(self) -> Reading:
        """How the file was understood, under its real names."""
        options = self._read_options
        return self._keep("Reading the file", options, partial(read, self.source, options))

    @property
    def prepared(self) -> Table | Proximity:
        """The data after merging and leaving out, under its real names."""
        said, options = self.reading.data, self.settings.preparation()
        assert said
        return self._keep("Merging and leaving out", (self._read_options, options), lambda _: prepare(said, options))

    @cached_property
    def codes(self) -> Codes:
        return Codes.of(self.reading, self.prepared, self.settings.code_cases, self.settings.code_items)

    @property
    def _data(self) -> Table | Proximity:
        def present(_: Progress) -> Table | Proximity:
            data, settings = self.prepared, self.settings
            data = self.codes.apply(data) if settings.code_cases or settings.code_items else data
            return data.transposed() if isinstance(data, Table) and settings.compare == "items" else data

        return self._keep("Preparing the table", self._table_key, present)

    @property
    def has_table(self) -> bool:
        """False for a ready matrix."""
        return isinstance(self._data, Table)

    @property
    def table(self) -> Table:
        """The table as analysed: coded, and transposed if items are compared."""
        if isinstance(data := self._data, Table):
            return data
        raise InputError("A ready matrix has no items. Open the table of scores that it came from.")

    @property
    def units(self) -> tuple[str, str]:
        """What a row of `table` is, and what a column is."""
        return ("item", "case") if self.settings.compare == "items" else ("case", "item")

    @property
    def has_items(self) -> bool:
        """False for a ready matrix, and for a table of attributes alone."""
        return bool(self.real_items)

    @property
    def real_items(self) -> tuple[str, ...]:
        """The items after merging, under their real names. Per-item settings refer to these."""
        return data.items if isinstance(data := self.prepared, Table) else ()

    def shareable_settings(self) -> Settings:
        """Settings that repeat this analysis, and hold no name that is replaced with a code."""
        settings = self.settings
        if not (settings.code_cases or settings.code_items):
            return settings
        data, cases, items = self.prepared, self.reading.cases, Finder(self.reading.items, "item")
        kept = set(data.cases if isinstance(data, Table) else data.labels)
        left_out = [at for at, case in enumerate(cases, 1) if case not in kept]
        changes: dict[str, Any] = {"exclude": left_out, "exclude_where": ()}
        if settings.code_items:
            merges = [(at + 1, new) for old, new in settings.recode if (at := items.get(old)) is not None]
            firsts = {new: at for at, new in reversed(merges)}
            changes["recode"] = [(at, new and firsts[new]) for at, new in merges]
            position: dict[str | int, int] = {item: at for at, item in enumerate(self.real_items, 1)}
            for name in PER_ITEM:
                changes[name] = [(position.get(item, item), value) for item, value in getattr(settings, name)]
        return settings.changed(**changes)
