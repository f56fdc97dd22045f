"""The codebook: one immutable value of plain JSON parts. Statements, categories and themes match by `folded`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple, get_args

from mfpy.core.display import Shown
from mfpy.core.errors import InputError, check_choice
from mfpy.core.options import Options, option
from mfpy.core.text import folded, tidy

Origin = Literal["typed", "suggested", "unreviewed", "loaded"]
"""How a code was made: by hand, by accepting a suggestion that was shown, in bulk unseen, or from a file."""
Level = Literal["wordings", "categories", "themes"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)
LEFT_OUT = ""
"""The category of a statement that is left out of the study."""


class Code(NamedTuple):
    """One statement in one category.

    Parameters
    ----------
    statement : str
    category : str
        "" leaves the statement out of the study.
    origin : {"typed", "suggested", "unreviewed", "loaded"}
        How the code was made: by hand, by accepting a suggestion that was shown, in bulk unseen, or from a file.

    Examples
    --------
    >>> from mfpy import coding
    >>> coding.Codebook([coding.Code("can't sleep", "Insomnia", "typed")]).members
    {'Insomnia': ["can't sleep"]}
    """

    statement: str
    category: str
    origin: Origin


Codes = Mapping[str, tuple[Code, ...]]
"""Each statement's codes, by its folded text."""
Names = Mapping[str, tuple[str, str]]
"""Each category's name and theme, by its folded name."""
CODE_LISTS = ("coded", "second_coded", "before_settling")


class _Checked(tuple[Code, ...]):
    """A codebook's own list of codes. Passed to another, as by `dataclasses.replace`, it needs no second check."""

    by_statement: Codes | None = None

    @classmethod
    def of(cls, codes: Codes) -> "_Checked":
        checked = cls(chain.from_iterable(codes.values()))
        checked.by_statement = codes
        return checked


@dataclass(frozen=True)
class Codebook(Options, Shown, table=["coded"]):
    """Which statement belongs in which category. The functions of `mfpy.coding.edits` give changed copies.

    Parameters
    ----------
    coded : sequence of (statement, category, origin)
        A statement has one entry for each of its categories. The category "" leaves it out of the study.
    category_list : sequence of (name, theme)
        The theme may be "". A category that only a code names is added.
    second_coded : sequence of (statement, category, origin)
        A second coder's codes.
    before_settling : sequence of (statement, category, origin)
        The first coder's codes as they were before a change, for statements that both had coded. κ is taken on these.
    level : {"categories", "wordings", "themes"}
        What the study's items are.

    Raises
    ------
    InputError
        If an entry has another form, or contradicts an earlier one.

    Examples
    --------
    >>> from mfpy import coding
    >>> book = coding.edits.assign(coding.Codebook(), ["Red", "Pink"], "Reds")
    >>> book.categories_of("pink")
    ('Reds',)
    >>> mfpy.Analysis(table, mfpy.Settings(codebook=book, repeats="highest")).table.items[:4]
    ('Green', 'Blue', 'Reds', 'Brown')
    """

    coded: Sequence[Code] = option((), "")
    category_list: Sequence[tuple[str, str]] = option((), "")
    second_coded: Sequence[Code] = option((), "")
    before_settling: Sequence[Code] = option((), "")
    level: Level = option("categories", "whether the study runs on wordings, categories or themes")

    def __post_init__(self) -> None:
        # `Options` checks any annotation, but too slowly for 20,000 codes, and its message would quote them all.
        check_choice("The option level", self.level, get_args(Level))
        names = _check_names(self.category_list)
        lists = {name: _check_codes(name, getattr(self, name), names) for name in CODE_LISTS}
        self._store(names, lists)

    def __repr__(self) -> str:
        return f"Codebook(statements={len(self.codes)}, categories={len(self.names)}, level={self.level!r})"

    def _store(self, names: Names | None, lists: Mapping[str, Codes]) -> None:
        state = self.__dict__
        if names is not None:
            state.update(category_list=tuple(names.values()), _names=names)
        state.update({name: _Checked.of(codes) for name, codes in lists.items()})
        state["_lists"] = {**state.get("_lists", {}), **lists}

    def derive(
        self, names: Names | None = None, lists: Mapping[str, Codes] | None = None, level: Level | None = None
    ) -> "Codebook":
        """A copy with other parts, which are trusted: an edit costs no check of the codes that it leaves alone."""
        book = object.__new__(Codebook)
        book.__dict__.update(
            {name: self.__dict__[name] for name in (*_FIELDS, "_names", "_lists")}, level=level or self.level
        )
        book._store(names, lists or {})
        return book

    @property
    def names(self) -> Names:
        names: Names = self.__dict__["_names"]
        return names

    @property
    def lists(self) -> Mapping[str, Codes]:
        """The three lists of codes, each by statement."""
        lists: Mapping[str, Codes] = self.__dict__["_lists"]
        return lists

    @property
    def codes(self) -> Codes:
        return self.lists["coded"]

    @cached_property
    def members(self) -> Mapping[str, Sequence[str]]:
        """Each category's statements, in the order in which they were coded."""
        members: dict[str, list[str]] = {name: [] for name, _ in self.category_list}
        for statement, category, _ in self.coded:
            if category:
                members[category].append(statement)
        return members

    def categories_of(self, statement: str) -> tuple[str, ...] | None:
        """A statement's categories: none if it is left out, and `None` if it is not coded yet."""
        codes = self.codes.get(folded(statement))
        return None if codes is None else tuple(code.category for code in codes if code.category)

    def category(self, name: str) -> str:
        """A category's name as the codebook spells it."""
        if (key := folded(name)) not in self.names:
            raise InputError(f'There is no category "{name}".')
        return self.names[key][0]


