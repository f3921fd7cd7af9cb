"""The search: depth first among positions with the same locked cards, taking turns with the rest.

One early mistake can leave a vast number of positions that differ only in what has left the stock.
So each set of locked cards has a stack of its own, and grows less attractive each time it is tried.
No step is ever dropped, so to run out of them is to prove that there is no win.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from cardwidgets.games.klondike.solver.deadlock import stuck_cards
from cardwidgets.games.klondike.solver.model import Model, State
from cardwidgets.games.klondike.solver.steps import (
    Step,
    safe_step,
    single_steps,
    steps_on_demand,
    variants_of,
)

if TYPE_CHECKING:
    from cardwidgets.games.klondike.solver.tracer import Place, Tracer

#: A line as a linked list: the steps before, and the cards of the last.
_Line = tuple["_Line", tuple[int, ...]] | None
#: A state, the cards in reach (None if a card has just been taken), the line, the parent's place.
_Waiting = tuple[State, int | None, _Line, "Place | None"]

#: How many tries one more face-down card is as bad as.
_TRIES_A_CARD = 5
_EVERY_CARD = -1


class Search:
    """Iterate to run it: it pauses before each node after the first. Then read `win`.

    With `stock_is_open`, any card of the stock can be played at any time.
    """

    def __init__(
        self, model: Model, reach: int, *, stock_is_open: bool, tracer: Tracer | None = None
    ) -> None:
        #: The order in which a win moves the locked cards and the stock's, once one is found.
        self.win: list[int] | None = None
        self._model = model
        self._stock_is_open = stock_is_open
        self._tracer = tracer
        self._tried: dict[State, int] = {}
        locked = model.start[1]
        self._stacks: dict[int, list[_Waiting]] = {locked: [(model.start, reach, None, None)]}
        self._costs = {locked: _TRIES_A_CARD * model.covered(locked)}
        self._turns = [(self._costs[locked], locked)]

    def __iter__(self) -> Iterator[None]:
        while self._turns and self.win is None:
            if self._tried:
                yield
            _, locked = heappop(self._turns)
            stack = self._stacks[locked]
            waiting = stack.pop()
            if stack:
                heappush(self._turns, (self._costs[locked], locked))
            self._visit(*waiting)

    def _visit(self, state: State, reach: int | None, line: _Line, place: Place | None) -> None:
        model, tracer = self._model, self._tracer
        loose, locked, stock, _ = state = model.settled(state)
        if tracer:
            place = tracer.arrive(place, line[1] if line else (), state)
        if not (loose or locked or stock):
            self.win = _cards_of(line)
            return
        if self._stock_is_open:
            reach = stock
        elif reach is None and line:
            reach = model.reach_after(line[1][0], stock)
        # Where the waste stands matters only for which card is taken from it next. So a state that
        # comes up again is searched only for the cards that were out of reach before.
        tried = self._tried.get(state)
        reach = (reach or 0) & ~(tried or 0)
        if tried is not None and not reach:
            if tracer:
                tracer.repeated(state)
            return
        self._tried[state] = reach | (tried or 0)
        self._costs[locked] += 1
        if safe := safe_step(model, state, stock_is_open=self._stock_is_open):
            steps = [safe]
        elif tried is None and (stuck := stuck_cards(model, state)):
            self._tried[state] = _EVERY_CARD
            if tracer:
                tracer.deadlocked(stuck)
            return
        else:
            steps = self._steps(state, reach)
        for cards, after in steps:
            self._add((after, reach if after[2] == stock else None, (line, cards), place))
        if tracer:
            tracer.expanded(len(steps), again=tried is not None)

    def _steps(self, state: State, reach: int) -> list[Step]:
        """The last is tried first: one that changes the foundations, or else the highest card."""
        variants = variants_of(self._model, state)
        if self._stock_is_open:
            steps = steps_on_demand(self._model, variants)
        else:
            steps = single_steps(self._model, variants, reach)
        due = state[3]
        return sorted(steps, key=lambda step: (step[1][3] != due, step[0][0]))

    def _add(self, waiting: _Waiting) -> None:
        locked = waiting[0][1]
        stack = self._stacks.get(locked)
        if stack is None:
            stack = self._stacks[locked] = []
            self._costs[locked] = _TRIES_A_CARD * self._model.covered(locked)
        if not stack:
            heappush(self._turns, (self._costs[locked], locked))
        stack.append(waiting)


def _cards_of(line: _Line) -> list[int]:
    cards: list[int] = []
    while line:
        line, last = line
        cards[:0] = last
    return cards
