"""Pyramid: remove pairs that add to thirteen."""

from cardwidgets.games.pyramid.microsoft import microsoft_steps
from cardwidgets.games.pyramid.rules import Pyramid

__all__ = ["Pyramid", "microsoft_steps"]
