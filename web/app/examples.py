"""The examples, as files with the settings that the paper uses."""

from mfpy.core.sampling import Chance
from mfpy.study.settings import Settings
from mfpy.study.simulated import clinic, families

_COLOURS = ",Green,Blue,Red,Pink,Brown,Orange,Yellow\n"
RATED = _COLOURS + "Person A,7,6,4,3,0,0,0\nPerson B,0,0,0,0,6,6,2\nPerson C,7,0,0,0,0,0,0\n"
NOMINAL = _COLOURS + "Person A,1,1,1,1,0,0,0\nPerson B,0,0,0,0,1,1,1\nPerson C,1,0,0,0,0,0,0\n"

# Invented events, each with its chance in a more and in a less burdened group.
_EVENTS = {
    "Conflict at home": (0.9, 0.08),
    "Parents separated": (0.65, 0.08),
    "Felt unloved": (0.8, 0.03),
    "Often humiliated": (0.75, 0.03),
    "Threatened at home": (0.6, 0.02),
    "Left alone a lot": (0.7, 0.04),
    "Drinking in the family": (0.55, 0.04),
    "Parent seriously ill": (0.65, 0.08),
    "Parent depressed": (0.6, 0.04),
    "Harsh punishment": (0.55, 0.03),
    "Own serious illness": (0.15, 0.65),
    "Stay in hospital": (0.15, 0.6),
    "Money problems": (0.3, 0.6),
    "Poor housing": (0.15, 0.5),
    "Moved house": (0.3, 0.25),
    "Changed school": (0.25, 0.15),
    "Bullied": (0.3, 0.1),
    "Failed a school year": (0.2, 0.06),
    "Death of a grandparent": (0.3, 0.2),
    "Death of a parent": (0.06, 0.03),
    "Lost a close friend": (0.2, 0.06),
    "Serious accident": (0.1, 0.1),
    "Parent lost a job": (0.25, 0.12),
    "Victim of a crime": (0.08, 0.03),
    "Lived away from family": (0.12, 0.03),
}

# Nobody in the simulated studies is real, so all that describes them may be exported.
_FAMILY_FACTS = "Family", "Member", "Session", "Arm"
_CLINIC = Settings(
    layout="long",
    items=["Problem"],
    categories=["Category"],
    scale_max=7,
    group_by="Treatment",
    outcome="Improvement",
    colour_clusters=True,
    export_attributes=["Treatment", "Sex", "Age", "Improvement"],
)


def life_events() -> str:
    """A simulated study in the shape of the paper's section 4.1: 100 people rate, from 1 to 5, the impact of those of
    25 events that they met."""
    draw = Chance(41).uniform
    lines = [",".join(["Case", "Sex", *_EVENTS])]
    for number in range(1, 101):
        group = int(draw() < 0.5)
        scores = [0] * len(_EVENTS)
        while not any(scores):
            impacts = (round((3.9, 2.4)[group] + 2 * (draw() - draw())) for _ in _EVENTS)
            scores = [min(5, max(1, i)) * (draw() < p[group]) for i, p in zip(impacts, _EVENTS.values(), strict=True)]
        lines.append(",".join([f"Simulated {number}", "F" if draw() < 0.79 else "M", *map(str, scores)]))
    return "\n".join(lines) + "\n"


def example(name: str) -> tuple[bytes, Settings]:
    """An example's file and settings."""
    if name == "families":
        return families(), Settings(scale_max=7, arm="Arm", colour_by="Arm", export_attributes=_FAMILY_FACTS)
    if name == "clinic":
        return clinic(), _CLINIC
    if name == "life-events":
        return life_events().encode(), Settings(n=25, scale_max=5, colour_clusters=True)
    return (RATED.encode(), Settings(n=5, scale_max=7)) if name == "rated" else (NOMINAL.encode(), Settings(n=5))
