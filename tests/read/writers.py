"""Write rows of cells as the files that people have, and answer the reader's questions."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from mfpy.core.errors import InputError, Question
from mfpy.read import Preparation, ReadOptions, prepare, read


def lines(text):
    """A file typed on one line, with ` // ` between its rows."""
    return text.replace(" // ", "\n").encode()


def as_text(rows, separator=",", encoding="utf-8", decimal=".", ending="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([repr(c).replace(".", decimal) if isinstance(c, float) else c for c in row] for row in rows)
    return text.getvalue().encode(encoding)


def as_xlsx(rows, **more_sheets):
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        for name, cells in {"Data": rows, **more_sheets}.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(cells):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def as_xls(rows):
    workbook = pytest.importorskip("xlwt").Workbook()
    sheet = workbook.add_sheet("Data")
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            if cell is not None:
                sheet.write(number, place, cell)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def ods_cell(cell, attributes=""):
    if cell is None:
        return f"<table:table-cell {attributes}/>"
    if isinstance(cell, str):
        opening = f'<table:table-cell {attributes} office:value-type="string">'
        return f"{opening}<text:p>{escape(cell)}</text:p></table:table-cell>"
    return f'<table:table-cell {attributes} office:value-type="float" office:value="{cell}"/>'


def ods_of(body):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Data">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def as_ods(rows):
    return ods_of("".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows))


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


FORMATS = {
    "csv": as_text,
    "excel csv": lambda rows: as_text(rows, encoding="utf-8-sig", ending="\r\n"),
    "european csv": lambda rows: as_text(rows, ";", "cp1252", ",", "\r\n"),
    "quoted csv": lambda rows: as_text(rows, decimal=",", quoting=csv.QUOTE_ALL, ending="\r"),
    "unicode text": lambda rows: as_text(rows, "\t", "utf-16", ending="\r\n"),
    "pasted": lambda rows: as_text(rows, "\t"),
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
}


def opened(data, **options):
    """The table or the matrix, whichever the file holds."""
    preparing = {name: options.pop(name) for name in list(options) if hasattr(Preparation, name)}
    return prepare(read(data, ReadOptions(**options)).data, Preparation(**preparing))


def asked(data, **options):
    with pytest.raises(Question) as raised:
        opened(data, **options)
    return raised.value


def answered(data, *answers, **options):
    """The data after one question for each answer, which is the start of a choice's label."""
    for answer in answers:
        with pytest.raises(Question) as raised:
            opened(data, **options)
        chosen = [choice for choice in raised.value.choices if choice.label.startswith(answer)]
        assert chosen, str(raised.value)
        options |= chosen[0].options
    return opened(data, **options)


def summary(table):
    """`A: cat=1 dog=2 | B: `, which shows every case and every score that is not 0."""
    return " | ".join(
        f"{case}: " + " ".join(f"{item}={score:g}" for item, score in zip(table.items, row, strict=True) if score)
        for case, row in zip(table.cases, table.scores, strict=True)
    )


def reachable(data, depth=3, **options):
    """Every result to which the choices of up to so many questions lead."""
    try:
        yield opened(data, **options)
    except Question as question:
        for choice in question.choices if depth else ():
            yield from reachable(data, depth - 1, **options | choice.options)
    except InputError:
        return
