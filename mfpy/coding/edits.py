"""Changes to a codebook. Each takes a codebook and returns another, so undoing is going back to the first.

Where a function takes statements or categories, one text will do as well as a list.

Examples
--------
>>> from mfpy.coding import Codebook, edits
>>> book = edits.assign(Codebook(), ["can't sleep", "nightmares"], "Sleep")
>>> book = edits.split(book, "Sleep", "nightmares", "Dreams")
>>> edits.rename(book, "Sleep", "Insomnia").members
{'Insomnia': ["can't sleep"], 'Dreams': ['nightmares']}
"""

from collections.abc import Callable, Iterable, Mapping

from mfpy.coding.codebook import LEFT_OUT, ORIGINS, Code, Codebook, Codes, Level, Origin, enter
from mfpy.core.errors import InputError, check_choice
from mfpy.core.text import folded, tidy

Texts = str | Iterable[str]
"""One text, or several."""


def assign(book: Codebook, statements: Texts, categories: Texts, origin: Origin = "typed") -> Codebook:
    """Put statements in these categories and in no other. A category that is new is made."""
    return assign_each(book, dict.fromkeys(listed(statements), listed(categories)), origin)


def assign_each(book: Codebook, choices: Mapping[str, Texts], origin: Origin = "typed") -> Codebook:
    """Give each statement its own categories, as when a draft or many suggestions are accepted at once."""
    check_choice("The origin of a code", origin, ORIGINS)
    names, changes = dict(book.names), {}
    for statement, categories in choices.items():
        spelled = dict.fromkeys(enter(names, _named(name)) for name in listed(categories))
        changes[_key(statement)] = tuple(Code(statement, name, origin) for name in spelled)
    return change_codes(book.derive(names), changes)


def add(book: Codebook, statements: Texts, category: str, origin: Origin = "typed") -> Codebook:
    """Put statements in a further category. They keep those that they have."""
    check_choice("The origin of a code", origin, ORIGINS)
    book = create(book, category)
    name = book.category(category)
    return _edit(book, statements, lambda text, codes: (*_without(codes, name, LEFT_OUT), Code(text, name, origin)))


def uncode(book: Codebook, statements: Texts, category: str | None = None) -> Codebook:
    """Take statements out of one category, or out of all."""
    name = None if category is None else book.category(category)
    return _edit(book, statements, lambda _, codes: () if name is None else _without(codes, name))


def leave_out(book: Codebook, statements: Texts) -> Codebook:
    """Leave statements out of the study, at every level."""
    return _edit(book, statements, lambda text, _: (Code(text, LEFT_OUT, "typed"),))


def bring_back(book: Codebook, statements: Texts) -> Codebook:
    """Make statements that were left out uncoded again."""
    return _edit(book, statements, lambda _, codes: _without(codes, LEFT_OUT))


def review(book: Codebook, statements: Texts) -> Codebook:
    """Record that the user has now seen these statements' unreviewed codes, and accepts them."""
    codes = dict(book.codes)
    for key in codes.keys() & map(folded, listed(statements)):
        codes[key] = tuple(c._replace(origin="suggested") if c.origin == "unreviewed" else c for c in codes[key])
    return book.derive(lists={"coded": codes})


def create(book: Codebook, categories: Texts) -> Codebook:
    """Add categories that have no statement yet."""
    names = dict(book.names)
    for name in listed(categories):
        enter(names, _named(name))
    return book.derive(names)


def remove(book: Codebook, category: str) -> Codebook:
    """Delete a category, for both coders. Its statements are uncoded again, unless they have another."""
    name = book.category(category)
    lists = {
        part: {key: kept for key, codes in coded.items() if (kept := _without(codes, name))}
        for part, coded in book.lists.items()
    }
    return book.derive({key: entry for key, entry in book.names.items() if entry[0] != name}, lists)


def rename(book: Codebook, category: str, name: str) -> Codebook:
    """Give a category another name. If another category has that name, the two are merged."""
    old, new = book.category(category), _named(name)
    if folded(new) != folded(old) and folded(new) in book.names:
        return _move(book, {old}, book.category(new))
    entries = [(new if known == old else known, theme) for known, theme in book.category_list]
    return _move(book, {old}, new).derive({folded(entry[0]): entry for entry in entries})


