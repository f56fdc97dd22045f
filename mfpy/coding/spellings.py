"""Near spellings that may be one item.

Opposites differ by a prefix, a short word, or two letters or more. So rather than listing every language's negations,
this allows only what they never are: one slip in one long word, and not at its start.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mfpy.coding.letters import is_wide, words_of
from mfpy.core.text import unaccented

_SHORTEST, _LONGEST = 5, 40
_CROWD = 40
"""More words than this within one slip of each other are a family of codes, and no misspellings."""
_POLES = re.compile(
    "h?[iy]p(?:er|o)|гип(?:ер|о)|υπ(?:ερ|ο)|m[ai][ck]ro|м[аи]кро|μ[αι]κρο|^a[bd](?=d|or)|^ant[ei]|^in[ft]ra|^inter"
    "|^pr[eo](?=scr)|^e(?:nd|ct|x)o|m[iıu]yor|(?<=[^aeiou])n(?=t?$)|less$"
)
"""The parts that one slip can turn into their opposites, or into a misspelling of them. They must match exactly."""
_SIGNS = re.compile(r"[-−]?\d+(?:[.,/]\d+)*|[:;]-?[()]|(?<=\w)-(?!\S)|\(-\)")


def suggest_merges(
    items: Sequence[str], counts: Sequence[float] | Mapping[str, float] | None = None
) -> list[tuple[str, str]]:
    """Find items that look like misspellings of others.

    Parameters
    ----------
    items : sequence of str
    counts : sequence or mapping, optional
        How often each item was mentioned.

    Returns
    -------
    list of (str, str)
        Pairs of a rarer and a commoner spelling, each rarer one once. Among equals, the later counts as rarer.

    Examples
    --------
    >>> suggest_merges(["anxiety", "anxeity", "hypertension", "hypotension"])
    [('anxeity', 'anxiety')]
    """
    if isinstance(counts, Mapping):
        counts = [counts.get(item, 0) for item in items]
    order = sorted(range(len(items)), key=lambda index: 0 if counts is None else -counts[index])
    words = [[_plain(word) for word in words_of(item)] or [item] for item in items]
    near = _near_words(word for item in words for word in item)
    kept: dict[tuple[str, ...], int] = {}
    merges: dict[int, int] = {}
    for rank, index in enumerate(order):
        signs = _SIGNS.findall(items[index])
        keys = [(spelling, *signs) for spelling in _variants(words[index], near)]
        found = [kept[key] for key in keys if key in kept and not _accents_clash(items[index], items[order[kept[key]]])]
        if found:
            merges[index] = order[min(found)]
        else:
            kept.setdefault(keys[0], rank)
    return [(items[index], items[merges[index]]) for index in sorted(merges)]


def _plain(word: str) -> str:
    return word if word.isascii() or any(map(is_wide, word)) else unaccented(word)


def _accents_clash(one: str, other: str) -> bool:
    """Accents may be left off, but different accents make different words: avó and avô."""
    a, b = ([*filter(unicodedata.combining, unicodedata.normalize("NFD", text))] for text in (one, other))
    return len(a) == len(b) and a != b


def _variants(words: list[str], near: Mapping[str, set[str]]) -> Iterator[str]:
    """The words run together: as they are, then with one slip."""
    yield "".join(words)
    for at, word in enumerate(words):
        for other in near.get(word, ()):
            yield "".join([*words[:at], other, *words[at + 1 :]])


def _near_words(words: Iterable[str]) -> dict[str, set[str]]:
    """Words one slip apart are the same once each loses a letter or none, so no others need comparing."""
    holders = defaultdict(list)
    for word in set(words):
        if 3 <= len(word) <= _LONGEST and not any(unicodedata.category(c)[0] in "NS" or is_wide(c) for c in word):
            for probe in {word[:at] + word[at + 1 :] for at in range(1, len(word) + 1)}:
                holders[probe].append(word)
    near: dict[str, set[str]] = defaultdict(set)
    for family in holders.values():
        if 1 < len(family) <= _CROWD:
            for word in family:
                near[word].update(other for other in family if other != word and _is_slip(word, other))
    return near


def _is_slip(one: str, other: str) -> bool:
    """Whether a letter was added, dropped, changed or swapped with the next."""
    short, long = sorted((one, other), key=len)
    if long == f"{short}s":
        return True
    if len(long) < _SHORTEST or _POLES.findall(one) != _POLES.findall(other):
        return False
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    if short[at + 1 :] == long[at + 1 :]:
        return (
            at < len(short.removesuffix("s")) - 1
        )  # an ending means something: filho and filha, employer and employee
    return short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
