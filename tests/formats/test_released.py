"""What users saved with a release opens whole, and gives what it gave."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import mfpy
from mfpy import Analysis, Settings
from mfpy.cli import main
from mfpy.cli.folder import RECORD
from tests.samples import PAPER, content, csv_rows

HERE = Path(__file__).parent
FIRST = HERE / "1.0.0"
RESULTS = json.loads((FIRST / "results.json").read_bytes())


def under(name):
    return Analysis(FIRST / "data.csv", Settings.from_json((FIRST / f"{name}.json").read_bytes()))


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", RESULTS)
def test_old_settings_give_the_same_numbers_clusters_and_codes(name, saved_again):
    analysis, expected = under(name), RESULTS[name]
    if saved_again:
        analysis = Analysis(FIRST / "data.csv", Settings.from_json(content(analysis, "settings.json")))
    analysis.check()
    assert (list(analysis.proximity.labels), list(analysis.table.items)) == (expected["labels"], expected["items"])
    assert analysis.proximity.values[0].tolist() == pytest.approx(expected["first_row"], abs=1e-12)
    assert analysis.proximity.summary().mean == pytest.approx(expected["mean"], abs=1e-12)
    assert analysis.membership.tolist() == expected["clusters"]
    assert analysis.tree.order.tolist() == expected["tree_order"]
    assert analysis.tree.fit.sse == pytest.approx(expected["tree_error"])
    assert analysis.map.coordinates[:, 0].tolist() == pytest.approx(expected["map"], abs=1e-6)
    assert content(analysis, "key.csv").decode().split("\r\n")[1:-1][:24] == expected["key"]


def test_the_key_names_an_item_that_old_coded_settings_merged():
    key = {code: name for code, name, _ in csv_rows(content(under("coded"), "key.csv"))}
    assert not any(name.startswith("Recoded") for name in key.values())
    assert {"Problem 2", "Problem 9"} & {key[code] for code in under("coded").table.items}


@pytest.mark.parametrize("name", ["overall.csv", "overall.xml"])
def test_old_matrices_open(name):
    matrix, expected = mfpy.read_matrix(FIRST / name), RESULTS["named"]
    assert (list(matrix.labels), matrix.values[0].tolist()) == (expected["labels"], expected["first_row"])


def test_an_old_recoding_opens(tmp_path):
    flags = ["--recoding", FIRST / "recoding.csv", "--missing", "x", "--unrated", "lowest", "--repeats", "mean"]
    assert main([str(word) for word in (FIRST / "data.csv", "--out", tmp_path, "--also", "table.csv", *flags)]) == 0
    items = set(csv_rows((tmp_path / "table.csv").read_bytes())[0])
    assert items & {"Merged", "Problem 2", "Problem 5", "Problem 9"} == {"Merged"}


def test_the_first_manuals_examples_run(tmp_path, monkeypatch):
    (tmp_path / "colours.csv").write_bytes(PAPER)
    monkeypatch.chdir(tmp_path)
    exec((FIRST / "examples.txt").read_text("utf-8"), {})
    assert [main(shlex.split(line)[1:]) for line in (FIRST / "commands.txt").read_text().splitlines()] == [0, 0]


@pytest.mark.parametrize("name", ["settings-1.json", "settings-2.json"])
def test_every_setting_survives(name):
    saved = (HERE / name).read_bytes()
    opened = json.loads(Settings.from_json(saved).to_json())["settings"]
    assert json.loads(saved)["settings"].items() <= opened.items()


def test_sealed_settings_and_a_saved_study_open_as_they_were_saved():
    sealed = Analysis(FIRST / "data.csv", Settings.from_json((HERE / "settings-2.json").read_bytes()))
    study = Analysis(HERE / "study-1.mfstudy")
    assert sealed.settings == study.settings
    assert study.settings.recode == (("Problem 2", "Merged"), ("Problem 9", "Merged"))
    assert content(sealed, "key.csv") == content(study, "key.csv") == (HERE / "key-of-study-1.csv").read_bytes()


def test_a_folder_with_the_first_record_can_be_written_again(tmp_path):
    shutil.copy(HERE / "files-1.json", tmp_path / RECORD)
    shutil.copy(HERE / "key-of-study-1.csv", tmp_path / "key.csv")
    assert main([str(HERE / "study-1.mfstudy"), "--out", str(tmp_path)]) == 0
    assert not (tmp_path / "key.csv").exists()
