"""What FreeCell, Klondike, Spider and house rules share: columns, built on and cleared."""

from cardwidgets.analysis.odds.sample import QUICK_PLAN
from cardwidgets.analysis.prospects import FINISHING_LINE, ONLY_FRUITLESS
from cardwidgets.formats.move_lines import Shorthand
from cardwidgets.games.columns import hint, notation, prospects
from cardwidgets.games.columns import typed as typed
from cardwidgets.games.columns.rules import ColumnGame
from cardwidgets.model.specialities import AUTOMATIC_WORDS
from cardwidgets.model.spelling import SHORTHAND

SHORTHAND.give(ColumnGame, Shorthand(notation.VERBS, notation.split_moves, notation.read_move))
FINISHING_LINE.give(ColumnGame, prospects.finishing_line)
ONLY_FRUITLESS.give(ColumnGame, prospects.only_fruitless)
QUICK_PLAN.give(ColumnGame, hint.quick_plan)
AUTOMATIC_WORDS.give(ColumnGame, "Send safe cards home automatically")

__all__ = ["ColumnGame"]
