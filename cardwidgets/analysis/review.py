"""`review`: find the move that turned a winnable game into a lost one."""

from __future__ import annotations

import time
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal

from cardwidgets.pieces.move import Move
from cardwidgets.records.record import Record, record_of
from cardwidgets.search.solve import check_limit, solve

Verdict = Literal["won", "still winnable", "mistake", "unwinnable", "unknown"]


@dataclass(frozen=True, repr=False)
class Review:
    """For a "mistake", `losing_move` is its index and `better_move` would have kept the win."""

    verdict: Verdict
    summary: str
    #: The reviewed record, with the summary as a comment.
    record: Record
    losing_move: int | None = None
    better_move: Move | None = None

    def __repr__(self) -> str:
        return self.summary


def review(
    record: object, *, time_limit: float | None = 30, node_limit: int | None = None
) -> Review:
    """Review a Record or a Table, with every card known. `time_limit` covers all its searches."""
    record = record_of(record, "review")
    check_limit("time_limit", time_limit, Real)
    check_limit("node_limit", node_limit, Integral)
    if record.positions[-1].status == "won":
        return _noted(record, "won", "This game was won.")
    last_win, better, first_loss = _boundary(record, time_limit, node_limit)
    if last_win + 1 != first_loss:
        return _noted(record, "unknown", "The solver could not tell within its limit.")
    if first_loss == 0:
        subject = "position" if record.start.history else "deal"
        return _noted(record, "unwinnable", f"This {subject} could never be won.")
    if last_win == len(record.moves):
        return _noted(record, "still winnable", "This game can still be won.")
    number = len(record.start.history) + last_win + 1
    summary = f"Move {number}, {record.moves[last_win]}, lost the game; {better} would have won."
    comments = {**record.comments, last_win: f"{record.comments.get(last_win, '')}\n{summary}"}
    return Review("mistake", summary, _with(record, comments, record.note), last_win, better)


def _boundary(
    record: Record, time_limit: float | None, node_limit: int | None
) -> tuple[int, Move | None, int]:
    """The last position known to be winnable, its winning move, and the first known not to be.

    Once a game cannot be won it stays so, which allows bisection.
    """
    deadline = time.monotonic() + (time_limit or float("inf"))
    last_win, better, first_loss = -1, None, len(record.positions)
    untried = list(range(len(record.positions)))
    while untried and (left := deadline - time.monotonic()) > 0:
        index = untried.pop(len(untried) // 2)
        # One hard position must not use up the time that its easier neighbours could.
        share = left / 2 if untried else left
        solution = solve(
            record.positions[index], time_limit=share, node_limit=node_limit, progress=False
        )
        if solution.winnable:
            last_win, better = index, solution.moves[0]
        elif solution.winnable is not None:
            first_loss = index
        untried = [other for other in untried if last_win < other < first_loss]
    return last_win, better, first_loss


def _noted(record: Record, verdict: Verdict, summary: str) -> Review:
    return Review(
        verdict, summary, _with(record, dict(record.comments), f"{record.note}\n{summary}")
    )


def _with(record: Record, comments: dict[int, str], note: str) -> Record:
    return Record(record.start, record.moves, comments=comments, title=record.title, note=note)
