"""A game as the plain searches see it. Counting and tracing happen here, not in the searches."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from cardwidgets.model import fast
from cardwidgets.model.game import Game
from cardwidgets.pieces.move import Move
from cardwidgets.search.meter import LimitReached, Meter
from cardwidgets.traces.trace import Kind

Heuristic = Callable[[Game], float]

_MAX_WAITING = 1_000_000


class Node:
    """A move from a parent node. Its position is made only when the search gets to it."""

    __slots__ = ("depth", "move", "number", "parent", "position")
    position: Game
    number: int

    def __init__(self, parent: Node | None, move: Move | None) -> None:
        self.parent = parent
        self.move = move
        self.depth: int = parent.depth + 1 if parent else 0

    def line(self) -> list[Move]:
        """The moves from the start to here."""
        moves = []
        node = self
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        return moves[::-1]


class Problem:
    """A start, a test for the goal, a test for repeats, and each node's children."""

    def __init__(self, start: Game, meter: Meter, heuristic: Heuristic | None = None) -> None:
        self.root = Node(None, None)
        self.root.position, self.root.number = start, 0
        self._meter = meter
        self._heuristic = heuristic or type(start).heuristic
        self._depths: dict[Hashable, int] = {}
        self._waiting = 0

    def is_goal(self, node: Node) -> bool:
        """Visit a node, and say whether its position is won."""
        if node.parent and node.move:
            self._meter.visit()
            self._waiting -= 1
            node.position = self._position(node)
            trace = self._meter.trace
            node.number = 0 if trace is None else trace.add(node.parent.number, node.move)
        won = node.position.is_won()
        if won:
            self._mark(node, "win")
        return won

    def is_new(self, node: Node, *, or_shorter: bool = False) -> bool:
        """Whether no position like this was visited before, or none in so few moves."""
        key = node.position.key()
        earlier = self._depths.get(key)
        if earlier is None or (or_shorter and node.depth < earlier):
            self._depths[key] = node.depth
            return True
        self._mark(node, "duplicate", "a position like this one was reached before")
        return False

    def expand(self, node: Node) -> list[Node]:
        """A child for each legal move."""
        children = [Node(node, move) for move in fast.legal(node.position)]
        if children:
            self._mark(node, "expanded")
        elif self._meter.trace is not None:
            self._mark(node, "dead end", node.position.explain_loss())
        self._waiting += len(children)
        if self._waiting > _MAX_WAITING:
            raise LimitReached(f"the memory limit of {_MAX_WAITING:,} waiting nodes")
        return children

    def estimate(self, node: Node) -> float:
        """The heuristic's guess at the moves still needed."""
        return self._heuristic(self._position(node))

    @staticmethod
    def _position(node: Node) -> Game:
        if node.parent and node.move:
            return fast.after(node.parent.position, node.move)
        return node.position

    def _mark(self, node: Node, kind: Kind, reason: str = "") -> None:
        if self._meter.trace is not None:
            self._meter.trace.mark(node.number, kind, reason)
