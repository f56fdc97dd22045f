"""Random tables read back from every layout and format, and damaged files never do worse than a refusal."""

import random
import unicodedata
from itertools import zip_longest
from pathlib import Path

import pytest

from mfpy.core.errors import InputError, Question
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read import LAYOUTS, Preparation, ReadOptions, prepare, read, read_table, with_role
from tests.read.writers import FORMATS, as_ods, as_xls, as_xlsx, lines, opened, unzipped, zipped

NAMES = ["João", "Inês", "Zoë", "D'Ávila (mãe); T1", 'Ana "Nita"', "Silva, Rui", "NA", "007", "=1+1", "<b>Eva</b>"]
ITEMS = ["Sono", "Solidão", "Medo de sair", "Trabalho", "Família", "Luto", "Dívidas", "Cão & gato", "Dor", "Álcool"]


def random_lists(generator, rated):
    """Each case's items with their scores."""
    count = generator.choice([4, 5, 8, 30])
    cases = generator.sample(NAMES + [f"P{number}" for number in range(count)], count)
    items = generator.sample(ITEMS, generator.randint(4, len(ITEMS)))
    scale = generator.choice([[1, 2, 3], [1, 2, 3, 4, 5, 6, 7], [0.5, 1.25, 2, 4.5]]) if rated else [1]
    return {
        case: {item: generator.choice(scale) for item in generator.sample(items, generator.randint(2, len(items) - 1))}
        for case in cases
    }


def as_table(lists, rated, generator):
    items, absent = sorted({item for scores in lists.values() for item in scores}), generator.choice([0, None, "NA"])
    rows = [[case, *(scores.get(item, absent) for item in items)] for case, scores in lists.items()]
    return [[generator.choice(["id", "Caso", None]), *items], *rows]


def as_long(lists, rated, generator):
    rows = [[case, item, score] for case, scores in lists.items() for item, score in scores.items()]
    return [row[: 2 + rated] for row in [["Participant", "Problem", "Severity"], *rows]]


def as_pairs(lists, rated, generator):
    width = max(map(len, lists.values()))
    header = [f"{name} {place + 1}" for place in range(width) for name in ["Item", "Score"][: 1 + rated]]
    rows = [[cell for pair in scores.items() for cell in pair[: 1 + rated]] for scores in lists.values()]
    return [
        ["Name", *header],
        *([case, *row, *[None] * (len(header) - len(row))] for case, row in zip(lists, rows, strict=True)),
    ]


def as_columns(lists, rated, generator):
    columns = []
    for case, scores in lists.items():
        columns += [[case, "Item", *scores], [None, "Score", *scores.values()]][: 1 + rated]
    return [list(row) for row in zip_longest(*columns)]


def as_cell(lists, rated, generator):
    mark = generator.choice([";", "; "] if rated else [";", ", ", "\n"])
    texts = [[f"{item} ({score})" if rated else item for item, score in scores.items()] for scores in lists.values()]
    return [["Name", "Problems"], *([case, mark.join(text)] for case, text in zip(lists, texts, strict=True))]


WRITERS = {"table": as_table, "long": as_long, "pairs": as_pairs, "columns": as_columns, "cell": as_cell}


@pytest.mark.parametrize("layout", WRITERS)
@pytest.mark.parametrize("form", FORMATS)
def test_random_tables_read_back(form, layout, rounds=10):
    for seed in range(rounds):
        generator = random.Random(f"{form} {layout} {seed}")
        rated = seed % 2
        lists = random_lists(generator, rated)
        rows = WRITERS[layout](lists, rated, generator)
        if generator.random() < 0.3:
            rows = [["Study of problems"], [], *rows]
        if form != "european csv" and generator.random() < 0.3:
            rows = [[unicodedata.normalize("NFD", c) if isinstance(c, str) else c for c in row] for row in rows]
        data = FORMATS[form](rows)
        try:
            reading = read(data)
        except Question as question:
            # Only a blank corner over names calls for a question, and what a few rows may show by chance.
            assert layout == "table" or len(lists) < 6, (seed, rows)
            plans = (read(data, ReadOptions(**choice.options)) for choice in question.choices)
            size = len(lists), len({item for scores in lists.values() for item in scores})
            reading = next(r for r in plans if (r.layout, len(r.cases), len(r.items)) == (layout, *size))
        table = prepare(reading.data, Preparation())
        found = {
            case: {item: score for item, score in zip(table.items, row, strict=True) if score}
            for case, row in zip(table.cases, table.scores, strict=True)
        }
        assert (reading.layout, list(found.items())) == (layout, list(lists.items())), (seed, rows)
        assert set(table.items) == {item for scores in lists.values() for item in scores}


