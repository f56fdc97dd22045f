"""Codes that were made elsewhere, and adding them to a codebook."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mfpy.coding.codebook import Code, Codebook, Codes, enter
from mfpy.coding.edits import change_codes, set_theme
from mfpy.core.labels import Finder, Reference
from mfpy.core.text import folded


def from_recoding(recode: Iterable[tuple[Reference, Reference]], items: Sequence[str] = ()) -> Codebook:
    """The codebook that does what the option `recode` does.

    Parameters
    ----------
    recode : iterable of (item, new name)
        Each is a name, or a position from 1 in `items`. An empty new name leaves the item out.
    items : sequence of str, optional
        The items as read. One that others were merged into joins their category, so that it follows a renaming.

    Returns
    -------
    Codebook
    """
    finder, codes = Finder(items, "item"), {}
    for entry in recode:
        item, name = (part if isinstance(part, str) else items[finder.find(part, "recode", entry)] for part in entry)
        codes[folded(item)] = Code(item, name, "loaded")
    targets = {folded(code.category): code.category for code in codes.values()}
    for item in items:
        if (key := folded(item)) in targets:
            codes.setdefault(key, Code(item, targets[key], "loaded"))
    return Codebook([code for key, code in codes.items() if key])


class Columns(NamedTuple):
    book: Codebook
    mixed: tuple[str, ...]
    """The wordings that the file codes differently for different cases. The user must be asked about these."""


def from_columns(cases: Iterable[object], statements: Iterable[str], categories: Iterable[str]) -> Columns:
    """The codebook in a file that has, for each mention, a case, a raw wording and a category, which may be blank.

    A codebook treats a wording alike in every case. Where the file does not, the wording gets what most cases have
    (among equals, the first) and is listed as `mixed`, since the codebook then differs from the file's own codes.
    """
    texts: dict[str, str] = {}
    names: dict[str, tuple[str, str]] = {}
    given: dict[str, dict[object, set[str]]] = defaultdict(lambda: defaultdict(set))
    for case, statement, category in zip(cases, statements, categories, strict=True):
        if (key := folded(statement)) and (name := enter(names, category)):
            given[texts.setdefault(key, statement)][case].add(name)
    votes = {text: Counter(tuple(sorted(found)) for found in by_case.values()) for text, by_case in given.items()}
    codes = [Code(text, name, "loaded") for text, found in votes.items() for name in found.most_common(1)[0][0]]
    return Columns(Codebook(codes, [*names.values()]), tuple(text for text, found in votes.items() if len(found) > 1))


class Conflict(NamedTuple):
    """Two codebooks differ on a statement's categories, or on a category's theme."""

    part: str
    """`coded`, `second_coded` or `categories`."""
    name: str
    here: tuple[str, ...]
    loaded: tuple[str, ...]


@dataclass(frozen=True)
class Combined:
    book: Codebook
    statements: int
    """How many statements were new."""
    categories: int
    """How many categories were new."""
    conflicts: tuple[Conflict, ...]


def combine(book: Codebook, loaded: Codebook, overwrite: bool = False) -> Combined:
    """Add one codebook to another. Where they differ, `book` stands unless `overwrite`, and the conflict is listed."""
    names = dict(book.names)
    spelled = {name: enter(names, name) for name in ("", *loaded.members)}
    conflicts = []
    changes: dict[str, dict[str, tuple[Code, ...]]] = {part: {} for part in book.lists}
    for part, theirs in loaded.lists.items():
        own = book.lists[part]
        for key, codes in theirs.items():
            if key in own:
                if part == "before_settling" or {*_names(own, key)} == {spelled[name] for name in _names(theirs, key)}:
                    continue
                conflicts.append(Conflict(part, codes[0].statement, _names(own, key), _names(theirs, key)))
            if key not in own or overwrite:
                changes[part][key] = tuple(code._replace(category=spelled[code.category]) for code in codes)
    coded = changes.pop("coded")
    others = {part: {**book.lists[part], **new} for part, new in changes.items()}
    result = change_codes(book.derive(names, others), coded)
    result, themes = _combine_themes(result, loaded, overwrite)
    return Combined(result, len(result.codes) - len(book.codes), len(names) - len(book.names), (*conflicts, *themes))


def _combine_themes(book: Codebook, loaded: Codebook, overwrite: bool) -> tuple[Codebook, list[Conflict]]:
    conflicts, joining = [], defaultdict(list)
    for key, (_, theme) in loaded.names.items():
        name, own = book.names[key]
        if theme and folded(theme) != folded(own):
            if own:
                conflicts.append(Conflict("categories", name, (own,), (theme,)))
            if not own or overwrite:
                joining[theme].append(name)
    for theme, categories in joining.items():
        book = set_theme(book, categories, theme)
    return book, conflicts


def _names(codes: Codes, key: str) -> tuple[str, ...]:
    return tuple(code.category for code in codes[key] if code.category)
