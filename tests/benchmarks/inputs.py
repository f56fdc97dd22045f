"""The files that the page and the command are timed on."""

from tests.samples import as_csv, scores

SIZES = (50, 25), (500, 25), (5000, 200)


def simulated(cases, items, seed):
    """With an arm and an outcome, so that every view but that of families has work to do."""
    facts = {"Arm": ["Therapy", "Waiting"] * cases, "Age (attribute)": [20 + case * 7 % 50 for case in range(cases)]}
    return as_csv(scores(cases, items, seed), **facts)


def families(cases, items, seed):
    """One row a mention, by families of three over four sessions."""
    lines = ["Family,Member,Session,Problem,Rating"]
    for case, row in enumerate(scores(cases, items, seed)):
        who = f"F{case // 12},{('Mother', 'Father', 'Child')[case % 3]},{case % 12 // 3 + 1}"
        lines += [f"{who},Problem {item},{row[item]:g}" for item in row.nonzero()[0]]
    return "\n".join(lines).encode()


def studies(seed, files):
    """Each input's title, and the contents to time: several where they are small, and the median counts."""
    for cases, items in SIZES:
        yield f"{cases:,} × {items}", [simulated(cases, items, seed + step) for step in range(3 if cases < 1000 else 1)]
    for file in files:
        yield file.stem.replace("_", " "), [file.read_bytes()]
