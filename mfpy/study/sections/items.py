"""Items."""

from mfpy.study.sections.section import Section


class Items(Section):
    title = "Items"
