"""Solitaire inside Jupyter: play, script, replay and solve."""

from cardwidgets._version import __version__
from cardwidgets.core.board import Board, Fan, Grid, Pile, Slot
from cardwidgets.core.cards import Card
from cardwidgets.core.errors import IllegalMove, ParseError
from cardwidgets.core.game import Game
from cardwidgets.core.move import Move
from cardwidgets.core.options import Option
from cardwidgets.core.record import Record
from cardwidgets.games.darn_it import DarnIt
from cardwidgets.games.pyramid import Pyramid
from cardwidgets.search.solution import Solution
from cardwidgets.search.solve import solve
from cardwidgets.search.trace import Trace
