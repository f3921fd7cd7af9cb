"""The source of a search, and the line of it that made each event."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_LISTING = 300
_LONGEST_LINE = 200
_helpers: set[tuple[str, str]] = set()


class Listing(NamedTuple):
    """One function's text, and the number of its first line in its file or cell."""

    name: str
    first: int
    text: str


def bookkeeping(function: F) -> F:
    """Mark a helper that only writes to a trace, so that its events show its caller's line."""
    _helpers.add((function.__code__.co_filename, function.__code__.co_name))
    return function


class Sources:
    """Listings, and a table of lines in them. Code 0 is for a line whose source is not known."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        #: For each code, a listing's index and a line's number.
        self.lines: list[tuple[int, int]] = [(-1, 0)]
        self._codes: dict[tuple[int, int], int] = {}
        # By a code object's id and an instruction, which are far quicker to read than a line.
        self._known: dict[tuple[int, int], int] = {}
        self._alive: list[object] = []

    def line_of(self, frame: FrameType) -> int:
        """The code of the line that a frame is on."""
        place = (id(frame.f_code), frame.f_lasti)
        code = self._known.get(place)
        if code is None:
            self._alive.append(frame.f_code)
            code = self._known[place] = self._look_up(frame)
        return self.line_of(frame.f_back) if code < 0 and frame.f_back else code

    def include(self, function: object) -> None:
        """List a function, though it may make no event itself."""
        code = getattr(getattr(function, "func", function), "__code__", None)
        if code is not None:
            self._listing(code.co_filename, code.co_firstlineno)

    def code(self, listing: int, line: int) -> int:
        code = self._codes.setdefault((listing, line), len(self.lines))
        if code == len(self.lines):
            self.lines.append((listing, line))
        return code

    def text_of(self, code: int) -> str:
        """A line's text, with no indent."""
        if not code:
            return ""
        listing, line = self.lines[code]
        _, first, text = self.listings[listing]
        return text.split("\n")[line - first].strip()

    def _look_up(self, frame: FrameType) -> int:
        file = frame.f_code.co_filename
        if (file, frame.f_code.co_name) in _helpers:
            return -1
        listing = self._listing(file, frame.f_lineno)
        return 0 if listing is None else self.code(listing, frame.f_lineno)

    def _listing(self, file: str, line: int) -> int | None:
        lines = linecache.getlines(file)
        for name, first, last in _spans("".join(lines)):
            if first <= line <= last:
                first += (line - first) // _LONGEST_LISTING * _LONGEST_LISTING
                shown = lines[first - 1 : min(last, first - 1 + _LONGEST_LISTING)]
                text = "\n".join(each.rstrip()[:_LONGEST_LINE] for each in shown)
                if (listing := Listing(name, first, text)) not in self.listings:
                    self.listings.append(listing)
                return self.listings.index(listing)
        return None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_known": {}, "_alive": []}


@lru_cache(maxsize=32)
def _spans(source: str) -> list[tuple[str, int, int]]:
    """The name, first line and last line of each function, method and top-level statement."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        # A cell's own text, with its %magics, is kept in place of the Python that it became.
        hidden = (("0 #" + line if line[:1] in "%!" else line) for line in source.split("\n"))
        try:
            statements = ast.parse("\n".join(hidden)).body
        except (SyntaxError, ValueError):
            return [("", 1, source.count("\n") + 1)]
    spans = []
    for outer in statements:
        for part in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
            first = min(each.lineno for each in [part, *getattr(part, "decorator_list", [])])
            spans.append((getattr(part, "name", ""), first, part.end_lineno or first))
    return spans
