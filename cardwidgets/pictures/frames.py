"""Boards and replays as the front end takes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardwidgets.formats.captions import caption, outcome
from cardwidgets.pieces.board import Board, Place, Point

if TYPE_CHECKING:
    from cardwidgets.records.record import Record

Json = dict[str, Any]


def board_json(board: Board) -> Json:
    """A board as the front end takes it (js/board/types.ts)."""
    return {
        "size": list(board.size),
        "facts": [list(fact) for fact in board.facts.items()],
        "places": [_place_json(place) for place in board.places],
    }


def _place_json(place: Place) -> Json:
    optional = {
        "step": _rounded(place.step) if any(place.step) else None,
        "backStep": _rounded(place.back_step) if place.face_down and any(place.step) else None,
        "reach": _rounded(place.reach) if any(place.reach) else None,
        "down": place.face_down,
        "tapCards": place.tap_cards,
        "label": place.label,
        "hint": place.hint,
        "named": place.named,
        "bare": not place.outline,
    }
    required = {"name": place.name, "at": _rounded(place.at), "cards": " ".join(place.cards)}
    return required | {key: value for key, value in optional.items() if value}


def _rounded(point: Point) -> list[float]:
    return [round(point[0], 3), round(point[1], 3)]


def replay_json(record: Record) -> Json:
    """One board, and then what each move changes (js/replay/frames.ts)."""
    boards = (board_json(position.board()) for position in record.positions)
    first = before = next(boards)
    frames = []
    for index, (move, board) in enumerate(zip(record.moves, boards, strict=True)):
        frame = {"move": str(move), "taps": list(move.taps), **_changes(before, board)}
        if index in record.comments:
            frame["comment"] = record.comments[index]
        frames.append(frame)
        before = board
    end = record.positions[-1]
    return {
        "title": record.title,
        "caption": caption(record.start),
        "note": record.note,
        "movesBefore": len(record.start.history),
        "board": first,
        "frames": frames,
        "status": end.status,
        "outcome": outcome(end),
    }


def _changes(before: Json, after: Json) -> Json:
    if len(before["places"]) != len(after["places"]):
        return {"board": after}
    changes = {key: after[key] for key in ("size", "facts") if after[key] != before[key]}
    changes["places"] = [
        [index, {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}]
        for index, (old, new) in enumerate(zip(before["places"], after["places"], strict=True))
        if old != new
    ]
    return changes
