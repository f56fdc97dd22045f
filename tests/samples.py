"""Tables that several tests use: the paper's, and seeded simulated ones."""

import csv
import io
import zipfile

import numpy as np

from mfpy import Files

PAPER = (
    b",Green,Blue,Red,Pink,Brown,Orange,Yellow\n"
    b"Person A,7,6,4,3,0,0,0\nPerson B,0,0,0,0,6,6,2\nPerson C,7,0,0,0,0,0,0\n"
)

AWKWARD = ["<img src=x onerror=alert(1)>", "=1+1", "D'Ávila (mãe); T1", '"A" & B_c, <!--slot-->', "'-@ 王小明"]


def scores(cases, items, seed=0, groups=3, raised=(7, 10), top=7):
    """Simulated lists: each case raises a few items, mostly those that its group favours."""
    random = np.random.default_rng(seed)
    tastes = random.gamma(0.7, size=(groups, items)) + 0.02
    table = np.zeros((cases, items))
    for row in table:
        taste, count = tastes[random.integers(groups)], min(items, random.integers(raised[0], raised[1] + 1))
        row[random.choice(items, count, replace=False, p=taste / taste.sum())] = random.integers(1, top + 1, count)
    return table


def as_csv(table, cases=None, items=None, **attributes):
    cases = cases or [f"P{number}" for number in range(1, len(table) + 1)]
    items = items or [f"Q{number}" for number in range(1, len(table[0]) + 1)]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Case", *attributes, *items])
    for at, (case, row) in enumerate(zip(cases, table, strict=True)):
        writer.writerow([case, *(values[at] for values in attributes.values()), *(f"{score:g}" for score in row)])
    return text.getvalue().encode()


def csv_rows(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def content(analysis, name):
    return b"".join(Files(analysis).write(name))


def unpacked(name, data):
    """Every file in a zip, and in the zips within it."""
    if not data.startswith(b"PK"):
        return {name: data}
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {k: v for inner in archive.namelist() for k, v in unpacked(f"{name}/{inner}", archive.read(inner)).items()}
