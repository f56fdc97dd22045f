"""The command's help, and its progress on a real terminal."""

import os
import re
import sys

import pytest

from mfpy.cli import main, progress
from tests.samples import PAPER


def test_help_lists_each_flag_under_its_topic(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    topics = dict(re.findall(r"(?m)^(\w.*):\n((?:  .*\n)+)", capsys.readouterr().out))
    assert re.findall(r"--\w+", topics["options"]) == ["--help", "--version"]
    expected = {"Files": "--out", "Reading the file": "--match-case", "The measure": "--n ", "Clusters": "--linkage"}
    assert all(f"\n  {flag}" in f"\n{topics[topic]}" for topic, flag in expected.items())


@pytest.fixture
def words(tmp_path):
    (tmp_path / "colours.csv").write_bytes(PAPER)
    return [str(tmp_path / "colours.csv"), "--out", str(tmp_path / "out")]


def on_a_terminal(words, monkeypatch):
    """Each state of the terminal's line, and what is left on the screen."""
    screen, device = pytest.importorskip("pty").openpty()
    with os.fdopen(device, "w") as terminal, os.fdopen(screen, "rb", 0) as sent, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        main(words)
        print("$", end="", file=terminal, flush=True)
        text = b""
        while not text.endswith(b"$"):
            text += sent.read(4096)
    states = [""]
    for piece in text.decode().split("\r"):
        states.append((piece + states[-1][len(piece) :]).rstrip())
    return states


def test_long_work_shows_its_stages_and_wipes_them(words, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    states = on_a_terminal(words, monkeypatch)
    assert {"Fitting the tree ...", "Writing tree.svg ..."} <= set(states) and states[-1] == "$"


def test_a_message_stands_on_a_clean_line(words, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    states = on_a_terminal([*words, "--n", "2"], monkeypatch)
    assert states[1] and states[-3] == "" and states[-2].startswith("mfpy: ")


def test_quick_work_and_pipes_get_no_progress(words, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 600)
    assert on_a_terminal(words, monkeypatch) == ["", "$"]
    monkeypatch.setattr(progress, "PATIENCE", 0)
    assert main(words) == 0 and capsys.readouterr().err == ""
