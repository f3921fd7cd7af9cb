"""How a widget is written into a notebook, so that it still shows a board without its kernel.

Most hosts get one output, and fall back on its picture. JupyterLab never falls back, and redraws a
widget whose output changes. So there the picture is an output of its own, which follows the game,
and which the running widget hides (js/host/widget.ts).
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from cardwidgets.widgets.pacing import Alarm
from cardwidgets.widgets.still import Still

# A redraw makes the host lay its page out again, so it waits for a pause, within reason.
_PAUSE_SECONDS = 0.4
_LONGEST_WAIT_SECONDS = 3.0
_pictures: WeakValueDictionary[str, PictureOutput] = WeakValueDictionary()


def pictures_stand_apart() -> bool:
    """In a kernel that a Jupyter server or JupyterLite started."""
    if "google.colab" in sys.modules:
        return False
    return "JPY_SESSION_NAME" in os.environ or "pyodide_kernel" in sys.modules


class PictureOutput:
    """A widget's picture as an output of its own, redrawn shortly after each change."""

    def __init__(self, widget_id: str, still: Callable[[], Still]) -> None:
        self._id = widget_id
        self._still = still
        self._alarm = Alarm(self._redraw)
        self._is_shown = False
        self._due = 0.0
        self._latest: float | None = None
        _pictures[widget_id] = self
        _picture_boxes_too()

    def display(self) -> None:
        self._is_shown = True
        self._publish(update=False)

    def changed(self) -> None:
        if self._is_shown:
            now = time.monotonic()
            self._latest = self._latest or now + _LONGEST_WAIT_SECONDS
            self._due = min(now + _PAUSE_SECONDS, self._latest)
            self._alarm.set(self._due - now)

    def text(self) -> str:
        return self._still().text()

    def html(self) -> str:
        return self._still().html(self._id)

    def _redraw(self) -> None:
        if (left := self._due - time.monotonic()) > 0:
            self._alarm.set(left)
        else:
            self._latest = None
            self._publish(update=True)

    def _publish(self, *, update: bool) -> None:
        still = self._still()
        data = {
            "text/plain": still.text(),
            "text/html": still.html(self._id),
            "image/svg+xml": still.svg(),
        }
        publish_display_data(data, transient={"display_id": self._id}, update=update)


def display_apart(data: dict[str, Any], metadata: Any, pictures: list[PictureOutput]) -> None:
    # Any words or picture left with the widget would stay as they are now.
    view = {kind: value for kind, value in data.items() if kind.startswith("application/")}
    publish_display_data(view | {"text/plain": ""}, metadata)
    for picture in pictures:
        picture.display()


@cache
def _picture_boxes_too() -> None:
    """A box's output says nothing of its children, so add the pictures of any that are ours."""
    shell = get_ipython()
    # In ipywidgets 7, a box displays itself.
    if shell is not None and not hasattr(ipywidgets.Box, "_ipython_display_"):
        formatter = shell.display_formatter.ipython_display_formatter
        if ipywidgets.Box not in formatter:
            formatter.for_type(ipywidgets.Box, _display_box)


def _display_box(box: Any) -> None:
    if hasattr(box, "_ipython_display_"):
        box._ipython_display_()
        return
    pictures = list(dict.fromkeys(_pictures_in(box)))
    if not pictures:
        raise NotImplementedError  # IPython then displays it as it always did.
    data = box._repr_mimebundle_()
    if pictures_stand_apart():
        display_apart(data, {}, pictures)
    else:
        text = "\n\n".join(picture.text() for picture in pictures)
        html = "".join(picture.html() for picture in pictures)
        publish_display_data(data | {"text/plain": text, "text/html": html})


def _pictures_in(widget: Any) -> Iterator[PictureOutput]:
    if isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from _pictures_in(child)
    elif picture := _pictures.get(widget.model_id):
        yield picture
