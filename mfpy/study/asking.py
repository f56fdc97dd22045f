"""The settings of the questions about groups and families."""

from dataclasses import dataclass

from mfpy.core.options import Options, option


@dataclass(frozen=True)
class Asking(Options):
    group_by: str | None = option(None, "the attribute whose groups are compared")
    arm: str | None = option(None, "the attribute by which change is compared, such as the treatment")
