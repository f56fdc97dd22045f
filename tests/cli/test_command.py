import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mfpy.cli import main
from mfpy.cli.folder import RECORD
from tests.samples import PAPER, csv_rows

ROOT = Path(__file__).parents[2]
INPUTS = ROOT / "tests/read/inputs"
WRITTEN = {"overall.csv", "score.csv", "frequency.csv", "summary.csv", "tree.svg", "tree.nwk", "settings.json"}


def run(source, folder, *flags):
    return main([str(source), "--out", str(folder), *flags])


def names(folder):
    return {path.name for path in folder.iterdir()} - {RECORD}


def test_the_papers_table(tmp_path, capsys):
    assert run(INPUTS / "paper_table_2.csv", tmp_path, "--n", "5") == 0
    assert names(tmp_path) == WRITTEN
    assert float(csv_rows((tmp_path / "overall.csv").read_bytes())[1][2]) == pytest.approx(0.373104, abs=1e-6)
    summary = dict(zip(*csv_rows((tmp_path / "summary.csv").read_bytes())[:2], strict=True))
    assert [float(summary["Mean"]), float(summary["SD"])] == pytest.approx([0.367423, 0.071598], abs=1e-6)
    assert summary["The top was"] == "inferred"
    assert "0.367" in capsys.readouterr().out


def test_settings_repeat_a_run_and_flags_override_them(tmp_path):
    source, saved = INPUTS / "clean.csv", str(tmp_path / "a/settings.json")
    run(source, tmp_path / "a", "--n", "6", "--scale-max", "7.5", "--exclude", "@2", "--item-tops", "Sono", "5")
    run(source, tmp_path / "b", "--settings", saved, "--also", "xml", "report", "membership.csv")
    run(source, tmp_path / "c", "--settings", saved, "--n", "7")
    first, second, third = ((tmp_path / folder / "overall.csv").read_bytes() for folder in "abc")
    assert first == second != third
    assert csv_rows(first)[0] == ["similarity", "João", "Zoë", "Rui"]
    assert names(tmp_path / "b") - WRITTEN == {
        "overall.xml",
        "score.xml",
        "frequency.xml",
        "report.docx",
        "membership.csv",
    }


@pytest.mark.parametrize(
    ("source", "flags", "words"),
    [
        ("typo.csv", [], "Trabalho"),
        ("paper_table_2.csv", ["--n", "2"], "least N allowed is 4"),
        ("paper_table_2.csv", ["--n", "many"], "whole number"),
        ("paper_table_2.csv", ["--also", "pdf"], "pdf"),
        ("paper_table_2.csv", ["--p", "3"], "does not apply"),
        ("paper_table_2.csv", ["--also", "map.svg", "membership.csv", "--clusters", "9"], "at most 3"),
        ("paper_table_2.csv", ["--settings", "absent.json"], "absent.json"),
        ("group_column.csv", ["--colour-by", "Sexo"], "--export-attributes"),
        ("group_column.csv", ["--export-attributes", "Sex"], "Sexo"),
        ("absent.csv", [], "absent.csv"),
    ],
)
def test_bad_input_gives_one_message_and_no_file(tmp_path, capsys, source, flags, words):
    assert run(INPUTS / source, tmp_path / "out", *flags) == 2
    printed = capsys.readouterr()
    assert words in printed.err
    assert not printed.out
    assert not names(tmp_path)


@pytest.mark.parametrize("source", ["code_99.csv", "age_column.csv", "list_long_repeat.csv", "yes_no_column.csv"])
def test_each_printed_answer_works_when_typed(tmp_path, capsys, source):
    assert run(INPUTS / source, tmp_path) == 2
    question, *answers = capsys.readouterr().err.strip().splitlines()
    assert answers
    for answer in answers:
        run(INPUTS / source, tmp_path, *shlex.split(answer[answer.index(": --") + 2 :]))
        assert question not in capsys.readouterr().err


def test_a_saved_study_runs_with_its_settings(tmp_path):
    flags = ["--measure", "gower", "--types", "Sono", "ordinal", "--levels", "Sono", "0;2;4,5", "--exclude", "Rui"]
    assert run(INPUTS / "clean.csv", tmp_path / "a", *flags, "--also", "study") == 0
    assert run(tmp_path / "a/study.mfstudy", tmp_path / "b") == 0
    assert (tmp_path / "a/gower.csv").read_bytes() == (tmp_path / "b/gower.csv").read_bytes()


def test_the_input_is_never_overwritten(tmp_path):
    (tmp_path / "score.csv").write_bytes(PAPER)
    assert run(tmp_path / "score.csv", tmp_path) == 2
    assert (tmp_path / "score.csv").read_bytes() == PAPER


def test_the_built_wheel_runs_outside_the_checkout(tmp_path):
    wheel = next((ROOT / "dist").glob("mfpy-*.whl"))
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", tmp_path, wheel]
    subprocess.run(install, check=True)
    (tmp_path / "paper.csv").write_bytes(PAPER)
    command = [next(tmp_path.glob("*/mfpy*" if sys.platform == "win32" else "bin/mfpy")), "paper.csv", "--out", "out"]
    done = subprocess.run([*command, "--n", "5"], cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)}, capture_output=True)
    assert b"0.367" in done.stdout
    assert names(tmp_path / "out") == WRITTEN
