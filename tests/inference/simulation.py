"""Simulated families, and how often each test rejects and each interval covers on them."""

from collections import defaultdict

import numpy as np

import mfpy
from mfpy import inference
from mfpy.core.attributes import Attribute
from tests.studies import families

PARTS = {"Family": "group", "Member": "person", "Session": "occasion", "Arm": None}
NO_CHANGE = (0.0, 0.0)


def table_of(rows):
    """Rows of (family, member, session, arm, problem, rating) as a table with its design."""
    lists = defaultdict(dict)
    for *case, problem, rating in rows:
        lists[tuple(case)][problem] = rating
    items = sorted({item for scores in lists.values() for item in scores})
    columns = zip(PARTS.items(), zip(*lists, strict=True), strict=True)
    attributes = {name: Attribute(values, part=part) for (name, part), values in columns}
    scores = [[scores.get(item, 0) for item in items] for scores in lists.values()]
    return mfpy.Table(scores, [" ".join(map(str, case[:3])) for case in lists], items, attributes)


def with_gaps(random, rows, uneven=False):
    """15% of the members never come, 15% of the lists are lost, and a third of the families leave after session 2.
    If `uneven`, all of arm B's do."""
    draws = defaultdict(random.random)
    return [
        row
        for row in rows
        if min(draws[row[:2]], draws[row[:3]]) > 0.15
        and (row[2] <= 2 or (row[3] == "A" if uneven else draws[row[0]] > 1 / 3))
    ]


def strangers(random, count):
    """Families whose members each come from a different one."""
    rows = families(random, 3 * count, converge=NO_CHANGE)
    roles = {"Mother": 0, "Father": 1, "Child": 2}
    numbered = ((int(row[0][1:]) - 1, row) for row in rows)
    return [(f"F{n // 3:02}", *row[1:3], "AB"[n // 3 % 2], *row[4:]) for n, row in numbered if n % 3 == roles[row[1]]]


def study(rows):
    table = table_of(rows)
    design = inference.study_design(table.cases, table.attributes, arm="Arm")
    return table, mfpy.metric_frequency(table, 6, 7).overall, design


def truths(seed=0, count=1500):
    """The mean MF of members and of strangers, and an item's share, from one large study without change."""
    random, members, others, lengths = np.random.default_rng(seed), [], [], []
    for _ in range(count // 50):
        table, overall, _ = study(families(random, 50, converge=NO_CHANGE))
        family, session = (table.attributes[name].codes for name in ("Family", "Session"))
        same = family[:, None] == family
        members.append(overall.values[np.triu(same & (session[:, None] == session), 1)].mean())
        others.append(overall.values[~same].mean())
        lengths.append(table.raised.sum(axis=1).mean())
    return {"members": np.mean(members), "strangers": np.mean(others), "share": np.mean(lengths) / 40}


def covers(estimate, truth):
    return None if estimate is None or estimate.low is None else estimate.low <= truth <= estimate.high


def rejects(p):
    return None if p is None else p <= 0.05


def group_trial(random, rows, truth, permutations):
    table, overall, _ = study(rows)
    units, person = table.attributes.units(), zip(table.attributes["Family"], table.attributes["Member"], strict=True)
    levels = defaultdict(random.normal)
    personal = np.array([levels[key] for key in person])
    attributes = {
        "arm": table.attributes["Arm"],
        "role": table.attributes["Member"],
        "session, as a number": table.attributes["Session"],
        "a family's number": [levels[family] for family in table.attributes["Family"]],
        "a person's category": personal > 0,
        "a person's drifting number": personal + random.normal(0, 0.3, len(personal)),
    }
    for name, values in attributes.items():
        try:
            test = inference.compare_groups(overall, values, units, permutations=permutations)
        except mfpy.InputError:
            continue
        yield f"rejects: PERMANOVA by {name}", rejects(test.p)
        if name in ("arm", "role"):
            yield f"rejects: spread by {name}", rejects(test.spread_p)
            yield f"covers: within less between, by {name}", covers(test.difference, 0)
        if name == "arm":
            yield "covers: mean within an arm", covers(test.groups[0].within, truth["strangers"])
        if name in ("arm", "role", "session, as a number"):
            items = inference.telling_items(table, values, units, permutations=permutations).items
            yield f"rejects: any item by {name}", rejects(items[0].corrected_p) if items else None
    naive = inference.compare_groups(overall, attributes["arm"], permutations=permutations)
    yield "wrongly: PERMANOVA by arm, without units", rejects(naive.p)
    counted = inference.item_frequencies(table, units).items
    hits = [covers(item.share, truth["share"]) for item in counted]
    yield "covers: an item's share", np.mean(hits)
    scored = [hit for item in counted if (hit := covers(item.score, 4)) is not None]
    yield "covers: an item's mean score", np.mean(scored) if scored else None


def change_trial(rows, truth):
    _, overall, design = study(rows)
    change = inference.family_change(overall, design)
    whole, by_roles = change.trajectories[0], change.trajectories[-1]
    yield "covers: a session's mean in families", covers(whole.moments[0].mean, truth["members"])
    yield "rejects: change", rejects(whole.change.p)
    yield "rejects: change beyond strangers", rejects(whole.beyond_strangers.p)
    yield "rejects: change in one arm and pair of roles", rejects(by_roles.change and by_roles.change.p)
    differences = [found.difference for found in change.differences if found.roles is None]
    yield "rejects: difference between arms", rejects(differences[0].p) if differences else None


def agreement_trial(rows, permutations):
    found = inference.family_agreement(*study(rows)[1:], permutations=permutations)
    yield "rejects: real against pseudo-families", rejects(found.overall.p)
    yield "rejects: the same, for any pair of roles", any(rejects(one.corrected_p) for one in found.by_roles)
    yield "covers: real less pseudo-families", covers(found.overall.difference, 0)


def lopsided_rates(runs, singles, seed=2):
    """Arm B is the first `singles` of 24 families, of which only one list each is kept. Arm A has 12 lists each."""
    random, outcomes = np.random.default_rng(seed), []
    for _ in range(runs):
        rows = ((*row[:3], "AB"[int(row[0][1:]) <= singles], *row[4:]) for row in families(random, converge=NO_CHANGE))
        table, overall, _ = study(row for row in rows if row[3] == "A" or row[1:3] == ("Child", 1))
        given = table.attributes["Arm"], table.attributes.units()
        test = inference.compare_groups(overall, *given, permutations=99)
        items = inference.telling_items(table, *given, permutations=99).items
        outcomes.append([rejects(test.p), rejects(test.spread_p), rejects(items[0].corrected_p)])
    return np.mean(outcomes, axis=0)


def rates(runs, truth, count=24, gaps=None, converge=NO_CHANGE, permutations=199, seed=1):
    """The share of runs in which each thing happened. With `converge`, members are real families throughout."""
    random, outcomes = np.random.default_rng(seed), defaultdict(list)
    for _ in range(runs):
        rows = list(families(random, count, converge=converge))
        others = strangers(random, count) if converge == NO_CHANGE else rows
        if gaps:
            rows, others = (with_gaps(random, some, gaps == "uneven") for some in (rows, others))
        trials = group_trial(random, rows, truth, permutations), change_trial(rows, truth)
        for trial in (*trials, agreement_trial(others, permutations)):
            try:
                for name, outcome in trial:
                    outcomes[name] += [] if outcome is None else [outcome]
            except mfpy.InputError:  # too few are left for this test
                continue
    return {name: float(np.mean(found)) for name, found in outcomes.items() if found}
