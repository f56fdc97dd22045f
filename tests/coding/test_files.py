from pathlib import Path

import pytest

from mfpy import InputError
from mfpy.coding import Codebook, Statements, codebook_rows, combine, edits, read_codebook
from mfpy.coding.files import VERSION
from mfpy.core.text import folded
from mfpy.export.csv import write_csv
from mfpy.export.sheet import Sheet
from mfpy.export.xlsx import write_xlsx
from tests.coding.books import WORDS, history

SAMPLE = Path(__file__).parents[1] / f"formats/codebook-{VERSION}.csv"
FIRST = Codebook(
    [
        ("can't sleep, no appetite", "Sleep", "suggested"),
        ("can't sleep, no appetite", "Eating", "typed"),
        ("insónia", "Sleep", "unreviewed"),
        ("nothing", "", "typed"),
        ("debts", "Money", "loaded"),
    ],
    [("Sleep", "Body"), ("Eating", "Body"), ("Money", ""), ("Work", "")],
    [("insónia", "Work", "typed")],
    [("insónia", "Eating", "typed")],
)
STUDY = Statements(["can't sleep, no appetite", "insónia", "nothing", "lonely"], [4, 3, 2, 1])
WRITERS = {
    "commas": lambda sheet: b"".join(write_csv(sheet)),
    "semicolons": lambda sheet: b"".join(write_csv(sheet, True)),
    "workbook": lambda sheet: write_xlsx([sheet]),
}


def saved(book, statements, form="commas"):
    header, *rows = codebook_rows(book, statements)
    return WRITERS[form](Sheet("Codebook", header, rows))


def test_the_sample_of_this_version_opens_whole_and_is_what_is_written():
    assert read_codebook(SAMPLE) == FIRST
    assert saved(FIRST, STUDY).splitlines() == SAMPLE.read_bytes().splitlines()


@pytest.mark.parametrize("form", WRITERS)
@pytest.mark.parametrize("seed", range(8))
def test_what_is_saved_loads_again(form, seed):
    def contents(book):
        lists = (book.coded, book.second_coded, book.before_settling)
        return book.category_list, [{(folded(text), *rest) for text, *rest in codes} for codes in lists]

    *_, book = history(seed)
    loaded = read_codebook(saved(book, Statements(WORDS[:7]), form))
    assert contents(loaded) == contents(combine(Codebook(), loaded).book) == contents(book)
    assert combine(book, loaded).book == book


def test_a_table_finished_by_hand():
    book = read_codebook(b"Notes;Category;Statement;Left out\nhm;Sleep;tired;\n;sleep;naps;\n;;none;X\n;;lonely;\n")
    assert book.coded == (("tired", "Sleep", "loaded"), ("naps", "Sleep", "loaded"), ("none", "", "loaded"))


@pytest.mark.parametrize(
    "data",
    [
        b"Sleep\nWork, school\nMoney\n",
        b'Category\r\nSleep\r\n"Work, school"\r\nMoney\r\nmoney\r\n',
        write_xlsx([Sheet("Names", ["Sleep"], [["Work, school"], ["Money"]])]),
    ],
    ids=["typed", "saved", "workbook"],
)
def test_a_bare_list_of_names(data):
    assert read_codebook(data).members == {"Sleep": [], "Work, school": [], "Money": []}


def test_a_recoding_from_the_first_release():
    book = read_codebook("\ufeffitem,new name\r\ncash,money\r\nnone,\r\n".encode(), ["Cash", "Money", "none", "work"])
    assert (book.members, book.categories_of("none")) == ({"money": ["cash", "Money"]}, ())


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"raw,code\ngales,wind\nfog,\n", "needs the headings"),
        (b"statement,category,MF codebook 2\na,b,\n", "later release"),
        (b"statement,category,category\na,b,c\n", "two columns"),
        (b"statement,category\na,b\nc,d\ncan't sleep, no appetite,Sleep\n", "Row 4.*no heading"),
        (b"statement,category,left out\na,b,yes\n", "Row 2.*both"),
        (b"statement,category,left out\na,,maybe\n", "Row 2.*maybe"),
        (b"statement,category,theme\na,,Body\n", "Row 2.*category"),
        (b"category,theme\na,b\nA,c\n", "Row 3.*second theme"),
        (b"statement,category,coder\na,b,Ana\n", "Row 2.*Ana"),
    ],
)
def test_an_unclear_file_is_refused(data, fault):
    with pytest.raises(InputError, match=fault):
        read_codebook(data)


def test_loading_adds_and_lists_what_it_would_change():
    loaded = read_codebook(b"statement,category,theme\nDEBTS,work,\nlonely,Friends,Life\nnothing,,\n,SLEEP,Night\n")
    kept, taken = combine(FIRST, loaded), combine(FIRST, loaded, overwrite=True)
    assert (kept.statements, kept.categories) == (1, 1)
    assert kept.conflicts == taken.conflicts
    assert kept.conflicts == (("coded", "DEBTS", ("Money",), ("work",)), ("categories", "Sleep", ("Body",), ("Night",)))
    assert kept.book == edits.set_theme(edits.assign(FIRST, "lonely", "Friends", "loaded"), "Friends", "Life")
    assert (taken.book.categories_of("debts"), taken.book.category_list[0]) == (("Work",), ("Sleep", "Night"))
