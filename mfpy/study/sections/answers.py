"""What the sections that answer a question share: their figures in words, and results that may be refused."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor, log10

from mfpy import export
from mfpy.core.errors import InputError
from mfpy.export.sheet import Cell, Sheet, p_text
from mfpy.inference import Estimate
from mfpy.study.sections.section import Section, Writer

LIMITS = "95% from", "to"
Tables = dict[str, Callable[[], Sheet]]


def in_decimals(*values: float) -> list[str]:
    """Figures for one sentence, to three decimals or as many more as give the largest two digits."""
    largest = max(map(abs, values))
    places = min(6, max(3, 1 - floor(log10(largest)))) if largest > 1e-12 else 3
    return [format(value, f"z,.{places}f").replace("-", "−") for value in values]


def with_interval(estimate: Estimate, p: float | None = None) -> str:
    """`0.250 (95% CI 0.200 to 0.300; p = 0.001)`, as far as there are limits and a test."""
    value, *limits = in_decimals(*(part for part in estimate if part is not None))
    extras = [f"95% CI {limits[0]} to {limits[1]}"] if len(set(limits)) == 2 else []
    extras += [] if p is None else [p_text(p)]
    return f"{value} ({'; '.join(extras)})" if extras else value


def joined(parts: Sequence[str]) -> str:
    """`A, B and C`."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def is_clear(p: float | None) -> bool:
    return p is not None and p <= 0.05


def without_blanks(title: str, header: Iterable[str], rows: Iterable[Iterable[Cell]], note: str) -> Sheet:
    """A table without its columns of empty text, such as the arms of a study that has none."""
    columns = [column for column in zip(header, *rows, strict=True) if set(column[1:]) != {""}]
    names, *kept = zip(*columns, strict=True)
    return Sheet(title, names, kept, note)


class Answering(Section):
    """A section whose results may meet a question or a refusal. The page shows that in the result's place. Shareable
    files leave the result out, so that the others can still be written."""

    def has(self, result: str) -> bool:
        """Whether to offer what rests on this property of the analysis."""
        return not self.analysis.is_shared or self.is_answered(result)

    def is_answered(self, result: str) -> bool:
        try:
            return getattr(self.analysis, result) is not None
        except InputError:
            return False

    def asked_tables(self) -> Mapping[str, Tables]:
        """The tables that the study calls for, by the property of the analysis that they rest on."""
        return {}

    def tables(self) -> Tables:
        return {n: make for result, own in self.asked_tables().items() if self.has(result) for n, make in own.items()}

    def files(self) -> dict[str, Writer]:
        """A refused table can still be asked for by its name, which gives the reason."""
        refused = (own for result, own in self.asked_tables().items() if not self.has(result))
        return {f"{name}.csv": self.as_csv(make) for own in refused for name, make in own.items()}

    def as_csv(self, make: Callable[[], Sheet]) -> Writer:
        return lambda: export.write_csv(make(), self.settings.sharing.semicolons)

    def findings(self) -> Iterable[str]:
        """Its findings in sentences, without the figures and tables."""
        return (block for block in self.report() if block and isinstance(block, str))
