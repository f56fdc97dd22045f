"""Codes that were made elsewhere, and adding them to a codebook."""

from collections import defaultdict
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

    Examples
    --------
    >>> mfpy.coding.from_recoding([("Pink", "Red")], table.items).members
    {'Red': ['Pink', 'Red']}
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
    """Add one codebook to another, and say where they differ.

    Parameters
    ----------
    book, loaded : Codebook
    overwrite : bool, default False
        Whether `loaded` wins where the two differ.

    Returns
    -------
    Combined
        The new `book`, how many `statements` and `categories` are new in it, and the `conflicts`.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> both = coding.combine(book, coding.read_codebook(b"statement,category\\nPink,Pale\\nBlue,Cool"))
    >>> both.statements, [(conflict.name, conflict.here, conflict.loaded) for conflict in both.conflicts]
    (1, [('Pink', ('Reds',), ('Pale',))])
    """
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
