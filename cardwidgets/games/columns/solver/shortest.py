"""A* for the shortest win, and the bound that makes it exact."""

from __future__ import annotations

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import TYPE_CHECKING

from cardwidgets.games.columns.solver.model import (
    DEAL_ROW,
    DOWN,
    RANK,
    TALON,
    Model,
    State,
    Step,
)
from cardwidgets.games.columns.solver.search import Node

if TYPE_CHECKING:
    from cardwidgets.games.columns.solver.ledger import Ledger


class Bound(dict[bytes, int]):
    """Call it for a number of moves that no win from a state can beat."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def __call__(self, state: State) -> int:
        columns, cells, _, talon, turned = state
        book = self._model.book
        stock = len(talon) - turned
        turns = stock and -(-stock // (book.draw or len(columns)))
        cards = sum(map(len, columns)) + len(cells) + len(talon)
        counted = sum(map(self.__getitem__, columns))
        if not book.whole_suits:
            return turns + cards + counted
        # Each card but a king must come to lie on the next of its suit, and a move places one.
        by_dealing = stock if book.deals_rows else 0
        return turns + max(cards - cards // len(book.ranks) - counted - by_dealing, 0)

    def __missing__(self, column: bytes) -> int:
        cards = [card & ~DOWN for card in column]
        if self._model.book.whole_suits:
            self[column] = sum(lower - upper == RANK for lower, upper in pairwise(cards))
        else:
            self[column] = 0 if self._model.book.has_copies else self._runs_in_the_way(cards)
        return self[column]

    def _runs_in_the_way(self, cards: list[int]) -> int:
        """A card over a lower one of its suit must move before it goes home. A run moves as one."""
        runs, run = set(), 0
        for index, card in enumerate(cards):
            run += index > 0 and card not in self._model.riders[cards[index - 1]]
            if any(lower < card and (card - lower) % RANK == 0 for lower in cards[:index]):
                runs.add(run)
        return len(runs)


def shortest_win(model: Model, start: State, ledger: Ledger, to_beat: int) -> Node | None:
    """The end of a shortest win, if one has fewer moves than `to_beat`."""
    bound = Bound(model)
    order = count()
    waiting: list[tuple[int, int, int, Node, Step]] = []
    fewest: dict[Hashable, tuple[int, int]] = {}
    state, moves = _settled(model, start, 0)
    node = Node(state, None, None, moves, ledger.begin("the shortest win"))
    while not model.is_won(node.state):
        # Here a waste that is further round is another state, since draws are counted.
        key = model.key(node.state), node.state[-1]
        if key in fewest and fewest[key][0] <= node.depth:
            ledger.repeated(node.number, fewest[key][1])
        else:
            fewest[key] = node.depth, node.number
            steps = model.steps(node.state)
            for step in steps:
                moves = node.depth + _moves_in(model, node.state, step)
                total = moves + bound(model.after(node.state, step))
                if total < to_beat:
                    heappush(waiting, (total, -moves, next(order), node, step))
            ledger.expanded(node.number, len(steps), len(waiting))
        if not waiting:
            return None
        total, moves, _, parent, step = heappop(waiting)
        state, moves = _settled(model, model.after(parent.state, step), -moves)
        node = Node(
            state, parent, step, moves, ledger.visit(parent.number, parent.state, step, total)
        )
    return node


def _moves_in(model: Model, state: State, step: Step) -> int:
    _, source, top, _ = step
    if source != TALON or step is DEAL_ROW:
        return 1
    return 1 + model.waste_tops(len(state[3]), state[4])[top]


def _settled(model: Model, state: State, moves: int) -> tuple[State, int]:
    while step := model.safe_step(state):
        state, moves = model.after(state, step), moves + 1
    return state, moves
