"""Klondike: the game that most people mean by solitaire."""

from cardwidgets.analysis.odds.sample import QUICK_PLAN
from cardwidgets.games.klondike.hint import quick_plan
from cardwidgets.games.klondike.rules import Klondike
from cardwidgets.model.catalog import also_known_as

also_known_as(Klondike, "solitaire", "patience")
QUICK_PLAN.give(Klondike, quick_plan)

__all__ = ["Klondike"]
