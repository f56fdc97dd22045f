"""The `mfpy` command: options → settings → files."""

import argparse
import sys
from collections.abc import Collection, Sequence
from pathlib import Path

from mfpy import coding
from mfpy.cli.flags import add_flags, as_flags, flag
from mfpy.cli.folder import write_folder
from mfpy.core.errors import InputError, Question, check_choice, listing
from mfpy.core.mentions import Mentions
from mfpy.core.table import Table
from mfpy.export.sheet import shown
from mfpy.measures import MEASURES
from mfpy.read import read_recoding
from mfpy.read.reading import Reading
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.options import PER_ITEM
from mfpy.study.report import TITLES
from mfpy.study.sections.data import Data
from mfpy.study.sections.matrix import Matrix
from mfpy.study.sections.section import basis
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mfpy",
        usage="%(prog)s FILE ... --out DIR [--n N] [--scale-max TOP] [--settings FILE] [--also WHAT ...] [options]",
        description="Compare open-ended lists, and write the matrices, their statistics and a tree.",
        epilog="Give a sheet, column, case or item by its name, or by its position as @3.",
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", type=Path, nargs="+", help="the data, or a saved study")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to write into")
    parser.add_argument("--settings", metavar="FILE", type=Path, help="saved settings, which other flags override")
    parser.add_argument("--recoding", metavar="FILE", type=Path, help="a saved recoding table")
    parser.add_argument("--codebook", metavar="FILE", type=Path, help="a saved codebook, as CSV or a workbook")
    also = f"more to write: {', '.join([*MATRIX_FORMATS, *EXTRAS])}, or a file such as membership.csv or map.png"
    parser.add_argument("--also", metavar="WHAT", nargs="+", action="extend", default=[], help=also)
    parser.add_argument("--version", action="version", version=f"mfpy {__version__}")
    add_flags(parser)
    return parser


def _analysis(arguments: argparse.Namespace) -> Analysis:
    """The data under its saved settings, if it has any, and then under the flags."""
    saved = Analysis(arguments.file, arguments.settings and Settings.from_json(arguments.settings.read_bytes()))
    given = {name: value for name, value in vars(arguments).items() if name in OPTIONS}
    settings = saved.settings.changed(**given)
    if arguments.recoding:
        settings = settings.changed(recode=[*settings.recode, *read_recoding(arguments.recoding.read_bytes())])
    analysis = saved.under(settings)
    if arguments.codebook:
        loaded = coding.read_codebook(arguments.codebook, [*analysis.statements.texts.values()])
        analysis = saved.under(settings.changed(codebook=coding.combine(analysis.codebook, loaded, True).book))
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
    for title in analysis.settings.sharing.report_without:
        check_choice("An analysis to leave out of the report", title, TITLES)
    if "colour_by" in given and analysis.settings.drawing.colour_by not in ticked:
        raise InputError(f"A figure shows an attribute only if it is exported. Add {flag('export_attributes')} too.")
    for name in ticked if "export_attributes" in given else ():
        attributes = said.attributes if isinstance(said := analysis.said, Mentions) else ()
        check_choice("An attribute to export", name, list(attributes) or ["(the data has none)"])


def _names(analysis: Analysis, extras: Sequence[str]) -> list[str]:
    forms = ["csv", *(extra for extra in extras if extra in MATRIX_FORMATS)]
    matrices = [f"{name}.{form}" for form in forms for name in analysis.matrix_names]
    others = [EXTRAS.get(extra, extra) for extra in extras if extra not in MATRIX_FORMATS]
    return list(dict.fromkeys([*others, *matrices, "summary.csv", "tree.svg", "tree.nwk", "settings.json"]))


def _near_spellings(analysis: Analysis) -> list[str]:
    table = analysis.prepared
    if not isinstance(table, Table) or analysis.settings.sharing.code_items:
        return []
    pairs = [
        f'"{rarer}" and "{commoner}"'
        for rarer, commoner in coding.suggest_merges(table.items, table.raised.sum(axis=0).tolist())
    ]
    return [f"These are spelled nearly alike, and count as different items: {listing(pairs, 5)}."] if pairs else []


def _statistics(analysis: Analysis) -> str:
    sheet = Matrix(analysis).summary()
    table = ["".join(f"{shown(cell):>12}" for cell in row[:6]) for row in (sheet.header, *sheet.rows)]
    return "\n".join(
        [
            f"{Data(analysis).size()}. {basis(analysis)}.",
            *map(str, analysis.notices),
            *_near_spellings(analysis),
            "",
            *table,
        ]
    )


def _asking(question: Question) -> str:
    answers = [f"  {choice.label}: {as_flags(choice.options)}" for choice in question.choices]
    words = question.reading.words if isinstance(question.reading, Reading) else {}
    if unscored := [word for word, score in words.items() if score is None][:3]:
        answers.append(f"  Give each word its score, such as: {as_flags({'words': [(word, 1) for word in unscored]})}")
    return "\n".join([question.text, *answers])


def main(words: Sequence[str] | None = None) -> int:
    """Exit status 0, or 2 with one message and no file written."""
    arguments = _parser().parse_args(words)
    try:
        analysis = _analysis(arguments)
        inputs = filter(None, [*arguments.file, arguments.recoding, arguments.codebook])
        write_folder(arguments.out, _names(analysis, arguments.also), Files(analysis).write, inputs)
    except Question as question:
        message = _asking(question)
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or arguments.out}: {error.strerror}."
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(_statistics(analysis).encode(encoding, "replace").decode(encoding))
        return 0
    print(f"mfpy: {message}", file=sys.stderr)
    return 2
