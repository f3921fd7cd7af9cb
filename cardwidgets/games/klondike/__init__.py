"""Klondike: the game that most people mean by solitaire."""

from cardwidgets.games.klondike.rules import Klondike
from cardwidgets.model.catalog import also_known_as

also_known_as(Klondike, "solitaire", "patience")

__all__ = ["Klondike"]
