"""`Solution`: a solver's verdict, with the line that proves it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import NoReturn

from cardwidgets.formats.captions import caption
from cardwidgets.model.game import Game
from cardwidgets.pieces.errors import counted
from cardwidgets.pieces.move import Move
from cardwidgets.records.record import Record
from cardwidgets.traces.trace import Trace


@dataclass(frozen=True, repr=False)
class Solution:
    """`winnable` is True with a winning line, False by exhaustion, or None at a limit."""

    start: Game
    winnable: bool | None
    moves: tuple[Move, ...]
    algorithm: str
    shortest: bool
    nodes: int
    seconds: float = field(compare=False)
    #: The limit that ended the search, in words, or None.
    limit: str | None = None
    trace: Trace | None = field(default=None, compare=False)

    @cached_property
    def record(self) -> Record:
        """The winning line as a record; with no moves if there is none."""
        return Record(self.start, self.moves)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a solution is neither true nor false; test solution.winnable, "
            "which is True, False, or None if a limit ended the search"
        )

    def _verdict(self) -> str:
        if self.winnable:
            fewest = ", the fewest possible" if self.shortest else ""
            return f"Winnable in {counted(len(self.moves), 'move')}{fewest}"
        if self.winnable is None:
            return f"Undecided: the search stopped at {self.limit}"
        return "Not winnable: every line was ruled out"

    def _scope(self) -> str:
        played = len(self.start.history)
        after = f", after {counted(played, 'move')}" if played else ""
        effort = f"{self.algorithm} search, {counted(self.nodes, 'node')}"
        return f"{caption(self.start)}{after}, with every card known ({effort})"

    def __repr__(self) -> str:
        return f"{self._verdict()}.\n{self._scope()}."

    def _repr_html_(self) -> str:
        steps = "".join(f"<li><code>{escape(str(move))}</code></li>" for move in self.moves)
        line = (
            f'<details><summary>The moves</summary><ol style="columns:12em">{steps}</ol></details>'
        )
        return (
            f"<div><p><strong>{escape(self._verdict())}.</strong><br>{escape(self._scope())}.</p>"
            f"{line if steps else ''}</div>"
        )
