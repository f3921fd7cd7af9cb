"""Traces as JSON Lines: a header, then a line for each node. The format is in docs/formats.md."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardwidgets.formats.files import (
    MAX_TEXT_BYTES,
    FilePath,
    atomic_writer,
    decode_line,
    sniff_encoding,
)
from cardwidgets.model.game import Game
from cardwidgets.pieces.errors import IllegalMove, ParseError, listed, quoted
from cardwidgets.records.record import Record
from cardwidgets.traces.trace import Trace

FORMAT = 1
_NODE_KEYS = ("node", "parent", "moves", "kind", "reason", "marked_at")


def write_trace(trace: Trace, path: FilePath) -> None:
    header = {
        "format": FORMAT,
        "start": str(Record(trace.start)),
        "nodes": len(trace),
        "dropped": trace.dropped,
    }
    with atomic_writer(path) as file:
        file.write(json.dumps(header) + "\n")
        for number, node in enumerate(trace):
            line: dict[str, Any] = {"node": number, **node._asdict()}
            if not node.reason:
                del line["reason"]
            if trace._marked_at[number] != number:
                line["marked_at"] = trace._marked_at[number]
            file.write(json.dumps(line) + "\n")


def read_trace(path: FilePath) -> Trace:
    trace, checker, header = None, None, {}
    number = count = 0
    try:
        for number, line in _lines(path):  # noqa: B007 - the errors below name it
            fields = _parse(line)
            if trace is None or checker is None:
                header = fields
                trace = _begin(header)
                checker = _Replayer(trace)
            else:
                _add_node(trace, count, fields)
                checker.check(count)
                count += 1
        if trace is None:
            raise ParseError("the file is empty")
        if count != header.get("nodes", count):
            raise ParseError(f"the header promises {header['nodes']:,} nodes, but {count:,} follow")
    except (ValueError, TypeError) as error:
        kind = IllegalMove if isinstance(error, IllegalMove) else ParseError
        raise kind(f"{Path(path).name}: line {max(number, 1)}: {error}") from None
    trace.dropped = header.get("dropped", 0)
    trace.max_nodes = len(trace) if trace.dropped else max(len(trace), Trace(trace.start).max_nodes)
    return trace


def _lines(path: FilePath) -> Iterator[tuple[int, str]]:
    source = Path(path).expanduser()
    with source.open("rb") as file:
        encoding = sniff_encoding(file.read(200))
    is_bytes = encoding == "utf-8-sig"
    # Latin-1 passes bytes through, so that each line can be decoded on its own.
    with source.open(encoding="latin-1" if is_bytes else encoding, errors="replace") as text:
        for number, raw in enumerate(iter(lambda: text.readline(MAX_TEXT_BYTES + 1), ""), 1):
            line = decode_line(raw.encode("latin-1")) if is_bytes else raw
            if line.strip():
                yield number, line


def _parse(line: str) -> dict[str, Any]:
    if len(line) > MAX_TEXT_BYTES:
        raise ParseError("this line is over 1 MB")
    try:
        fields = json.loads(line)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ParseError(f"this is not JSON ({getattr(error, 'msg', 'too deep')})") from None
    if not isinstance(fields, dict):
        raise ParseError(f"each line must be a JSON object, not {quoted(fields)}")
    return fields


def _whole(fields: dict[str, Any], key: str, default: int | None = None) -> int:
    value = fields.get(key, default)
    if type(value) is not int or not 0 <= value < 2**31:
        raise ParseError(f'"{key}" must be a whole number, not {quoted(value)}')
    return value


def _begin(header: dict[str, Any]) -> Trace:
    if "format" in header and _whole(header, "format") > FORMAT:
        raise ParseError(
            f"this trace is in format {header['format']}, newer than the format {FORMAT} "
            "that this cardwidgets reads; upgrade cardwidgets"
        )
    if header.get("format") != FORMAT or not isinstance(header.get("start"), str):
        raise ParseError(f'a trace begins with a header that has "format": {FORMAT} and "start"')
    for key in ("nodes", "dropped"):
        _whole(header, key, 0)
    try:
        start = Record.parse(header["start"]).positions[-1]
    except ValueError as error:
        raise type(error)(f'in "start", {error}') from None
    return Trace(start, max_nodes=2**31)


def _add_node(trace: Trace, number: int, fields: dict[str, Any]) -> None:
    if unknown := sorted(fields.keys() - _NODE_KEYS):
        raise ParseError(
            f"unknown key {quoted(unknown[0])}; a node has {listed(_NODE_KEYS, 'and')}"
        )
    if _whole(fields, "node") != number:
        raise ParseError(f"node {number} should come next, not node {fields['node']}")
    moves = fields.get("moves", [] if number == 0 else None)
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise ParseError(f'"moves" must be a list of moves as text, not {quoted(moves)}')
    if number:
        trace.add(_whole(fields, "parent"), moves)
    elif moves or fields.get("parent") is not None:
        raise ParseError("node 0 is the start, so it has no parent and no moves")
    trace.mark(number, fields.get("kind", "open"), fields.get("reason") or "")
    trace._marked_at[number] = max(_whole(fields, "marked_at", number), number)


class _Replayer:
    """Checks each node's moves against the rules, keeping a bounded number of positions."""

    _KEPT = 20_000

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._positions: dict[int, Game] = {}

    def check(self, number: int) -> None:
        if len(self._positions) > self._KEPT:
            self._positions.clear()
        self._trace._rebuild(number, self._positions)
