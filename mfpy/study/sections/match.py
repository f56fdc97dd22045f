"""Match."""

from mfpy.study.sections.section import Section


class Match(Section):
    title = "Match"
