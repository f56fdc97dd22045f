"""Which attributes tell a study's families, people, roles, occasions and arms, and the design that they give."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from mfpy.core.attributes import PARTS, Attribute, Attributes
from mfpy.core.labels import Labels
from mfpy.core.text import folded
from mfpy.inference import Design, study_design
from mfpy.read.guess import words
from mfpy.study.codes import Codes, numbered

MOST_TOGETHER = 12
"""Up to this many people can be taken as one family where the data names none."""
MOST_ARMS = 6
_ARM = re.compile(r"\b(arm|condition|treatment|therapy|intervention|group)\b")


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
        """One family or one person, of whom nothing can be tested."""
        return self.is_one_family or self.people == 1

    @property
    def whose(self) -> str:
        """What a portrait is of."""
        return "group" if "group" in self.columns else "person"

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


def is_headed(name: str, *kinds: words.Names) -> bool:
    """Whether a column's name is of a kind that the reader knows."""
    return any(kind.match(words.terms(name)) for kind in kinds)


def find_cast(attributes: Attributes, count: int, dated: Sequence[str], role: str | None, arm: str | None) -> Cast:
    """`dated` holds the `count` cases' labels, if those name occasions. `role` and `arm` are as in the settings."""
    names: dict[str, str] = {part: name for part in PARTS if (name := attributes.playing(part))}
    names = {part: name for part, name in names.items() if attributes[name].levels}
    free = [name for name, values in attributes.items() if not values.part and values.kind == "category"]
    homes, people, times = (
        attributes[names[part]] if part in names else ("",) * count for part in ("group", "person", "occasion")
    )
    are_strangers = "person" in names and not is_headed(names["person"], words.MEMBER)
    if member := _find_member(attributes, free, names, homes, people, dated or times):
        names["person"], people = member, attributes[member]
    is_one_list_each = "person" not in names and len(set(dated or times)) < count
    persons: Sequence[object] = range(count) if is_one_list_each else list(zip(homes, people, strict=True))
    units = homes if "group" in names else persons
    arms = [n for n in free if 2 <= len(attributes[n].levels) <= MOST_ARMS and _is_constant(attributes[n], units)]
    roles = [n for n in free if _is_constant(attributes[n], persons) and not _is_constant(attributes[n], units)]
    if arm is None:
        arm = next((name for name in arms if _ARM.search(folded(name)) or len(arms) == 1), None)
    names |= {part: name for part, name in (("role", role), ("arm", arm)) if name}
    columns = {part: attributes[name] for part, name in names.items()}
    columns |= {"occasion": Attribute(dated)} if dated else {}
    number = len(set(persons))
    is_one_family = len(set(homes) - {""}) == 1 if "group" in names else not are_strangers and number <= MOST_TOGETHER
    return Cast(columns, names, number, is_one_family and number > 1, tuple(roles), tuple(arms))


def _find_member(
    attributes: Attributes,
    free: Sequence[str],
    names: Mapping[str, str],
    homes: Sequence[str],
    people: Sequence[str],
    times: Sequence[str],
) -> str | None:
    """The attribute that tells a family's members apart, as Mother, Father and Child do."""

    def tells_apart(values: Attribute) -> bool:
        if "" in values or 3 * len(values.levels) > 2 * len(values):
            return False
        if "person" not in names:
            return _count(homes, times) < _count(homes, times, values) == len(values)
        return "group" in names and _count(homes, people) == _count(homes, values) == _count(homes, people, values)

    if not names and not any(times):
        return None
    found = [name for name in free if tells_apart(attributes[name]) and len(attributes[name].levels) > 1]
    best = min(found, key=lambda name: len(attributes[name].levels), default=None)
    if best and "person" in names:  # People keep their own names, unless those are longer forms of these.
        return best if len(attributes[best].levels) < _count(people) or best in names["person"] else None
    return best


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
