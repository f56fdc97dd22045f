"""From people's own words to categories: the codebook, suggestions, and agreement between coders."""

from mfpy.coding import edits
from mfpy.coding.apply import apply_codebook
from mfpy.coding.codebook import Code, Codebook
from mfpy.coding.files import codebook_rows, read_codebook
from mfpy.coding.importing import combine, from_recoding
from mfpy.coding.index import Index
from mfpy.coding.meaning import sentence_model
from mfpy.coding.reliability import Agreement, agreement, coder_agreement, second_sample, unsettled
from mfpy.coding.spellings import suggest_merges
from mfpy.coding.statements import Statements, tally
from mfpy.coding.suggestions import draft, suggest

__all__ = [
    "Agreement",
    "Code",
    "Codebook",
    "Index",
    "Statements",
    "agreement",
    "apply_codebook",
    "codebook_rows",
    "coder_agreement",
    "combine",
    "draft",
    "edits",
    "from_recoding",
    "read_codebook",
    "second_sample",
    "sentence_model",
    "suggest",
    "suggest_merges",
    "tally",
    "unsettled",
]
