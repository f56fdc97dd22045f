"""Settings of single items. They give items by their real names or positions, and the table may have codes."""

from typing import Any

from mfpy.core.labels import Finder
from mfpy.core.table import Table
from mfpy.measures.options import by_item
from mfpy.study.dataset import Dataset


def by_name(dataset: Dataset, option: str) -> dict[str, Any]:
    """One of `PER_ITEM`, by the real names of the items after merging, or of attributes."""
    entries, table = getattr(dataset.settings, option), dataset.prepared
    if not entries or not isinstance(table, Table):
        return {}
    if not all(isinstance(entry, tuple) and len(entry) == 2 for entry in entries):
        return by_item(f"The option {option}", entries, table.items)
    columns = Finder([*table.items, *table.attributes], "item")
    return {columns.name(entry[0]): entry[1] for entry in entries}


def in_table(dataset: Dataset, option: str, measure: str) -> dict[str, Any]:
    """The entries that a measure uses, by the names in the table as analysed. None apply where items are the rows."""
    if dataset.settings.measuring.compare == "items" or not (entries := by_name(dataset, option)):
        return {}
    table = dataset.prepared
    assert isinstance(table, Table)
    columns = Finder([*table.items, *table.attributes], "item")
    for entry in entries.items():
        columns.find(entry[0], option, entry)
    # Only Gower compares attributes, and only those that are given a type.
    unused = table.attributes.keys() - (by_name(dataset, "types") if measure == "gower" else ())
    codes = dataset.codes.items
    return {codes.get(name, name): value for name, value in entries.items() if name not in unused}
