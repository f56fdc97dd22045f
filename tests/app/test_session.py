"""Whatever a user presses or types, the answer is a result or a message."""

import random
from pathlib import Path

import pytest

from tests.app.user import User, controls
from tests.samples import PAPER, as_csv, scores
from web.app.views import VIEWS

FILES = {path.name: path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("read/inputs/*.[ctx]*"))}
FILES["simulated"] = as_csv(scores(20, 20), Sex=list("FM" * 10), Note=["", "x"] * 10)
FILES["matrix"] = b",A,B,C,D\nA,0\nB,2,0\nC,3,1,0\nD,4,2,2,0\n"


@pytest.mark.parametrize("name", FILES)
def test_no_sequence_of_controls_crashes(name):
    draw, user, results = random.Random(name), User(FILES[name]), 0
    for _ in range(30):
        page = user.page()
        assert len(ids := page.xpath("//@id")) == len(set(ids))
        if user.has_results:
            results += 1
            user.ask_page("selection", tree=bool(page.xpath("//*[@id='tree']")))
        if files := [file for file in page.xpath("//@data-download") if not file.endswith((".png", ".zip"))]:
            user.download(draw.choice(files))
        user.use(draw.choice(controls(page)), draw)
    assert results or name not in ("simulated", "matrix", "clean.csv")


def test_a_new_worker_takes_up_settings_that_it_has_never_seen():
    user, restarted = User(PAPER), User(PAPER)
    user.edit("number", "n", "9")
    restarted.settings = user.settings
    assert restarted.page("overview").text_content() == user.page("overview").text_content()


def test_no_two_views_have_a_panel_of_one_name():
    assert len(names := [name for view in VIEWS.values() for name in view.panels]) == len(set(names))


def test_an_unexpected_error_is_raised(monkeypatch):
    monkeypatch.setitem(VIEWS["overview"].panels, "tree", lambda page: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        User(PAPER).page()
