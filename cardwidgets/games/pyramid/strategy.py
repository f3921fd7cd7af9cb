"""Pyramid's hint: rules of thumb until the whole stock has been seen, and the solver after."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from cardwidgets.core.move import Move
from cardwidgets.games.pyramid.solver import winning_line
from cardwidgets.games.pyramid.solver.ledger import Ledger
from cardwidgets.games.pyramid.solver.model import Model
from cardwidgets.games.pyramid.solver.open_hand import OpenHand
from cardwidgets.search.meter import LimitReached, Meter

if TYPE_CHECKING:
    from cardwidgets.games.pyramid.rules import Pyramid

_NODES = 20_000


def good_move(position: Pyramid) -> Move | None:
    """The move to hint, or None once the game is over."""
    moves = position.moves()
    if len(moves) < 2:
        return moves[0] if moves else None
    if king := position.automatic_move():
        return king
    if position.unseen:
        # Sorting the stock forgets its order, so nothing below can depend on it.
        position = position.replace(stock=tuple(sorted(position.stock)))
    if len(position.unseen) < 2:
        with suppress(LimitReached):
            if line := winning_line(position, Meter(node_limit=_NODES)):
                return line[0]
    return _rule_of_thumb(position, moves)


def _rule_of_thumb(position: Pyramid, moves: list[Move]) -> Move:
    model = Model(position)
    open_hand = OpenHand(model, Ledger(model, Meter()))
    bit = {card: bit for bit, card in model.card.items()}
    start = model.start - model.kings
    if open_hand.clears(start):
        for move in moves:
            if move.args:
                first, second = (bit[card] for card in move.args)
                if open_hand.clears(start - first - second - model.tally[first]):
                    return move
        return moves[-1]
    return moves[0]
