"""One sitting at one deal: history, undo and the selection. It knows no widgets."""

from typing import NamedTuple

from cardwidgets.formats.moves import Moves
from cardwidgets.model import fast
from cardwidgets.model.game import MOVE_LIMIT, Game
from cardwidgets.pieces.board import Board
from cardwidgets.pieces.errors import ParseError, listed, quoted
from cardwidgets.pieces.move import Move, taps_left


class _Step(NamedTuple):
    move: Move
    position: Game
    automatic: bool


class Playthrough:
    """Turns taps into moves, and keeps the moves so that they can be undone."""

    def __init__(self, start: Game) -> None:
        self.start = start
        #: The taps so far of a move that needs more.
        self.selected: tuple[str, ...] = ()
        self._steps: list[_Step] = []
        self._undone: list[_Step] = []
        # The steps' moves again, so that `history` costs one copy however long the game.
        self._moves: list[Move] = []
        self._drawn: tuple[Game, Board] | None = None

    @property
    def position(self) -> Game:
        return self._steps[-1].position if self._steps else self.start

    @property
    def board(self) -> Board:
        """Kept, because a tap needs the same board that was just drawn."""
        if self._drawn is None or self._drawn[0] is not self.position:
            self._drawn = self.position, self.position.board()
        return self._drawn[1]

    @property
    def history(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def can_undo(self) -> bool:
        return any(not step.automatic for step in reversed(self._steps))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, *moves: Moves, automatic: bool = False) -> None:
        """Play all of these moves, or none if one is refused."""
        steps = [_Step(move, after, automatic) for move, after in fast.walk(self.position, moves)]
        if steps:
            # A fault in a user's rules must show now, while nothing has changed.
            end = steps[-1].position
            end.moves()
            self._drawn = end, end.board()
            self._undone.clear()
        for step in steps:
            self._push(step)

    def play_automatic(self) -> None:
        """Make the game's automatic moves. Undo takes them back with the move before."""
        for _ in range(MOVE_LIMIT):
            move = self.position.automatic_move() if self.position.status == "playing" else None
            if move is None:
                return
            self.play(move, automatic=True)

    def undo(self) -> bool:
        """Go back to the last decision, if there is one."""
        if not self.can_undo:
            return False
        while self._pop().automatic:
            pass
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._push(self._undone.pop())
        while self._undone and self._undone[-1].automatic:
            self._push(self._undone.pop())
        return True

    def rewind(self, step: int) -> None:
        """Go back until only this many moves are played. Redo brings the rest back."""
        while len(self._steps) > max(step, 0):
            self._pop()

    def target(self, text: str) -> str:
        """What a tap on this place or card lands on."""
        board = self.board
        name = board.find(str(text))
        if name is None:
            places = [place.name for place in board.places if place.outline]
            raise ParseError(
                f"{quoted(text)} is not on this table; tap a card, such as 6H, "
                f"or a place: {listed(places)}"
            )
        return board.target(name)

    def tap(self, target: str) -> str:
        """Select, deselect or move. Returns why the tap is refused, or "" if it is not."""
        position = self.position
        if position.status != "playing":
            return "the game is won" if position.is_won() else f"lost: {position.why_lost}"
        taps = (*self.selected, target)
        move = self._spelt_by(taps) or self._spelt_by((target,))
        if move:
            self.play(move)
        elif any(taps_left(move, taps) for move in position.moves()):
            self.selected = taps
        elif target in self.selected:
            self.selected = tuple(tap for tap in self.selected if tap != target)
        elif not self.selected and position.can_select(target):
            self.selected = taps
        else:
            if position.can_select(target):
                self.selected = (target,)
            return position.explain_taps(taps) or f"no move is made with {listed(taps, 'and')}"
        return ""

    def next_taps(self) -> list[str]:
        """The taps that lead on to a legal move."""
        targets: list[str] = []
        for move in self.position.moves():
            left = taps_left(move, self.selected) or ()
            targets += left[:1] if move.ordered else left
        return list(dict.fromkeys(targets))

    def _spelt_by(self, taps: tuple[str, ...]) -> Move | None:
        return next((move for move in self.position.moves() if taps_left(move, taps) == ()), None)

    def _push(self, step: _Step) -> None:
        self._steps.append(step)
        self._moves.append(step.move)
        self.selected = ()

    def _pop(self) -> _Step:
        self._moves.pop()
        self._undone.append(self._steps.pop())
        self.selected = ()
        return self._undone[-1]
