"""What the command prints."""

import textwrap
from collections.abc import Collection, Iterator

from mfpy import coding
from mfpy.cli.flags import as_flags
from mfpy.core.errors import Question, listing
from mfpy.core.table import Table
from mfpy.export.sheet import shown
from mfpy.read.reading import Reading
from mfpy.study.analysis import Analysis
from mfpy.study.sections import Contents
from mfpy.study.sections.answers import Answering
from mfpy.study.sections.data import Data
from mfpy.study.sections.matrix import Matrix
from mfpy.study.sections.section import basis


def summarise(analysis: Analysis, files: Collection[str]) -> str:
    """What was read and assumed, the statistics, and the findings that go with these files."""
    sheet = Matrix(analysis).summary()
    table = ["".join(f"{shown(cell):>12}" for cell in row[:6]) for row in (sheet.header, *sheet.rows)]
    opening = [f"{Data(analysis).size()}. {basis(analysis)}.", *map(str, analysis.notices), *_near_spellings(analysis)]
    return "\n\n".join(["\n".join(opening), "\n".join(table), *_findings(analysis, files)])


def _near_spellings(analysis: Analysis) -> list[str]:
    table = analysis.prepared
    if not isinstance(table, Table) or analysis.settings.sharing.code_items:
        return []
    pairs = [
        f'"{rarer}" and "{commoner}"'
        for rarer, commoner in coding.suggest_merges(table.items, table.raised.sum(axis=0).tolist())
    ]
    return [f"These are spelled nearly alike, and count as different items: {listing(pairs, 5)}."] if pairs else []


def _findings(analysis: Analysis, files: Collection[str]) -> Iterator[str]:
    for section in Contents(analysis.shared).sections:
        if isinstance(section, Answering):
            asked = (name for tables in section.asked_tables().values() for name in tables)
            if any(f"{name}.csv" in files for name in asked):
                yield from (textwrap.fill(finding, 100) for finding in section.findings())


def ask(question: Question) -> str:
    """A question, with the flags that answer it."""
    answers = [f"  {choice.label}: {as_flags(choice.options)}" for choice in question.choices]
    words = question.reading.words if isinstance(question.reading, Reading) else {}
    if unscored := [word for word, score in words.items() if score is None][:3]:
        answers.append(f"  Give each word its score, such as: {as_flags({'words': [(word, 1) for word in unscored]})}")
    return "\n".join([question.text, *answers])
