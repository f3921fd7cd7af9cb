"""`check_game`: play random games, and explain what is wrong with the rules."""

from __future__ import annotations

import random
import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from cardwidgets.core.cards import Card
from cardwidgets.core.catalog import find_game
from cardwidgets.core.errors import counted, described, listed, quoted, sentence
from cardwidgets.core.game import Game
from cardwidgets.core.move import Move, taps_left
from cardwidgets.core.notation import split_line
from cardwidgets.core.options import checked_options
from cardwidgets.core.playthrough import Playthrough


@dataclass(frozen=True, repr=False)
class GameCheck:
    """What `check_game` found. It is true when `problems` is empty."""

    title: str
    games: int
    moves: int
    problems: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.problems

    def __repr__(self) -> str:
        if not self.problems:
            games = counted(self.games, "random game")
            return f"{self.title}: no problem found in {games} ({counted(self.moves, 'move')})."
        heading = f"{self.title} has {counted(len(self.problems), 'problem')}."
        return "\n\n".join([heading, *self.problems])


class _Problem(Exception):
    """A fault in a game, in a learner's words."""


def check_game(
    game: str | type[Game], games: int = 20, *, move_limit: int = 200, **options: Any
) -> GameCheck:
    """Play deals 1 to `games` at random, and report the first example of each kind of problem."""
    rules = find_game(game)
    options = checked_options(rules, options)
    for name, value in (("games", games), ("move_limit", move_limit)):
        if type(value) is not int or value < 1:
            raise ValueError(f"{name} must be a whole number above 0, not {quoted(value)}")
    problems: dict[object, str] = {}
    total = 0
    for deal in range(1, games + 1):
        played: list[Move] = []
        for kind, text in _play(rules, deal, options, move_limit, played):
            arguments = ", ".join([str(deal), *(f"{k}={v!r}" for k, v in options.items())])
            line = f".play({'; '.join(map(str, played))!r})" if played else ""
            where = f"{rules.__name__}.deal({arguments}){line}"
            problems.setdefault(kind, f"{sentence(text)}\n  See it at: {where}")
        total += len(played)
    return GameCheck(rules.title, games, total, tuple(problems.values()))


def _play(
    rules: type[Game], deal: int, options: dict[str, Any], move_limit: int, played: list[Move]
) -> Iterator[tuple[object, str]]:
    """The problems of one game, which stops at the first position that has any."""
    rng = random.Random(deal)
    try:
        position = rules.deal(deal, **options)
        dealt = Counter(position.board().cards)
        shown: set[Card] = set()
        checks: list[Callable[[Game], None]] = [
            _check_status,
            _check_unchanged,
            lambda position: _check_cards(position, dealt),
            _check_taps,
            _check_notation,
            lambda position: _check_unseen(position, shown),
        ]
        while len(played) < move_limit:
            faults = []
            for index, check in enumerate(checks):
                try:
                    check(position)
                except _Problem as problem:
                    faults.append((index, str(problem)))
                    if check is _check_unchanged:
                        break
            yield from faults
            if faults or not position.moves():
                return
            played.append(rng.choice(position.moves()))
            position = position._after(played[-1])
    except Exception as error:
        yield "error", _crash(error)


