"""Guessing: from a grid and the user's options to a plan. Two signs decide, and one sign alone is a query."""

from mfpy.read.guess.guesser import Guesser
from mfpy.read.guess.layouts import has_marked_lists

__all__ = ["Guesser", "has_marked_lists"]
