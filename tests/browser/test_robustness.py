"""Starting, failing, cancelling and overtaking."""

import pytest

from tests.browser.driver import App
from tests.samples import PAPER, as_csv, scores

LARGE = as_csv(scores(3000, 25))


def test_a_file_can_be_chosen_while_python_starts(context, server):
    app = App(context.new_page(), server.url, wait=False)
    app.give(PAPER)
    assert app.page.get_attribute("html", "data-state") == "loading"
    app.settle()
    assert app.text("#size") == "3 cases × 7 items"


@pytest.mark.parametrize(
    "missing", ["pyodide.asm.wasm", "numpy", "mfpy", "pyscript/core", "python_stdlib", "worker.py", "error-"]
)
def test_a_failed_start_has_a_way_on(context, server, missing):
    server.broken.append(missing)
    app = App(context.new_page(), server.url, wait=False)
    app.give(PAPER)
    app.page.wait_for_selector("html[data-state=failed]", state="attached")
    assert app.page.is_visible("#failure")
    assert "online only" in app.text("#offline")
    server.broken.clear()
    app.errors.clear()
    app.click("#retry")
    assert app.text("#size") == "3 cases × 7 items"


def test_long_work_shows_progress_and_can_be_cancelled(app):
    app.give(LARGE)
    app.page.wait_for_selector("#status:has-text('Fitting the tree') progress[value]")
    app.click("#cancel")
    assert app.text("#size") == "3,000 cases × 25 items"
    assert "Stopped" in app.text("#panel-tree")
    app.view("pair")
    assert app.page.input_value("#case-1") == "P1"


def test_a_slow_request_never_overwrites_a_newer_one(app):
    app.give(LARGE)
    app.page.wait_for_selector("#status:has-text('Fitting the tree')")
    app.example("rated")
    app.page.wait_for_timeout(500)
    assert app.texts("#tree [data-case]") == ["Person A", "Person B", "Person C"]
    app.page.evaluate("['score', 'frequency'].forEach((part) => document.getElementById(`part-${part}`).click())")
    app.settle()
    assert app.statistics()["Maximum"] == "0.440"


def test_a_file_past_the_limit_is_refused(app, tmp_path):
    (tmp_path / "huge.csv").write_bytes(b"1,2\n" * 30_000_000)
    app.page.set_input_files("#file", tmp_path / "huge.csv")
    app.settle()
    assert "100 MB" in app.text("#problem")
