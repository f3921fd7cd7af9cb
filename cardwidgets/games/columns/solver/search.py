"""The searches: best first for any win, and A* for the shortest.

Both make every safe step at once, and visit each state once. Both keep every step that they have
not yet tried, so to run out of steps is to prove that there is no win.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from cardwidgets.games.columns.solver.estimate import Estimate
from cardwidgets.games.columns.solver.model import DEAL_ROW, Model, State, Step

if TYPE_CHECKING:
    from cardwidgets.games.columns.solver.ledger import Ledger

#: Each stall makes the search a little more patient, since a hard deal may need a long look.
_PATIENCE_GROWTH = 0.5


class Node(NamedTuple):
    """A settled state, and how the search came to it."""

    state: State
    parent: Node | None
    step: Step | None
    depth: int
    #: Its number in the trace, if there is one.
    number: int

    def steps(self) -> list[Step]:
        """The steps from the start, without the safe ones that follow each."""
        steps = []
        node = self
        while node.parent and node.step:
            steps.append(node.step)
            node = node.parent
        return steps[::-1]


#: A score, a number that breaks ties, and a step that is yet to be tried from a node.
Waiting = tuple[float, int, Node, Step]


def best_first(
    model: Model,
    estimate: Estimate,
    start: State,
    ledger: Ledger,
    shunned: Collection[Hashable] = (),
) -> Iterator[Node]:
    """Each new state in turn, the most promising first. One whose key is `shunned` is left out.

    An early mistake can leave thousands of promising states that all lose. So when progress
    stalls, the waiting steps are shelved. The search then deals a row from the best state that it
    has found for that, or else starts afresh from an early step on the shelf.
    """
    after, settled, key_of, steps = model.after, model.settled, model.key, model.steps
    weights = estimate.weights
    order = count()
    waiting: list[Waiting] = []
    deals: list[Waiting] = []
    shelf: list[Waiting] = []
    node = Node(settled(start), None, None, 0, ledger.begin())
    seen = {key_of(node.state): node.number}
    best, stalled, patience = inf, 0, weights.patience
    while True:
        yield node
        options = steps(node.state)
        walked = weights.step * node.depth
        for score, step in zip(estimate.of_steps(node.state, options), options, strict=True):
            heappush(
                deals if step is DEAL_ROW else waiting, (score + walked, next(order), node, step)
            )
        ledger.expanded(node.number, len(options), len(waiting) + len(shelf))
        if stalled > patience:
            _shelve(waiting, shelf, weights.earliness)
            patience += _PATIENCE_GROWTH
        while True:
            if waiting:
                score, _, parent, step = heappop(waiting)
            elif deals:
                best = inf
                score, _, parent, step = heappop(deals)
                _shelve(deals, shelf, weights.earliness)
            elif shelf:
                best = inf
                score, _, parent, step = heappop(shelf)
            else:
                return
            state = settled(after(parent.state, step))
            key = key_of(state)
            number = ledger.visit(parent.number, parent.state, step, score)
            if key not in seen and key not in shunned:
                break
            ledger.repeated(number, seen.get(key, 0))
        seen[key] = number
        node = Node(state, parent, step, parent.depth + 1, number)
        best, stalled = (score, 0) if score < best else (best, stalled + 1)


def _shelve(waiting: list[Waiting], shelf: list[Waiting], earliness: float) -> None:
    for score, age, parent, step in waiting:
        heappush(shelf, (score + earliness * parent.depth, age, parent, step))
    waiting.clear()
