"""Several files or sheets as one study. Each further one adds cases, an occasion, a person, or attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mfpy.core.arrays import Floats, Indices
from mfpy.core.attributes import Attribute, Attributes, Part
from mfpy.core.errors import InputError, Notice, counted, listing
from mfpy.core.labels import Labels, distinct
from mfpy.core.mentions import Doubt, Mentions
from mfpy.core.table import check_size
from mfpy.core.text import folded
from mfpy.read.build.cases import joined
from mfpy.read.build.listed import item_key
from mfpy.read.options import Join

Said = tuple[Indices, Indices, Floats, float]
"""`Mentions.of_case`, `of_item`, `scores` and `unmentioned`."""


class Piece(NamedTuple):
    name: str
    said: Mentions
    join: Join


def join(pieces: Sequence[Piece], exact_spelling: bool) -> Mentions:
    """The first piece is the one that the others join."""
    scored = [piece for piece in pieces if piece.join != "attributes"]
    whole = _stack(scored, exact_spelling) if len(scored) > 1 else scored[0].said
    for piece in pieces:
        whole = _describe(whole, piece.said) if piece.join == "attributes" else whole
    return whole


def _stack(pieces: Sequence[Piece], exact_spelling: bool) -> Mentions:
    parts, complete = [piece.said for piece in pieces], all(piece.said.complete for piece in pieces)
    if len({bool(np.isnan(part.unmentioned)) for part in parts if not part.complete}) > 1:
        raise InputError("Some of the lists have scores and others have none. Leave out the scores, or add them.")
    notices = _own_notices(parts)
    items, targets = _align(parts, complete or exact_spelling, notices)
    cases, attributes = _name(pieces, notices)
    check_size(len(cases), len(items) * complete)
    starts = np.cumsum([0, *(len(part.cases) for part in parts)]).tolist()
    doubts = [
        Doubt(d.rows + at, to[d.columns], d.question)
        for p, at, to in zip(parts, starts, targets, strict=False)
        for d in p.doubts
    ]
    unsure = {int(to[item]) for part, to in zip(parts, targets, strict=True) for item in part.unsure_items}
    cells, places = _as_table(parts, targets, len(items)) if complete else _as_lists(parts, targets, starts)
    keys = {} if attributes.playing("occasion") else _columns([part.keys for part in parts], parts)
    columns = tuple(dict.fromkeys([*parts[0].columns, *attributes]))
    whole = Mentions(cases, items, *cells, complete, places=places, attributes=attributes, keys=Attributes(keys))
    whole = replace(whole, columns=columns, shifted=parts[0].shifted, unsure_items=tuple(sorted(unsure)))
    return replace(whole, doubts=tuple(doubts), notices=tuple(notices))


def _own_notices(parts: list[Mentions]) -> list[Notice]:
    """Each says which parts it is about, since what it counts is counted in each."""
    holders: dict[Notice, list[str]] = {}
    for number, part in enumerate(parts, 1):
        for notice in part.notices:
            holders.setdefault(notice, []).append(str(number))

    def about(numbers: list[str]) -> str:
        if len(numbers) == len(parts):
            return "each file or sheet"
        return f"file or sheet {numbers[0]}" if len(numbers) == 1 else f"each of files or sheets {listing(numbers)}"

    return [replace(notice, text=f"About {about(numbers)}. {notice.text}") for notice, numbers in holders.items()]


def _as_table(parts: list[Mentions], targets: list[Indices], width: int) -> tuple[Said, None]:
    """An item that a part does not have is blank for its cases."""
    blocks = [np.full((len(part.cases), width), np.nan) for part in parts]
    for block, part, to in zip(blocks, parts, targets, strict=True):
        block[:, to] = part.unmentioned
        block[part.of_case, to[part.of_item]] = part.scores
    return Mentions.cells(np.concatenate(blocks)), None


def _as_lists(parts: list[Mentions], targets: list[Indices], starts: list[int]) -> tuple[Said, Indices | None]:
    """Beside lists, a table gives only what was raised."""
    unmentioned = next(part.unmentioned for part in parts if not part.complete)
    parts = [part.only(np.abs(part.scores) > 0) if part.complete else part for part in parts]
    of_case = np.concatenate([part.of_case + start for part, start in zip(parts, starts, strict=False)])
    of_item = np.concatenate([to[part.of_item] for part, to in zip(parts, targets, strict=True)])
    places = [part.places for part in parts if part.places is not None]
    cells = of_case, of_item, np.concatenate([part.scores for part in parts]), unmentioned
    return cells, np.concatenate(places) if len(places) == len(parts) else None


def _align(parts: list[Mentions], exact: bool, notices: list[Notice]) -> tuple[Labels, list[Indices]]:
    """All the items, and where each part's own are among them. Two of one part stay two."""
    known: dict[str, tuple[int, str]] = {}
    targets = []
    for part in parts:
        keys = distinct(item_key(item, exact) for item in part.items)
        found = [known.setdefault(key, (len(known), item))[0] for key, item in zip(keys, part.items, strict=True)]
        targets.append(np.array(found, np.intp))
    items = Labels(distinct(name for _, name in known.values()), "item")
    lacking = {
        at
        for part, to in zip(parts, targets, strict=True)
        if part.complete
        for at in {*range(len(items))} - {*to.tolist()}
    }
    if lacking:
        text = (
            f"Some files or sheets have no column for {counted(len(lacking), 'item')}, which is blank for their cases"
        )
        notices.append(items.select(sorted(lacking)).notice(text))
    return items, targets