SCRAPS = [
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b'"',
    b" ",
    b"99",
    b"-1",
    b"1e999",
    b"1e308",
    b"NA",
    b"\0",
    b"\xff",
    b"Total",
]
SCRAPS += [b"0", b"1,000", b"id", b"Item", b",,,", b"\n\n", b"<", b"%", b"'", b"1/2/2026", b"\xe2\x80\x8b", b"x"]


def damaged(data, generator, in_place=False):
    data = bytearray(data)
    for _ in range(generator.choice([1, 1, 2, 4, 10])):
        at, length = generator.randrange(len(data) + 1), generator.choice([1, 1, 3, 20])
        action = 0 if in_place else generator.randrange(6)
        if action == 0:
            data[at : at + 1] = bytes([generator.randrange(256) if in_place else generator.randrange(128)])
        elif action == 1:
            del data[at : at + length]
        elif action == 2:
            data[at:at] = data[max(0, at - length) : at]
        elif action == 3 and generator.random() < 0.3:
            del data[at:]
        else:
            data[at : at + generator.randrange(2)] = generator.choice(SCRAPS)
    return bytes(data)


def follow_any_answers(data, generator):
    """Answer at random. No answer may lead back to its own question, and the end is a result or a refusal."""
    options = {"layout": generator.choice([*[None] * 12, *LAYOUTS])}
    before = None
    for _ in range(8):
        try:
            assert isinstance(opened(data, **options), Table | Proximity)
        except Question as question:
            assert str(question) != before, (data, options)
            if not question.choices:
                return
            before, options = str(question), options | generator.choice(question.choices).options
            continue
        except InputError:
            return
        reading = read(data, ReadOptions(**{name: options[name] for name in options if hasattr(ReadOptions, name)}))
        if not reading.columns or generator.random() < 0.7:
            return
        role = generator.choice(["label", "item", "score", "attribute", "ignored"])
        before, options = (
            None,
            options | vars(with_role(reading.options, reading, generator.choice(reading.columns).position, role)),
        )


def test_damaged_text_gives_a_result_or_a_refusal(rounds=700):
    samples = [path.read_bytes() for path in sorted((Path(__file__).parent / "inputs").glob("*.csv"))]
    samples += [
        lines("similarity,A,B,C // A,1,0.5,0.2 // B,0.5,1,0.3 // C,0.2,0.3,1"),
        lines("A // B,1 // C,2,3"),
        lines("Item,Ana,Rui // Sleep,1,0 // Work,2,2 // Money,,3"),
        lines("id,list // A,Sleep (3); Work (5) // B,Work (2)"),
        lines("family,member,problem,score // 1,mother,Sleep,2 // ,,Work,3 // 1,father,Work,4 // 2,mother,Sleep,5"),
        b'<proximity version="1" kind="similarity" cases="2"><row label="A"><v>1</v><v>0.5</v></row>'
        b'<row label="B"><v>0.5</v><v>1</v></row></proximity>',
    ]
    for seed in range(rounds):
        generator = random.Random(seed)
        follow_any_answers(damaged(generator.choice(samples), generator), generator)


@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
def test_damaged_workbooks_give_a_result_or_a_refusal(write, rounds=250):
    data = write([["id", "Sleep", "Work"], ["A", 1, 2.5], ["B", None, 3], ["C", 4, 0]])
    assert read_table(data).scores.sum() == 10.5
    for seed in range(rounds):
        generator = random.Random(seed)
        if write is as_xls or seed % 3 == 0:
            broken = damaged(data, generator, in_place=seed % 5 > 0)
        else:
            parts = unzipped(data)
            name = generator.choice([name for name in parts if "theme" not in name and "docProps" not in name])
            broken = zipped(parts | {name: damaged(parts[name], generator)})
        follow_any_answers(broken, generator)
