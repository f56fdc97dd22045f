"""The `mfpy` command: options → settings → files."""

import argparse
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from mfpy import coding
from mfpy.cli.flags import add_flags, flag
from mfpy.cli.folder import write_folder
from mfpy.cli.messages import ask, summarise
from mfpy.cli.progress import show_progress
from mfpy.core.errors import InputError, Question, check_choice
from mfpy.core.mentions import Mentions
from mfpy.measures import MEASURES
from mfpy.read import load, read_recoding
from mfpy.study.analysis import Analysis
from mfpy.study.cache import StageProgress
from mfpy.study.files import Files
from mfpy.study.options import PER_ITEM, Matching
from mfpy.study.questions.new_list import NewList
from mfpy.study.report import TITLES
from mfpy.study.sections.match import Match
from mfpy.study.settings import OPTIONS, Settings
from mfpy.study.study_file import STUDY_FILE
from mfpy.version import __version__

EXTRAS = {
    "report": "report.docx",
    "xlsx": "tables.xlsx",
    "spss": "clusters.sps",
    "zip": "all.zip",
    "key": "key.csv",
    "study": STUDY_FILE,
}
MATRIX_FORMATS = ("xml", "docx")
ANSWERS = {
    "group_by": ("groups.csv", "group-tests.csv"),
    "items_by": ("items-by-group.csv",),
    "match": ("match.csv",),
    "new_list": ("match.csv",),
    "case_to_match": ("match.csv",),
    "outcome": ("outcome.csv",),
}
"""The flags that ask a question, and the files that answer it."""
SHOWS_AN_ATTRIBUTE = ("colour_by", "group_by", "items_by", "outcome")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mfpy",
        usage="%(prog)s FILE ... --out DIR [--n N] [--scale-max TOP] [--settings FILE] [--also WHAT ...] [options]",
        description="Compare open-ended lists, and write the matrices, their statistics and a tree.",
        epilog="Give a sheet, column, case or item by its name, or by its position as @3.",
        allow_abbrev=False,
    )
    files = parser.add_argument_group("Files")
    files.add_argument("file", metavar="FILE", type=Path, nargs="+", help="the data, or a saved study")
    files.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to write into")
    also = f"more to write: {', '.join([*MATRIX_FORMATS, *EXTRAS])}, or a file such as membership.csv or map.png"
    files.add_argument("--also", metavar="WHAT", nargs="+", action="extend", default=[], help=also)
    files.add_argument("--settings", metavar="FILE", type=Path, help="saved settings, which other flags override")
    files.add_argument("--recoding", metavar="FILE", type=Path, help="a saved recoding table")
    files.add_argument("--codebook", metavar="FILE", type=Path, help="a saved codebook, as CSV or a workbook")
    files.add_argument("--match", metavar="FILE", type=Path, help="one new list, whose nearest cases are wanted")
    parser.add_argument("--version", action="version", version=f"mfpy {__version__}")
    add_flags(parser)
    return parser


def _open_study(arguments: argparse.Namespace, given: Mapping[str, Any], progress: StageProgress) -> Analysis:
    """The data under its saved settings, if it has any, and then under the flags."""
    saved = Analysis(
        arguments.file, arguments.settings and Settings.from_json(arguments.settings.read_bytes()), progress
    )
    # What is to be matched takes the place of what was saved.
    replaced = {"new_list": (), "case_to_match": None} if given.keys() & {"match", "new_list", "case_to_match"} else {}
    settings = saved.settings.changed(**replaced | {name: value for name, value in given.items() if name in OPTIONS})
    if arguments.recoding:
        settings = settings.changed(recode=[*settings.recode, *read_recoding(arguments.recoding.read_bytes())])
    analysis = saved.under(settings)
    if arguments.codebook:
        loaded = coding.read_codebook(arguments.codebook, [*analysis.statements.texts.values()])
        analysis = saved.under(settings.changed(codebook=coding.combine(analysis.codebook, loaded, True).book))
    if arguments.match:
        entries = [*NewList(analysis).read(load(arguments.match)), *settings.matching.new_list]
        analysis = saved.under(analysis.settings.changed(new_list=entries))
    _check_flags(analysis, given)
    analysis.check()
    return analysis


def _check_flags(analysis: Analysis, given: Collection[str]) -> None:
    """Refuse a flag that would have no effect. Saved settings may hold choices that are not in use."""
    measuring, ticked = analysis.settings.measuring, analysis.settings.sharing.export_attributes
    used = [MEASURES[name].options for name in (measuring.measure, measuring.second_measure) if name]
    for name in given:
        if any(name in measure.options for measure in MEASURES.values()) and not any(name in own for own in used):
            raise InputError(f"{flag(name)} does not apply to {MEASURES[measuring.measure].title}. Leave it out.")
        if name in PER_ITEM and measuring.compare == "items":
            raise InputError(f"{flag(name)} applies only when cases are compared. Leave it out.")
        if name in SHOWS_AN_ATTRIBUTE and getattr(analysis.settings, name) not in ticked:
            raise InputError(
                f"{flag(name)} shows an attribute only if it is exported. Add it to {flag('export_attributes')}."
            )
        if name in (option.name for option in fields(Matching)) and name != "items_by" and not Match(analysis).applies:
            raise InputError(f"{flag(name)} needs a study of cases' lists, and a list or a case to match with them.")
    for title in analysis.settings.sharing.report_without:
        check_choice("An analysis to leave out of the report", title, TITLES)
    for name in ticked if "export_attributes" in given else ():
        attributes = said.attributes if isinstance(said := analysis.said, Mentions) else ()
        check_choice("An attribute to export", name, list(attributes) or ["(the data has none)"])


def _choose_files(analysis: Analysis, extras: Sequence[str], given: Collection[str]) -> list[str]:
    forms = ["csv", *(extra for extra in extras if extra in MATRIX_FORMATS)]
    matrices = [f"{name}.{form}" for form in forms for name in analysis.matrix_names]
    others = [EXTRAS.get(extra, extra) for extra in extras if extra not in MATRIX_FORMATS]
    answers = [file for name, files in ANSWERS.items() if name in given for file in files]
    return list(dict.fromkeys([*answers, *others, *matrices, "summary.csv", "tree.svg", "tree.nwk", "settings.json"]))


def _run(arguments: argparse.Namespace) -> str:
    """Write the files, and give what there is to say."""
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    with show_progress() as progress:
        analysis = _open_study(arguments, given, progress)
        names = _choose_files(analysis, arguments.also, given)
        inputs = filter(None, [*arguments.file, arguments.recoding, arguments.codebook, arguments.match])
        write_folder(arguments.out, names, Files(analysis).write, inputs)
        return summarise(analysis, names)


def main(words: Sequence[str] | None = None) -> int:
    """Run the `mfpy` command.

    Parameters
    ----------
    words : list of str, optional
        What follows `mfpy`. By default, the command line.

    Returns
    -------
    int
        The exit status: 0, or 2 with one message and no file written.

    Examples
    --------
    >>> from mfpy.cli import main
    >>> main(["no-such-file.csv", "--out", "results"])
    2
    """
    arguments = _parser().parse_args(words)
    try:
        summary = _run(arguments)
    except Question as question:
        message = ask(question)
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or arguments.out}: {error.strerror}."
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(summary.encode(encoding, "replace").decode(encoding))
        return 0
    print(f"mfpy: {message}", file=sys.stderr)
    return 2
