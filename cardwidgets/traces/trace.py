"""`Trace`: what a search did, node by node, in arrays small enough for a million nodes."""

from __future__ import annotations

import operator
from array import array
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from cardwidgets.formats.captions import caption
from cardwidgets.formats.files import FilePath
from cardwidgets.formats.moves import Moves, each_move
from cardwidgets.model import fast
from cardwidgets.model.game import Game, require_position
from cardwidgets.pieces.errors import IllegalMove, ParseError, counted, listed, quoted

Kind = Literal["open", "expanded", "duplicate", "pruned", "dead end", "win"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_KIND_CODES = {kind: code for code, kind in enumerate(KINDS)}

MAX_NODES = 1_000_000


class TraceNode(NamedTuple):
    """One node: where it hangs, the moves from its parent, and what became of it."""

    parent: int | None
    moves: tuple[str, ...]
    kind: Kind
    reason: str


class Trace:
    """A search tree, in the order it grew. The start is node 0.

    Past `max_nodes`, nodes are counted but not kept, and `truncated` is true.
    """

    def __init__(self, start: Game, *, max_nodes: int = MAX_NODES) -> None:
        if type(max_nodes) is not int or max_nodes < 1:
            raise ValueError(f"max_nodes must be a whole number above 0, not {quoted(max_nodes)}")
        self.start = require_position(start, "Trace")
        self.max_nodes = max_nodes
        #: How many nodes came after the cap.
        self.dropped = 0
        # One entry a node. Moves and reasons repeat, so nodes hold indexes into tables of them.
        self._parents = array("i", [-1])
        self._edges = array("I", [0])
        self._kinds = array("B", [0])
        self._reasons = array("I", [0])
        # The newest node at the time each was marked: a node may wait long in a frontier.
        self._marked_at = array("I", [0])
        self._edge_table: list[tuple[str, ...]] = [()]
        self._edge_codes: dict[tuple[str, ...], int] = {(): 0}
        self._reason_table = [""]
        self._reason_codes = {"": 0}

    def add(self, parent: int, moves: Moves) -> int:
        """Add the node that `moves` reach from `parent`, and return its number."""
        count = len(self._parents)
        parent = self._checked(parent, count + self.dropped)
        if count >= self.max_nodes:
            self.dropped += 1
            return count + self.dropped - 1
        edge = tuple(map(str, each_move([moves])))
        code = self._edge_codes.setdefault(edge, len(self._edge_table))
        if code == len(self._edge_table):
            self._edge_table.append(edge)
        self._parents.append(parent)
        self._edges.append(code)
        self._kinds.append(0)
        self._reasons.append(0)
        self._marked_at.append(count)
        if not self._kinds[parent]:
            self._kinds[parent] = _KIND_CODES["expanded"]
            self._marked_at[parent] = count
        return count

    def mark(self, node: int, kind: Kind, reason: str = "") -> None:
        """Say what became of a node. One that gets a child is "expanded" without being told."""
        count = len(self._parents)
        node = self._checked(node, count + self.dropped)
        if not isinstance(kind, str) or kind not in _KIND_CODES:
            raise ValueError(f"kind must be {listed(map(repr, KINDS))}, not {quoted(kind)}")
        if not isinstance(reason, str):
            raise TypeError(f"a reason is text, not {quoted(reason)}")
        if node >= count:
            return
        code = self._reason_codes.setdefault(reason, len(self._reason_table))
        if code == len(self._reason_table):
            self._reason_table.append(reason)
        if self._kinds[node] != _KIND_CODES[kind]:
            self._marked_at[node] = count - 1
        self._kinds[node] = _KIND_CODES[kind]
        self._reasons[node] = code

    @property
    def truncated(self) -> bool:
        """Whether the search went on after recording stopped."""
        return self.dropped > 0

    @property
    def counts(self) -> dict[Kind, int]:
        """How many nodes there are of each kind that occurs."""
        return {KINDS[code]: count for code, count in sorted(Counter(self._kinds).items())}

    def position(self, node: int) -> Game:
        """The position at a node, rebuilt from the start."""
        return self._rebuild(self._checked(node, len(self)), {})

    def _rebuild(self, node: int, known: dict[int, Game]) -> Game:
        """Play down from the nearest ancestor in `known`, which gains the nodes on the way."""
        path = []
        while node and node not in known:
            path.append(node)
            node = self._parents[node]
        position = known.get(node, self.start)
        for step in reversed(path):
            try:
                for move in self._edge_table[self._edges[step]]:
                    position = fast.after(position, fast.find(position, move))
            except (IllegalMove, ParseError) as error:
                raise type(error)(f"node {step}, {quoted(move)}: {error}") from None
            known[step] = position
        return position

    def save(self, path: FilePath) -> None:
        """Write the trace as JSON Lines. If that fails, an existing file is left as it was."""
        from cardwidgets.traces.file import write_trace

        write_trace(self, path)

    @classmethod
    def load(cls, path: FilePath) -> Trace:
        """Read a trace that `save` wrote. Errors name the line."""
        from cardwidgets.traces.file import read_trace

        return read_trace(path)

    def __len__(self) -> int:
        return len(self._parents)

    def __getitem__(self, node: int) -> TraceNode:
        node = range(len(self))[operator.index(node)]
        return TraceNode(
            self._parents[node] if node else None,
            self._edge_table[self._edges[node]],
            KINDS[self._kinds[node]],
            self._reason_table[self._reasons[node]],
        )

    def __iter__(self) -> Iterator[TraceNode]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        cut = f", cut short with {self.dropped:,} more not recorded" if self.truncated else ""
        return f"<Trace of {caption(self.start)}: {counted(len(self), 'node')}{cut}>"

    @staticmethod
    def _checked(node: int, count: int) -> int:
        if isinstance(node, bool) or not hasattr(node, "__index__") or not 0 <= node < count:
            raise ValueError(f"there is no node {quoted(node)}; the nodes are 0 to {count - 1}")
        return operator.index(node)
