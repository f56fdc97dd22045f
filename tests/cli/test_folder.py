"""The command never costs anyone a file, and never mixes two runs."""

from pathlib import Path

import pytest

from mfpy.cli import main
from tests.samples import PAPER


@pytest.fixture
def out(tmp_path):
    (tmp_path / "paper.csv").write_bytes(PAPER)
    return tmp_path / "out"


def run(out, *flags, source="../paper.csv"):
    return main([str((out / source).resolve()), "--out", str(out), *flags])


def held(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["summary.csv", "report.docx", ".mfpy-files.json"])
def test_a_file_of_the_users_own_stops_the_run(out, name, capsys):
    out.mkdir()
    (out / name).write_text("mine")
    assert run(out, "--also", "report") == 2
    assert name in capsys.readouterr().err
    assert held(out) == {name: b"mine"}


def test_running_again_leaves_one_runs_files_and_the_users_own(out):
    assert run(out, "--also", "report", "key") == 0
    (out / "notes.txt").write_text("mine")
    (out / "tree.nwk").unlink()
    assert run(out, "--code-cases", "--settings", str(out / "settings.json")) == 0
    assert not {"report.docx", "key.csv"} & held(out).keys()
    assert not any(b"Person" in data for data in held(out).values())
    assert held(out)["notes.txt"] == b"mine"


@pytest.mark.parametrize("name", ["summary.csv", "report.docx"], ids=["written again", "not asked for again"])
def test_a_file_edited_since_stops_the_run(out, name, capsys):
    run(out, "--also", "report")
    (out / name).write_text("edited")
    before = held(out)
    assert run(out, "--n", "6") == 2
    assert name in capsys.readouterr().err
    assert held(out) == before


def test_an_earlier_result_that_is_now_the_input_stays(out):
    run(out, "--also", "table.csv")
    before = held(out)
    assert run(out, source="table.csv") == 2
    assert held(out) == before


@pytest.mark.parametrize("failing", range(1, 18, 2))
def test_a_failure_part_way_leaves_the_folder_as_it_was(out, monkeypatch, failing):
    run(out, "--also", "report")
    before, moves, move = held(out), [], Path.replace

    def fail_once(source, target):
        moves.append(source)
        if len(moves) == failing:
            raise PermissionError(13, "In use", str(target))
        return move(source, target)

    monkeypatch.setattr(Path, "replace", fail_once)
    assert run(out, "--n", "6") == 2
    assert held(out) == before
