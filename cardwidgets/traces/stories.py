"""Telling what happened at a node: its moves with their cards, and a loss that took no search."""

from collections.abc import Callable, Iterable
from typing import Any

from cardwidgets.model import fast
from cardwidgets.model.game import Game
from cardwidgets.model.specialities import Speciality
from cardwidgets.pieces.board import Board
from cardwidgets.pieces.cards import Card
from cardwidgets.pieces.move import Move
from cardwidgets.traces.trace import Trace

#: For a game whose solver can see a loss at a glance: adds one way of losing to a trace's root.
PLAY_OUT_LOSS: Speciality[Callable[[Any, Trace], None]] = Speciality()


def story_of_loss(trace: Trace) -> Trace | None:
    """For a trace that is only a pruned root, one line of play that shows the loss, if any."""
    play_out = PLAY_OUT_LOSS.of(type(trace.start))
    if len(trace) > 1 or trace.truncated or trace[0].kind != "pruned" or play_out is None:
        return None
    story = Trace(trace.start, full=False)
    story.mark(0, "pruned", trace[0].reason)
    play_out(trace.start, story)
    return story if len(story) > 1 else None


def with_cards(position: Game, moves: Iterable[str]) -> list[str]:
    """Legal moves as text. One that names only places gains its cards: "place b2 (7H)"."""
    told = []
    board: Board | None = None
    for text in moves:
        move = fast.find(position, text)
        before, position = position, fast.after(position, move)
        if move.args and not any(isinstance(arg, Card) for arg in move.args):
            earlier, board = board or before.board(), position.board()
            cards = _cards_moved(move, earlier, board)
        else:
            board, cards = None, ""
        told.append(f"{text} ({cards})" if cards else text)
    return told


def _cards_moved(move: Move, before: Board, after: Board) -> str:
    """The lowest card that has come to, or gone from, each place that the move names."""
    was, now = ({place.name: place for place in board.places} for board in (before, after))
    cards = []
    for name in map(str, move.args):
        if name in was and name in now:
            less, more = sorted((was[name], now[name]), key=lambda place: len(place.cards))
            if more.face_down <= len(less.cards) < len(more.cards):
                cards.append(more.cards[len(less.cards)][:2])
    return " ".join(dict.fromkeys(cards))
