"""The files that hold real names. They are for the researcher alone, and never in the zip."""

from collections.abc import Callable

from mfpy.coding import codebook_rows
from mfpy.core.labels import Finder
from mfpy.core.mentions import Mentions
from mfpy.export import Sheet, write_csv
from mfpy.export.sheet import Chunks
from mfpy.read import recoding_rows
from mfpy.study.analysis import Analysis
from mfpy.study.study_file import STUDY_FILE, write_study


def _key(analysis: Analysis) -> Chunks:
    codes, sharing = analysis.codes, analysis.settings.sharing
    ticked = [(name, values) for name, values in codes.values.items() if name in sharing.export_attributes]
    masks = {analysis.statements.texts[key]: code for key, code in analysis.shared.masks.items()}
    kinds = [("case", codes.cases), ("item", codes.items), ("statement", masks), *ticked]
    rows = [[code, name, kind] for kind, names in kinds for name, code in names.items()]
    return write_csv(Sheet("Key", ["Code", "Name", "Kind"], rows), sharing.semicolons)


def _recoding(analysis: Analysis) -> Chunks:
    items = Finder(said.items if isinstance(said := analysis.said, Mentions) else (), "item")
    pairs = [[items.name(at) if isinstance(at, int) else at for at in pair] for pair in analysis.settings.recode]
    header, *rows = recoding_rows(pairs)
    return write_csv(Sheet("Recoding", header, rows), analysis.settings.sharing.semicolons)


def _codebook(analysis: Analysis) -> Chunks:
    header, *rows = codebook_rows(analysis.codebook_with_merges, analysis.statements)
    return write_csv(Sheet("Codebook", list(map(str, header)), rows), analysis.settings.sharing.semicolons)


PRIVATE: dict[str, Callable[[Analysis], Chunks]] = {
    "key.csv": _key,
    "recoding.csv": _recoding,
    "codebook.csv": _codebook,
    STUDY_FILE: lambda analysis: write_study(analysis.files(), analysis.settings),
}
