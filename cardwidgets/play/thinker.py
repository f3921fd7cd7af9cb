"""`Thinker`: what a table works out between taps, a slice at a time, so that no tap waits."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import NamedTuple

from cardwidgets.analysis.odds import odds_in_slices
from cardwidgets.analysis.odds.result import Odds
from cardwidgets.analysis.prospects import finishing_line, only_fruitless
from cardwidgets.analysis.review import Review, review_in_slices
from cardwidgets.model.game import Game
from cardwidgets.pictures.frames import Json
from cardwidgets.pieces.move import Move
from cardwidgets.play.gestures import is_dragged
from cardwidgets.play.reviews import better_moves, first_step, review_json
from cardwidgets.play.state import State
from cardwidgets.records.record import Record

# Long enough for the scene of the last move to be on its way.
_PAUSE_SECONDS = 0.03
_NEWS_EVERY_SECONDS = 0.3
_ODDS_SECONDS = 5
_REVIEW_SECONDS = 15


class Outlook(NamedTuple):
    """What is known so far of a position, without looking at its hidden cards."""

    finish: tuple[Move, ...] = ()
    is_fruitless: bool = False
    odds: Odds | None = None


class Thinker:
    def __init__(self) -> None:
        self.outlook = Outlook()
        #: The answer to the last request for one of the menu's pages.
        self.panel: Json = {}
        #: What the review in that page found, by the index of each mistake.
        self.better_moves: dict[int, Move] = {}
        self._subject: tuple[Game, bool] | None = None
        self._on_outlook: Iterator[None] | None = None
        self._on_panel: Iterator[None] | None = None
        self._due = self._told = 0.0

    def follow(self, state: State) -> None:
        """Drop the thoughts about any other position, and begin on this one."""
        position, with_odds = state.position, state.preferences.show_odds
        if self._subject and self._subject[0] is position and self._subject[1] == with_odds:
            return
        has_work = position.status == "playing" and (with_odds or is_dragged(position))
        self._on_outlook = self._look_out(position, with_odds) if has_work else None
        self.outlook, self._due = Outlook(), time.monotonic() + _PAUSE_SECONDS
        self._subject = position, with_odds

    def show(self, ticket: str, content: Json | Review) -> None:
        self._on_panel = None
        self.better_moves = better_moves(content) if isinstance(content, Review) else {}
        if isinstance(content, Review):
            content = {"replay": review_json(content), "step": first_step(content)}
        self.panel = {"ticket": ticket, **content}

    def begin_review(self, ticket: str, record: Record) -> None:
        self._on_panel = self._review(ticket, record)

    def drop_panel(self) -> None:
        self._on_panel = None

    def wait(self) -> float | None:
        return max(self._due - time.monotonic(), 0) if self._on_panel or self._on_outlook else None

    def think(self) -> None:
        """One slice. Work that has raised an error is over."""
        if self._on_panel:
            if next(self._on_panel, True):
                self._on_panel = None
        elif self._on_outlook and next(self._on_outlook, True):
            self._on_outlook = None

    def _look_out(self, position: Game, with_odds: bool) -> Iterator[None]:
        if is_dragged(position):
            finish = tuple(finishing_line(position) or ())
            self.outlook = Outlook(finish, not finish and only_fruitless(position))
        latest = None
        for odds in odds_in_slices(position, time_limit=_ODDS_SECONDS) if with_odds else ():
            latest = odds or latest
            if odds and self._is_time_for_news():
                self.outlook = self.outlook._replace(odds=odds)
            yield None
        self.outlook = self.outlook._replace(odds=latest)

    def _review(self, ticket: str, record: Record) -> Iterator[None]:
        try:
            for step in review_in_slices(record, time_limit=_REVIEW_SECONDS):
                if isinstance(step, Review):
                    self.show(ticket, step)
                elif step is not None and self._is_time_for_news():
                    self.panel = {"ticket": ticket, "progress": f"Weighing your moves… {step:.0%}"}
                yield None
        except (Exception, KeyboardInterrupt):
            self.show(ticket, {"error": "The review was cut short."})
            raise

    def _is_time_for_news(self) -> bool:
        now = time.monotonic()
        if now < self._told + _NEWS_EVERY_SECONDS:
            return False
        self._told = now
        return True
