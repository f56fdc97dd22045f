"""SPSS files as PSPP and pyreadstat write them, and as the format's description allows. All data is invented."""

import datetime
import math
import random
import struct
import subprocess
import tracemalloc
import zlib

import pandas as pd
import pyreadstat
import pytest

from mfpy.core.errors import InputError
from mfpy.read import fingerprint, read_table
from mfpy.read.formats import DecodeQuestion, Variable, spss_cases
from tests.programs import PSPP, find
from tests.read.formats.cells import cells_of, count_survivors, grid_of

STORY = "".join(f"é{number}" for number in range(150))
SYNTAX = f"""
SET LOCALE="{{encoding}}".
DATA LIST LIST (";") /Participant_name (A12) sex (A1) story (A700) Sleep_quality (F8.2) work (F3) seen (SDATE10)
  at (YMDHMS19) took (TIME8).
BEGIN DATA
Zoë;f;{STORY};1.234;99;2026/03/01;2026-03-01 10:30:05;1:02:03
Ana Maria;x;;-7;152;;;
nobody;m;short;97.5;-100;1582/10/15;;
END DATA.
VARIABLE LABELS Sleep_quality "Qualité du sommeil" story "In their words".
VALUE LABELS /work 1 "Little" 99 "Not asked" /sex "f" "Féminin" /Participant_name "Ana Maria" "The pilot".
MISSING VALUES Sleep_quality (LO THRU -1, 97.5) work (98, 99) sex ("x") Participant_name ("nobody", "test").
VARIABLE LEVEL work (ORDINAL) Sleep_quality (SCALE).
SAVE OUTFILE="study.sav" /{{compression}}.
"""
WRITTEN = {"plain": {}, "bytecode": {"row_compress": True}, "zlib": {"compress": True}}


@pytest.fixture
def write(tmp_path):
    def written(columns, **options):
        pyreadstat.write_sav(pd.DataFrame(columns), tmp_path / "study.sav", **options)
        return (tmp_path / "study.sav").read_bytes()

    return written


@pytest.mark.skipif(not find(PSPP), reason="needs PSPP")
@pytest.mark.parametrize("encoding", ["UTF-8", "windows-1252"])
@pytest.mark.parametrize("compression", ["UNCOMPRESSED", "COMPRESSED", "ZCOMPRESSED"])
def test_all_that_pspp_declares(tmp_path, encoding, compression):
    (tmp_path / "write.sps").write_text(SYNTAX.format(encoding=encoding, compression=compression), "utf-8")
    subprocess.run([find(PSPP), "--syntax-encoding=UTF-8", "write.sps"], cwd=tmp_path, check=True)
    assert cells_of(tmp_path / "study.sav") == [
        ["Participant_name", "sex", "story", "Sleep_quality", "work", "seen", "at", "took"],
        ["Zoë", "f", STORY, "1.234", "", "2026-03-01", "2026-03-01 10:30:05", "1:02:03"],
        ["Ana Maria", "", "", "", "152", "", "", ""],
        ["", "m", "short", "", "-100", "1582-10-15", "", ""],
    ]
    grid = grid_of(tmp_path / "study.sav")
    assert grid.variables[:5] == (
        Variable("Participant_name", "", {"Ana Maria": "The pilot"}, ("nobody", "test"), None, "nominal"),
        Variable("sex", "", {"f": "Féminin"}, ("x",), None, "nominal"),
        Variable("story", "In their words", level="nominal"),
        Variable("Sleep_quality", "Qualité du sommeil", {}, ("97.5",), (-math.inf, -1), "scale"),
        Variable("work", "", {"1": "Little", "99": "Not asked"}, ("98", "99"), None, "ordinal"),
    )
    assert grid.encoding == {"UTF-8": "utf_8", "windows-1252": "cp1252"}[encoding]
    assert [notice.text[-10:] for notice in grid.notices] == ["in 5 cells"]


