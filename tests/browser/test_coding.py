"""Coding by keyboard, by letters and with the model."""

import pytest

from tests.browser.driver import MARKER, PROBES, SITE, App
from tests.coding.model import lack
from tests.read.writers import as_text
from tests.samples import csv_rows

SAID = ["I lie awake all night", "the rent is overdue", "I cannot afford groceries", "insomnia", "covid 19 scares me"]
LISTS = as_text([["Patient", "Problem"], *([f"P{who}", text] for at, text in enumerate(SAID) for who in range(5 - at))])


def keys(app, *presses):
    for press in presses:
        app.page.keyboard.press(press) if press[0].isupper() and len(press) > 4 else app.page.keyboard.type(press)
        app.settle()


def coded(app):
    return {row[0]: row[1] for row in csv_rows(app.download("codebook.csv"))[1:] if row[0]}


def test_a_study_is_coded_without_the_mouse(app):
    app.choose(LISTS)
    app.view("coding")
    keys(app, "sleep", "Enter", "money", "Enter", "mon", "1")
    assert app.text("#statement") == "insomnia"
    keys(app, "-", "Control+z", "Enter", "covid 19", "Enter")
    assert "100% of the mentions" in app.text("#coded")
    assert coded(app) == dict(zip(SAID, ["sleep", "money", "money", "insomnia", "covid 19"], strict=True))
    app.view("overview")
    assert app.text("#size") == "5 cases × 4 items"


def test_leaving_the_field_codes_nothing(app):
    app.choose(LISTS)
    app.view("coding")
    keys(app, "half a thou")
    app.click("#coded")
    assert not any(coded(app).values())


def test_a_question_that_coding_raises_waits_for_the_results_and_can_be_left(app):
    app.choose(b"id,problem,score\nA,anxiety,3\nA,sleep,1\nB,anxeity,2\nB,insomnia,4\nB,sleep,2\nC,anxiety,5\n")
    app.view("coding")
    app.press("anxeity → anxiety")
    app.click("#panel-statements label:has-text('insomnia')")
    app.type("#many-assign", "sleep")
    assert app.page.is_hidden("#problem")
    app.view("overview")
    app.click("#dismiss")
    assert app.page.is_visible("#view-coding")
    app.view("data")
    app.click('#problem button[data-edit*="highest"]')
    assert app.text("#size") == "3 cases × 2 items"


@pytest.mark.parametrize("offline", [False, True])
def test_suggestions_by_meaning_send_nothing_and_work_offline(context, server, offline):
    if not (SITE / "model").exists():
        lack("The build could not fetch the language model.")
    app = App(context.new_page(), server.url)
    app.page.click("#meaning-button:has-text('MB')")
    app.page.wait_for_selector("#meaning[data-model=on]")
    if offline:
        server.broken.append("/")
        app.page.reload()
        app.settle()
    server.log.clear()
    app.choose(LISTS + f"P0,{MARKER}\n".encode())
    app.view("coding")
    app.choose(b"Sleep\nFinances\nWork\n", field="[data-edit*=load_codebook]")
    app.click("#skip")
    app.click("#skip")
    assert app.text("#statement") == "I cannot afford groceries"
    app.page.wait_for_selector("#choice-1:has-text('Finances')")
    app.page.wait_for_selector("#meaning[data-model=on]")
    app.settle()
    app.click("#skip")
    assert "Sleep" in app.text("#choice-1")
    assert [path for path in server.log if not path.endswith("sw.js")] == []
    assert app.page.evaluate(f"{PROBES}.holding('{MARKER}')") == []
    app.click("#clear")
    assert MARKER not in app.page.content()
