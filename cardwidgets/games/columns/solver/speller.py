"""The search's steps as ordinary moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardwidgets.games.columns.moves import origin_of
from cardwidgets.games.columns.shape import DEAL, DRAW, RECYCLE, WASTE, Cards, Spot, card_move
from cardwidgets.games.columns.solver.model import CELL, DEAL_ROW, HOME, TALON, Model, State, Step
from cardwidgets.model import fast
from cardwidgets.pieces.move import Move

if TYPE_CHECKING:
    from cardwidgets.games.columns.rules import ColumnGame


def with_safe_steps(model: Model, state: State, steps: Iterable[Step | None]) -> Iterator[Step]:
    """Each step, and then the safe ones that follow it. None stands for no step."""
    for step in steps:
        step = step or model.safe_step(state)
        while step:
            yield step
            state = model.after(state, step)
            step = model.safe_step(state)


def spell(
    model: Model, position: ColumnGame, steps: Iterable[Step]
) -> Iterator[tuple[Move, ColumnGame]]:
    """Each move that these steps come to, with the position after it."""
    for step in steps:
        while step[1] == TALON and step is not DEAL_ROW and len(position.waste) != step[2]:
            move = DRAW if position.stock else RECYCLE
            yield move, (position := fast.after(position, move))
        move = DEAL if step is DEAL_ROW else _card_move(model, position, step)
        yield move, (position := fast.after(position, move))


def _card_move(model: Model, position: ColumnGame, step: Step) -> Move:
    source, run = _lifted(model, position, step)
    card, to = run[0], step[3]
    origin = origin_of(position, source, run) if model.book.has_copies else ""
    if to == CELL:
        return card_move(card, origin, Spot("cell", position.cells.index(None)), None)
    if to == HOME:
        height = model.book.ranks.index(card.rank)
        for number, pile in enumerate(position.foundations):
            if len(pile) == height and model.book.suits[number] == card.suit:
                top = pile[-1] if pile else None
                return card_move(card, origin, Spot("foundation", number), top, True)
    column = position.columns[to]
    return card_move(card, origin, Spot("column", to), column[-1] if column else None)


def _lifted(model: Model, position: ColumnGame, step: Step) -> tuple[Spot, Cards]:
    code, source, count, _ = step
    if source >= 0:
        return Spot("column", source), position.columns[source][-count:]
    if source == TALON:
        return WASTE, position.waste[-1:]
    tops = (
        position.cells if source == CELL else [p[-1] if p else None for p in position.foundations]
    )
    return next(
        (Spot("cell" if source == CELL else "foundation", number), (card,))
        for number, card in enumerate(tops)
        if card and model.codes[card.face] == code
    )
