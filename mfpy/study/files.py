"""Every file that an analysis can give, by name. The page and the command both offer these."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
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

ZIP = "all.zip"


@dataclass(frozen=True)
class Files:
    """The files of an analysis.

    Parameters
    ----------
    analysis : Analysis
    pictures : mapping of str to bytes, optional
        Figures that a browser has drawn as PNG, by name. Any other is drawn here.
    pair : tuple of int, optional
        Two cases whose path is lit up in the tree.
    """

    analysis: Analysis
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    pair: tuple[int, int] | None = None

    def write(self, name: str) -> Chunks:
        """A file's content. A format that is past its limit is refused before any piece is given."""
        if name in PRIVATE:
            return PRIVATE[name](self.analysis)
        check_choice("The file", name, self.names())
        return self._start(name, self._shareable()[name])

    def _start(self, name: str, write: Writer) -> Chunks:
        self.analysis.cache.progress(f"Writing {name}", 0)
        chunks = iter(write())
        return chain([next(chunks)], chunks)

    def names(self) -> list[str]:
        return [*self._shareable(), *PRIVATE]

    def figure(self, name: str) -> Figure:
        return self._contents.figure(name)

    def figures_in(self, name: str) -> list[str]:
        """The figures that a file wants as `pictures`."""
        if name == ZIP:
            return list(self._contents.pictures())
        if name == "report.docx":
            return Report(self._contents).figures()
        return [name.removesuffix(".png")] if name.endswith(".png") else []

    @property
    def _contents(self) -> Contents:
        return Contents(self.analysis.shared, self.pair)

    def _shareable(self) -> dict[str, Writer]:
        contents, picture = self._contents, cache(self._picture)  # the zip and its report share their pictures
        writers = {name: write for section in contents.sections for name, write in section.files().items()}
        writers |= {f"{name}.csv": partial(self._csv, make) for name, make in contents.tables().items()}
        writers |= {f"{name}.svg": partial(self._svg, name) for name in contents.pictures()}
        writers |= {f"{name}.png": partial(_png, picture, name) for name in contents.pictures()}
        return writers | {
            "settings.json": lambda: [f"{self.analysis.shareable_settings().to_json()}\n".encode()],
            "report.docx": lambda: [Report(contents).write(picture if self._has_png else None)],
            "tables.xlsx": lambda: [write_workbook(contents)],
            ZIP: lambda: export.write_zip(self._everything(contents)),
        }

    def _csv(self, make: Callable[[], Sheet]) -> Chunks:
        return export.write_csv(make(), self.analysis.settings.sharing.semicolons)

    def _svg(self, name: str) -> Iterable[bytes]:
        return [(XML_DECLARATION + self.figure(name).svg).encode()]

    @property
    def _has_png(self) -> bool:
        return bool(self.pictures or png.installed_font())

    def _picture(self, name: str) -> bytes:
        return self.pictures.get(name) or png.write_png(self.figure(name))

    def _everything(self, contents: Contents) -> Iterator[tuple[str, Iterable[bytes]]]:
        lines = contents.about()
        for name, write in self._shareable().items():
            try:
                if name != ZIP:
                    yield name, self._start(name, write)
            except InputError as error:
                # Any other message may quote the data.
                reason = error if isinstance(error, LimitError) else "Ask for it alone to see why."
                lines.append(f"{name} is not included. {reason}")
        yield "README.txt", ["\r\n\r\n".join(lines).encode("utf-8-sig")]


def _png(picture: Callable[[str], bytes], name: str) -> Iterable[bytes]:
    return [with_resolution(picture(name), png.DOTS_PER_INCH)]
