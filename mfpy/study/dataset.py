"""The data of a study: read, prepared, coded and turned as the settings say."""

import re
from copy import copy
from dataclasses import fields, replace
from typing import Any, Self

from mfpy.coding import Code, Codebook, Statements, apply_codebook, combine, from_recoding
from mfpy.coding.codebook import Level
from mfpy.core.errors import InputError, Question
from mfpy.core.mentions import Mentions, Square
from mfpy.core.progress import Progress
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read import Preparation, Reading, ReadOptions, Sources, formats, prepare, read
from mfpy.read.parts import list_parts
from mfpy.study.cache import Cache, StageProgress, step
from mfpy.study.hiding.codes import Codes
from mfpy.study.hiding.seal import digest, is_public, seal, unseal
from mfpy.study.settings import Settings
from mfpy.study.study_file import open_study

Data = Table | Proximity
Origin = Sources | Data
OTHER_DATA = (
    "These settings were saved with names or statements hidden, so they fit only their own data, and this "
    "data differs. Open that file, or the saved study."
)


@step("Reading the file")
def _read(progress: Progress, source: Sources, options: ReadOptions) -> Reading:
    return read(source, options, progress)


@step("Reading the table")
def _take(_: Progress, data: Data, options: ReadOptions) -> Mentions | Square:
    if options != ReadOptions():
        raise InputError("Options for reading a file do not apply to a Table or a Proximity. Leave them out.")
    return Mentions.of(data) if isinstance(data, Table) else Square.of(data)


@step("Preparing the table")
def _prepare(_: Progress, said: Mentions | Square, book: Codebook, wordings: Codebook, options: Preparation) -> Data:
    if isinstance(said, Mentions) and book.coded:
        said = apply_codebook(said, book)
        if book.level == "wordings":
            # Only onto a statement of the study, since the gate hides no other.
            listed = [code for code in wordings.coded if code.category in said.items]
            said = replace(apply_codebook(said, Codebook(listed)), notices=said.notices)
    return prepare(said, options)


@step("Taking in the saved merges")
def _with_merges(_: Progress, said: Mentions, book: Codebook, recode: Any) -> Codebook:
    return combine(book, from_recoding(recode, said.items)).book


@step("Counting the statements")
def _count(_: Progress, said: Mentions) -> Statements:
    return Statements.of(said)


@step("Reading the file's codes")
def _own_codebook(_: Progress, reading: Reading, level: Level) -> Codebook:
    return Codebook([Code(statement, category, "loaded") for statement, category in reading.codebook], level=level)


@step("Reading the file's codes")
def _wordings(_: Progress, reading: Reading) -> Codebook:
    pairs = ((text, re.escape(category)) for text, category in reading.codebook if text.endswith("]"))
    found = (re.fullmatch(rf"(.+?) \[(.+; )?{category}(; .+)?\]", text, re.IGNORECASE) for text, category in pairs)
    return Codebook([*{match[0]: Code(match[0], match[1], "loaded") for match in found if match}.values()])


@step("Replacing names")
def _secret(_: Progress, source: Origin, decoding: formats.DecodeOptions) -> bytes:
    """A digest of the first file, or of that sheet of it. Whoever has the data knows it, and nobody else."""
    if isinstance(source, Data):
        return digest(source)
    first = list_parts(source, ReadOptions())[0].data
    return formats.fingerprint(first, decoding)


@step("Replacing names")
def _code(_: Progress, said: Mentions | Square, data: Data, cases: bool, items: bool, secret: bytes | None) -> Codes:
    return Codes.of(said, data, cases, items, secret)


@step("Preparing the table")
def _present(_: Progress, data: Data, codes: Codes, compare: str) -> Data:
    data = codes.apply(data)
    return data.transposed() if isinstance(data, Table) and compare == "items" else data


