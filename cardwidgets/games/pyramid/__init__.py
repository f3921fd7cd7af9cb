"""Pyramid: remove pairs that add to thirteen."""

from cardwidgets.games.pyramid.rules import Pyramid
from cardwidgets.games.pyramid.solver.microsoft import microsoft_steps
from cardwidgets.model.specialities import AUTOMATIC_WORDS

AUTOMATIC_WORDS.give(Pyramid, "Play face cards automatically")

__all__ = ["Pyramid", "microsoft_steps"]
