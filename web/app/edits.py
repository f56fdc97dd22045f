"""What the page's controls do to the settings."""

from typing import Any

from mfpy.core.labels import Finder
from mfpy.core.numbers import parse_number
from mfpy.study import per_item
from mfpy.study.analysis import Analysis
from mfpy.study.settings import Settings
from web.app.editing import Changes, edits, typed_number


@edits
def patch(analysis: Analysis, changes: Changes) -> Changes:
    return changes


@edits
def choose(analysis: Analysis, name: str, value: object) -> Changes:
    return {name: value}


@edits
def number(analysis: Analysis, name: str, text: str) -> Changes:
    return {name: typed_number(text)}


@edits
def tick(analysis: Analysis, name: str, entry: Any, ticked: bool) -> Changes:
    """Put an entry into a list setting, or take it out."""
    entry = tuple(entry) if isinstance(entry, list) else entry
    entries = getattr(analysis.settings, name)
    if name == "exclude":
        entries = map(Finder(analysis.said.cases, "case").name, entries)
    return {name: [other for other in entries if other != entry] + [entry] * ticked}


@edits
def assign(analysis: Analysis, name: str, key: str | int, value: object) -> Changes:
    """Set one pair of a setting that holds pairs. `None` takes it out."""
    entries = {old: entry for old, entry in getattr(analysis.settings, name) if old != key}
    return {name: entries | {key: value}}


@edits
def set_item(analysis: Analysis, name: str, item: str, typed: str | None) -> Changes:
    """Set one item's top, weight, type or levels. Levels may be listed, with semicolons between them."""
    value: object = typed
    if name == "levels" and ";" in (typed or ""):
        levels = [level.strip() for level in str(typed).split(";") if level.strip()]
        value = levels if None in map(parse_number, levels) else list(map(parse_number, levels))
    elif name != "types":
        value = typed_number(typed or "")
    changes = {name: per_item.by_name(analysis, name) | {item: value}}
    if name == "types" and value != "ordinal":
        changes["levels"] = per_item.by_name(analysis, "levels") | {item: None}
    return changes


@edits
def name_cluster(analysis: Analysis, number: int, name: str) -> Changes:
    """The name goes with the cluster's most typical case, since clusters are numbered afresh as they change."""
    others = [entry for entry in analysis.settings.grouping.cluster_names if analysis.cluster_of(entry[0]) != number]
    typical = analysis.real_labels[analysis.partition.typical[number - 1]]
    return {"cluster_names": others + [(typical, name.strip())] * bool(name.strip())}


@edits
def shuffle_codes(analysis: Analysis, in_file_order: bool) -> Changes:
    return {"code_order": "file" if in_file_order else "shuffled"}


@edits
def load_settings(analysis: Analysis, content: list[int]) -> Settings:
    return Settings.from_json(bytes(content))


@edits
def start_again(analysis: Analysis) -> Settings:
    return Settings()
