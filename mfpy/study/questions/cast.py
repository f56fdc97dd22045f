"""Which attributes tell a study's families, people, roles, occasions and arms, and the design that they give."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mfpy.core.arrays import Indices
from mfpy.core.attributes import PARTS, Attribute, Attributes
from mfpy.core.labels import Labels
from mfpy.inference import Design, study_design
from mfpy.inference.occasions import is_stage_or_date
from mfpy.read.guess import words
from mfpy.study.hiding.codes import Codes, numbered

MOST_TOGETHER = 12
"""Up to this many people can be taken as one family where the data names none."""
MOST_ARMS = 6
_ARM = {"arm", "condition", "treatment", "therapy", "intervention", "group", "condicao", "tratamento", "grupo"}
_LETTER = re.compile(r"\w\W*\d")
_PLURALS = {"family": "families", "person": "people"}


def plural(noun: str) -> str:
    """`families`, `couples`."""
    return _PLURALS.get(noun, f"{noun}s")


def count_of(count: int, noun: str) -> str:
    """`1 family`, `72 people`."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


@dataclass(frozen=True, eq=False)
class Cast:
    """`columns` holds real values under `group`, `person`, `occasion`, `role` and `arm`, as far as the study has them.
    `names` has the attribute behind each, unless it comes from the cases' labels."""

    columns: Mapping[str, Attribute]
    names: Mapping[str, str]
    people: int
    is_one_family: bool
    possible_roles: tuple[str, ...]
    possible_arms: tuple[str, ...]

    @property
    def is_declared(self) -> bool:
        """Whether the data has families or occasions."""
        return "group" in self.columns or "occasion" in self.columns

    @property
    def is_alone(self) -> bool:
        """One person, or what may be one family."""
        return self.is_one_family or self.people == 1

    @property
    def is_one_unit(self) -> bool:
        """Whether all the lists are known to belong together, so that nothing can be tested."""
        return self.people == 1 or (self.is_one_family and self.is_declared and self.whose in self.columns)

    @property
    def whose(self) -> str:
        """The part that makes a unit, and that a portrait is of."""
        return "group" if "group" in self.columns else "person"

    @property
    def noun(self) -> str:
        """What a unit is called in a sentence. It is one of four words, so it tells no heading."""
        if "group" not in self.columns:
            return "family" if self.is_one_family else "person"
        terms = set(words.terms(self.names["group"]))
        if terms & {"couple", "casal", "dyad"}:
            return "couple"
        return "family" if any(words.FAMILY.match([term]) for term in terms) else "group"

    def units(self, by_family: bool = True) -> Indices | None:
        """Which cases are one family's or one person's, as in `Attributes.units`."""
        if by_family and self.people == 1 and "occasion" in self.columns:
            return np.zeros(len(self.columns["occasion"]), np.intp)
        columns: dict[str, Iterable[str]] = {part: self.columns[part] for part in PARTS if part in self.columns}
        if not by_family and (homes := columns.pop("group", None)) and "person" in columns:
            # Two families can each have a "Mother".
            columns["person"] = (who and repr((home, who)) for home, who in zip(homes, columns["person"], strict=True))
        return Attributes({part: Attribute(columns[part], part=part) for part in PARTS if part in columns}).units()

    @property
    def choices(self) -> tuple[str, ...]:
        """The real names of those who can be described alone. An empty name is everyone together."""
        named = self.columns[self.whose].levels if self.whose in self.columns else ()
        if self.whose == "group" or self.people > MOST_TOGETHER or (named and self.people == 1):
            return named
        return ("", *named) if self.is_alone else (*named, "")

    def attributes(self, *parts: str) -> list[str]:
        """The attributes behind these parts. Without one of their own, roles are the people's names."""
        names = {"role": self.names.get("person", "")} | dict(self.names)
        return list(dict.fromkeys(filter(None, map(names.get, parts))))


def is_arm(name: str) -> bool:
    """Whether a heading is one that the arms of a trial would have."""
    return not _ARM.isdisjoint(words.terms(name))


def name_occasions(labels: Sequence[str], headings: Iterable[str]) -> bool:
    """Whether the cases' labels are occasions, as in a lone patient's file: by their heading, or as `Week 2` is."""

    def is_time(name: str, most_words: int) -> bool:
        terms = words.terms(name)
        if len(terms) > most_words or any(words.PERSON.match([term]) for term in terms):
            return False
        return words.OCCASION.match(terms) or words.TIME.match(terms)

    def is_occasion(label: str) -> bool:
        # T1 may as well be a teacher, and "Ana session 1" is not the same person as the next.
        return is_stage_or_date(label) or (is_time(label, 1) and not _LETTER.match(label))

    return any(is_time(name, 2) for name in headings) or all(map(is_occasion, labels))


