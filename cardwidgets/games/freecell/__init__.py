"""FreeCell: every card in sight, and four cells to work with."""

from cardwidgets.formats.move_lines import Shorthand
from cardwidgets.games.columns.notation import VERBS
from cardwidgets.games.freecell import notation
from cardwidgets.games.freecell.rules import FreeCell
from cardwidgets.model.spelling import SHORTHAND

SHORTHAND.give(FreeCell, Shorthand(VERBS, notation.split_moves, notation.read_move))

__all__ = ["FreeCell"]
