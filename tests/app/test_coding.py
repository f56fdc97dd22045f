"""The Coding view, worked through its controls."""

import json

import pytest
from sklearn.metrics import cohen_kappa_score

import mfpy
from mfpy.cli import main
from tests.app.user import User
from tests.read.writers import as_text, as_xlsx
from tests.samples import csv_rows, unpacked

SAID = {
    "Ana": ["I cannot sleep at night", "money worries", "my head aches"],
    "Rui": ["bad sleep", "worries about money and rent"],
    "Eva": ["bad sleep", "can't sleep, no appetite", "my head achs"],
    "Ivo": ["money worries", "my head aches"],
}
ROWS = [["Patient", "Problem"], *([who, text] for who, texts in SAID.items() for text in texts)]
EVERY = {"show": "all", "search": "", "category": None, "all": False}


@pytest.fixture
def user():
    user = User(as_text(ROWS))
    user.page("coding")
    return user


def press(user, path, *value):
    [does] = user.page().xpath(f"({path})[1]/@data-edit")
    return user.edit(*json.loads(does), *value)


def decide(user, statement, category):
    user.edit("code", statement, "assign", "typed", category)


def items(user):
    user.page("overview")
    user.answer_before_download()
    return sorted(csv_rows(user.download("table.csv"))[0][1:])


def codes(user):
    return {(statement, category): origin for statement, category, origin in user.given.get("coded", [])}


def test_suggestions_learn_at_once_and_code_nothing_by_themselves(user):
    decide(user, "bad sleep", "Insomnia")
    decide(user, "money worries", "Finances")
    decide(user, "my head aches", "Headache")
    assert user.page().get_element_by_id("statement").text_content() == "I cannot sleep at night"
    assert len(codes(user)) == 3
    press(user, "//*[@data-key='1']")
    assert codes(user)["I cannot sleep at night", "Insomnia"] == "suggested"
    assert "70% of the mentions" in user.page().get_element_by_id("coded").text_content()


def test_coding_computes_no_matrix(user):
    stages = []
    user.session._post = stages.append
    user.look["groups"] = "2"
    decide(user, "bad sleep", "Insomnia")
    user.page()
    user.ask_page("selection", tree=False)
    assert {json.loads(stage)["stage"] for stage in stages} == {"Drafting groups"}


def test_typing_finds_categories_and_then_wordings(user):
    decide(user, "bad sleep", "Poor sleep")
    user.look["once_typed"] = "sle"
    labels = [button.text_content() for button in user.page("coding").xpath("//*[@class='choices']/button")]
    assert labels[:2] == ["1 Poor sleep", "2 bad sleep (new)"]


def test_one_switch_runs_the_study_on_wordings_categories_or_themes(user):
    user.edit("choose", "export_statements", True)
    user.edit(
        "code_many", ["bad sleep", "I cannot sleep at night", "can't sleep, no appetite"], EVERY, "assign", "Sleep"
    )
    user.edit("code", "can't sleep, no appetite", "add", "typed", "Appetite")
    user.edit("code_many", ["money worries", "worries about money and rent"], EVERY, "leave out")
    user.edit("merge_spellings", "my head achs", "my head aches")
    for category in ("Sleep", "Appetite"):
        user.edit("set_theme", category, "Body")
    assert items(user) == ["Appetite", "Sleep", "my head aches"]
    user.look["pair"] = [0, 2]
    assert "Ana: “I cannot sleep at night”" in user.page("pair").text_content()
    user.edit("choose", "level", "themes")
    assert items(user) == ["Body", "my head aches"]
    user.edit("choose", "level", "wordings")
    assert len(items(user)) == 5


def test_codes_that_were_not_on_show_are_unreviewed():
    user = User(as_text([["Patient", "Problem"], *([f"P{at % 9}", f"ache number {at}"] for at in range(40))]))
    user.look["once_all"] = True
    user.page("coding")
    press(user, "//*[@id='many-assign']", "Aches")
    assert sorted(codes(user).values()) == ["typed"] * 12 + ["unreviewed"] * 28
    user.edit("patch", {"coded": [], "category_list": []})
    user.look = {"view": "coding", "groups": "1"}
    user.edit()
    press(user, "//button[.='Accept all']")
    assert sorted(codes(user).values()) == ["suggested"] * 5 + ["unreviewed"] * 35
    assert "35 accepted in bulk without review" in user.page("report").text_content()


def test_a_split_leaves_other_categories_alone(user):
    decide(user, "can't sleep, no appetite", "Sleep")
    user.edit("code", "can't sleep, no appetite", "add", "typed", "Appetite")
    user.edit("code_many", ["can't sleep, no appetite"], EVERY | {"category": "Sleep"}, "assign", "Insomnia")
    assert {category for _, category in codes(user)} == {"Appetite", "Insomnia"}


def test_a_saved_merge_is_in_sight_and_can_be_undone(user):
    user.edit("patch", {"recode": [["BAD SLEEP", "Insomnia"]]})
    assert "Insomnia" in user.page().xpath("string(//*[@aria-label='Statements'])")
    user.edit("code_many", ["bad sleep"], EVERY, "uncode")
    assert "recode" not in user.given
    assert not codes(user)


