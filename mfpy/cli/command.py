"""The `mfpy` command: options → settings → files."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from mfpy.cli.flags import add_flags, as_flags, flag
from mfpy.core.errors import InputError, Question, check_choice, counted
from mfpy.export.sheet import shown
from mfpy.measures import MEASURES
from mfpy.read import read_recoding
from mfpy.study import sheets, wording
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.settings import Settings
from mfpy.version import __version__

EXTRAS = {"report": "report.docx", "xlsx": "tables.xlsx", "spss": "clusters.sps", "zip": "all.zip", "key": "key.csv"}
MATRIX_FORMATS = ("xml", "docx")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mfpy",
        usage="%(prog)s FILE --out DIR [--n N] [--scale-max TOP] [--settings FILE] [--also WHAT ...] [options]",
        description="Compare open-ended lists, and write the matrices, their statistics and a tree.",
        epilog="Give a sheet, column, case or item by its name, or by its position as @3.",
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", type=Path, help="a table, a list or a ready matrix")
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to write into")
    parser.add_argument("--settings", metavar="FILE", type=Path, help="saved settings, which other flags override")
    parser.add_argument("--recoding", metavar="FILE", type=Path, help="a saved recoding table")
    also = f"more to write: {', '.join([*MATRIX_FORMATS, *EXTRAS])}, or a file such as membership.csv or map.svg"
    parser.add_argument("--also", metavar="WHAT", nargs="+", action="extend", default=[], help=also)
    parser.add_argument("--version", action="version", version=f"mfpy {__version__}")
    add_flags(parser)
    return parser


def _settings(arguments: argparse.Namespace) -> Settings:
    settings = Settings.from_json(arguments.settings.read_bytes()) if arguments.settings else Settings()
    given = {name: value for name, value in vars(arguments).items() if name in vars(settings)}
    settings = settings.changed(**given)
    used = [MEASURES[name].options for name in (settings.measure, settings.second_measure) if name]
    for name in given:
        if any(name in measure.options for measure in MEASURES.values()) and not any(name in own for own in used):
            raise InputError(f"{flag(name)} does not apply to {MEASURES[settings.measure].title}. Leave it out.")
    if "colour_by" in given and settings.colour_by not in settings.export_attributes:
        raise InputError(f"A figure shows an attribute only if it is exported. Add {flag('export_attributes')} too.")
    if arguments.recoding:
        return settings.changed(recode=[*settings.recode, *read_recoding(arguments.recoding.read_bytes())])
    return settings


def _check_attributes(analysis: Analysis) -> None:
    """A misspelt attribute would otherwise just be missing from the files."""
    for name in analysis.settings.export_attributes:
        check_choice("An attribute to export", name, list(analysis.attributes) or ["(the data has none)"])


def _names(analysis: Analysis, extras: Sequence[str]) -> list[str]:
    forms = ["csv", *(extra for extra in extras if extra in MATRIX_FORMATS)]
    matrices = [f"{name}.{form}" for form in forms for name in analysis.matrix_names]
    others = [EXTRAS.get(extra, extra) for extra in extras if extra not in MATRIX_FORMATS]
    return list(dict.fromkeys([*others, *matrices, "summary.csv", "tree.svg", "tree.nwk", "settings.json"]))


def _write(analysis: Analysis, names: Sequence[str], folder: Path, source: Path) -> None:
    """Write all the files or, if one is refused, none."""
    if any((folder / name).exists() and (folder / name).samefile(source) for name in names):
        raise InputError(f"The results would overwrite {source}. Choose another folder with --out.")
    files = Files(analysis)
    beside = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.is_dir())
    with tempfile.TemporaryDirectory(dir=beside) as scratch:
        for name in names:
            chunks = files.write(name)
            with Path(scratch, name).open("wb") as file:
                file.writelines(chunks)
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            Path(scratch, name).replace(folder / name)


def _statistics(analysis: Analysis) -> str:
    sheet = sheets.summary(analysis)
    size = counted(len(analysis.proximity), "case")
    if analysis.has_table:
        size += f" × {counted(len(analysis.table.items), 'item')}"
    table = ["".join(f"{shown(cell):>12}" for cell in row[:6]) for row in (sheet.header, *sheet.rows)]
    return "\n".join([f"{size}. {wording.basis(analysis)}.", *map(str, analysis.notices), "", *table])


def main(words: Sequence[str] | None = None) -> int:
    """Exit status 0, or 2 with one message and no file written."""
    arguments = _parser().parse_args(words)
    try:
        analysis = Analysis(arguments.file, _settings(arguments))
        _check_attributes(analysis)
        _write(analysis, _names(analysis, arguments.also), arguments.out, arguments.file)
    except Question as question:
        message = "\n".join([question.text, *(f"  {c.label}: {as_flags(c.options)}" for c in question.choices)])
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
