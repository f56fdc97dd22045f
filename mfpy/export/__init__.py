"""File formats, one module each."""

from mfpy.export.archive import write_zip
from mfpy.export.csv import write_csv
from mfpy.export.docx import Document, write_matrix_docx
from mfpy.export.sheet import Sheet, matrix_sheet
from mfpy.export.spss import write_spss
from mfpy.export.xlsx import write_xlsx
from mfpy.export.xml import write_xml

__all__ = [
    "Document",
    "Sheet",
    "matrix_sheet",
    "write_csv",
    "write_matrix_docx",
    "write_spss",
    "write_xlsx",
    "write_xml",
    "write_zip",
]
