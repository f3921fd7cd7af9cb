"""`Table`: a game to play by tap and by script."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import traitlets

from cardwidgets.analysis.strategy import Strategy
from cardwidgets.formats.captions import caption
from cardwidgets.formats.moves import Moves
from cardwidgets.model.catalog import find_game
from cardwidgets.model.game import MOVE_LIMIT, Game, opening
from cardwidgets.model.options import checked_options, declared_options, merged_options
from cardwidgets.pictures.frames import Json
from cardwidgets.pieces.errors import sentence
from cardwidgets.pieces.move import Move
from cardwidgets.play.playthrough import Playthrough
from cardwidgets.play.winnable import winnable_deal
from cardwidgets.records.record import Record
from cardwidgets.search.solution import Solution
from cardwidgets.storage.scorekeeper import Scorekeeper
from cardwidgets.storage.statistics import Statistics
from cardwidgets.storage.store import Entry
from cardwidgets.widgets import table_menu
from cardwidgets.widgets.autoplay import Autoplay
from cardwidgets.widgets.table_scene import PREFERENCES, Remark, about_text, info_text
from cardwidgets.widgets.table_state import TableState


class Table(TableState):
    """A card table for a game's name, a `Game` subclass, or any position.

    Other keywords are the game's options and the table's preferences; `options={...}` serves
    where a name would clash. With `keep_score=False`, nothing is stored or read from the store.
    """

    def __init__(
        self,
        game: str | type[Game] | Game,
        deal: int | None = None,
        *,
        deck: str | Iterable[object] | None = None,
        options: Mapping[str, Any] | None = None,
        keep_score: bool = True,
        **keywords: Any,
    ) -> None:
        rules = type(game) if isinstance(game, Game) else find_game(game)
        names = [name for name in declared_options(rules) if name not in PREFERENCES]
        self._check_keywords(
            keywords, "deal", "deck", "options", "keep_score", *names, *PREFERENCES
        )
        given = merged_options(options, {n: keywords.pop(n) for n in names if n in keywords})
        start = _given_start(game, rules, deal, deck, given)
        score = Scorekeeper(rules, keep_score=keep_score)
        stored = score.stored_preferences(for_play=start is None)
        chosen = dict(start.options) if start else score.stored_options(stored) | given
        super().__init__(rules, score, options=checked_options(rules, chosen), **keywords)
        for name in PREFERENCES:
            if name in stored and name not in keywords:
                # A later version may have stored a choice that this one lacks.
                with suppress(traitlets.TraitError):
                    setattr(self, name, stored[name])
        self._begin(start)
        if not self._sitting.start.history:
            self._offer = score.unfinished(offered_only=True)
        self._send_scene()

    @classmethod
    def resume(cls, game: str | type[Game], **preferences: Any) -> Table:
        """A table with the latest unfinished game. Finishing it updates its statistics entry."""
        rules = find_game(game)
        cls._check_keywords(preferences, *PREFERENCES)
        score = Scorekeeper(rules, keep_score=True)
        entry = score.unfinished(offered_only=False)
        if entry is None:
            raise LookupError(score.notice or f"there is no unfinished game of {rules.title}")
        stored = score.stored_preferences(for_play=True)
        for_play: dict[str, Any] = {
            n: stored[n] is True for n in ("auto_faces", "winnable_only") if n in stored
        }
        table = cls(opening(entry.position), **for_play | preferences)
        table._take_up(entry)
        return table

    # Playing

    def play(self, *moves: Moves) -> None:
        """Play these moves, or none of them if one is illegal."""
        with self._action():
            before = self._sitting.position
            self._sitting.play(*moves)
            if self._sitting.position is not before:
                self._score.assist()

    def click(self, target: str) -> None:
        """Tap a cell, a card or a pile. A refusal is not an error: `message` says why."""
        with self._action(by_player=True) as action:
            target = self._sitting.target(target)
            refusal = self._sitting.tap(target)
            action.tapped = self._sitting.position is not self.position
            if action.tapped and self.auto_faces:
                self._sitting.play_automatic()
            if refusal and self.status == "playing":
                action.remark = Remark(sentence(refusal), "refusal", (target,))

    def undo(self) -> None:
        """Go back to the last decision, if there is one."""
        with self._action(by_player=True):
            if self._sitting.undo():
                self._score.assist()

    def redo(self) -> None:
        """Make the last undone move again, if there is one."""
        with self._action(by_player=True):
            self._sitting.redo()

    def restart(self) -> None:
        """Leave this game, and begin again from the same start."""
        self._begin(self._sitting.start)

    def new_game(self, deal: int | None = None, **options: Any) -> None:
        """Leave this game, and deal another with the table's `options`, changed by any given."""
        chosen = {**self.options, **options}
        start = None if deal is None else self._rules.deal(deal, **chosen)
        self.options = checked_options(self._rules, chosen)
        self._begin(start)

    def hint(self) -> Move | None:
        """Mark a good move and return it. It uses no hidden card."""
        with self._action(by_player=True) as action:
            move = self.position.hint()
            if move is not None:
                self._sitting.selected = ()
                self._score.assist()
                action.remark = Remark(f"Hint: {move}.", "hint", move.taps)
        return move

    def autoplay(
        self,
        moves: Moves | Strategy | Record | Solution,
        delay: float = 0.5,
        *,
        peek: bool = False,
        move_limit: int = MOVE_LIMIT,
    ) -> Autoplay:
        """Play moves, or follow a strategy, with `delay` seconds before each, and return at once.

        A strategy sees the unseen cards reshuffled, unless `peek`.
        """
        with self._action():
            handle = Autoplay(self, moves, delay=delay, peek=peek, move_limit=move_limit)
            self._stop_autoplay()
            self._autoplay = handle
        handle._start()
        return handle

    # The menu's pages

    @property
    def record(self) -> Record:
        """The game so far, from the table's start."""
        with self._lock:
            return Record(self._sitting.start, self.history)

    @property
    def info(self) -> str:
        """The game's rules."""
        return info_text(self._rules)

    @property
    def about(self) -> str:
        """The version, and whose games these are."""
        return about_text(self._rules)

    def statistics(self) -> Statistics:
        """The stored figures that this game counts toward."""
        return self._score.statistics(self.position.options)

    def reset_statistics(self) -> None:
        """Forget the games behind those figures."""
        self._score.reset_statistics(self.position.options)

    def _handle(self, content: Json) -> None:
        self._error = ""
        with self._answering():
            table_menu.handle(self, content)

    def _begin(self, start: Game | None) -> None:
        with self._action(by_player=True) as action:
            if start is None and self.winnable_only:
                start = winnable_deal(self._rules, self.options, 2 * table_menu.THINKING_SECONDS)
                if start is None:
                    action.remark = Remark("Not sure that this deal can be won.", "advice")
            sitting = Playthrough(start or self._rules.deal(**self.options))
            if self.auto_faces:
                sitting.play_automatic()
            self._score.begin(sitting.start)
            self._sitting, self._error = sitting, ""
            self._round += 1

    def _take_up(self, entry: Entry) -> None:
        with self._action(by_player=True):
            sitting = Playthrough(opening(entry.position))
            for move in entry.position.history:
                automatic = self.auto_faces and move == sitting.position.automatic_move()
                sitting.play(move, automatic=automatic)
            self._score.take_up(entry)
            self._sitting, self._offer = sitting, None
            self._round += 1

    def _answer_offer(self, *, accept: bool) -> None:
        # Read again, because the game may have moved on at another table since it was offered.
        offer = self._offer and self._score.unfinished(offered_only=False, like=self._offer)
        if offer and accept:
            self._take_up(offer)
            return
        with self._action() as action:
            if self._offer and not accept:
                self._score.put_away(self._offer)
            elif self._offer:
                action.remark = Remark("That game has been finished at another table.", "advice")
            self._offer = None

    def _deselect(self) -> None:
        with self._action():
            self._sitting.selected = ()

    def _rewind(self, step: int) -> None:
        with self._action(by_player=True):
            self._sitting.rewind(step)
            if self._sitting.position is not self.position:
                self._score.assist()

    def __repr__(self) -> str:
        return f"<Table: {caption(self.position)}>"


def _given_start(
    game: object,
    rules: type[Game],
    deal: int | None,
    deck: str | Iterable[object] | None,
    options: dict[str, Any],
) -> Game | None:
    if isinstance(game, Game):
        if deal is not None or deck is not None or options:
            raise ValueError(
                "a position has its own deal and options; give the game's name instead"
            )
        return game
    if deal is not None and deck is not None:
        raise ValueError("give a deal or a deck, not both")
    if deck is not None:
        return rules.from_deck(deck, **options)
    return None if deal is None else rules.deal(deal, **options)