@pytest.mark.parametrize("how", WRITTEN)
def test_random_tables_come_back_whatever_the_size_of_a_batch(write, how, monkeypatch):
    generator = random.Random(2)
    numbers = [0, 1, 7, -99, -100, 151, 152, 153, 0.1, 1e-300, 2**53, math.nan]
    for _ in range(15):
        monkeypatch.setattr(spss_cases, "_CHUNK", generator.choice([13, 64, 1000, 1 << 18]))
        cases = range(generator.randint(1, 30))
        columns = {"id": [f"P{case}" for case in cases]}
        for place in range(generator.randint(1, 6)):
            width = generator.choice([0, 0, 0, 1, 8, 9, 255, 256, 504, 505, 510, 511, 1300])
            texts = ["".join(generator.choices("abc", k=size)) for size in (width, width // 2, 0)]
            columns[f"A_long_name_{place}"] = [generator.choice(texts if width else numbers) for _ in cases]
        names, *rows = cells_of(write(columns, **WRITTEN[how]))
        assert names == list(columns)
        for found, given in zip(zip(*rows, strict=True), columns.values(), strict=True):
            found = found if isinstance(given[0], str) else [float(cell or "nan") for cell in found]
            assert pd.Series(found).equals(pd.Series(given, dtype=pd.Series(found).dtype))


def test_declared_missing_values_are_blanks_with_no_question(write):
    columns = {"id": ["A", "B", "C"], "u": [1, 99, 3], "v": [2, 4, 8.5]}
    data = write(columns, missing_ranges={"u": [99], "v": [{"lo": 8, "hi": 9}]})
    table = read_table(data)
    assert (table.cases, table.items) == (("A", "B", "C"), ("u", "v"))
    assert table.scores.tolist() == [[1, 2], [0, 4], [3, 0]]
    assert table.blank.tolist() == [[False, False], [True, False], [False, True]]
    assert fingerprint(data) == fingerprint(b"id,u,v\nA,1,2\nB,,4\nC,3,\n")


def test_what_pyreadstat_declares(write):
    data = write(
        {"größe": [1.5], "group": ["a long value"], "day": [datetime.date(2026, 1, 2)]},
        column_labels=["睡眠", None, None],
        variable_value_labels={"größe": {1.5: "mittel"}, "group": {"a long value": "Long"}},
        variable_measure={"größe": "ordinal"},
    )
    assert cells_of(data)[1] == ["1.5", "a long value", "2026-01-02"]
    first, second, _ = grid_of(data).variables
    assert first == Variable("größe", "睡眠", {"1.5": "mittel"}, level="ordinal")
    assert second.value_labels == {"a long value": "Long"}


def by_hand(body, order="<", compression=0, cases=-1, page=1252, weight=0):
    """A number X, of which 9 is missing and 1 is labelled, and a string S."""

    def pack(layout, *values):
        return struct.pack(order + layout, *values)

    return b"".join(
        [
            b"$FL2".ljust(64) + pack("5id84x", 2, 2, compression, weight, cases, 100),
            pack("6i8sd", 2, 0, 0, 1, 0x50802, 0x50802, b"X".ljust(8), 9),
            pack("6i8s", 2, 8, 0, 0, 0x10800, 0x10800, b"S".ljust(8)),
            pack("2idB7s3i", 3, 1, 1, 3, b"one    ", 4, 1, 1),
            pack("12i", 7, 3, 4, 8, 1, 0, 0, -1, 1, 1, 2, page),
            pack("2i", 999, 0) + body,
        ]
    )


@pytest.mark.parametrize("order", "<>")
def test_both_orders_of_bytes(order, tmp_path):
    plain = struct.pack(f"{order}d8sd8sd8s", 2.5, b"caf\xe9    ", 9, b"b       ", 1, b" " * 8)
    packed = bytes([253, 253, 109, 0, 253, 101, 254, 252]) + plain[:16] + plain[24:32]
    for data in (by_hand(plain, order, cases=3), by_hand(packed, order, compression=1)):
        assert cells_of(data) == [["X", "S"], ["2.5", "café"], ["", "b"], ["1", ""]]
        assert grid_of(data).variables[0] == Variable("X", "", {"1": "one"}, ("9",))
        (tmp_path / "hand.sav").write_bytes(data)
        assert pyreadstat.read_sav(tmp_path / "hand.sav", user_missing=True)[0]["X"].tolist() == [2.5, 9, 1]


def test_encodings():
    def case(text):
        return struct.pack("<d8s", 1, text.ljust(8))

    assert cells_of(by_hand(case("сон".encode("cp1251")), page=1251))[1][1] == "сон"
    assert cells_of(by_hand(case("睡眠不".encode()[:8]), page=65001))[1][1] == "睡眠"
    assert "Western European" in grid_of(by_hand(case(b"a"), page=2)).notices[0].text
    with pytest.raises(DecodeQuestion, match="utf_8") as raised:
        grid_of(wrong := by_hand(case(b"\xe9t\xe9s"), page=65001))
    assert raised.value.encoding == "utf_8"
    assert cells_of(wrong, encoding="cp1252")[1][1] == "étés"


def test_weights_are_not_dropped_silently():
    assert "weights" in grid_of(by_hand(struct.pack("<d8s", 1, b"a"), weight=1)).notices[0].text


@pytest.mark.parametrize("how", WRITTEN)
def test_a_file_cut_short_never_gives_fewer_cases(write, how):
    data = write({"id": list("ABCDEFGHIJKL"), "u": range(12)}, **WRITTEN[how])
    trailer = 48 if how == "zlib" else 0
    for lost in range(trailer + 9, len(data) - 4, 7):
        with pytest.raises(InputError, match="damaged"):
            grid_of(data[:-lost])


@pytest.mark.parametrize("how", WRITTEN)
def test_damage_gives_a_result_or_a_refusal(write, how):
    columns = {"id": ["Zoë", "x" * 300], "score": [1.5, 9], "day": [datetime.date(2026, 1, 2)] * 2}
    labels = {"score": {9: "none"}, "id": {"Zoë": "first"}}
    data = write(columns, variable_value_labels=labels, missing_ranges={"score": [9]}, **WRITTEN[how])
    assert 0 < count_survivors(data, 600) < 600


def inflating(commands):
    start, block = len(by_hand(b"")), zlib.compress(commands)
    return by_hand(struct.pack("<3q", start, start + 24 + len(block), 48) + block, compression=2)


@pytest.mark.parametrize(
    "make", [lambda: by_hand(b"", cases=2**31 - 1), lambda: inflating(bytes([101, 254]) * 20_000_000)]
)
def test_limits_come_before_the_memory_is_spent(make, monkeypatch):
    monkeypatch.setattr("mfpy.read.formats.grid.MAX_GRID_CELLS", 1_000_000)
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit"):
            grid_of(data)
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def test_a_password_is_named():
    with pytest.raises(InputError, match="password"):
        grid_of(b"\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15" + bytes(200))
