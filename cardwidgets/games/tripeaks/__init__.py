"""TriPeaks: clear three peaks, one rank up or down at a time."""

from cardwidgets.games.tripeaks import typed as typed
from cardwidgets.games.tripeaks.rules import TriPeaks

__all__ = ["TriPeaks"]