def _columns(tables: Iterable[Attributes], parts: list[Mentions]) -> dict[str, Attribute]:
    """Attributes one below the other, matched by name, and blank where a part has none."""
    loose = [{folded(name): (name, values) for name, values in table.items()} for table in tables]
    first = {key: found for table in reversed(loose) for key, found in table.items()}
    return {
        first[key][0]: Attribute(
            (
                v
                for table, part in zip(loose, parts, strict=True)
                for v in (table[key][1] if key in table else [""] * len(part.cases))
            ),
            part=first[key][1].part,
        )
        for key in dict.fromkeys(key for table in loose for key in table)
    }


def _name(pieces: Sequence[Piece], notices: list[Notice]) -> tuple[Labels, Attributes]:
    parts = [piece.said for piece in pieces]
    columns = _columns((part.attributes for part in parts), parts)
    if partial := [name for name in columns if any(folded(name) not in map(folded, p.attributes) for p in parts)]:
        notices.append(
            Notice(f"Some files or sheets lack {counted(len(partial), 'attribute')}", attributes=(*partial,))
        )
    names = [label for part in parts for label in part.cases]
    if len(ways := {piece.join for piece in pieces} - {"cases"}) > 1:
        raise InputError("The files or sheets can be occasions or people, but not both. Choose one for them all.")
    if ways == {"people"} and len(names) == len(pieces):
        names = [piece.name for piece in pieces]
    elif ways:
        names, columns = _on_occasions(pieces, ways.pop(), columns, notices)
    labels = Labels(distinct(names))
    if renamed := tuple(told for name, told in zip(names, labels, strict=True) if name != told):
        notices.append(Notice("Some labels come in several files or sheets, and were told apart by a number", renamed))
    return labels, Attributes(columns)


def _on_occasions(
    pieces: Sequence[Piece], way: Join, columns: dict[str, Attribute], notices: list[Notice]
) -> tuple[list[str], dict[str, Attribute]]:
    """The pieces' names are the occasions and their labels the people, or the other way round.

    A piece that only adds cases goes under the name before it.
    """
    spelled: dict[str, str] = {}
    labels, titles, title = list[str](), list[str](), pieces[0].name
    for piece in pieces:
        title = piece.name if piece.join == way else title
        labels += [spelled.setdefault(folded(label), label) for label in piece.said.cases]
        titles += [title] * len(piece.said.cases)
    people, occasions = (labels, titles) if way == "occasions" else (titles, labels)
    names = list(map(joined, zip(people, occasions, strict=True)))
    person = Attribute(people, part="person")
    seen = np.bincount(person.codes)[person.codes]
    if lone := tuple(name for name, count in zip(names, seen, strict=True) if count < len(set(occasions))):
        notices.append(Notice("Some labels do not come on every occasion", cases=lone))
    key = next(iter(pieces[0].said.keys), "Person") if way == "occasions" else "Person"
    design = dict(
        zip(distinct([*columns, key, "Occasion"])[-2:], (person, Attribute(occasions, part="occasion")), strict=True)
    )
    taken: tuple[Part, ...] = ("person", "occasion")
    return names, design | {name: Attribute(found) if found.part in taken else found for name, found in columns.items()}


def label_keys(said: Mentions) -> list[Sequence[str]]:
    """What a file of attributes may name: the cases, or else the people, or else their groups."""
    names = (said.attributes.playing("person"), said.attributes.playing("group"))
    return [said.cases, *(said.attributes[name] for name in names if name)]


def _describe(whole: Mentions, facts: Mentions) -> Mentions:
    if not facts.keys and not facts.attributes.playing("person") and not facts.attributes.playing("group"):
        raise InputError("A file of attributes needs a column of labels by which to join it. Give a column that role.")
    labels = next(iter(facts.keys.values()), facts.cases)
    rows = {folded(label): row for row, label in enumerate(labels)}
    if len(rows) < len(labels):
        twice = next(label for row, label in enumerate(labels) if rows[folded(label)] != row)
        raise InputError(f'A file of attributes has the label "{twice}" in several rows. Keep one row for each.')
    found = ([rows.get(folded(label), -1) for label in key] for key in label_keys(whole))
    matches = next((some for some in found if max(some) >= 0), [-1] * len(whole.cases))
    notices = [*whole.notices, Notice(f"Joined {counted(len(facts.attributes), 'attribute')} by the cases' labels")]
    if unmatched := whole.cases.select(at for at, row in enumerate(matches) if row < 0):
        notices.append(unmatched.notice(f"A file of attributes has no row for {unmatched.counted}"))
    if unused := tuple(labels[row] for row in sorted(set(rows.values()) - set(matches))):
        notices.append(Notice(f"A file of attributes has {counted(len(unused), 'label')} of no case", quotes=unused))
    columns, taken = dict(whole.attributes), {column.part for column in whole.attributes.values()}
    new = {name: values for name, values in facts.attributes.items() if not (values.part and name in columns)}
    names = distinct([*whole.groupings, *new])[len(whole.groupings) :]
    for name, values in zip(names, new.values(), strict=True):
        part = None if values.part in taken else values.part
        columns[name] = Attribute((values[row] if row >= 0 else "" for row in matches), part=part)
    return replace(whole, attributes=Attributes(columns), columns=(*whole.columns, *names), notices=tuple(notices))
