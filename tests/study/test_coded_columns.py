"""A list with a raw and a coded column opens as statements with their codebook."""

import random

import pytest

from mfpy import Analysis, Settings, read_table

BOTH = Settings(layout="long", labels=["id"], items=["said"], categories=["code"], repeats="highest")


def as_file(rows):
    return "\n".join(map(",".join, [("id", "said", "code"), *rows])).encode()


def lists(table):
    rows = zip(table.cases, table.scores, strict=True)
    return {case: {item for item, score in zip(table.items, row, strict=True) if score} for case, row in rows}


@pytest.mark.parametrize("seed", range(20))
def test_several_coded_files_keep_their_own_codes_and_their_wordings(seed):
    chance = random.Random(seed)
    words, codes = ["cold", "low", "tense", "tired"], ["mood", "body"]
    months = {m: [(f"{m}{n % 3}", chance.choice(words), chance.choice(codes)) for n in range(7)] for m in "ABC"}
    files = {month: as_file(rows) for month, rows in months.items()}
    for level, column in (("wordings", 1), ("categories", 2)):
        rows = [row for own in months.values() for row in own]
        expected = {row[0]: {other[column] for other in rows if other[0] == row[0]} for row in rows}
        assert lists(Analysis(files, BOTH.changed(level=level)).table) == expected


@pytest.mark.parametrize("seed", range(20))
def test_the_categories_are_exactly_the_coded_column(seed):
    chance = random.Random(seed)
    words, codes = ["cold", "low", "tense", "tired"], ["mood", "body", "weather"]
    data = as_file((f"P{chance.randrange(6)}", chance.choice(words), chance.choice(codes)) for _ in range(20))
    alone = read_table(data, layout="long", labels=["id"], items=["code"], ignore=["said"])
    assert lists(Analysis(data, BOTH).table) == lists(alone)


def test_only_a_wording_that_is_coded_in_several_ways_is_split():
    rows = "A,cold,illness A,sleet,rain A,sleet,snow B,cold,weather B,sleet,Snow B,sleet,rain C,cold, C,sleet,"
    analysis = Analysis(as_file(row.split(",") for row in rows.split()), BOTH)
    assert analysis.said.items == ("cold [illness]", "sleet", "cold [weather]", "cold")
    assert lists(analysis.table)["C"] == {"cold", "rain", "snow"}


def test_on_wordings_the_coded_column_changes_nothing():
    rows = "A,cold,illness A,low,mood B,cold,weather C,cold, C,low,mood"
    data = as_file(row.split(",") for row in rows.split())
    alone = read_table(data, layout="long", labels=["id"], items=["said"], ignore=["code"])
    assert lists(Analysis(data, BOTH.changed(level="wordings")).table) == lists(alone)
