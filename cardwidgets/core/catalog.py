"""Games by name. Records name their game, and loading one never imports anything."""

from __future__ import annotations

import re
import sys
import traceback
from itertools import islice
from typing import TYPE_CHECKING

from cardwidgets.core.errors import listed, quoted

if TYPE_CHECKING:
    from cardwidgets.core.game import Game

_games: dict[str, type[Game]] = {}


def register(game: type[Game]) -> None:
    """Give a new class its own name and title. A redefined class replaces the old one."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_+", " ", game.__name__).strip()
    if "name" not in vars(game):
        name = words.lower().replace(" ", "-")
        game.name = f"custom-{name}" if _is_built_in(name) else name
    elif _is_built_in(game.name) and not _in_package(game):
        raise TypeError(f"the name {game.name!r} belongs to a built-in game; choose another")
    if not re.fullmatch(r"\w[\w -]*", game.name):
        raise TypeError(f"a game's name is letters, digits and hyphens, not {quoted(game.name)}")
    if "title" not in vars(game):
        game.title = words
    # Unpickling a class builds an empty double of it first, which must not take its name.
    if _folded(game.name) not in _games or not _is_unpickling():
        _games[_folded(game.name)] = game


def find_game(game: str | type[Game]) -> type[Game]:
    """The class for a name, in any letter case. A class is returned as it is."""
    if isinstance(game, type) and hasattr(game, "legal_moves"):
        return game
    if isinstance(game, str) and _folded(game) in _games:
        return _games[_folded(game)]
    known = listed(sorted(repr(cls.name) for cls in _games.values()), "and")
    raise ValueError(
        f"unknown game {quoted(game)}; the games are {known}, and any Game subclass once defined"
    )


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _is_unpickling() -> bool:
    callers = islice(traceback.walk_stack(sys._getframe()), 8)
    return any("cloudpickle" in frame.f_globals.get("__name__", "") for frame, _ in callers)


def _in_package(game: type[Game]) -> bool:
    return game.__module__.startswith("cardwidgets.")


def _is_built_in(name: str) -> bool:
    return _folded(name) in _games and _in_package(_games[_folded(name)])


def built_in_games() -> list[type[Game]]:
    return [game for game in _games.values() if _in_package(game)]