def test_the_codebook_is_finished_in_a_spreadsheet_and_serves_next_month(user, tmp_path):
    decide(user, "bad sleep", "Insomnia")
    header, *rows = csv_rows(user.download("codebook.csv"))
    assert {row[0] for row in rows} - {""} == {text for _, text in ROWS[1:]}
    finished = as_xlsx([header, *([row[0], row[1] or "Other", *row[2:]] for row in rows)])
    later = [*ROWS, ["Leo", "Bad  sleep"], ["Leo", "something new"]]
    again = User(as_text(later))
    assert "leaves 1 to code" in again.edit("load_codebook", [*finished])
    (tmp_path / "data.csv").write_bytes(as_text(later))
    (tmp_path / "book.xlsx").write_bytes(finished)
    flags = ["--codebook", tmp_path / "book.xlsx", "--also", "table.csv", "--export-statements"]
    assert main(list(map(str, [tmp_path / "data.csv", "--out", tmp_path / "out", *flags]))) == 0
    assert sorted(csv_rows((tmp_path / "out/table.csv").read_bytes())[0][1:]) == ["Insomnia", "Other", "something new"]


def test_the_command_mentions_near_spellings(tmp_path, capsys):
    (tmp_path / "data.csv").write_bytes(as_text(ROWS))
    main([str(tmp_path / "data.csv"), "--out", str(tmp_path / "out")])
    assert '"my head achs" and "my head aches"' in capsys.readouterr().out


def test_a_second_coder_sees_no_codes_and_gets_kappa(user):
    first = {text: "Sleep" if "sleep" in text else "Other" for _, text in ROWS[1:]}
    for text, category in first.items():
        decide(user, text, category)
    user.look["second"], second = True, {}
    user.edit()
    while found := user.page().xpath("//*[@id='statement']"):
        assert not user.page().xpath("//*[@class='choices']/* | //*[@data-panel] | //*[@id='last']")
        text = found[0].text_content()
        second[text] = "Sleep" if "sleep" in text or "rent" in text else "Other"
        press(user, "//*[@id='category']", second[text].lower())
    user.look["second"] = False
    user.edit()
    kappa = f"κ = {cohen_kappa_score([*first.values()], [second[text] for text in first]):.3f}"
    assert kappa in user.page().get_element_by_id("kappa").text_content()
    press(user, "//*[@aria-label='Disagreements']//button[.='Sleep']")
    assert ("worries about money and rent", "Sleep") in codes(user)
    assert not user.page().xpath("//*[@aria-label='Disagreements']")
    assert kappa in user.page("report").text_content()


@pytest.mark.parametrize("changes", [{}, {"level": "wordings"}, {"compare": "items"}, {"code_cases": True}], ids=str)
def test_statements_reach_a_shareable_file_only_when_ticked(user, changes):
    decide(user, "bad sleep", "Insomnia")
    decide(user, "I cannot sleep at night", "")  # named by one patient's sentence, as a draft group is
    user.edit("settle", "my head achs", [], False)
    user.edit("patch", changes | {"scale_max": 1, "item_tops": [["money worries", 2]]})
    user.page("overview")

    def found():
        user.answer_before_download()
        files = unpacked("", user.download("all.zip"))
        assert b"Insomnia" in files["/categories.csv"]
        return {text for _, text in ROWS[1:] for data in files.values() if text.encode() in data}, files

    leaked, files = found()
    assert leaked == set()
    again = mfpy.Analysis(as_text(ROWS), mfpy.Settings.from_json(files["/settings.json"]))
    assert json.loads(json.dumps(again.settings.given())) == user.given
    assert b"money worries" in user.download("key.csv")
    user.edit("choose", "export_statements", True)
    assert found()[0] == {text for _, text in ROWS[1:]}


def coded_file(*rows):
    return as_text([["Patient", "Problem", "Code"], *(row.split() for row in rows)])


CODED = {"layout": "long", "items": ["Problem"], "categories": ["Code"]}


def test_next_months_own_codes_are_offered_once_the_codebook_has_been_edited():
    user = User(coded_file("Ana tired Energy", "Ana broke Money", "Rui tired Energy", "Rui sad Mood"))
    user.edit("patch", CODED)
    decide(user, "tired", "Sleep")
    later = coded_file("Eva tired Energy", "Eva debts Money", "Ivo low Mood", "Ivo broke Money")
    user.session.handle(json.dumps({"action": "add", "name": "later.csv"}), later)
    user.page("coding")
    press(user, "//button[contains(., 'own codes for 2 uncoded statements')]")
    codes = {row[0]: row[1] for row in csv_rows(user.download("codebook.csv"))[1:] if row[0]}
    assert codes == {"tired": "Sleep", "broke": "Money", "sad": "Mood", "debts": "Money", "low": "Mood"}
    assert "own codes" not in user.page().text_content()


def test_the_second_coder_does_not_read_the_first_code_in_a_wording_that_was_coded_in_two_ways():
    user = User(coded_file("Ana cold Illness", "Ana sad Mood", "Rui cold Weather", "Rui sad Mood"))
    user.edit("patch", CODED)
    user.look["second"], seen = True, []
    while shown := user.page("coding").xpath("//*[@id='statement']/q/text()"):
        seen += shown
        press(user, "//*[@id='category']", "Mood")
    assert sorted(seen) == ["cold", "cold", "sad"]
