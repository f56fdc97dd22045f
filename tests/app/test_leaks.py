"""A marker stands in every place where a user's text can enter. After random edits, no shareable file may hold one."""

import random
import re

import pytest

from tests.app.user import User, controls
from tests.read.writers import as_text, as_xlsx
from tests.samples import scores, unpacked
from web.app.views import VIEWS

LETTERS = "abcdefghijkl"
TYPED = ["", "2", "3", "9", "Zqtyped", "Zqitema", "Zqmissing", "Zqword = 2", "Zqlevela; Zqlevelb"]
FACTS = ["Zqnames", "Zqfact", "Zqnumber"]
FREE = {"missing": ["Zqmissing"], "words": [["Zqword", 2]], "attributes": FACTS, "unrated": "drop", "repeats": "mean"}


def study(layout):
    table = scores(10, 8, raised=(2, 5)).astype(int).tolist()
    table[0][:2], table[1][:2] = ["Zqmissing", "Zqword"], ["Zqword", 3]
    facts = [[f"Zqcase{x}", f"Zqperson{x}", f"Zqlevel{'ab'[at % 2]}", 30 + at % 4] for at, x in enumerate(LETTERS)]
    items, opening = [f"Zqitem{letter}" for letter in LETTERS[:8]], ["Zqlabel id", *FACTS]
    if layout == "table":
        rows = [[*opening, *items], *(fact + row for fact, row in zip(facts, table, strict=False))]
    else:
        cells = [(fact, cell) for fact, row in zip(facts, table, strict=False) for cell in zip(items, row, strict=True)]
        rows = [[*opening, "Zqcolumn problem", "Zqcolumn score"], *([*fact, *cell] for fact, cell in cells if cell[1])]
    return [["Zqtitle of the study"], [], *rows, [], ["Note: Zqfootnote, written by the clinic"]]


def opened(layout, form):
    rows = study(layout)
    user = User(as_xlsx([], Zqsheet=rows, Zqother=[["Zqaside"]]) if form == "xlsx" else as_text(rows), "Zqfile.csv")
    roles = {"items": ["Zqcolumn problem"], "scores": ["Zqcolumn score"]} if layout == "long" else {}
    user.edit("patch", FREE | roles | {"layout": layout, "labels": ["Zqlabel id"], "header": 3})
    user.edit("patch", {"sheet": "Zqsheet"} if form == "xlsx" else {})
    assert user.has_results
    return user


def markers(user, skip=()):
    user.answer_before_download()
    files = unpacked("", user.download("all.zip"))
    assert len(files) > 20
    found = (re.findall(rb"zq[a-z]+", data.lower()) for name, data in files.items() if name not in skip)
    # In sealed settings, base 64 may spell a short one by chance.
    known = re.compile("zq(case|person|item|level|names|fact|number|label|column|title|foot|sheet|other|aside|file|"
                       "missing|word|typed|private)")  # fmt: skip
    return {match[0] for words in found for word in words if (match := known.match(word.decode()))}


@pytest.mark.parametrize("seed", range(12))
def test_no_marker_reaches_a_shareable_file(seed):
    draw = random.Random(seed)
    user = opened(("table", "long")[seed % 2], ("csv", "xlsx")[seed // 2 % 2])
    planted = [
        {"colour_by": "Zqfact"},
        {"measure": "gower", "types": [["Zqfact", "nominal"]], "weights": [["Zqfact", 2]], "undefined": "omit"},
        {"exclude_where": [["Zqnames", "Zqpersonc"]]},
        {"exclude": ["Zqcased"], "recode": [["Zqitemb", "Zqtyped"], ["Zqitemc", "Zqtyped"], ["Zqabsent", "Zqtyped"]]},
        {"export_attributes": ["Zqnames"], "design": [["Zqnumber", "occasion"]]},
        {"second_measure": "gower", "types": [["Zqnames", "interval"]]},
    ]
    for step in range(14):
        before = user.settings
        if step % 3:
            user.use(draw.choice(controls(user.page(draw.choice(list(VIEWS))))), draw, TYPED)
        else:
            user.edit("patch", draw.choice(planted))
        # Only these make a heading or an attribute's value into an item or a label, which may then be shown.
        if not user.has_results or any(user.given.get(n) != FREE[n] for n in ("attributes", "missing", "words")):
            user.settings = before
            user.edit()
    private = {"new_list": [["Zqitema", 2], ["Zqprivate", 1]], "new_codes": [["Zqprivate", "Zqprivate"]]}
    asked = {"match_where": [["Zqfact", "Zqlevela"]], "outcome": "Zqnumber", "items_by": "Zqfact"}
    user.edit("patch", asked | (private if seed % 3 else {"case_to_match": "Zqcaseb"}))
    ticked = user.given.get("export_attributes", [])
    allowed = {name.lower() for name in ticked} | ({"zqlevel"} if "Zqfact" in ticked else set())

    user.edit("patch", {"code_cases": True, "code_items": True})
    assert markers(user) <= allowed
    user.edit("patch", {"code_items": False})
    if user.given.get("layout") in ("table", "long") and user.given.get("labels") == ["Zqlabel id"]:
        allowed |= {"zqitem", "zqtyped"}
        assert markers(user) <= allowed
        user.edit("patch", {"code_cases": False})
        allowed |= {"zqcase", "zqmissing", "zqword"} | ({"zqperson"} if "Zqnames" in ticked else set())
        # Settings with names must name their columns, to fit next month's file.
        assert {"zqcase"} <= markers(user, skip=["/settings.json"]) <= allowed
        assert b"Zqprivate" not in user.download("settings.json")
