"""What the sections that answer a question share: their figures in words, and results that may be refused."""

from collections.abc import Callable, Iterable, Mapping

from mfpy import export
from mfpy.core.errors import InputError
from mfpy.export.sheet import Cell, Sheet, p_text, shown
from mfpy.inference import Estimate
from mfpy.study.sections.section import Section, Writer

LIMITS = "95% from", "to"
Tables = dict[str, Callable[[], Sheet]]


def with_interval(estimate: Estimate, p: float | None = None) -> str:
    """`0.250 (95% CI 0.200 to 0.300; p = 0.001)`, as far as there are limits and a test."""
    limits = None if estimate.low is None else f"95% CI {shown(estimate.low)} to {shown(estimate.high)}"
    extras = "; ".join(filter(None, [limits, None if p is None else p_text(p)]))
    return f"{shown(estimate.value)} ({extras})" if extras else shown(estimate.value)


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
        return (block for block in self.report() if isinstance(block, str))
