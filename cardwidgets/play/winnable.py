"""Dealing until the solver finds a deal that can be won."""

import time
from collections.abc import Mapping
from typing import Any

from cardwidgets.model.game import Game
from cardwidgets.search.solve import solve

# A deal that takes long is probably unwinnable, and another is cheaper than the proof.
_SECONDS_PER_DEAL = 0.15


def winnable_deal(game: type[Game], options: Mapping[str, Any], seconds: float) -> Game | None:
    """A random deal proved winnable, or None if the time ran out."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        position = game.deal(**options)
        if solve(position, time_limit=_SECONDS_PER_DEAL, progress=False).winnable:
            return position
    return None
