"""The searches: best first for any win, and A* for the shortest.

Both make every safe step at once, and visit each state once. Both keep every step that they have
not yet tried, so to run out of steps is to prove that there is no win.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from cardwidgets.games.columns.solver.estimate import Estimate
from cardwidgets.games.columns.solver.model import Model, State, Step

if TYPE_CHECKING:
    from cardwidgets.games.columns.solver.ledger import Ledger

#: After this many states with no new best score, the search turns to an earlier branch.
_PATIENCE = 25
_PATIENCE_GROWTH = 1.1
#: How strongly it then prefers an early branch to a promising one.
_EARLINESS = 4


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


def best_first(
    model: Model,
    estimate: Estimate,
    start: State,
    ledger: Ledger,
    shunned: Collection[Hashable] = (),
) -> Iterator[Node]:
    """Each new state in turn, the most promising first. One whose key is `shunned` is left out.

    An early mistake can leave thousands of promising states that all lose. So when progress
    stalls, the waiting steps are shelved, and the search starts afresh from an early one.
    """
    after, settled, key_of, steps = model.after, model.settled, model.key, model.steps
    step_weight = estimate.weights.step
    order = count()
    waiting: list[tuple[float, int, Node, Step]] = []
    shelf: list[tuple[float, int, Node, Step]] = []
    node = Node(settled(start), None, None, 0, ledger.begin())
    seen = {key_of(node.state): node.number}
    best, stalled, patience = float("inf"), 0, float(_PATIENCE)
    while True:
        yield node
        state = node.state
        walked = step_weight * node.depth
        options = steps(state)
        for score, step in zip(estimate.of_steps(state, options), options, strict=True):
            heappush(waiting, (score + walked, next(order), node, step))
        ledger.expanded(node.number, len(options), len(waiting) + len(shelf))
        if stalled > patience:
            for score, age, parent, step in waiting:
                heappush(shelf, (score + _EARLINESS * parent.depth, age, parent, step))
            waiting.clear()
            patience *= _PATIENCE_GROWTH
        while True:
            if waiting:
                score, _, parent, step = heappop(waiting)
            elif shelf:
                score, _, parent, step = heappop(shelf)
                best = float("inf")
            else:
                return
            state = settled(after(parent.state, step))
            key = key_of(state)
            number = ledger.visit(parent.number, parent.state, step, score)
            if key in seen or key in shunned:
                ledger.repeated(number, seen.get(key, 0))
            else:
                break
        seen[key] = number
        node = Node(state, parent, step, parent.depth + 1, number)
        best, stalled = (score, 0) if score < best else (best, stalled + 1)
