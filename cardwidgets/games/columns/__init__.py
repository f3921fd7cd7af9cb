"""What FreeCell, Klondike, Spider and house rules share: columns, built on and cleared."""

from cardwidgets.formats.move_lines import Shorthand
from cardwidgets.games.columns import typed
from cardwidgets.games.columns.rules import ColumnGame
from cardwidgets.model.specialities import AUTOMATIC_WORDS
from cardwidgets.model.spelling import SHORTHAND

SHORTHAND.give(ColumnGame, Shorthand(typed.VERBS, typed.split_moves, typed.read_move))
AUTOMATIC_WORDS.give(ColumnGame, "Send safe cards home automatically")

__all__ = ["ColumnGame"]
