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
from typing import Any, Literal, TypeVar

from cardwidgets.model.game import Game
from cardwidgets.model.options import declared_options
from cardwidgets.pieces.errors import quoted
from cardwidgets.records.writer import write_history
from cardwidgets.storage.database import Database, Notify, StoreError, store_path

T = TypeVar("T")
Flag = Literal["assisted", "put_away"]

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
_COUNTED = "games WHERE game = ? AND variant = ? AND NOT (status = 'playing' AND id = ?)"
_RESULTS = f"""
    SELECT 4 * split_group + (status = 'won') * (1 + assisted) FROM {_COUNTED} ORDER BY began, id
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
        self._games: dict[str, tuple[dict[str, object], Game]] = {}
        self._flags: set[tuple[str, Flag]] = set()
        self._preferences: dict[tuple[str, str], str] = {}
        #: For each game's name, the entry that this process is in the middle of.
        self.in_progress: dict[str, str] = {}

    def queue_game(self, entry: Entry) -> None:
        # A user's game is asked now, so that a fault in it cannot block the queue for others.
        row = _game_row(entry)
        with self._lock:
            queued = self._games.get(entry.id)
            if not queued or queued[0]["status"] != "won":
                self._games[entry.id] = row, entry.position
            self._flags.discard((entry.id, "put_away"))

    def queue_flag(self, entry_id: str, flag: Flag) -> None:
        """Set one flag of a game, and leave its moves as whichever table last stored them."""
        with self._lock:
            self._flags.add((entry_id, flag))

    def queue_preference(self, scope: str, name: str, value: object) -> None:
        with self._lock:
            self._preferences[scope, name] = json.dumps(value)

    def flush(self, notify: Notify) -> bool:
        """Write all that is queued, in one transaction. Returns whether there was anything."""
        with self._lock:
            if not (self._games or self._flags or self._preferences):
                return False
            self._database.write(self._write_queued, notify)
            self._games.clear()
            self._flags.clear()
            self._preferences.clear()
            return True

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

    def unfinished(
        self, game: str, entry_id: str | None, notify: Notify
    ) -> list[tuple[str, int, int, int, str]]:
        """(id, began, assisted, put away, record) of a few unfinished games, best offer first."""
        return self._query(
            notify,
            """SELECT id, began, assisted, put_away, record FROM games
            WHERE game = ? AND status = 'playing' AND id = coalesce(?, id)
            ORDER BY put_away, last_played DESC LIMIT 10""",
            game,
            entry_id,
        )

    def delete_games(self, game: str, variant: str, notify: Notify) -> None:
        with self._lock:
            self.flush(notify)
            if self._database.path.exists():
                values = (game, variant, self.in_progress.get(game, ""))
                self._database.write(
                    lambda db: db.execute(f"DELETE FROM {_COUNTED}", values), notify
                )

    def _query(self, notify: Notify, query: str, *values: object) -> list[Any]:
        return self._read(lambda db: db.execute(query, values).fetchall(), notify) or []

    def _read(self, work: Callable[[sqlite3.Connection], T], notify: Notify) -> T | None:
        with self._lock:
            # A store that cannot be written may still be read.
            with suppress(StoreError):
                self.flush(notify)
            return self._database.read(work, notify)

    def _write_queued(self, db: sqlite3.Connection) -> None:
        rows = [{**row, "record": write_history(game)} for row, game in self._games.values()]
        db.executemany(_SAVE_GAME, rows)
        for entry_id, flag in self._flags:
            db.execute(f"UPDATE games SET {flag} = 1 WHERE id = ? AND status != 'won'", [entry_id])
        db.executemany(
            "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)",
            [(*key, value) for key, value in self._preferences.items()],
        )


def _game_row(entry: Entry) -> dict[str, object]:
    position = entry.position
    group = position.statistics_group()
    if type(group) is not int or not 0 <= group < 1000:
        raise TypeError(f"statistics_group() must return an index from 0, not {quoted(group)}")
    return {
        "id": entry.id,
        "game": position.name,
        "variant": variant_of(type(position), position.options),
        "began": entry.began,
        "last_played": entry.last_played,
        "status": position.status,
        "assisted": entry.assisted,
        "split_group": group,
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
