"""`TraceExplorer`: a search tree growing beside the board of the chosen node."""

from __future__ import annotations

import sys
from array import array
from typing import Any

import traitlets

from cardwidgets.formats.captions import caption
from cardwidgets.model.game import Game
from cardwidgets.pictures.frames import Json, board_json
from cardwidgets.pieces.errors import counted, quoted
from cardwidgets.search.solution import Solution, verdict
from cardwidgets.traces.trace import KINDS, Trace
from cardwidgets.widgets.base import CardWidget, Index
from cardwidgets.widgets.pacing import message_pacer


class TraceExplorer(CardWidget):
    """Explore a Trace, or a Solution made with `trace=True`."""

    _queued_traits = frozenset({"step", "node", "position"})

    #: The time: nodes 0 to `step` exist. Changing it chooses the newest of them.
    step = Index(0).tag(sync=True, echo_update=False)
    #: The chosen node. Choosing one that does not exist yet moves the time on to it.
    node = Index(0).tag(sync=True, echo_update=False)
    position = traitlets.Instance(Game, read_only=True)

    _tree = traitlets.Dict().tag(sync=True)
    _board = traitlets.Dict().tag(sync=True)

    def __init__(self, source: Solution | Trace, *, title: str = "", **traits: Any) -> None:
        self._check_keywords(traits, "title", "step", "node")
        trace = source.trace if isinstance(source, Solution) else source
        if trace is None:
            raise ValueError("this solution has no trace; make it with solve(..., trace=True)")
        if not isinstance(trace, Trace):
            raise TypeError(f"TraceExplorer needs a Solution or a Trace, not {quoted(source)}")
        if isinstance(source, Solution):
            title = title or f"{source.algorithm}: {verdict(source)}"
        self._trace = trace
        # The trace may grow afterwards; the explorer keeps to what it was given.
        self._last_index = len(trace) - 1
        self._boards = message_pacer(self._send_board)
        traits.setdefault("node", traits.get("step", 0))
        # The step that the chosen node has been brought into line with.
        self._timed = traits.setdefault("step", self._last_index)
        super().__init__("explorer", _tree=_tree_json(trace, title or "Search"), **traits)
        self._follow("node")

    @property
    def trace(self) -> Trace:
        return self._trace

    def _follow(self, changed: str) -> None:
        if changed == "position":
            return
        if changed == "step" and self.step != self._timed:
            self._timed = self.node = self.step
        if self.node > self.step:
            self._timed = self.step = self.node
        try:
            self.set_trait("position", self._trace.position(self.node))
            self._error = ""
        except ValueError as error:
            self._error = f"This trace breaks the rules at {error}"
            if not self.trait_has_value("position"):
                self.set_trait("position", self._trace.start)
        self._boards.request()

    def _send_board(self) -> None:
        with self._lock:
            shown = {"node": self.node, "status": self.position.status}
            self._send_together(_board={"board": board_json(self.position.board()), **shown})

    def _handle(self, content: Json) -> None:
        match content:
            case {"do": "set", "step": int(step), "node": int(node)}:
                with self._changing():
                    self.node = node
                    self._timed = self.step = step

    def _pictured(self) -> Game:
        return self.position

    def __repr__(self) -> str:
        nodes = counted(self._last_index + 1, "node")
        return f"<TraceExplorer: {caption(self._trace.start)}, {nodes}>"


def _tree_json(trace: Trace, title: str) -> Json:
    """The trace as js/explorer/tree.ts takes it. The arrays travel as binary buffers."""
    return {
        "title": title,
        "caption": caption(trace.start),
        "dropped": trace.dropped,
        "kindNames": list(KINDS),
        "edgeTable": ["; ".join(edge) for edge in trace._edge_table],
        "reasonTable": list(trace._reason_table),
        "parents": _little_endian(trace._parents),
        "edges": _little_endian(trace._edges),
        "kinds": _little_endian(trace._kinds),
        "reasons": _little_endian(trace._reasons),
        "markedAt": _little_endian(trace._marked_at),
    }


def _little_endian(values: array[int]) -> bytes:
    if sys.byteorder == "big":
        values = array(values.typecode, values)
        values.byteswap()
    return values.tobytes()
