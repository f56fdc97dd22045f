"""The settings of matching a new list, and of describing the items."""

from dataclasses import dataclass

from mfpy.core.options import Options, option


@dataclass(frozen=True)
class Matching(Options):
    outcome: str | None = option(None, "the attribute to expect from the nearest cases")
