"""FreeCell: every card in sight, and four cells to work with."""

from cardwidgets.games.freecell.rules import FreeCell

__all__ = ["FreeCell"]
