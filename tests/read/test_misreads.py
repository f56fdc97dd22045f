"""Each file in misreads/ reads as misreads/expected.json says, or raises a question from which that can be reached."""

import json
from pathlib import Path

import pytest

from mfpy.core.errors import InputError, Question
from mfpy.core.table import Table
from tests.read.writers import opened, reachable

MISREADS = Path(__file__).parent / "misreads"
EXPECTED = json.loads((MISREADS / "expected.json").read_text(encoding="utf-8"))


def is_right(data, expected):
    if not isinstance(data, Table):
        return (list(data.labels), data.values.tolist()) == (expected.get("labels"), expected.get("matrix"))
    if sorted(data.items) != sorted(expected.get("items", ())):
        return False
    scores = data.scores[:, [data.items.index(item) for item in expected["items"]]].tolist()
    attributes = {name: list(data.attributes.get(name, ())) for name in expected.get("attributes", ())}
    found = {"cases": list(data.cases), "scores": scores, "attributes": attributes}
    return all(expected.get(name, value) == value for name, value in found.items())


@pytest.mark.parametrize("name", EXPECTED)
def test_right_at_once_or_asked(name):
    expected, path = EXPECTED[name], MISREADS / name
    try:
        assert is_right(opened(path), expected)
    except InputError as error:
        text = error.text if isinstance(error, Question) else str(error)
        assert [word for word in expected["about"] if word.lower() not in text.lower()] == []
        if (
            {"items", "matrix"} & expected.keys()
            and not expected.get("may_refuse")
            and "words" not in expected.get("options", ())
        ):
            assert any(is_right(data, expected) for data in reachable(path))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "options" in EXPECTED[name]])
def test_the_options_leave_nothing_to_ask(name):
    assert is_right(opened(MISREADS / name, **EXPECTED[name]["options"]), EXPECTED[name])
