"""What is stored: games and preferences. Writes that fail wait in memory for the next chance."""

from __future__ import annotations

import atexit
import json
import sqlite3
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cardwidgets.core.game import Game
from cardwidgets.core.options import declared_options
from cardwidgets.core.record_writer import write_history
from cardwidgets.storage.database import Database, Notify, StoreError, store_path

T = TypeVar("T")

# A win is final, whichever table holds the game afterwards.
_SAVE_GAME = """
    INSERT INTO games VALUES (
        :id, :game, :variant, :began, :last_played, :status, :assisted, :split_group, 0, :record
    )
    ON CONFLICT (id) DO UPDATE SET
        last_played = excluded.last_played, status = excluded.status,
        assisted = max(assisted, excluded.assisted), split_group = excluded.split_group,
        put_away = 0, record = excluded.record
    WHERE status != 'won'
"""
_RESULTS = """
    SELECT 4 * split_group + (status = 'won') * (1 + assisted) FROM games
    WHERE game = ? AND variant = ? AND NOT (status = 'playing' AND id = ?)
    ORDER BY began, id
"""


@dataclass(frozen=True)
class Entry:
    """One game in the statistics. Times are nanoseconds since 1970."""

    id: str
    began: int
    last_played: int
    position: Game
    assisted: bool


def variant_of(game: type[Game], options: Mapping[str, Any]) -> str:
    """The options that are counted apart. Defaults are left out, so a new option splits nothing."""
    return ",".join(
        f"{name}={options[name]}"
        for name, option in sorted(declared_options(game).items())
        if option.counted_apart and options[name] != option.default
    )


class Store:
    """One process's view of one file. Every method may raise `StoreError`."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path)
        self._lock = threading.RLock()
        self._games: dict[str, Entry] = {}
        self._put_away: set[str] = set()
        self._preferences: dict[tuple[str, str], str] = {}
        #: For each game's name, the entry that this process is in the middle of.
        self.in_progress: dict[str, str] = {}

    def queue_game(self, entry: Entry) -> None:
        with self._lock:
            self._games[entry.id] = entry
            self._put_away.discard(entry.id)

    def queue_put_away(self, entry_id: str) -> None:
        """Stop offering to resume a game."""
        with self._lock:
            self._put_away.add(entry_id)

    def queue_preference(self, scope: str, name: str, value: object) -> None:
        with self._lock:
            self._preferences[scope, name] = json.dumps(value)

    def flush(self, notify: Notify) -> None:
        """Write all that is queued, in one transaction."""
        with self._lock:
            if self._games or self._put_away or self._preferences:
                self._database.write(self._write_queued, notify)
                self._games.clear()
                self._put_away.clear()
                self._preferences.clear()

    def preferences(self, scope: str, notify: Notify) -> dict[str, Any]:
        rows = self._query(notify, "SELECT name, value FROM preferences WHERE scope = ?", scope)
        rows += [(name, text) for (of, name), text in self._preferences.items() if of == scope]
        values = {}
        for name, text in rows:
            with suppress(ValueError, TypeError):
                values[name] = json.loads(text)
        return values

    def results(self, game: str, variant: str, notify: Notify) -> str:
        """A character for each counted game, in the order they began.

        Its code is 4 * group, plus 1 for a win or 2 for an assisted win. Text methods can then
        count 100,000 games far faster than loops can.
        """
        values = (game, variant, self.in_progress.get(game, ""))

        def spell(db: sqlite3.Connection) -> str:
            return "".join([chr(code) for (code,) in db.execute(_RESULTS, values)])

        return self._read(spell, notify) or ""

    def unfinished(self, game: str, notify: Notify) -> list[tuple[str, int, int, int, str]]:
        """(id, began, assisted, put away, record) of a few unfinished games, best offer first."""
        return self._query(
            notify,
            """SELECT id, began, assisted, put_away, record FROM games
            WHERE game = ? AND status = 'playing' ORDER BY put_away, last_played DESC LIMIT 10""",
            game,
        )

    def delete_games(self, game: str, variant: str, notify: Notify) -> None:
        with self._lock:
            self.flush(notify)
            if self._database.path.exists():
                statement = "DELETE FROM games WHERE game = ? AND variant = ?"
                self._database.write(lambda db: db.execute(statement, (game, variant)), notify)

    def _query(self, notify: Notify, query: str, *values: object) -> list[Any]:
        return self._read(lambda db: db.execute(query, values).fetchall(), notify) or []

    def _read(self, work: Callable[[sqlite3.Connection], T], notify: Notify) -> T | None:
        with self._lock:
            # A store that cannot be written may still be read.
            with suppress(StoreError):
                self.flush(notify)
            return self._database.read(work, notify)

    def _write_queued(self, db: sqlite3.Connection) -> None:
        db.executemany(_SAVE_GAME, map(_game_row, self._games.values()))
        db.executemany("UPDATE games SET put_away = 1 WHERE id = ?", zip(self._put_away))
        db.executemany(
            "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)",
            [(*key, value) for key, value in self._preferences.items()],
        )


def _game_row(entry: Entry) -> dict[str, object]:
    position = entry.position
    return {
        "id": entry.id,
        "game": position.name,
        "variant": variant_of(type(position), position.options),
        "began": entry.began,
        "last_played": entry.last_played,
        "status": position.status,
        "assisted": entry.assisted,
        "split_group": position.statistics_group(),
        "record": write_history(position),
    }


_stores: dict[Path, Store] = {}


def current_store() -> Store:
    path = store_path()
    return _stores.setdefault(path, Store(path))


@atexit.register
def _last_chance() -> None:
    for store in _stores.values():
        with suppress(StoreError):
            store.flush(lambda notice: None)
