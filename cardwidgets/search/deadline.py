"""Ending a user's function that runs too long, with no signal, thread or process.

A trace function looks at the clock at each call, and at each line outside this package. So it
works in any thread and on Pyodide, but it slows the function, and cannot end a loop inside C.
"""

from __future__ import annotations

import dis
import os
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from inspect import currentframe
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")

# Our own loops end, or call something, so their lines need no watching.
_OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_JUMPS = frozenset(dis.hasjrel + dis.hasjabs)


class TimeUp(Exception):
    """The function was ended. The text names the limit: "the limit of 2 s"."""


def within(seconds: float | None, function: Callable[[], T]) -> T:
    """What `function()` returns, or `TimeUp` if it is still running after so long.

    With None there is no limit, and no cost.
    """
    if seconds is None:
        return function()
    watch, earlier = _Watch(perf_counter() + seconds), sys.gettrace()
    outer = getattr(earlier, "__self__", None)
    if isinstance(outer, _Watch) and outer.due <= watch.due:
        return function()
    try:
        result = watch.run(function)
    except (_Stop, Exception):
        if not watch.has_struck:
            raise
    finally:
        sys.settrace(earlier)
    if watch.has_struck:
        raise TimeUp(f"the limit of {seconds:g} s")
    return result


class _Stop(BaseException):
    """Passes through `except Exception`, and lets `finally` and `with` tidy up."""

    def __init__(self, watch: _Watch) -> None:
        self._watch = watch

    def __del__(self) -> None:
        # Python drops a trace function that raises. If a bare `except` swallows us, start again.
        self._watch.resume()


class _Watch:
    def __init__(self, due: float) -> None:
        self.due = due
        self.has_struck = False
        self._base: FrameType | None = None

    def run(self, function: Callable[[], T]) -> T:
        self._base = currentframe()
        try:
            sys.settrace(self._on_call)
            return function()
        finally:
            self._base = None

    def resume(self) -> None:
        frames = list(self._frames(currentframe()))
        if frames and frames[-1].f_back is self._base:
            for frame in frames:
                frame.f_trace = self._follow(frame)
            sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if perf_counter() > self.due:
            self._strike(frame)
        # Spelt out, because nearly every call is to our own code.
        return None if frame.f_code.co_filename.startswith(_OUR_FOLDER) else self._follow(frame)

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if perf_counter() > self.due and event in ("line", "opcode"):
            self._strike(frame)
        return self._on_line

    def _follow(self, frame: FrameType) -> Any:
        if frame.f_code.co_filename.startswith(_OUR_FOLDER):
            return None
        if _jumps_on_the_spot(frame.f_code):
            frame.f_trace = self._on_line
            frame.f_trace_opcodes = True
        return self._on_line

    def _strike(self, frame: FrameType) -> None:
        # A module that was left half imported would fail in every later call too.
        files = [outer.f_code.co_filename for outer in self._frames(frame)]
        if not files or files[0] == __file__ or "<frozen importlib._bootstrap>" in files:
            return
        self.has_struck = True
        raise _Stop(self)

    def _frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """From this frame out to the function's own."""
        while frame and self._base and frame is not self._base:
            yield frame
            frame = frame.f_back


@lru_cache(maxsize=4096)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Whether it has a loop such as `while True: pass`, which never begins a new line."""
    return any(
        step.opcode in _JUMPS and step.argval == step.offset for step in dis.get_instructions(code)
    )
