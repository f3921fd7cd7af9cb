"""A table's traits, and the one path by which they change."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import traitlets

from cardwidgets.model.game import Game
from cardwidgets.model.options import checked_options
from cardwidgets.pieces.move import Move
from cardwidgets.play.playthrough import Playthrough
from cardwidgets.storage.scorekeeper import Scorekeeper
from cardwidgets.storage.store import Entry
from cardwidgets.widgets.base import CardWidget
from cardwidgets.widgets.pacing import Allowance, Pacer, message_pacer
from cardwidgets.widgets.table_scene import PREFERENCES, Remark, ending, menu_json, scene_json

if TYPE_CHECKING:
    from cardwidgets.widgets.autoplay import Autoplay


@dataclass
class Action:
    """What an action has to say for itself, beyond what it did to the game."""

    remark: Remark | None = None
    tapped: bool = False


class TableState(CardWidget):
    _queued_traits = frozenset({"position", "status", "history", "selected", "message"})

    position = traitlets.Instance(Game, read_only=True)
    status = traitlets.Unicode("playing", read_only=True)
    #: The moves since the table's start.
    history: traitlets.TraitType[tuple[Move, ...], Any] = traitlets.Instance(
        tuple, (), read_only=True
    )
    #: The taps so far of a move that needs more.
    selected: traitlets.TraitType[tuple[str, ...], Any] = traitlets.Instance(
        tuple, (), read_only=True
    )
    message = traitlets.Unicode(read_only=True)

    auto_faces = traitlets.Bool(False)
    animation = traitlets.CaselessStrEnum(("all", "faces", "none"), "all")
    highlight = traitlets.Bool(False)
    winnable_only = traitlets.Bool(False)
    #: The options of the next game. Setting some leaves the others as they are.
    options = traitlets.Dict()

    scene = traitlets.Dict(read_only=True).tag(sync=True)
    _menu = traitlets.Dict().tag(sync=True)
    _panel = traitlets.Dict().tag(sync=True)

    _sitting: Playthrough

    def __init__(self, rules: type[Game], score: Scorekeeper, **traits: Any) -> None:
        self._rules = rules
        self._score = score
        self._offer: Entry | None = None
        self._autoplay: Autoplay | None = None
        self._remark = Remark()
        self._just_played: tuple[Move, ...] = ()
        # The epoch counts the changes that the page cannot have foreseen; the serial, all actions.
        self._epoch = self._serial = self._round = 0
        self._from_page = self._dealt = False
        self._scenes = message_pacer(self._send_scene)
        self._saves = Pacer(self._save, Allowance(per_second=4, burst=4))
        super().__init__("table", _menu=menu_json(rules, score.enabled), **traits)

    @traitlets.validate("options")
    def _check_options(self, proposal: Any) -> dict[str, Any]:
        return checked_options(self._rules, {**self.options, **proposal["value"]})

    @traitlets.observe(*PREFERENCES, "options")
    def _preference_changed(self, _change: Any) -> None:
        if self._dealt:
            self._scenes.request()

    @contextmanager
    def _action(self, *, by_player: bool = False) -> Iterator[Action]:
        """Commit what the block does, show it, store it, and only then tell the observers."""
        with self._changing():
            action = Action()
            yield action
            if by_player and self._autoplay:
                self._autoplay.running, self._autoplay = False, None
            moved = self._commit(action.remark or Remark())
            self._scenes.request()
            self._score.note(self.position, tapped=action.tapped)
            if by_player or self._from_page or (moved and self.status == "won"):
                self._save()
            elif self._score.has_entry:
                self._saves.request()

    def _commit(self, remark: Remark) -> bool:
        sitting = self._sitting
        position, history = sitting.position, sitting.history
        moved = not self._dealt or position is not self.position
        known = len(self.history)
        follows = moved and self._dealt and history[:known] == self.history
        self._just_played = history[known:][-5:] if follows else ()
        if moved and self._dealt:
            self._offer = None
            self._epoch += not self._from_page
        self._serial += 1
        self._remark = remark
        self._dealt = True
        self.set_trait("position", position)
        self.set_trait("history", history)
        self.set_trait("selected", sitting.selected)
        self.set_trait("status", position.status)
        self.set_trait("message", remark.text or ending(position))
        return moved

    def _say(self, remark: Remark) -> None:
        with self._action() as action:
            action.remark = remark

    @contextmanager
    def _answering(self) -> Iterator[None]:
        """What follows from a tap, an observer's moves included, leaves later taps standing."""
        self._from_page = True
        try:
            yield
        finally:
            self._from_page = False

    def _send_scene(self) -> None:
        with self._lock:
            if self.comm is not None:
                self._send_together(scene=scene_json(self), ack=dict(self._inbox.taken))

    def _save(self) -> None:
        with self._lock:
            notice = self._score.notice
            self._score.flush()
            if self._score.notice != notice:
                self._send_scene()

    def _answered(self) -> None:
        if self.ack != self._inbox.taken or self.scene.get("serial") != self._serial:
            self._send_scene()

    def _stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()

    def _autoplay_ended(self, message: str) -> None:
        self._autoplay = None
        self._say(Remark(message, "advice") if message else Remark())

    def _pictured(self) -> Game:
        return self.position

    def close(self) -> None:
        """Close the widget. An unfinished game can still be resumed."""
        if getattr(self, "_dealt", False) and self.comm is not None:
            self._stop_autoplay()
            self._score.leave(put_away=False)
            self._score.flush()
        super().close()
