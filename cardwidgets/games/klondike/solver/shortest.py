"""The shortest win. Steps count no draws or crossings, so this is left to the general search."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardwidgets.games.columns.rulebook import Rulebook
from cardwidgets.games.columns.solver.ledger import Ledger
from cardwidgets.games.columns.solver.model import Model
from cardwidgets.games.columns.solver.shortest import shortest_win
from cardwidgets.games.columns.solver.speller import Speller

if TYPE_CHECKING:
    from cardwidgets.games.klondike.rules import Klondike
    from cardwidgets.pieces.move import Move
    from cardwidgets.search.meter import Meter


def shorter_line(position: Klondike, meter: Meter, to_beat: int) -> list[Move] | None:
    """A shortest win, if one has fewer moves than `to_beat`."""
    model = Model(Rulebook(position))
    start = model.encode(position)
    ledger = Ledger(model, position, start, meter)
    win = shortest_win(model, start, ledger, to_beat)
    if win is None:
        return None
    ledger.mark(win.number, "win")
    return list(Speller(model, position, start).line(win.steps()))
