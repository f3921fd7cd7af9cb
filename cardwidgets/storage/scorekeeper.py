"""`Scorekeeper`: one table's dealings with the store. No fault of the store ever stops play."""

from __future__ import annotations

import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from cardwidgets.model.game import Game, opening
from cardwidgets.model.options import declared_options
from cardwidgets.pieces.decks import Deck
from cardwidgets.records.record import Record
from cardwidgets.storage.database import Notify, StoreError
from cardwidgets.storage.statistics import Statistics, read_statistics
from cardwidgets.storage.store import Entry, Store, current_store, variant_of

# These preferences are the player's for every game; the others are kept game by game.
_SHARED = ("animation", "card_back", "four_colour", "highlight")
_NOT_SAVED = "Games are not being saved"
_last_time = 0


def _now() -> int:
    """Never the same twice, even where the clock is coarse: games are ordered by it."""
    global _last_time
    _last_time = max(_last_time + 1, time.time_ns())
    return _last_time


class Scorekeeper:
    """Decides which games count, and keeps their entries. Without a store it does nothing."""

    def __init__(self, game: type[Game], *, keep_score: bool) -> None:
        self._game = game
        self._store: Store | None = current_store() if keep_score else None
        self._counts = False
        self._assisted = False
        self._peeked_at: Deck | None = None
        self._entry: Entry | None = None
        self._told: set[str] = set()
        #: What the player should know about the store, or "".
        self.notice = ""

    @property
    def enabled(self) -> bool:
        return self._store is not None

    @property
    def has_entry(self) -> bool:
        return self._entry is not None

    def begin(self, start: Game) -> None:
        """Leave the last game, and start another. Only a numbered deal from its opening counts."""
        self.leave(put_away=True)
        self._counts = start.number is not None and not start.history and start == opening(start)
        self._assisted = start.deck == self._peeked_at
        if self._store and self._counts:
            # A re-run cell makes a new table, and never closes the old one.
            self._store.in_progress.pop(self._game.name, None)

    def take_up(self, entry: Entry) -> None:
        """Carry on with a stored game, under its own entry."""
        self.leave(put_away=True)
        self._counts, self._assisted, self._entry = True, entry.assisted, entry
        if self._store:
            self._store.in_progress[self._game.name] = entry.id

    def leave(self, *, put_away: bool) -> None:
        entry, self._entry, self._counts = self._entry, None, False
        if self._store and entry:
            if self._store.in_progress.get(self._game.name) == entry.id:
                del self._store.in_progress[self._game.name]
            if put_away:
                self._store.queue_flag(entry.id, "put_away")

    def assist(self, *, peeked_at: Game | None = None) -> None:
        """Note help. What the solver has told of a deal's hidden cards holds for a restart too."""
        if self._store and self._entry and not self._assisted:
            self._store.queue_flag(self._entry.id, "assisted")
        self._assisted = True
        self._peeked_at = peeked_at.deck if peeked_at else self._peeked_at

    def note(self, position: Game, *, tapped: bool) -> None:
        """Queue the game as it now stands. The first tapped move enters it; a win closes it."""
        if not self._store or not self._counts or not (self._entry or tapped):
            return
        entry = self._entry or Entry(uuid.uuid4().hex, _now(), 0, position, False)
        if self._entry and entry.position is position:
            return
        self._entry = replace(entry, last_played=_now(), position=position, assisted=self._assisted)
        self._store.queue_game(self._entry)
        self._store.in_progress[self._game.name] = entry.id
        self._counts = position.status != "won"

    def flush(self) -> None:
        with self._carrying_on() as notify:
            if self._store and self._store.flush(notify) and self.notice.startswith(_NOT_SAVED):
                self._told.discard(self.notice)
                self.notice = ""

    def unfinished(self, *, offered_only: bool, like: Entry | None = None) -> Entry | None:
        """The game to resume, or `like` as it now stands. One put away is never offered."""
        wanted = like.id if like else None
        with self._carrying_on() as notify:
            rows = self._store.unfinished(self._game.name, wanted, notify) if self._store else []
            for entry_id, began, assisted, put_away, text in rows:
                # A game whose rules have been rewritten may no longer play out.
                with suppress(Exception):
                    position = Record.parse(text).positions[-1]
                    if position.status == "playing" and not (offered_only and put_away):
                        return Entry(entry_id, began, began, position, bool(assisted))
        return None

    def put_away(self, entry: Entry) -> None:
        if self._store:
            self._store.queue_flag(entry.id, "put_away")

    def stored_preferences(self, *, for_play: bool) -> dict[str, Any]:
        """The menu's stored choices; those that affect play only if `for_play`."""
        stored: dict[str, Any] = {}
        with self._carrying_on() as notify:
            if self._store:
                stored |= self._store.preferences("", notify)
            if self._store and for_play:
                stored |= self._store.preferences(self._game.name, notify)
        return stored

    def stored_options(self, preferences: Mapping[str, Any]) -> dict[str, Any]:
        options = {}
        for name, option in declared_options(self._game).items():
            with suppress(KeyError, ValueError, AttributeError):
                options[name] = option.read(preferences[f"option:{name}"])
        return options

    def store_preference(self, name: str, value: object) -> None:
        if self._store:
            self._store.queue_preference("" if name in _SHARED else self._game.name, name, value)

    def store_option(self, name: str, value: object) -> None:
        self.store_preference(f"option:{name}", str(value))

    def statistics(self, options: Mapping[str, Any]) -> Statistics:
        return read_statistics(self._required(), self._game, options, self._tell)

    def reset_statistics(self, options: Mapping[str, Any]) -> None:
        self._required().delete_games(self._game.name, variant_of(self._game, options), self._tell)

    def _required(self) -> Store:
        if self._store is None:
            raise StoreError("this table keeps no statistics (keep_score=False)")
        return self._store

    @contextmanager
    def _carrying_on(self) -> Iterator[Notify]:
        try:
            yield self._tell
        except StoreError as error:
            self._tell(f"{_NOT_SAVED}: {error}. You can play on.")

    def _tell(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notice = notice
