"""What the widgets share: their bundle, their inputs, their lock and their observers."""

from __future__ import annotations

import operator
import threading
import traceback
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from cardwidgets.model.game import Game
from cardwidgets.pictures.frames import Json
from cardwidgets.pictures.static import static_file
from cardwidgets.pieces.errors import UnknownKeyword, described, listed, quoted
from cardwidgets.widgets.inbox import Inbox
from cardwidgets.widgets.still import served_by_jupyter, still_script

CARD_BACKS = ("lattice", "waves", "stars", "harlequin")
_WIDGET_KEYWORDS = ("layout", "tooltip", "card_back", "four_colour")
_MOST_CHAINED_CHANGES = 50_000


class Index(traitlets.TraitType[int, int]):
    """A whole number from 0 to its widget's `_last_index`."""

    def validate(self, obj: Any, value: Any) -> int:
        last = obj._last_index
        if isinstance(value, bool) or not hasattr(value, "__index__") or not 0 <= value <= last:
            raise traitlets.TraitError(
                f"{self.name} must be a whole number from 0 to {last}, not {quoted(value)}"
            )
        return operator.index(value)


class _Guarded:
    """An observer whose error is shown in the widget, and silences no other observer."""

    def __init__(self, widget: CardWidget, handler: Callable[..., object]) -> None:
        self._widget = widget
        self._handler = handler

    def __call__(self, change: Any) -> None:
        handler = self._handler
        if isinstance(handler, traitlets.EventHandler) and handler.name:
            handler = getattr(self._widget, handler.name)
        if change["name"] not in self._widget._queued_traits:
            handler(change)
            return
        try:
            handler(change)
        except Exception as error:
            self._widget._report(f"An observer of {change['name']}", error)

    def __eq__(self, other: object) -> bool:
        # So that `unobserve(handler)` finds it.
        return bool(self._handler == getattr(other, "_handler", other))


class CardWidget(anywidget.AnyWidget):
    """Changes follow one order: commit the state, send the picture, then tell the observers."""

    #: The traits whose observers are told from a queue.
    _queued_traits: ClassVar[frozenset[str]] = frozenset()
    _sending: Collection[str] = ()

    inputs = traitlets.Dict().tag(sync=True, echo_update=False)
    ack = traitlets.Dict().tag(sync=True)
    #: An error to show above the board, or "".
    _error = traitlets.Unicode().tag(sync=True)

    card_back = traitlets.CaselessStrEnum(CARD_BACKS, CARD_BACKS[0]).tag(sync=True)
    four_colour = traitlets.Bool(False).tag(sync=True)

    def __init__(self, bundle: str, **traits: Any) -> None:
        # Comm messages can arrive on another thread while a cell runs.
        self._lock = threading.RLock()
        self._inbox = Inbox()
        self._changes: deque[Any] = deque()
        self._depth = 0
        self._telling = False
        self._esm = static_file(f"{bundle}.js")
        self._css = static_file(f"{bundle}.css")
        super().__init__(**traits)
        self.on_msg(lambda _widget, content, _buffers: self._receive(content))

    @classmethod
    def _check_keywords(cls, given: Collection[str], *own: str) -> None:
        allowed = dict.fromkeys([*own, *_WIDGET_KEYWORDS])
        for name in given:
            if name not in allowed:
                raise UnknownKeyword(
                    f"{cls.__name__} has no keyword {quoted(name)}; "
                    f"it takes {listed(allowed, 'and')}"
                )

    # Inputs

    def set_state(self, sync_data: Mapping[str, Any]) -> None:
        with self._lock:
            super().set_state(sync_data)

    @traitlets.observe("inputs")
    def _inputs_arrived(self, change: Any) -> None:
        self._receive(change["new"])

    def _receive(self, payload: Any) -> None:
        with self._lock:
            for content in self._inbox.new_inputs(payload):
                try:
                    self._handle(content)
                except Exception as error:
                    self._report("That", error)
            self._answered()

    def _handle(self, content: Json) -> None:
        raise NotImplementedError

    def _answered(self) -> None:
        self.ack = dict(self._inbox.taken)

    def _send_together(self, **values: object) -> None:
        """Set synced traits, and send them in one message even if they are unchanged."""
        self._sending = values.keys()
        try:
            for name, value in values.items():
                self.set_trait(name, value)
        finally:
            self._sending = ()
        self.send_state(list(values))

    def _report(self, subject: str, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        package = str(Path(__file__).parent.parent)
        own = [frame for frame in frames if not frame.filename.startswith(package)]
        where = f" (in {own[-1].name}, line {own[-1].lineno})" if own else ""
        self._error = f"{subject} raised {described(error)}{where}"
        self.log.warning(self._error, exc_info=error)

    # Observers

    def observe(self, handler: Callable[..., object], *args: Any, **kwargs: Any) -> None:
        super().observe(_Guarded(self, handler), *args, **kwargs)

    def notify_change(self, change: Any) -> None:
        if change["name"] in self._queued_traits and hasattr(self, "_changes"):
            with self._changing():
                self._changes.append(change)
                self._follow(change["name"])
        elif change["name"] in self._sending:
            traitlets.HasTraits.notify_change(self, change)
        else:
            super().notify_change(change)

    def _follow(self, changed: str) -> None:
        """Bring the traits that depend on this one up to date, before any observer runs."""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Observers hear nothing until the outermost change is whole, and then hear it in order."""
        with self._lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and not self._telling:
                    self._tell_observers()

    def _tell_observers(self) -> None:
        self._telling = True
        try:
            for _ in range(_MOST_CHAINED_CHANGES):
                if not self._changes:
                    return
                super().notify_change(self._changes.popleft())
            self._error = "The observers kept setting each other off, so they were stopped."
        finally:
            self._changes.clear()
            self._telling = False

    # Display

    def _pictured(self) -> Game:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, with a picture for wherever it cannot run."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "image/svg+xml": self._pictured()._repr_svg_()}, metadata

    def _ipython_display_(self) -> None:
        if self.comm is None or not served_by_jupyter():
            raise NotImplementedError  # IPython then asks for the bundle.
        from IPython.display import publish_display_data

        publish_display_data(*self._repr_mimebundle_())
        publish_display_data({"application/javascript": still_script(self._pictured())})
