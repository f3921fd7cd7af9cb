"""`Autoplay`: moves made at a watchable pace, on the event loop."""

from __future__ import annotations

import asyncio
import random
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from cardwidgets.analysis.strategy import ask
from cardwidgets.formats.moves import each_move
from cardwidgets.model.game import Game
from cardwidgets.pieces.errors import counted, quoted
from cardwidgets.pieces.move import Move
from cardwidgets.records.record import Record
from cardwidgets.search.solution import Solution
from cardwidgets.search.solve import check_limit

if TYPE_CHECKING:
    from cardwidgets.widgets.table import Table

Chooser = Callable[[Game], Move | str | None]


class Autoplay:
    """The handle that `Table.autoplay` returns. It can be stopped, and awaited."""

    def __init__(
        self, table: Table, source: Any, *, delay: float, peek: bool, move_limit: int
    ) -> None:
        if isinstance(delay, bool) or not isinstance(delay, int | float) or not 0 <= delay < 3600:
            raise ValueError(f"delay must be from 0 to 3600 seconds, not {quoted(delay)}")
        check_limit("move_limit", move_limit, Integral, required=True)
        self._choose = _chooser(table.position, source, peek)
        self._table = table
        self._delay = float(delay)
        self._move_limit = move_limit
        self.running = True
        self.played = 0
        #: The exception that ended it, or None.
        self.error: Exception | None = None

    def stop(self, message: str = "") -> None:
        """Make no more moves."""
        with self._table._lock:
            if self.running:
                self.running = False
                self._table._autoplay_ended(message)

    def __await__(self) -> Generator[Any, None, None]:
        # Polling works on any loop, and a stop may come from another thread.
        while self.running:
            yield from asyncio.sleep(0.02).__await__()

    def __repr__(self) -> str:
        return f"<Autoplay: {'running' if self.running else 'ended'}>"

    def _start(self) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            self._play_blocking()
            return

        def tick() -> None:
            self._step()
            if self.running:
                loop.call_later(self._delay, tick)

        loop.call_later(self._delay, tick)

    def _play_blocking(self) -> None:
        """Outside a notebook there is no event loop to keep free."""
        try:
            while self.running:
                time.sleep(self._delay)
                self._step()
        finally:
            self.stop()

    def _step(self) -> None:
        table = self._table
        with table._lock:
            try:
                playing = self.running and table.status == "playing"
                move = self._choose(table.position) if playing else None
                if move is None:
                    self.stop()
                elif self.played >= self._move_limit:
                    self.stop(f"Stopped at the limit of {counted(self._move_limit, 'move')}.")
                else:
                    table.play(move)
                    self.played += 1
            except Exception as error:
                self.error = error
                self.stop()
                table._report("Autoplay", error)
            except BaseException:
                self.stop()
                raise
            if table.status != "playing":
                self.stop()


def _chooser(position: Game, source: Any, peek: bool) -> Chooser:
    if callable(source):
        blindfold = None if peek else random.Random(0)
        return lambda position: ask(source, position, blindfold)
    if isinstance(source, Solution) and not source.winnable:
        raise ValueError(f"this solution has no line to play. {source!r}")
    moves = source.moves if isinstance(source, Record | Solution) else source
    if isinstance(moves, Move | Sequence):
        # A list is checked whole before anything moves; a generator may be endless.
        position.play(moves)
    line: Iterator[Move | str] = each_move([moves])
    return lambda _position: next(line, None)
