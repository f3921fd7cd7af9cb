"""The searches' accounts: their nodes against the limits, and the trace if there is one."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from cardwidgets.games.columns.solver.model import Model, State, Step
from cardwidgets.games.columns.solver.speller import Speller
from cardwidgets.model import fast
from cardwidgets.traces.sources import bookkeeping

if TYPE_CHECKING:
    from cardwidgets.games.columns.rules import ColumnGame
    from cardwidgets.search.meter import Meter
    from cardwidgets.traces.trace import Kind

_MOST_WAITING = 3_000_000


class Ledger:
    """Nodes are known by their numbers in the trace, which are all 0 when there is none."""

    def __init__(self, model: Model, position: ColumnGame, start: State, meter: Meter) -> None:
        self._model = model
        self._start = start
        self._meter = meter
        self._trace = meter.trace
        self._positions = {0: position}

    @bookkeeping
    def begin(self, label: str = "") -> int:
        """Start a search, with a `label` if it is a second. Returns where the safe steps lead."""
        if label and self._trace is not None:
            self._trace.iteration(label)
        if self._model.safe_step(self._start) is None:
            return 0
        return self.visit(0, self._start, None, 0)

    @bookkeeping
    def visit(self, parent: int, state: State, step: Step | None, score: float) -> int:
        """Count the node that a step, and the safe ones after it, reach from `parent`."""
        self._meter.visit()
        if self._trace is None:
            return 0
        position = self._positions[parent]
        moves = list(Speller(self._model, position, state).line([step] if step else []))
        number = self._trace.add(parent, moves, score=score)
        self._positions[number] = reduce(fast.after, moves, position)
        return number

    @bookkeeping
    def repeated(self, node: int, earlier: int) -> None:
        if self._trace is not None:
            del self._positions[node]
            self._trace.mark(
                node, "duplicate", "a position like this one was reached before", same_as=earlier
            )

    @bookkeeping
    def expanded(self, node: int, steps: int, waiting: int) -> None:
        if waiting > _MOST_WAITING:
            self._meter.stop(f"the memory limit of {_MOST_WAITING:,} waiting nodes")
        if self._trace is not None:
            self._trace.mark(node, *(("expanded", "") if steps else _DEAD_END))

    @bookkeeping
    def mark(self, node: int, kind: Kind, reason: str = "") -> None:
        if self._trace is not None:
            self._trace.mark(node, kind, reason)


_DEAD_END: tuple[Kind, str] = ("dead end", "no move is left that would change anything")
