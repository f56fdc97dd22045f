"""The views of groups and of families, through their controls."""

import json
import random
import re

import pytest
from lxml import html

from tests.app.test_matching import press
from tests.app.user import User, controls
from tests.read.writers import as_text
from tests.samples import PAPER, as_csv, csv_rows, scores
from tests.study.test_asking import FEW, HEADER, QUESTIONNAIRE

PUT = "Put this in the report and downloads"
TRIAL = as_text([HEADER, *FEW])


def opened(content, view, **settings):
    user = User(content)
    user.edit("patch", {"scale_max": 7} | settings)
    user.page(view)
    return user


def text(user):
    return user.page().text_content()


def verdicts(user):
    return [verdict.text_content() for verdict in user.page().find_class("verdict")]


def offered(user):
    return set(user.page().xpath("//@data-download"))


def choose(user, label, option):
    (menu,) = user.page().xpath(f"//label[.='{label}']/following-sibling::select")
    value = json.loads(menu.xpath(f"option[.='{option}']/@value")[0])
    if menu.get("data-edit"):
        return user.edit(*json.loads(menu.get("data-edit")), value)
    user.look[menu.get("data-set-look")] = value
    return user.edit()


def put_in(user, panel):
    shown = html.fromstring(user.ask_page("panel", panel=panel)["html"])
    user.edit(*json.loads(shown.xpath(f"//button[.='{PUT}']/@data-edit")[0]))


@pytest.mark.parametrize("view", ["groups", "families"])
def test_a_view_that_cannot_apply_says_what_it_needs(view):
    matrix = User(opened(PAPER, view).download("overall.csv"))
    for user, words in ((matrix, "ready matrix"), (opened(as_csv(scores(14, 6)), view), "This needs")):
        (section,) = user.page(view).xpath(f"//*[@id='view-{view}']/section[1]")
        assert words in section.text_content() and section.xpath(".//@data-example")
    turned = opened(TRIAL, view, compare="items")
    press(turned, "Compare the cases")
    assert "95% CI" in text(turned)


def test_one_button_puts_a_comparison_into_the_files():
    user = opened(TRIAL, "groups")
    assert "came from 8 families" in text(user) and "Files will then show Arm." in text(user)
    assert not offered(user) and user.download("groups.csv") is None
    press(user, PUT)
    assert {"groups.svg", "group-tests.csv", "group-items.csv"} <= offered(user) and PUT not in text(user)
    assert f"pseudo-F = {float(csv_rows(user.download('group-tests.csv'))[1][1]):.2f}" in text(user)
    choose(user, "Compare by", "Member")
    assert not offered(user) and user.given["export_attributes"] == ["Arm"]


def test_saying_who_belongs_together_in_either_view():
    source = as_csv(
        scores(24, 12, raised=(2, 5)), Site=[f"S{case // 3}" for case in range(24)], Arm="A" * 12 + "B" * 12
    )
    user = opened(source, "groups")
    assert "24 cases were treated as independent" in text(user)
    assert "This needs" in user.page("families").text_content()
    choose(user, "Family, couple or group", "Site")
    assert "in 8 groups and" in text(user) and "came from 8 groups" in user.page("groups").text_content()
    choose(user, "Family, couple or group", "None")
    assert "24 cases were treated as independent" in text(user)


def test_looking_at_a_family_does_not_put_it_into_the_files():
    user = opened(TRIAL, "families", export_attributes=HEADER[:4], code_cases=True)
    before = verdicts(user)
    choose(user, "Show", "Family 5")
    *same, own = verdicts(user)
    assert same == before[:-1] and own != before[-1]
    assert "F0" not in text(user) and user.download("family-problems.csv") is None
    put_in(user, "portrait")
    table = csv_rows(user.download("family-problems.csv"))
    assert {row[0] for row in table[1:]} == {row[4] for row in FEW if row[0] == user.given["family"]}
    choose(user, "Show", "Family 2")
    assert "family-trees.svg" not in offered(user)
    choose(user, "Show", "Family 5")
    press(user, "Take this out of the report")
    assert user.download("family-problems.csv") is None and "change.svg" in offered(user)


def test_a_download_is_offered_only_if_it_holds_what_is_on_show():
    user = opened(TRIAL, "families")
    assert not offered(user) and b"Mother" not in user.download("change.csv")
    put_in(user, "family_change")
    assert user.given["export_attributes"] == ["Session", "Arm", "Member"]
    choose(user, "A line for", "Each pair of roles in B")
    (chart,) = (name for name in offered(user) if re.match(r"change-by.*svg", name))
    assert b"Arm: B" in user.download(chart) and not {"persons.csv", "pairs.csv"} & offered(user)
    press(user, "Put this in the downloads")
    assert all(map(user.download, {name for name in offered(user) if not name.endswith("png")} | {"pairs.csv"}))


def test_the_order_of_occasions_is_asked_once():
    user = opened(as_text([HEADER, *([*row[:2], "xy"[row[2] > 1], *row[3:]] for row in FEW)]), "families")
    assert text(user).count("do not tell their order") == 1
    assert 'lacks "x"' in user.edit("order_occasions", "y")
    user.edit("order_occasions", "y; x")
    assert "At x (" in text(user)


def test_a_questionnaire_whose_headings_do_not_say_session():
    user = opened(QUESTIONNAIRE.format("S1", "S2", "S3").encode(), "families", layout="columns")
    assert "taken as one family" in text(user)
    user.use(user.page().get_element_by_id("set-one_person"), random.Random())
    assert "The list at S3 had a similarity" in text(user) and "family-problems.svg" in offered(user)
    assert "nothing to test" in user.page("groups").text_content()


@pytest.mark.parametrize("seed", range(2))
def test_no_use_of_the_controls_breaks_a_view_or_a_download(seed):
    draw, user = random.Random(seed), opened(as_text([HEADER, *(row for row in FEW if row[0] < "F07")]), "families")
    for step in range(12):
        page = user.page(("families", "groups")[step % 3 == 2])
        user.use(draw.choice([one for one in controls(page) if not one.xpath("ancestor::aside|ancestor::nav")]), draw)
        assert user.has_results
        names = sorted(name for name in offered(user) if not name.endswith("png"))
        assert not names or user.download(draw.choice(names))
