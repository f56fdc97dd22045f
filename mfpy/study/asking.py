"""The settings of the questions about groups and families."""

from collections.abc import Sequence
from dataclasses import dataclass

from mfpy.core.options import Options, option


@dataclass(frozen=True)
class Asking(Options):
    """Values and families go by their real names, even where codes are shown."""

    group_by: str | None = option(None, "the attribute whose groups are compared; files hold it if it is exported")
    groups_left_out: Sequence[str] = option((), "values of that attribute whose cases take no part in the comparison")
    role: str | None = option(None, "the attribute that says who is who in a family; by default, the members' names")
    arm: str | None = option(None, 'the attribute by which change is compared, such as the treatment; "" for none')
    occasion_order: Sequence[str] = option((), "the occasions from first to last, where their names do not tell")
    one_person: bool | None = option(None, "whether the cases are one person's occasions; by default, their names tell")
    family: str | None = option(None, 'one family or person to describe alone; "" for everyone together')
    all_pairs: bool = option(False, "put every pair into pairs.csv, and not only those inside a family or a person")