def find_cast(attributes: Attributes, labels: Sequence[str], is_dated: bool, role: str | None, arm: str | None) -> Cast:
    """If `is_dated`, the cases are occasions, and their `labels` serve where no attribute names those. The rest is as
    in the settings."""
    names: dict[str, str] = {part: name for part in PARTS if (name := attributes.playing(part))}
    names = {part: name for part, name in names.items() if attributes[name].levels}
    if not is_dated and "person" not in names and (when := names.get("occasion")):
        # The day on which each patient came does not make them one person's sessions.
        names = {part: name for part, name in names.items() if name != when or _repeats(attributes[when])}
    # A few numbers may well be codes, as for three arms.
    free = [n for n, own in attributes.items() if not own.part and (own.kind == "category" or is_few(own))]
    homes, people, times = (
        attributes[names[part]] if part in names else ("",) * len(labels) for part in ("group", "person", "occasion")
    )
    if is_dated := is_dated and "occasion" not in names and _count(homes, people) == 1:
        times = Attribute(labels)
    are_strangers = "person" in names and not words.MEMBER.match(words.terms(names["person"]))
    if member := _find_member({name: attributes[name] for name in free}, names, homes, people, times):
        names["person"], people = member, attributes[member]
    is_one_list_each = "person" not in names and _count(times) < len(labels)
    persons: Sequence[object] = range(len(labels)) if is_one_list_each else list(zip(homes, people, strict=True))
    units = homes if "group" in names else persons
    arms = [name for name in free if is_few(attributes[name]) and _is_constant(attributes[name], units)]
    roles = [n for n in free if _is_constant(attributes[n], persons) and not _is_constant(attributes[n], units)]
    if arm is None:
        arm = next((name for name in arms if is_arm(name) or len(arms) == 1), None)
    names |= {part: name for part, name in (("role", role), ("arm", arm)) if name}
    columns = {part: attributes[name] for part, name in names.items()}
    columns |= {"occasion": Attribute(labels)} if is_dated else {}
    number = _count(persons)
    is_one_family = len(set(homes) - {""}) == 1 if "group" in names else not are_strangers and number <= MOST_TOGETHER
    return Cast(columns, names, number, is_one_family and number > 1, tuple(roles), tuple(arms))


def _find_member(
    free: Mapping[str, Attribute],
    names: Mapping[str, str],
    homes: Sequence[str],
    people: Sequence[str],
    times: Sequence[str],
) -> str | None:
    """The attribute that tells a family's members apart, as Mother, Father and Child do."""

    def tells_apart(values: Attribute) -> bool:
        if "" in values or not 1 < len(values.levels) <= 2 * len(values) / 3:
            return False
        if "person" not in names:
            return _count(homes, times) < _count(homes, times, values) == len(values)
        return "group" in names and _count(homes, people) == _count(homes, values) == _count(homes, people, values)

    if not names and not any(times):
        return None
    best = min((name for name in free if tells_apart(free[name])), key=lambda n: len(free[n].levels), default=None)
    if best and "person" in names:  # People keep their own names, unless those are longer forms of these.
        return best if len(free[best].levels) < _count(people) or best in names["person"] else None
    return best


def is_few(values: Attribute) -> bool:
    """Whether there are as many values as a trial may have arms."""
    return 2 <= len(values.levels) <= MOST_ARMS


def _repeats(values: Attribute) -> bool:
    return len(values.levels) < len(values) - values.count("")


def _count(*columns: Sequence[object]) -> int:
    return len(set(zip(*columns, strict=True)))


def _is_constant(values: Attribute, units: Sequence[object]) -> bool:
    known = {(unit, value) for unit, value in zip(units, values, strict=True) if value and unit != ""}
    return len(known) == len({unit for unit, _ in known})


def cast_design(cases: Labels, cast: Cast, codes: Codes, hidden: Collection[str], order: Sequence[str]) -> Design:
    """The design under the names that may be shown, so that no result can hold any other.

    A `hidden` arm is left out. Other hidden attributes still say which lists belong together, under mere numbers.
    """
    real = _design(cases, cast, cast.columns, order or None)
    shown = {}
    for part, column in cast.columns.items():
        name = cast.names.get(part, "")
        renamed = codes.values.get(name) if name else codes.cases
        if part == "occasion" and (renamed or name in hidden):
            renamed = {occasion: _ordinal(place) for place, occasion in enumerate(real.occasions, 1)}
        elif name in hidden:
            renamed = numbered("", None, column.levels)
        if part != "arm" or name not in hidden:
            shown[part] = Attribute(map(renamed.get, column)) if renamed else column
    times = dict(zip(cast.columns.get("occasion", ()), shown.get("occasion", ()), strict=True))
    design = _design(cases, cast, shown, [times.get(occasion, "") for occasion in real.occasions])
    return replace(design, clock=real.clock, order_is_certain=real.order_is_certain)


def _design(cases: Labels, cast: Cast, columns: Mapping[str, Attribute], order: Sequence[str] | None) -> Design:
    # The members of one family are one unit, whether or not a column names it.
    columns = {"group": Attribute(["Everyone"] * len(cases)), **columns} if cast.is_one_family else columns
    typed = {**columns} | {part: Attribute(columns[part], "category", part) for part in PARTS if part in columns}
    role, arm = (part if part in columns else None for part in ("role", "arm"))
    return study_design(cases, Attributes(typed), role=role, arm=arm, order=order)


def _ordinal(place: int) -> str:
    return f"{place}{'th' if 11 <= place % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
