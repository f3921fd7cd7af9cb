"""Darn It: bring the court cards home, clearing tens to make room."""

from cardwidgets.games.darn_it.rules import DarnIt

__all__ = ["DarnIt"]
