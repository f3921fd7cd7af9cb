"""Problems that write a trace as they answer, so that a search needs no tracing code."""

from __future__ import annotations

from cardwidgets.model.game import Game
from cardwidgets.search.meter import Meter
from cardwidgets.search.node import Node
from cardwidgets.search.problem import Heuristic, Problem

REPEAT = "a position like this one was reached before"


class TracedProblem(Problem):
    """For `trace=True`: each node that counts, in that order, and what became of it."""

    def __init__(self, start: Game, meter: Meter, heuristic: Heuristic | None = None) -> None:
        super().__init__(start, meter, heuristic)
        assert meter.trace is not None
        self._trace = meter.trace

    def is_goal(self, node: Node) -> bool:
        won = super().is_goal(node)
        if won:
            self._trace.mark(node.trace_number, "win")
        return won

    def is_new(self, node: Node, or_shorter: bool = False) -> bool:
        new = super().is_new(node, or_shorter)
        if not new:
            self._trace.mark(node.trace_number, "duplicate", REPEAT)
        return new

    def expand(self, node: Node) -> list[Node]:
        children = super().expand(node)
        if children:
            self._trace.mark(node.trace_number, "expanded")
        elif not node.position.is_won():
            self._trace.mark(node.trace_number, "dead end", node.position.explain_loss())
        return children

    def prune(self, node: Node, reason: str = "") -> None:
        super().prune(node, reason)
        self._trace.mark(node.trace_number, "pruned", reason)

    def _count(self, node: Node) -> None:
        super()._count(node)
        assert node.parent is not None
        assert node.move is not None
        node.trace_number = self._trace.add(node.parent.trace_number, node.move)
