"""One spelling for each value of an attribute, so that `F` and `f` are one group."""

from collections import Counter
from dataclasses import replace

from mfpy.core.attributes import Attribute, Attributes
from mfpy.core.errors import Notice
from mfpy.core.mentions import Mentions


def unify_values(said: Mentions) -> Mentions:
    """Values that differ only in capitals take their commonest spelling."""
    changed = {name: new for name, column in said.attributes.items() if (new := _unified(column)) is not column}
    if not changed:
        return said
    notice = Notice("Values that differ only in capitals were taken as one", attributes=tuple(changed))
    return replace(said, attributes=Attributes({**said.attributes, **changed}), notices=(*said.notices, notice))


def _unified(column: Attribute) -> Attribute:
    uses, usual = Counter(column), dict[str, str]()
    for value in sorted(uses, key=lambda value: (-uses[value], value)):
        usual.setdefault(value.casefold(), value)
    if len(usual) == len(uses):
        return column
    return Attribute((usual[value.casefold()] for value in column), column.kind, column.part)
