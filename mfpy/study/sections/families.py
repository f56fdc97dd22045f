"""Families and change."""

from mfpy.study.sections.section import Section


class Families(Section):
    title = "Families and change"
