"""Suggestions and drafts in one call, for programs. The page keeps an `Index`."""

from collections.abc import Iterable, Mapping

from mfpy.coding.codebook import Codebook
from mfpy.coding.edits import Texts, assign_each, create
from mfpy.coding.index import Index
from mfpy.coding.meaning import Embed
from mfpy.core.errors import InputError
from mfpy.core.text import folded


def suggest(
    statements: Iterable[str],
    coded: Mapping[str, Texts],
    categories: Iterable[str] = (),
    embed: Embed | None = None,
    count: int = 5,
) -> list[list[str]]:
    """Suggest categories for statements, from those that are coded already and from the categories' names.

    Parameters
    ----------
    statements : iterable of str
    coded : mapping
        Each coded statement's category, or a list of its categories.
    categories : iterable of str, optional
        Further categories, which need have no statement yet.
    embed : callable, optional
        Turns a list of texts into vectors, as the result of `sentence_model` does. Without it, only letters count.
    count : int, default 5
        The most categories to give for each statement.

    Returns
    -------
    list of list of str
        For each statement, categories with the likeliest first. A blank statement gets none.

    Examples
    --------
    >>> suggest(["bad sleep"], {"can't sleep": "Insomnia", "no money": "Finances"}, count=1)
    [['Insomnia']]
    """
    texts = _check_texts(statements)
    _check_texts(coded)
    book = assign_each(create(Codebook(), categories), coded)
    index = _build_index([*texts, *coded], book, embed)
    found = {text: index.suggest(text, book, count) for text in dict.fromkeys(texts) if folded(text)}
    return [list(found.get(text, ())) for text in texts]


def draft(statements: Iterable[str], groups: int = 12, embed: Embed | None = None) -> list[int]:
    """Sort statements into groups, as a start for a codebook. The same input always gives the same groups.

    Parameters
    ----------
    statements : iterable of str
    groups : int, default 12
        The most groups to make.
    embed : callable, optional
        As for `suggest`.

    Returns
    -------
    list of int
        Each statement's group, from 1 for the group with the most wordings. A blank statement gets 0.

    Examples
    --------
    >>> first, second, third, fourth = draft(["headache", "bad headache", "nausea", "mild nausea"], groups=2)
    >>> first == second != third == fourth
    True
    """
    texts, book = _check_texts(statements), Codebook()
    found = _build_index(texts, book, embed).draft(book, groups)
    numbers = {folded(text): number for number, group in enumerate(found, 1) for text in group.statements}
    return [numbers.get(folded(text), 0) for text in texts]


def _check_texts(statements: Iterable[str]) -> list[str]:
    texts = list(statements)
    if isinstance(statements, str) or not all(isinstance(text, str) for text in texts):
        raise InputError("Give the statements as a list of texts, without missing values.")
    return texts


def _build_index(texts: list[str], book: Codebook, embed: Embed | None) -> Index:
    index = Index(texts)
    if embed is not None and (lacking := index.lacking(book)):
        index.add_vectors(lacking, embed(lacking))
    return index
