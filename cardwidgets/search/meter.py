"""`Meter`: the limits, the progress bar and the trace of one search."""

from __future__ import annotations

import time
from contextlib import ExitStack
from typing import Any

from cardwidgets.pictures.progress import progress_bar
from cardwidgets.traces.trace import Trace

_CHECK_EVERY = 512
_QUIET_SECONDS = 2.0


class LimitReached(Exception):
    """Ends a search that has run out of time, nodes or memory. Its text names the limit."""


class Meter:
    """What a solver is handed. It counts nodes, and the start is the first.

    Call `visit()` before each further node. A hot loop can count for itself instead:

        if nodes >= due:
            due = meter.check(nodes)
        nodes += 1

    and store its final count in `meter.nodes`.
    """

    def __init__(
        self,
        *,
        shortest: bool = False,
        trace: Trace | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
        progress: bool = False,
    ) -> None:
        #: Whether the line must have the fewest moves.
        self.shortest = shortest
        #: Where to record each node, or None.
        self.trace = trace
        self.nodes = 1
        self._time_limit = time_limit
        self._node_limit = node_limit
        self._progress = progress
        self._began = time.perf_counter()
        self._due = 0
        self._bar: Any = None
        self._closing = ExitStack()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began

    def visit(self) -> None:
        """Count one more node, or raise `LimitReached`."""
        if self.nodes >= self._due:
            # A game's own methods may be slow, so these nodes are timed more often.
            self._due = min(self.check(self.nodes), self.nodes + 16)
        self.nodes += 1

    def check(self, nodes: int) -> int:
        """Raise `LimitReached` if no node may follow these. Returns the count to check at next."""
        self.nodes = nodes
        if self._node_limit is not None and nodes >= self._node_limit:
            raise LimitReached(f"the limit of {self._node_limit:,} nodes")
        seconds = self.seconds
        if self._time_limit is not None and seconds >= self._time_limit:
            raise LimitReached(f"the limit of {self._time_limit:g} s")
        if self._progress and seconds > _QUIET_SECONDS:
            self._show_progress()
        due = nodes + _CHECK_EVERY
        return due if self._node_limit is None else min(due, self._node_limit)

    def close(self) -> None:
        self._closing.close()

    def _show_progress(self) -> None:
        if self._bar is None:
            bar = progress_bar(desc="Searching", unit=" nodes", unit_scale=True, initial=self.nodes)
            self._bar = self._closing.enter_context(bar)
        self._bar.update(self.nodes - self._bar.n)
