"""What FreeCell, Klondike, Spider and house rules share: columns, built on and cleared."""

from cardwidgets.games.columns.rules import ColumnGame
from cardwidgets.model.specialities import AUTOMATIC_WORDS

AUTOMATIC_WORDS.give(ColumnGame, "Send safe cards home automatically")

__all__ = ["ColumnGame"]