class Dataset:
    """Some data under some settings."""

    def __init__(
        self, source: Origin, settings: Settings | None = None, progress: StageProgress = lambda stage, share: None
    ) -> None:
        self.source, saved = open_study(source) or (source, Settings())
        self.cache = Cache(progress)
        self.settings = self._unsealed(settings or saved)

    def under(self, settings: Settings) -> Self:
        """The same data under other settings. Results that those do not affect are shared."""
        other = copy(self)
        other.settings = self._unsealed(settings)
        return other

    # Under real names

    @property
    def reading(self) -> Reading | None:
        """As much as is understood of the file, even while a question about it is open."""
        try:
            return None if isinstance(self.source, Data) else self.cache.run(_read, self.source, self.settings.reading)
        except InputError as error:
            return error.reading if isinstance(error, Question) and isinstance(error.reading, Reading) else None

    @property
    def said(self) -> Mentions | Square:
        """What the data says, before any item is merged or any case left out."""
        if isinstance(self.source, Data):
            return self.cache.run(_take, self.source, self.settings.reading)
        said = self.cache.run(_read, self.source, self.settings.reading).data
        assert said
        return said

    @property
    def statements(self) -> Statements:
        """The items as read, with how often each was mentioned."""
        if not isinstance(said := self.said, Mentions):
            raise InputError("A ready matrix has no statements to code. Open the lists that it came from.")
        return self.cache.run(_count, said)

    @property
    def codebook(self) -> Codebook:
        """That of the settings or, until they have one, the codes in the file itself."""
        book = self.settings.codebook
        return book if book.coded or book.category_list or not self.own_codes.coded else self.own_codes

    @property
    def own_codes(self) -> Codebook:
        """The codes in the file itself."""
        reading = self.reading
        return self.cache.run(_own_codebook, reading, self.settings.codebook.level) if reading else Codebook()

    @property
    def wordings(self) -> Codebook:
        """What leads `cold [weather]` back to `cold`, where the file codes one wording in several ways."""
        return self.cache.run(_wordings, reading) if (reading := self.reading) else Codebook()

    @property
    def codebook_with_merges(self) -> Codebook:
        """The codebook with the option `recode` in it, so that no merge is out of sight."""
        said, recode = self.said, self.settings.preparation.recode
        if not recode or not isinstance(said, Mentions):
            return self.codebook
        return self.cache.run(_with_merges, said, self.codebook, recode)

    @property
    def prepared(self) -> Data:
        """The data after coding, merging and leaving out."""
        try:
            return self.cache.run(_prepare, self.said, self.codebook, self.wordings, self.settings.preparation)
        except Question as question:
            question.reading = self.reading
            raise

    def files(self) -> dict[str, bytes]:
        """The files that the data came from, by name."""
        if isinstance(self.source, Data):
            raise InputError("A saved study holds the data's file, and this data has none. Save the settings instead.")
        return {part.name: part.data for part in list_parts(self.source, ReadOptions())}

    # As analysed

    @property
    def codes(self) -> Codes:
        sharing = self.settings.sharing
        shuffled = sharing.coded and sharing.code_order == "shuffled"
        secret = self.secret if shuffled else None
        return self.cache.run(_code, self.said, self.prepared, sharing.code_cases, sharing.code_items, secret)

    @property
    def data(self) -> Data:
        """Coded, and turned if items are compared."""
        return self.cache.run(_present, self.prepared, self.codes, self.settings.measuring.compare)

    @property
    def has_table(self) -> bool:
        """False for a ready matrix."""
        return isinstance(self.said, Mentions)

    @property
    def has_items(self) -> bool:
        """False for a ready matrix, and for a table of attributes alone."""
        return isinstance(said := self.said, Mentions) and bool(said.items)

    @property
    def table(self) -> Table:
        if isinstance(data := self.data, Table):
            return data
        raise InputError("A ready matrix has no items. Open the table of scores that it came from.")

    # Settings that hold no names

    @property
    def _sheet(self) -> int:
        """The position of the first sheet that is read, or 0."""
        reading = self.reading
        return reading.sheets.index(reading.sheet) + 1 if reading and reading.sheet else 0

    @property
    def secret(self) -> bytes:
        return self._secret(self.settings, self._sheet)

    def _secret(self, settings: Settings, sheet: int) -> bytes:
        decoding: dict[str, Any] = {
            option.name: getattr(settings, option.name) for option in fields(formats.DecodeOptions)
        }
        decoding["sheet"] = sheet or None
        return self.cache.run(_secret, self.source, formats.DecodeOptions(**decoding))

    def sealed_settings(self) -> Settings:
        """The settings, with all that could name anything locked with the data."""
        given = self.settings.given()
        public = {name: value for name, value in given.items() if is_public(name, value)}
        if public == given:
            return self.settings
        content = {"settings": self.settings.to_json(), "outcome": digest(self.prepared).hex()}
        return Settings(**public, sealed=f"{self._sheet}:{seal(content, self.secret)}")

    def _unsealed(self, settings: Settings) -> Settings:
        """What was changed after the settings were saved stays changed."""
        if not settings.sharing.sealed:
            return settings
        given = settings.given()
        sheet, _, text = given.pop("sealed").partition(":")
        trial = copy(self)
        try:
            content = unseal(text, self._secret(settings, int(sheet)))
            trial.settings = Settings.from_json(content["settings"])
            # The same rows may be in another order, where a row's number or a case's position means someone else.
            fits = digest(trial.prepared).hex() == content["outcome"]
        except ValueError:
            fits = False
        if not fits:
            raise InputError(OTHER_DATA)
        private = {name: value for name, value in trial.settings.given().items() if not is_public(name, value)}
        return Settings(**private | given)
