"""What the page's controls do to the settings. An edit is a function's name here, then its arguments."""

import re
from collections.abc import Callable
from typing import Any

from mfpy.core.errors import InputError, Question
from mfpy.core.labels import named
from mfpy.core.numbers import parse_number, plain
from mfpy.read import Reading, read_recoding, with_role
from mfpy.study.analysis import Analysis
from mfpy.study.dataset import PER_ITEM
from mfpy.study.settings import Settings


def _number(text: str) -> float | None:
    """A typed number, with a decimal point or comma. An empty field asks for the default."""
    if not text.strip():
        return None
    if (number := parse_number(text)) is None:
        raise InputError(f'"{text.strip()}" is not a number. Type one, or empty the field for the default.')
    return plain(number)


def reading_of(analysis: Analysis) -> Reading | None:
    """As much as is understood of the file, even while a question is open."""
    try:
        return analysis.reading
    except InputError as error:
        return error.reading if isinstance(error, Question) and isinstance(error.reading, Reading) else None


def patch(analysis: Analysis, changes: dict[str, Any]) -> Settings:
    """Replace settings. What was said of the old scale or the old table does not carry over."""
    settings, forgotten = analysis.settings, dict[str, Any]()
    differ = {name for name, value in changes.items() if value != getattr(settings, name, None)}
    if differ and changes.keys() <= {"sheet", "layout"}:
        kept = ["sheet", "encoding", "separator", "decimal", "code_cases", "code_items"]
        settings = Settings(**{name: getattr(settings, name) for name in kept + ["header"] * ("sheet" not in differ)})
    if "shift" in differ:
        forgotten |= {"scale_max": None, "item_tops": (), "n": None}
    if "compare" in differ:
        forgotten |= dict.fromkeys(PER_ITEM, ()) | {"n": None, "clusters": None}
    return settings.changed(**forgotten | changes)


def choose(analysis: Analysis, name: str, value: object) -> Settings:
    return patch(analysis, {name: value})


def number(analysis: Analysis, name: str, text: str) -> Settings:
    return patch(analysis, {name: _number(text)})


def missing(analysis: Analysis, typed: str) -> Settings:
    """Missing codes, separated by commas or semicolons."""
    words = [word.strip() for word in re.split("[,;]", typed) if word.strip()]
    codes = [float(word) if re.fullmatch(r"-?\d+(\.\d+)?", word) else word for word in words]
    return patch(analysis, {"missing": codes or None})


def words(analysis: Analysis, typed: str) -> Settings:
    """Answers in words and their scores, as `never = 0; often = 2`."""
    entries = [entry.rpartition("=") for entry in typed.split(";") if entry.strip()]
    if not all(word.strip() and score.strip() for word, _, score in entries):
        raise InputError("Give each word with its score, like this: never = 0; sometimes = 1; often = 2")
    return patch(analysis, {"words": [(word.strip(), _number(score)) for word, _, score in entries]})


def tick(analysis: Analysis, name: str, entry: Any, ticked: bool) -> Settings:
    """Put an entry into a list setting, or take it out."""
    entry = tuple(entry) if isinstance(entry, list) else entry
    entries = getattr(analysis.settings, name)
    if name == "exclude" and (reading := reading_of(analysis)):
        entries = [named(case, reading.cases) for case in entries]
    return patch(analysis, {name: [other for other in entries if other != entry] + [entry] * ticked})


def per_item(analysis: Analysis, name: str, item: str, value: str | None) -> Settings:
    """Set one item's top, weight, type or levels."""
    entries = {named(at, analysis.real_items): old for at, old in getattr(analysis.settings, name)}
    entries[item] = value if name == "types" else _number(value or "")
    changes: dict[str, Any] = {name: [entry for entry in entries.items() if entry[1] is not None]}
    if name == "types" and value != "ordinal":
        changes["levels"] = [entry for entry in analysis.settings.levels if entry[0] != item]
    return patch(analysis, changes)


def role(analysis: Analysis, position: int, new_role: Any) -> Settings:
    reading = reading_of(analysis)
    assert reading
    settings = analysis.settings.changed(**vars(with_role(analysis.settings.reading(), reading, position, new_role)))
    column = next(column.name for column in reading.columns if column.position == position)
    return settings.changed(**{name: [e for e in getattr(settings, name) if e[0] != column] for name in PER_ITEM})


def recode(analysis: Analysis, item: str, new_name: str) -> Settings:
    """Rename an item, which merges it with any item of that name. An empty name undoes that."""
    reading = reading_of(analysis)
    assert reading
    names = {named(old, reading.items): named(new, reading.items) for old, new in analysis.settings.recode}
    before, after = names.pop(item, item), new_name.strip() or item
    if after != item:
        # Merging into an item that has a new name itself, or out of one that others have joined, takes them along.
        after = names.get(after) or after
        names = {old: after if new == item else new for old, new in names.items()} | {item: after}
    changes: dict[str, Any] = {"recode": list(names.items())}
    if before not in names.values():
        for name in PER_ITEM:
            entries = dict(getattr(analysis.settings, name))
            if before in entries:
                entries.setdefault(after, entries.pop(before))
            changes[name] = list(entries.items())
    return patch(analysis, changes)


def load_recoding(analysis: Analysis, content: list[int]) -> Settings:
    return patch(analysis, {"recode": read_recoding(bytes(content))})


def load_settings(analysis: Analysis, content: list[int]) -> Settings:
    return Settings.from_json(bytes(content))


def start_again(analysis: Analysis) -> Settings:
    return Settings()


_ALL = patch, choose, number, missing, words, tick, per_item, role, recode, load_recoding, load_settings, start_again
EDITS: dict[str, Callable[..., Settings]] = {edit.__name__: edit for edit in _ALL}
