"""The files that hold real names. They are for the researcher alone, and never in the zip."""

from collections.abc import Callable

from mfpy.core.labels import Finder
from mfpy.core.mentions import Mentions
from mfpy.export import Sheet, write_csv
from mfpy.export.sheet import Chunks
from mfpy.read import recoding_rows
from mfpy.study.dataset import Dataset
from mfpy.study.study_file import STUDY_FILE, write_study


def _key(dataset: Dataset) -> Chunks:
    codes, sharing = dataset.codes, dataset.settings.sharing
    ticked = [(name, values) for name, values in codes.values.items() if name in sharing.export_attributes]
    kinds = [("case", codes.cases), ("item", codes.items), *ticked]
    rows = [[code, name, kind] for kind, names in kinds for name, code in names.items()]
    return write_csv(Sheet("Key", ["Code", "Name", "Kind"], rows), sharing.semicolons)


def _recoding(dataset: Dataset) -> Chunks:
    items = Finder(said.items if isinstance(said := dataset.said, Mentions) else (), "item")
    pairs = [[items.name(at) if isinstance(at, int) else at for at in pair] for pair in dataset.settings.recode]
    header, *rows = recoding_rows(pairs)
    return write_csv(Sheet("Recoding", header, rows), dataset.settings.sharing.semicolons)


PRIVATE: dict[str, Callable[[Dataset], Chunks]] = {
    "key.csv": _key,
    "recoding.csv": _recoding,
    STUDY_FILE: lambda dataset: write_study(dataset.files(), dataset.settings),
}