def merge(book: Codebook, items: Texts, into: str) -> Codebook:
    """Make one category of several items, each a category with all its statements or else a single statement.

    `into` is a category, or a coded statement, which stands for the category that it is in, or else a new name.
    """
    held = None if folded(into) in book.names else book.categories_of(into)
    if held is not None and len(held) != 1:
        raise InputError(f'"{into}" is left out or in several categories. Choose a category to merge into.')
    items = listed(items)
    whole = [book.category(item) for item in items if folded(item) in book.names]
    single = [item for item in items if folded(item) not in book.names]
    target = held[0] if held else into
    if folded(target) not in book.names and whole:
        book = rename(book, whole[0], target)
    book = create(book, target)
    return assign(_move(book, set(whole), book.category(target)), single, target)


def split(book: Codebook, category: str, statements: Texts, name: str) -> Codebook:
    """Move some of a category's statements to another. If that one is new, it starts in the same theme."""
    old, theme = book.names[folded(book.category(category))]
    inside = [text for text in listed(statements) if old in (book.categories_of(text) or ())]
    if folded(name) not in book.names:
        book = set_theme(create(book, name), name, theme)
    new = book.category(name)
    return _edit(book, inside, lambda text, codes: (*_without(codes, old, new), Code(text, new, "typed")))


def set_theme(book: Codebook, categories: Texts, theme: str) -> Codebook:
    """Put categories in a theme, or with "" in none."""
    known = (other for _, other in book.category_list if folded(other) == folded(theme))
    spelled = next(known, tidy(theme))
    return book.derive({**book.names, **{folded(name): (book.category(name), spelled) for name in listed(categories)}})


def rename_theme(book: Codebook, theme: str, name: str) -> Codebook:
    """Give a theme another name. If another theme has that name, the two are merged."""
    inside = [category for category, other in book.category_list if other and folded(other) == folded(theme)]
    return set_theme(set_theme(book, inside, ""), inside, name)


def set_level(book: Codebook, level: Level) -> Codebook:
    """Run the study on wordings, categories or themes."""
    return book.derive(level=Codebook(level=level).level)


def code_second(book: Codebook, statement: str, categories: Texts | None) -> Codebook:
    """Record the second coder's categories. With none the statement is left out, and `None` takes the answer back."""
    names, second, key = dict(book.names), dict(book.lists["second_coded"]), _key(statement)
    if categories is None:
        second.pop(key, None)
    else:
        spelled = dict.fromkeys(enter(names, _named(name)) for name in listed(categories))
        second[key] = tuple(Code(statement, name, "typed") for name in spelled or [LEFT_OUT])
    return book.derive(names, {"second_coded": second})


def change_codes(book: Codebook, changes: Codes) -> Codebook:
    """Replace some statements' codes. Those that both coders had coded are recorded, so settling cannot raise κ."""
    second, before = book.lists["second_coded"], book.lists["before_settling"]
    first = {key: book.codes[key] for key in changes if key in second and key in book.codes and key not in before}
    codes = {**book.codes, **changes}
    for key in changes:
        if not codes[key]:
            del codes[key]
    return book.derive(lists={"coded": codes, "before_settling": {**before, **first}})


def listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _edit(book: Codebook, statements: Texts, edit: Callable[[str, tuple[Code, ...]], tuple[Code, ...]]) -> Codebook:
    texts = {_key(text): text for text in listed(statements)}
    return change_codes(book, {key: edit(text, book.codes.get(key, ())) for key, text in texts.items()})


def _move(book: Codebook, sources: set[str], target: str) -> Codebook:
    """Both coders' codes go from some categories to another, and the emptied categories go."""
    lists = {part: dict(coded) for part, coded in book.lists.items()}
    for coded in lists.values():
        for key in [key for key, codes in coded.items() for code in codes if code.category in sources]:
            moved: dict[str, Code] = {}
            for code in coded[key]:
                name = target if code.category in sources else code.category
                moved.setdefault(name, code._replace(category=name))
            coded[key] = tuple(moved.values())
    gone = sources - {target}
    return book.derive({key: entry for key, entry in book.names.items() if entry[0] not in gone}, lists)


def _without(codes: tuple[Code, ...], *categories: str) -> tuple[Code, ...]:
    return tuple(code for code in codes if code.category not in categories)


def _named(name: str) -> str:
    if not (name := tidy(name)):
        raise InputError("A category needs a name.")
    return name


def _key(statement: str) -> str:
    if not (key := folded(statement)):
        raise InputError("A code needs a statement.")
    return key
