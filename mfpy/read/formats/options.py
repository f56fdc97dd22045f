"""What a user can say about a file's format, and the question that asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from mfpy.core.errors import Choice, Question
from mfpy.core.options import Options, option


@dataclass(frozen=True)
class DecodeOptions(Options):
    sheet: str | int | None = option(None, "the sheet of a workbook, by name or position")
    encoding: str | None = option(None, "the encoding of a text file, such as utf-8 or cp1250")
    separator: Literal["comma", "semicolon", "tab", "bar", "space", "none"] | None = option(
        None, "what separates the cells of a text file"
    )
    line_breaks: bool | None = option(None, "in a text file, a cell in quotation marks may run over several lines")


class DecodeQuestion(Question):
    """A question asked before there is a grid. `sheets`, `sheet` and `encoding` are as in `Grid`: what was tried."""

    def __init__(
        self,
        text: str,
        choices: Sequence[Choice],
        sheets: tuple[str, ...] = (),
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> None:
        super().__init__(text, choices)
        self.sheets, self.sheet, self.encoding = sheets, sheet, encoding
