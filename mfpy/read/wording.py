"""A plan in plain words."""

import numpy as np

from mfpy.core.errors import listing, quoted
from mfpy.core.mentions import Mentions
from mfpy.read.options import LAYOUTS, Role
from mfpy.read.reading import Reading

_ROLES: dict[Role, str] = {
    "label": "The cases are named by",
    "item": "The items come from",
    "score": "The scores come from",
    "order": "The order comes from",
    "category": "The items' categories come from",
    "attribute": "The cases are described by",
    "ignored": "Nothing is taken from",
}


def state_role(role: Role, names: list[str], most: int) -> str:
    """`The items come from "Sleep", "Work"`, as a plan or an answer says it."""
    return f"{_ROLES[role]} {quoted(names, most)}"


def sample_cases(said: Mentions, cases: int = 3, items: int = 5) -> list[str]:
    """The first cases, each as `Ana: Sleep 3, Work 5`. Lists without scores give the items alone."""
    rated, lines = said.complete or np.isnan(said.unmentioned), []
    for case, label in enumerate(said.cases[:cases]):
        found = np.flatnonzero((said.of_case == case) & ((np.abs(said.scores) > 0) | (not said.complete)))
        scores = (f" {score:g}" if rated and score == score else "" for score in said.scores[found])
        raised = [said.items[item] + score for item, score in zip(said.of_item[found], scores, strict=True)]
        lines.append(f"{label}: {listing(raised, items) or 'nothing'}")
    return lines


def state_plan(reading: Reading) -> str:
    """What is in doubt, then the whole plan and what it gives."""
    assert reading.layout
    said, lines = reading.proposed, [*reading.doubts, f"The plan is this. {LAYOUTS[reading.layout]}."]
    if reading.columns:
        lines.append(f"Row {reading.header} names the columns." if reading.header else "No row names the columns.")
    for role in _ROLES:
        if names := [column.name for column in reading.columns if column.role == role]:
            lines.append(state_role(role, names, 6 if role == "item" else 15) + ".")
    if unscored := [word for word, score in reading.words.items() if score is None]:
        lines.append(f"These words stand where scores should, and have none yet: {quoted(unscored, 30)}.")
    if isinstance(said, Mentions):
        lines.append(f"That gives {said.cases.counted} and {said.items.counted}, such as {sample_cases(said, 1)[0]}.")
    elif said:
        lines.append(f"That gives every pair of {said.cases.counted}.")
    return " ".join([*lines, "Is that right?"])
