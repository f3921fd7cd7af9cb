"""`check_game`: play random games, and explain what is wrong with the rules."""

from __future__ import annotations

import random
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwidgets.analysis.inspector import Inspector
from cardwidgets.model import fast
from cardwidgets.model.catalog import find_game
from cardwidgets.model.game import Game
from cardwidgets.model.options import checked_options
from cardwidgets.pieces.errors import counted, described, quoted, sentence
from cardwidgets.pieces.move import Move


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
        inspector = Inspector()
        while len(played) < move_limit:
            faults = list(inspector.faults(position))
            yield from faults
            if faults or not position.moves():
                return
            played.append(rng.choice(position.moves()))
            position = fast.after(position, played[-1])
    except Exception as error:
        yield "error", _crash(error)


def _crash(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    package = str(Path(__file__).parents[1])
    own = [frame for frame in frames if not frame.filename.startswith(package)]
    if not own:
        return str(error)
    text = f"{own[-1].name}() raised {described(error)}"
    if "'tuple' object" in str(error):
        text += ". A position never changes: build a new tuple, and return self.replace(...)"
    return f"{text}\n  On this line: {own[-1].line}" if own[-1].line else text
