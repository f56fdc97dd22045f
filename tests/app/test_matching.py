"""The Match and Items views through their controls, and what their downloads may hold."""

import json
import random
import re

import pytest

from tests.app.test_leaks import TYPED, opened
from tests.app.user import User, controls
from tests.samples import unpacked


def press(user, label):
    return user.edit(*json.loads(user.page().xpath(f"//button[.='{label}']/@data-edit")[0]))


def test_from_a_patients_words_to_an_outcome():
    user = User(b"", example="clinic")
    user.page("match")
    user.edit("write_list", "I lie awake all night: 6\nWorkload: 5")
    assert user.page().xpath("//*[@id='new-codes']//button/text()")[0] == "Poor sleep"
    assert not user.page().xpath("//*[@data-download='match.csv']")
    assert "I lie awake all night" in user.ask_page("lacking", model=1)["texts"]
    press(user, "Poor sleep")
    user.edit("choose", "outcome", "Improvement")
    text = user.page().text_content()
    assert "Of 160 cases, the most like the new list" in text and "Poor sleep; Workload" in text
    assert "better than the plain mean" in text and "not clinical advice" in text
    assert b"better" in user.download("outcome.csv")
    user.edit("tick", "export_attributes", "Improvement", False)
    assert user.download("outcome.csv") is None
    assert "no case" in user.edit("pick_case", "Nobody")
    user.edit("pick_case", "simulated 3")
    assert "Of 159 cases, the most like Simulated 3" in user.page().text_content()
    assert "new_list" not in user.given


def markers(user):
    user.page("match")
    user.answer_before_download()
    files = unpacked("", user.download("all.zip"))
    assert {"/match.csv", "/match.svg"} <= files.keys()
    known = rb"zq(?:case|person|item|level|names|fact|number|private)"
    return {name: set(map(bytes.decode, re.findall(known, data.lower()))) for name, data in files.items()}


@pytest.mark.parametrize("coded", [False, True])
def test_no_download_holds_the_lists_words_or_an_attribute_that_is_not_ticked(coded):
    user = opened("long", "csv")
    user.edit("write_list", "Zqitema: 2\nZqprivate one: 3\nZqprivate two: 1")
    user.edit("count_as", "Zqprivate one", "Zqitemb")
    user.edit("count_as", "Zqprivate two", "Zqprivate two")
    asked = {"outcome": "Zqnumber", "items_by": "Zqfact", "match_where": [["Zqfact", "Zqlevela"]]}
    user.edit("patch", asked | {"code_cases": coded, "code_items": coded})
    assert "Zqlevela" in user.page("match").xpath("//*[@aria-label='Nearest cases']//td/text()")
    found = markers(user)
    # Settings with names must name their columns, to fit next month's file.
    assert found.pop("/settings.json") <= (set() if coded else {"zqnames", "zqfact", "zqnumber"})
    assert set().union(*found.values()) == (set() if coded else {"zqcase", "zqitem"})
    assert b"Zqprivate one" in unpacked("", user.download("study.mfstudy"))["/settings.json"]

    user.edit("patch", {"export_attributes": ["Zqnames", "Zqfact"], "code_cases": True, "code_items": True})
    user.edit("pick_case", "C01")
    assert set().union(*markers(user).values()) == {"zqnames", "zqfact", "zqlevel"}


def test_statements_that_are_not_coded_are_numbered():
    user = opened("long", "csv")
    user.edit("code", "Zqitema", "assign", "typed", "Sleep")
    user.edit("write_list", "Zqitemb: 2\nZqitemc: 3\nSleep: 1")
    assert not any("zqitem" in found for found in markers(user).values())
    assert b"Statement " in user.download("match.csv")


@pytest.mark.parametrize("seed", range(4))
def test_the_controls_at_random(seed):
    draw, user = random.Random(seed), opened(("table", "long")[seed % 2], "csv")
    for step in range(25):
        if step % 8 == 0:
            user.edit("write_list", draw.choice(["Zqitema: 2\nZqitemx: 3", "Zqitemb 99", "Zqitemc: 1"]))
        view = draw.choice(["match", "match", "items"])
        user.page(view)
        if user.has_results and (
            own := [c for c in controls(user.page()) if not c.xpath("ancestor::aside|ancestor::nav")]
        ):
            user.use(draw.choice(own), draw, [*TYPED, "Zqcasea", "-1", "1e999", "a: 0"])
    user.page("match")
    user.answer_before_download()
    assert user.download("tables.xlsx")


def test_a_pairs_nearest_cases_come_with_all_their_ties():
    user = User(b"id,a,b\n" + b"".join(b"P%d,1,2\n" % case for case in range(30)))
    page = user.page("pair")
    assert "a tie for place 5, so 29 are given" in page.text_content() and "1–12 of 29" in page.text_content()
    user.look |= {"near_first_start": 24}
    assert user.page().xpath("//*[@aria-label='Nearest to P0']//button/text()") == [f"P{n}" for n in range(25, 30)]
