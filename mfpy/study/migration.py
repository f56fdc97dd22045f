"""Settings that earlier releases saved, in today's terms."""

import re
from typing import Any

from mfpy.core.errors import InputError

FORMAT = "mf-calculator-settings"
VERSION = 2


def migrate(options: dict[str, Any], version: object) -> dict[str, Any]:
    """Options that give the same numbers, clusters and codes as they did under this version of the format."""
    if version not in range(1, VERSION + 1):
        raise InputError(
            f"These settings have format version {version!r}, and this release reads up to version {VERSION}. "
            "Update the MF Calculator."
        )
    return _from_version_1(options) if version == 1 else options


def _from_version_1(options: dict[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {"refine": False, "file_order": True, "exact_spelling": True, "invisible": "read"}
    if options.get("code_cases") or options.get("code_items"):
        changes["code_order"] = "file"
    if options.get("code_items") and isinstance(recode := options.get("recode"), list):
        changes["recode"] = _named_after_first(recode)
    return options | changes


def _named_after_first(recode: list[Any]) -> list[Any]:
    """With items coded, version 1 saved `Recoded 1` in place of a new name. Its first item can name it instead."""
    firsts: dict[str, int] = {}

    def renamed(entry: Any) -> Any:
        match entry:
            case [int(position), str(name)] if re.fullmatch(r"Recoded \d+", name):
                return [position, firsts.setdefault(name, position)]
        return entry

    return [renamed(entry) for entry in recode]