def _crash(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    package = __file__.rpartition("core")[0]
    own = [frame for frame in frames if not frame.filename.startswith(package)]
    if not own:
        return str(error)
    text = f"{own[-1].name}() raised {described(error)}"
    if "'tuple' object" in str(error):
        text += ". A position never changes: build a new tuple, and return self.replace(...)"
    return f"{text}\n  On this line: {own[-1].line}" if own[-1].line else text


def _check_status(position: Game) -> None:
    for move in position.moves():
        if not isinstance(move, Move):
            raise TypeError(f"legal_moves() must give Move objects, but gave {quoted(move)}")
    if position.status == "playing" and not position.moves():
        raise _Problem(
            'the status is "playing", but there is no move, so a player would be stuck. '
            "Leave status alone: it follows from legal_moves() and is_won()"
        )


def _check_unchanged(position: Game) -> None:
    position._check_state()
    before = _snapshot(position)
    for move in position.moves():
        first = position._after(move)
        first._check_state()
        if _snapshot(position) != before:
            raise _Problem(
                f"playing '{move}' changed the position it was played from, so undo and search "
                "would go wrong. apply() must leave self alone, and return self.replace(...)"
            )
        if _snapshot(position._after(move)) != _snapshot(first):
            raise _Problem(
                f"playing '{move}' twice from one position gave two different results. "
                "apply() must use only self and the move: no chance, and nothing kept outside"
            )
    if not position.is_won() and list(position.legal_moves()) != position.moves():
        raise _Problem("legal_moves() gave two different answers for one position")


def _snapshot(position: Game) -> object:
    """All that can be seen of a position, down to the insides of its state."""
    state = [vars(position).get(name) for name in position._state]
    insides = [getattr(value, "__dict__", None) for value in state]
    values = [value for value in state if not hasattr(value, "__dict__")]
    return re.sub(r" at 0x\w+", "", repr(insides)), values, _view(position)


def _view(position: Game) -> object:
    return [(place.name, place.cards, place.face_down) for place in position.board().places]


def _check_cards(position: Game, dealt: Counter[Card]) -> None:
    now = Counter(position.board().cards)
    if gone := sorted(dealt - now):
        raise _Problem(
            f"{listed(gone, 'and')} vanished from the board. Every card must stay somewhere "
            "that board() shows; give removed cards a pile of their own"
        )
    if twice := sorted(card for card, count in now.items() if count > 1):
        raise _Problem(
            f"the board shows {listed(twice, 'and')} more than once. "
            "When a card goes to a new place, take it out of the old one"
        )


def _check_taps(position: Game) -> None:
    targets = position.board().targets
    for move in position.moves():
        if missing := [tap for tap in move.taps if tap not in targets] or not move.taps:
            raise _Problem(
                f"'{move}' can't be tapped: {_absent(missing)}. Give the move taps=... "
                f"from what the board offers ({listed(targets[:12])}), or make a place's cards "
                "tappable with tap_cards=True"
            )
        for taps in [move.taps] if move.ordered else permutations(move.taps):
            sitting = Playthrough(position)
            for tap in taps:
                if not sitting.history:
                    sitting.tap(tap)
            if sitting.history != (move,):
                other = next(m for m in position.moves() if m is not move and _clash(m, taps))
                raise _Problem(
                    f"'{move}' can't be tapped: tapping {listed(taps, 'then')} plays '{other}' "
                    "first. No move's taps may be the start of another's"
                )


def _absent(missing: list[str] | bool) -> str:
    if isinstance(missing, bool):
        return "it has no taps"
    return f"nothing on the board is called {listed(missing)}"


def _clash(move: Move, taps: tuple[str, ...]) -> bool:
    starts = [taps[:count] for count in range(1, len(taps) + 1)]
    return any(taps_left(move, some) == () for some in [*starts, *((tap,) for tap in taps)])


def _check_notation(position: Game) -> None:
    texts = Counter(str(move) for move in position.moves())
    for text, count in texts.items():
        if count > 1:
            raise _Problem(f"two legal moves are both written '{text}', so a record is unclear")
        if split_line(text) != [text] or set(text) & set("#:=\n"):
            raise _Problem(
                f"'{text}' could not be read back from a record. "
                "Use plain words, numbers and cards as a move's verb and arguments"
            )


def _check_unseen(position: Game, shown: set[Card]) -> None:
    if again := sorted(shown & position.unseen):
        raise _Problem(
            f"the player has seen {listed(again[:4], 'and')}, but `unseen` says not. When cards "
            "are turned face down again, write an `unseen` property that leaves them out"
        )
    shown.update(set(position.deck) - position.unseen)
    if position.reshuffled(0).moves() != position.moves():
        raise _Problem("the legal moves depend on the order of cards that the player cannot see")
