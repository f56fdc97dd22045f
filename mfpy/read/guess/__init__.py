"""Guessing: from a grid and the user's options to a plan. Where the evidence is weak, the plan carries a query."""

from mfpy.read.guess.choices import likely_plans, settle
from mfpy.read.guess.guesser import Guesser, has_marked_lists

__all__ = ["Guesser", "has_marked_lists", "likely_plans", "settle"]
