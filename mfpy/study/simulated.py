"""Two simulated studies, as CSV files with one row for each mention. Nobody in them is real."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from mfpy.core.sampling import Chance

Row = tuple[str | int, ...]

_FAMILY_PROBLEMS = (
    *("Arguments at meals", "Homework", "Screen time", "Bedtime", "Money worries", "Shouting", "Not listening"),
    *("Chores", "No time together", "School refusal", "Jealousy between siblings", "Lying", "Staying out late"),
    *("Parents disagree on rules", "Grandparents interfere", "Long working hours", "Low mood", "Worrying"),
    *("Poor sleep", "Drinking", "No privacy", "Feeling blamed", "Silence after quarrels", "Choice of friends"),
    *("Eating", "Tantrums", "Illness in the family", "Lack of trust", "Too little praise", "Moving house"),
)
# By the last session, members take this further share of their problems from their family's common list.
_CONVERGENCE = {"Family therapy": 0.6, "Waiting list": 0.0}

# Four kinds of patient, each with its categories and three ways to say each.
_COMPLAINTS = (
    {
        "Low mood": ("I feel flat from morning to night", "I cry without knowing why", "A heaviness never lifts"),
        "Loss of interest": (
            "Nothing is fun any more",
            "I have dropped my hobbies",
            "I cannot be bothered with things",
        ),
        "Tiredness": ("I am worn out before noon", "Small tasks drain me", "I have no energy left for my children"),
        "Self-criticism": ("I feel that I let everyone down", "I blame myself for everything", "I think I am useless"),
        "Hopelessness": ("I cannot see things improving", "The future looks empty", "I doubt that anything will help"),
    },
    {
        "Worry": ("I expect the worst all day", "My mind will not stop racing", "I fret over every small decision"),
        "Panic": ("My heart pounds out of nowhere", "I suddenly cannot breathe", "I dread the next panic attack"),
        "Avoidance": ("I stay away from crowded shops", "I no longer take the bus", "I make excuses to stay at home"),
        "Tension": ("My shoulders are always tight", "I cannot sit still and relax", "I jump at every noise"),
        "Health fears": (
            "I keep checking my body for illness",
            "Every ache frightens me",
            "I fear the doctors missed something",
        ),
    },
    {
        "Conflict with partner": (
            "We argue about everything",
            "My partner and I barely talk",
            "I fear we will split up",
        ),
        "Loneliness": ("I have nobody to confide in", "My weekends pass in silence", "I feel left out by my friends"),
        "Anger": ("I lose my temper over trifles", "I snap at people I love", "I stay furious for days"),
        "Mistrust": (
            "I expect people to betray me",
            "I find it hard to let anyone close",
            "I doubt what others tell me",
        ),
        "Saying no": ("I agree to things I do not want", "I cannot stand up for myself", "I always put others first"),
    },
    {
        "Workload": ("My work is never finished", "I answer messages late into the night", "I dread Monday mornings"),
        "Poor sleep": ("I lie awake for hours", "I wake at four and cannot drop off again", "I never feel rested"),
        "Concentration": (
            "I read the same page again and again",
            "I forget appointments",
            "I lose the thread in meetings",
        ),
        "Money": ("I cannot keep up with the bills", "My debts keep growing", "I am afraid of losing our home"),
        "Drinking": ("I need wine to wind down", "I drink more than I mean to", "I hide how much I drink"),
    },
)
# The mean improvement of each kind of patient.
_IMPROVEMENT = {"Individual therapy": (9, 19, 3, 14), "Group therapy": (6, 15, 7, 11)}


def _as_csv(header: str, rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue().encode()


def _pick(chance: Chance, names: Sequence[str], count: int) -> list[str]:
    return [names[place] for place in chance.permutation(len(names))[:count]]


def _rate(chance: Chance, usual: float) -> int:
    return min(7, max(1, round(usual + 3 * (chance.uniform() - chance.uniform()))))


def families() -> bytes:
    """A simulated trial: in 24 families, three members each rate up to six problems from 1 to 7, at four sessions.
    Members converge in one arm only. About one list in twenty is missing."""
    return _as_csv("Family,Member,Session,Arm,Problem,Rating", _family_rows(Chance(14)))


def _family_rows(chance: Chance) -> Iterator[Row]:
    for number in range(1, 25):
        arm, common = list(_CONVERGENCE)[number % 2], _pick(chance, _FAMILY_PROBLEMS, 6)
        for member in ("Mother", "Father", "Child"):
            own = _pick(chance, _FAMILY_PROBLEMS, 6)
            for session in (session for session in range(4) if not session or chance.uniform() > 0.07):
                shared = chance.uniforms(6) < 0.25 + _CONVERGENCE[arm] * session / 3
                for problem in dict.fromkeys((common if is_shared else own)[at] for at, is_shared in enumerate(shared)):
                    yield f"Simulated {number}", member, session + 1, arm, problem, _rate(chance, 4.5)


def clinic() -> bytes:
    """A simulated clinic: 160 patients put three to seven problems in their own words, the most pressing first, and
    rate them from 1 to 7. How much they improve depends on their kind of problems and on their treatment."""
    return _as_csv("Patient,Problem,Category,Rating,Treatment,Sex,Age,Improvement", _clinic_rows(Chance(15)))


def _clinic_rows(chance: Chance) -> Iterator[Row]:
    wordings = {category: ways for kind in _COMPLAINTS for category, ways in kind.items()}
    for number in range(1, 161):
        kind, age = int(4 * chance.uniform()), 18 + int(50 * chance.uniform())
        # The first two kinds are more often seen alone, so the treatments' patients differ.
        treatment = list(_IMPROVEMENT)[chance.uniform() > (0.7 if kind < 2 else 0.3)]
        improvement = round(_IMPROVEMENT[treatment][kind] + 3 * float(chance.normals(1)[0]))
        about = treatment, "F" if chance.uniform() < 0.62 else "M", age, improvement
        own = _pick(chance, list(_COMPLAINTS[kind]), 3 + int(2 * chance.uniform()))
        for place, category in enumerate(dict.fromkeys(own + _pick(chance, list(wordings), int(4 * chance.uniform())))):
            words = _pick(chance, wordings[category], 1)[0]
            yield f"Simulated {number}", f"{words}.", category, _rate(chance, 6 - place / 2), *about