_FIELDS = tuple(entry.name for entry in fields(Codebook))


def enter(names: dict[str, tuple[str, str]], name: str) -> str:
    """A category's one spelling, after adding it to `names` if it is new. `LEFT_OUT` stays as it is."""
    key = folded(name)
    return names.setdefault(key, (tidy(name), ""))[0] if key else LEFT_OUT


def _entries(name: str, given: Any, size: int) -> Iterable[Sequence[str]]:
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise InputError(f"The codebook's {name} must be a list.")
    for number, entry in enumerate(given, 1):
        try:
            if not isinstance(entry, list | tuple) or len(entry) != size:
                raise TypeError
            "".join(entry)  # the quickest proof that all are texts
        except TypeError:
            raise InputError(f"Entry {number} of the codebook's {name} must be a list of {size} texts.") from None
        yield entry


def _check_names(categories: object) -> dict[str, tuple[str, str]]:
    names: dict[str, tuple[str, str]] = {}
    themes: dict[str, str] = {}
    for name, theme in _entries("categories", categories, 2):
        if not (key := folded(name)):
            raise InputError("A category needs a name.")
        theme = themes.setdefault(folded(theme), tidy(theme))
        if names.setdefault(key, (tidy(name), theme))[1] != theme:
            raise InputError(f'The category "{name}" is given two themes. Keep one.')
    return names


def _check_codes(name: str, given: object, names: dict[str, tuple[str, str]]) -> Codes:
    known = {LEFT_OUT, *(category for category, _ in names.values())}
    if isinstance(given, _Checked) and given.by_statement and known.issuperset(code.category for code in given):
        return given.by_statement
    codes: dict[str, tuple[Code, ...]] = {}
    spelled: dict[str, str] = {}
    origins = {str(origin): origin for origin in ORIGINS}
    for statement, category, origin in _entries(name, given, 3):
        if origin not in origins:
            check_choice("The origin of a code", origin, ORIGINS)
        if not (key := folded(statement)):
            raise InputError("A code needs a statement.")
        if category not in spelled:
            spelled[category] = enter(names, category)
        code, earlier = Code(statement, spelled[category], origins[origin]), codes.get(key, ())
        if earlier and bool(earlier[0].category) != bool(code.category):
            raise InputError(f'"{statement}" is both left out and in a category. Keep one of the two.')
        if not earlier or all(other.category != code.category for other in earlier):
            codes[key] = (*earlier, code)
    return codes
