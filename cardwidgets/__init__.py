"""Solitaire inside Jupyter: play, script, replay and solve."""

from importlib import import_module
from typing import TYPE_CHECKING

from cardwidgets._version import __version__
from cardwidgets.core.board import Board, Fan, Grid, Pile, Slot
from cardwidgets.core.cards import Card
from cardwidgets.core.checks import check_game
from cardwidgets.core.errors import IllegalMove, ParseError
from cardwidgets.core.game import Game
from cardwidgets.core.move import Move
from cardwidgets.core.options import Option
from cardwidgets.core.record import Record
from cardwidgets.games.darn_it import DarnIt
from cardwidgets.games.pyramid import Pyramid, microsoft_steps
from cardwidgets.search.review import Review, review
from cardwidgets.search.solution import Solution
from cardwidgets.search.solve import solve
from cardwidgets.search.survey import survey
from cardwidgets.search.survey_result import Survey
from cardwidgets.search.trace import Trace
from cardwidgets.storage.statistics import Statistics, reset_statistics, statistics

# The widgets load on first use, so that simulating and solving never import ipywidgets.
_WIDGET_MODULES = {"Replay": "replay", "Table": "table", "TraceExplorer": "explorer"}

if TYPE_CHECKING:
    from cardwidgets.widgets.explorer import TraceExplorer
    from cardwidgets.widgets.replay import Replay
    from cardwidgets.widgets.table import Table
else:

    def __getattr__(name: str) -> object:
        if name not in _WIDGET_MODULES:
            raise AttributeError(f"module 'cardwidgets' has no attribute {name!r}")
        return getattr(import_module(f"cardwidgets.widgets.{_WIDGET_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)


__all__ = [
    "Board",
    "Card",
    "DarnIt",
    "Fan",
    "Game",
    "Grid",
    "IllegalMove",
    "Move",
    "Option",
    "ParseError",
    "Pile",
    "Pyramid",
    "Record",
    "Replay",
    "Review",
    "Slot",
    "Solution",
    "Statistics",
    "Survey",
    "Table",
    "Trace",
    "TraceExplorer",
    "__version__",
    "check_game",
    "microsoft_steps",
    "reset_statistics",
    "review",
    "solve",
    "statistics",
    "survey",
]
