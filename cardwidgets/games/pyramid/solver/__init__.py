"""Pyramid's tuned solver."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardwidgets.games.pyramid.solver.ledger import Ledger
from cardwidgets.games.pyramid.solver.model import Model
from cardwidgets.games.pyramid.solver.open_hand import OpenHand
from cardwidgets.games.pyramid.solver.shortest import Shortest
from cardwidgets.games.pyramid.solver.sweep import Sweep

if TYPE_CHECKING:
    from cardwidgets.core.move import Move
    from cardwidgets.games.pyramid.rules import Pyramid
    from cardwidgets.search.meter import Meter


def winning_line(position: Pyramid, meter: Meter) -> list[Move] | None:
    """A win from a position in play, or None if there is none."""
    model = Model(position)
    ledger = Ledger(model, meter)
    open_hand = OpenHand(model, ledger)
    try:
        states = Sweep(model, ledger, open_hand).search()
        if states and meter.shortest:
            states = Shortest(model, ledger, open_hand).search()
    finally:
        meter.nodes = ledger.nodes
    return ledger.moves(states) if states else None
