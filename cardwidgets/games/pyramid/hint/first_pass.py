"""The first pass: of all the tables that pairs can leave before the next draw, go for the best."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from cardwidgets.games.pyramid.hint.features import rows_of
from cardwidgets.games.pyramid.hint.network import log_odds
from cardwidgets.games.pyramid.shape import DRAW, KING, removal
from cardwidgets.games.pyramid.solver.ledger import Ledger
from cardwidgets.games.pyramid.solver.model import (
    CARD_BITS,
    PYRAMID,
    Model,
    at_hand,
    bits,
    uncovered,
)
from cardwidgets.games.pyramid.solver.open_hand import OpenHand
from cardwidgets.pieces.move import Move
from cardwidgets.search.meter import Meter

if TYPE_CHECKING:
    from cardwidgets.games.pyramid.rules import Pyramid


def best_valued_move(position: Pyramid) -> Move:
    """The first move toward that table. No king is free, and the stock has cards."""
    model = Model(position)
    open_hand = OpenHand(model, Ledger(model, Meter()))
    start = model.start - model.kings
    if not open_hand.clears(start):
        return position.moves()[0]
    states, first_moves = [start], {start: DRAW}
    for state in states:
        for one, other in _pairs(model, state):
            after = state - one - other - model.tally[one]
            if after not in first_moves and open_hand.clears(after):
                states.append(after)
                move = removal(model.card[one], model.card[other])
                first_moves[after] = move if state == start else first_moves[state]

    ranks, stock = [0] * CARD_BITS, [len(position.stock)] + [0] * KING
    for bit, card in model.card.items():
        ranks[bit.bit_length() - 1] = card.rank
    for card in position.stock:
        stock[card.rank] += 1

    def value(state: int) -> float:
        seen = state & (PYRAMID | (1 << model.drawn) - 1)
        if not seen:
            return inf
        return log_odds(rows_of(seen, ranks, model.of_rank, stock), stock[0], model.redeals)

    return first_moves[max(states, key=value)] if len(states) > 1 else DRAW


def _pairs(model: Model, state: int) -> Iterator[tuple[int, int]]:
    free = sum(uncovered(state & PYRAMID)) | at_hand(state, model.drawn)
    for one in bits(free):
        for other in bits(free & model.partners[one] & one - 1):
            yield one, other
