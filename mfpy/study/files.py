"""Every file that an analysis can give, by name. The page and the command both offer these."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain

from mfpy import export
from mfpy.core.errors import InputError, LimitError, check_choice
from mfpy.core.markup import XML_DECLARATION
from mfpy.draw import Figure
from mfpy.draw.png import with_resolution
from mfpy.export import png
from mfpy.export.sheet import Chunks, Sheet
from mfpy.study.analysis import Analysis
from mfpy.study.private import PRIVATE
from mfpy.study.report import Report, write_workbook
from mfpy.study.sections import Contents
from mfpy.study.sections.section import Writer

ZIP, REPORT = "all.zip", "report.docx"
_ZIPPED = {f"{name}-for-screens": name for name in ("tree", "dendrogram")}
"""The zip has every figure as SVG. PNG is slow to draw, so it has only the report's, and these with fewer pixels."""


@dataclass(frozen=True)
class Files:
    """Every file that the page and the command can give for an analysis, by name.

    Parameters
    ----------
    analysis : Analysis
    pictures : mapping of str to bytes, optional
        Figures that a browser has drawn as PNG, by name. Any other is drawn here.
    pair : tuple of int, optional
        The positions of two cases whose path is lit up in the tree.

    Examples
    --------
    >>> from pathlib import Path
    >>> files = mfpy.Files(mfpy.Analysis(table))
    >>> files.names()[:3]
    ['overall.csv', 'overall.xml', 'overall.docx']
    >>> _ = Path("tables.xlsx").write_bytes(b"".join(files.write("tables.xlsx")))
    """

    analysis: Analysis
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    pair: tuple[int, int] | None = None
    _drawn: dict[str, bytes] = field(default_factory=dict, init=False, repr=False, compare=False)

    def names(self) -> list[str]:
        """The names that `write` takes for this analysis."""
        return [*self._shareable(), *PRIVATE]

    def write(self, name: str) -> Chunks:
        """Give a file's content.

        Parameters
        ----------
        name : str
            One of `names`.

        Returns
        -------
        iterator of bytes
            The file in pieces, so that a large one is never in memory whole.

        Raises
        ------
        InputError
            If there is no such file, or the study is past its format's limit. No piece has been given by then.
        """
        if name in PRIVATE:
            return PRIVATE[name](self.analysis)
        writers = self._shareable()
        check_choice("The file", name, [*writers, *PRIVATE])
        return self._start(name, writers[name])

    def figure(self, name: str) -> Figure:
        """A figure as the files hold it, by its name without `.svg`."""
        return png.for_screens(self.figure(_ZIPPED[name])) if name in _ZIPPED else self._contents.figure(name)

    def figures_in(self, name: str) -> list[str]:
        """The figures that a file holds as PNG, and so wants as `pictures`."""
        if name not in (ZIP, REPORT):
            return [name.removesuffix(".png")] if name.endswith(".png") else []
        return [*self._report.figures, *(_ZIPPED if name == ZIP else ())]

    def _start(self, name: str, write: Writer) -> Chunks:
        self.analysis.cache.progress(f"Writing {name}", 0)
        chunks = iter(write())
        return chain([next(chunks)], chunks)

    @cached_property
    def _contents(self) -> Contents:
        return Contents(self.analysis.shared, self.pair)

    @cached_property
    def _report(self) -> Report:
        return Report(self._contents)

    def _shareable(self) -> dict[str, Writer]:
        contents, picture = self._contents, self._picture
        writers = {name: write for section in contents.sections for name, write in section.files().items()}
        writers |= {f"{name}.csv": partial(self._csv, make) for name, make in contents.tables().items()}
        writers |= {f"{name}.svg": partial(self._svg, name) for name in contents.pictures()}
        writers |= {f"{name}.png": partial(self._png, name) for name in contents.pictures()}
        return writers | {
            "settings.json": lambda: [f"{self.analysis.shareable_settings().to_json()}\n".encode()],
            REPORT: lambda: [self._report.write(picture if self.pictures or png.installed_font() else None)],
            "tables.xlsx": lambda: [write_workbook(contents)],
            ZIP: lambda: export.write_zip(self._everything()),
        }

    def _csv(self, make: Callable[[], Sheet]) -> Chunks:
        return export.write_csv(make(), self.analysis.settings.sharing.semicolons)

    def _svg(self, name: str) -> Iterable[bytes]:
        return [(XML_DECLARATION + self.figure(name).svg).encode()]

    def _png(self, name: str) -> Iterable[bytes]:
        return [with_resolution(self._picture(name), png.DOTS_PER_INCH)]

    def _picture(self, name: str) -> bytes:
        """Remembered, since the zip and its report share their pictures."""
        if name not in self._drawn:
            self._drawn[name] = self.pictures.get(name) or png.write_png(self.figure(name))
        return self._drawn[name]

    def _everything(self) -> Iterator[tuple[str, Iterable[bytes]]]:
        lines = self._contents.about()
        writers = {name: write for name, write in self._shareable().items() if not name.endswith((".png", ".zip"))}
        writers |= {f"{_ZIPPED.get(name, name)}.png": partial(self._png, name) for name in self.figures_in(ZIP)}
        for name, write in writers.items():
            try:
                yield name, self._start(name, write)
            except InputError as error:
                # Any other message may quote the data.
                reason = error if isinstance(error, LimitError) else "Ask for it alone to see why."
                lines.append(f"{name} is not included. {reason}")
        yield "README.txt", ["\r\n\r\n".join(lines).encode("utf-8-sig")]
