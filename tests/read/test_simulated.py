"""Simulated files in unknown words are never read wrongly in silence. tests/benchmarks/misreads.py gives the rates."""

from dataclasses import replace

import pytest

from mfpy.core.errors import Question
from mfpy.read import ReadOptions, read
from mfpy.read.guess import words
from tests.read.simulated.kinds import TUNED
from tests.read.simulated.studies import LANGUAGES, SCALE_WORDS
from tests.read.simulated.trial import judge, make_file


def test_the_reader_knows_none_of_the_headings():
    assert [name for language in LANGUAGES for name in language.values() if words.families(words.terms(name))] == []
    assert not any(map(words.answer_scores, SCALE_WORDS))


@pytest.mark.parametrize("kind", TUNED)
def test_right_at_once_or_asked(kind):
    assert {judge(TUNED[kind], f"{kind} {seed}")[0] for seed in range(2)} <= {"right at once", "asked"}


@pytest.mark.parametrize("kind", TUNED)
def test_every_choice_is_a_whole_plan_and_the_first_is_on_show(kind):
    data = make_file(TUNED[kind], kind)[0]
    try:
        read(data)
    except Question as question:
        plans = [plan_under(data, replace(ReadOptions(), **choice.options)) for choice in question.choices]
        assert [plan.doubts for plan in plans] == [()] * len(plans)
        assert plans[:1] == [] or outline(plans[0]) == outline(question.reading)


def plan_under(data, options):
    try:
        return read(data, options)
    except Question as question:
        return question.reading


def outline(reading):
    return reading.header, reading.layout, [column.role for column in reading.columns], reading.cases, reading.items
