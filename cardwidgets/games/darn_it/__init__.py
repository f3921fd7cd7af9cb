"""Darn It: bring the court cards home, clearing tens to make room."""

from cardwidgets.games.darn_it.rules import DarnIt
from cardwidgets.model.catalog import also_known_as
from cardwidgets.model.specialities import AUTOMATIC_WORDS

also_known_as(DarnIt, "Camelot", "Kings in the Corners", "Kings in the Corner")
AUTOMATIC_WORDS.give(DarnIt, "Play face cards automatically")

__all__ = ["DarnIt"]
