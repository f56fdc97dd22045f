"""Groups."""

from mfpy.study.sections.section import Section


class Groups(Section):
    title = "Groups"
