"""Darn It: bring the court cards home, clearing tens to make room."""

from cardwidgets.analysis.gym.sight import GLANCE, Glance
from cardwidgets.analysis.odds import VALUE_FUNCTION
from cardwidgets.games.darn_it import typed as typed
from cardwidgets.games.darn_it.hint import odds_of
from cardwidgets.games.darn_it.layout import glance
from cardwidgets.games.darn_it.rules import DarnIt
from cardwidgets.model.catalog import also_known_as
from cardwidgets.model.specialities import AUTOMATIC_WORDS, TAPS_ONLY

also_known_as(DarnIt, "Camelot", "Kings in the Corners", "Kings in the Corner")
AUTOMATIC_WORDS.give(DarnIt, "Play face cards automatically")
TAPS_ONLY.give(DarnIt, True)
GLANCE.give(DarnIt, Glance(glance, discards="discards"))
VALUE_FUNCTION.give(DarnIt, odds_of)

__all__ = ["DarnIt"]
