"""Darn It: bring the court cards home, clearing tens to make room."""

from cardwidgets.analysis.gym.sight import GLANCE, Glance
from cardwidgets.analysis.odds import VALUE_FUNCTION
from cardwidgets.games.darn_it import typed as typed
from cardwidgets.games.darn_it.hint import odds_of
from cardwidgets.games.darn_it.layout import glance
from cardwidgets.games.darn_it.rules import DarnIt
from cardwidgets.games.darn_it.solver.loss import play_out_loss
from cardwidgets.model.catalog import also_known_as
from cardwidgets.model.specialities import AUTOMATIC_WORDS, TAPS_ONLY
from cardwidgets.traces.stories import PLAY_OUT_LOSS

also_known_as(DarnIt, "Camelot", "Kings in the Corners", "Kings in the Corner")
AUTOMATIC_WORDS.give(DarnIt, "Play face cards automatically")
TAPS_ONLY.give(DarnIt, True)
GLANCE.give(DarnIt, Glance(glance, discards="discards"))
PLAY_OUT_LOSS.give(DarnIt, play_out_loss)
VALUE_FUNCTION.give(DarnIt, odds_of)

__all__ = ["DarnIt"]
