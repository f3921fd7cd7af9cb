"""FreeCell: every card in sight, and four cells to work with."""

from cardwidgets.formats.move_lines import Shorthand
from cardwidgets.games.columns.typed import VERBS
from cardwidgets.games.freecell import standard
from cardwidgets.games.freecell.rules import FreeCell
from cardwidgets.model.spelling import SHORTHAND

SHORTHAND.give(FreeCell, Shorthand(VERBS, standard.split_moves, standard.read_move))

__all__ = ["FreeCell"]
