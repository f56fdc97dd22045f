"""What the Match view's controls do to the settings."""

from mfpy.core.errors import InputError
from mfpy.core.labels import Finder
from mfpy.core.text import folded
from mfpy.study.analysis import Analysis
from mfpy.study.options import Matching
from mfpy.study.questions.list_text import Entry
from mfpy.study.questions.new_list import NewList
from mfpy.study.sections.match import Match
from web.app.editing import Changes, edits, typed_number


def _take(analysis: Analysis, entries: list[Entry]) -> Changes:
    """The choices for statements that are gone go with them."""
    kept = {folded(text) for text, _ in entries}
    codes = [pair for pair in analysis.settings.matching.new_codes if folded(pair[0]) in kept]
    return {"new_list": entries, "new_codes": codes, "case_to_match": None}


@edits
def write_list(analysis: Analysis, text: str) -> Changes:
    return _take(analysis, NewList(analysis).parse(text))


@edits
def open_list(analysis: Analysis, content: list[int]) -> Changes:
    return _take(analysis, NewList(analysis).read(bytes(content)))


@edits
def count_as(analysis: Analysis, statement: str, item: str | None) -> Changes:
    others = [pair for pair in analysis.settings.matching.new_codes if folded(pair[0]) != folded(statement)]
    return {"new_codes": others + [(statement, item)] * bool(item)}


@edits
def pick_case(analysis: Analysis, name: str) -> Changes:
    """The page may show codes, and settings hold real names."""
    if not name.strip():
        return {"case_to_match": None}
    if (row := Finder(analysis.proximity.labels, "case").get(name)) is None:
        raise InputError(f'There is no case "{name.strip()}". Pick one from the list.')
    return {"case_to_match": analysis.real_labels[row], "new_list": (), "new_codes": ()}


@edits
def match_count(analysis: Analysis, text: str) -> Changes:
    return {"match_count": Matching.match_count if (count := typed_number(text)) is None else count}


@edits
def limit_match(analysis: Analysis, kind: str, attribute: str, text: str) -> Changes:
    return {kind: dict(getattr(analysis.settings, kind)) | {attribute: typed_number(text)}}


@edits
def show_beside(analysis: Analysis, attribute: str, ticked: bool) -> Changes:
    return {"match_show": [name for name in Match(analysis).beside if name != attribute] + [attribute] * ticked}
