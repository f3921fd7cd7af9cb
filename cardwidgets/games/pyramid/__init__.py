"""Pyramid: remove pairs that add to thirteen."""

from cardwidgets.analysis.gym.sight import GLANCE, Glance
from cardwidgets.analysis.odds.sample import QUICK_PLAN
from cardwidgets.games.pyramid import hint
from cardwidgets.games.pyramid import typed as typed
from cardwidgets.games.pyramid.layout import glance
from cardwidgets.games.pyramid.rules import Pyramid
from cardwidgets.games.pyramid.solver.microsoft import microsoft_steps
from cardwidgets.model.specialities import AUTOMATIC_WORDS, TAPS_ONLY

AUTOMATIC_WORDS.give(Pyramid, "Play face cards automatically")
TAPS_ONLY.give(Pyramid, True)
QUICK_PLAN.give(Pyramid, hint.quick_plan)
GLANCE.give(Pyramid, Glance(glance, discards="discards"))

__all__ = ["Pyramid", "microsoft_steps"]
