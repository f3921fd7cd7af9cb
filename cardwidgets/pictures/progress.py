"""Progress bars that, in a notebook, do not look like errors and leave nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _NotebookLine:
    """A file for tqdm that shows its latest line in one output, made when first needed."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        if text.strip():
            self._show({"text/plain": text.strip()})

    def flush(self) -> None:
        pass

    def clear(self) -> None:
        if self._handle:
            self._show({})

    def _show(self, data: dict[str, str]) -> None:
        if self._handle:
            self._handle.update(data, raw=True)
        else:
            display = sys.modules["IPython.display"].display
            self._handle = display(data, raw=True, display_id=True)


def _in_kernel() -> bool:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    return hasattr(shell, "kernel") and "IPython.display" in sys.modules


@contextmanager
def progress_bar(**settings: Any) -> Iterator[Any]:
    """A tqdm bar with these settings."""
    from tqdm import tqdm

    line = _NotebookLine()
    if _in_kernel():
        settings |= {"file": line, "ncols": 90}
    try:
        with tqdm(leave=False, **settings) as bar:
            yield bar
    finally:
        line.clear()
