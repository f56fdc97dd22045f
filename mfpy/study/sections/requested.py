"""What a topic gives only when it is asked for, and may then be unable to give."""

from collections.abc import Callable, Iterable
from functools import partial

from mfpy.core.attributes import Attribute
from mfpy.core.errors import InputError, listing
from mfpy.export.sheet import Sheet, shown
from mfpy.inference import Estimate
from mfpy.study.sections.section import Section, Writer


class Requested(Section):
    """A table that meets a question or a refusal is left out of the workbook and the report, and the zip says so.
    Asking for its file alone gives the reason."""

    def requested(self) -> dict[str, tuple[Callable[[], object], Callable[[], Sheet]]]:
        """Each table that the settings ask for: what raises if it cannot be made, and what makes it."""
        return {}

    def tables(self) -> dict[str, Callable[[], Sheet]]:
        return {name: make for name, (check, make) in self.requested().items() if _passes(check)}

    def files(self) -> dict[str, Writer]:
        refused = {name: check for name, (check, _) in self.requested().items() if not _passes(check)}
        return {f"{name}.csv": partial(_refuse, check) for name, check in refused.items()}

    def attribute(self, name: str | None) -> Attribute:
        """An attribute that a setting names, if it exists and may be shown."""
        if name not in (known := list(self.analysis.table.attributes)):
            raise InputError(f'There is no attribute "{name}". Choose from: {listing(known) or "none"}.')
        if name not in (allowed := self.analysis.attributes):
            raise InputError(f'Downloads hold "{name}" only if it is exported. Tick it, or use --export-attributes.')
        return allowed[name]


def _passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except InputError:
        return False
    return True


def _refuse(check: Callable[[], object]) -> Iterable[bytes]:
    check()
    return ()


def percent(share: float) -> str:
    """`38%`, and `0.4%` where rounding would say none or all."""
    return format(share, "z.1%" if 0 < abs(share) < 0.01 or 0.99 < share < 1 else "z.0%").replace("-", "−")


def with_interval(estimate: Estimate, form: Callable[[float], str] = shown) -> str:
    """`38% (95% CI 31% to 46%)`."""
    value, low, high = estimate
    return form(value) if low is None or high is None else f"{form(value)} (95% CI {form(low)} to {form(high)})"
