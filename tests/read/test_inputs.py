"""Each file in inputs/ reads as inputs/expected.json says."""

import json
from pathlib import Path

import pytest

from mfpy.core.errors import InputError, Question
from mfpy.read import read_table

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))
READINGS = [(name, reading) for name, readings in EXPECTED.items() for reading in readings]


@pytest.mark.parametrize(("name", "expected"), READINGS, ids=[name for name, _ in READINGS])
def test_file_reads_as_expected(name, expected):
    options = expected.get("options", {})
    if "error_mentions" in expected:
        with pytest.raises(InputError) as raised:
            read_table(INPUTS / name, **options)
        message = raised.value.text if isinstance(raised.value, Question) else str(raised.value)
        assert [word for word in expected["error_mentions"] if word not in message] == []
        return
    table = read_table(INPUTS / name, **options)
    assert list(table.cases) == expected["cases"]
    assert sorted(table.items) == sorted(expected["items"])
    assert table.scores[:, [table.items.index(item) for item in expected["items"]]].tolist() == expected["scores"]
