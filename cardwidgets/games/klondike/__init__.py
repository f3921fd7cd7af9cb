"""Klondike: the game that most people mean by solitaire."""

from cardwidgets.analysis.odds.sample import QUICK_PLAN
from cardwidgets.games.klondike.rules import Klondike
from cardwidgets.model.catalog import also_known_as

also_known_as(Klondike, "solitaire", "patience")
# Its own hint is quick enough.
QUICK_PLAN.give(Klondike, None)

__all__ = ["Klondike"]
