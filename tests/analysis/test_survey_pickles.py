import pickle
import sys
import threading
from pathlib import Path
from types import ModuleType

import pytest

import cardwidgets as cw
from tests.sample_games import Towers


def copied(survey):
    return pickle.loads(pickle.dumps(survey))


@pytest.fixture
def module(monkeypatch):
    """A user's module with a game in it."""
    module = ModuleType("my_games")
    monkeypatch.setitem(sys.modules, "my_games", module)
    module.Stack = type("Stack", (Towers,), {"__module__": "my_games"})
    return module


@pytest.mark.parametrize("deals", [[1, 2], [cw.DarnIt.practice(1)]], ids=["deals", "positions"])
def test_a_survey_comes_back_whole_whatever_its_strategy_holds(deals):
    lock = threading.Lock()
    for strategy in (None, lambda position: lock and position.moves()[0]):
        result = cw.survey(cw.DarnIt, deals, strategy)
        again = copied(copied(result))
        assert (again.rows, repr(again)) == (result.rows, repr(result))
        assert again._repr_html_() == result._repr_html_()
        assert [row.seconds for row in again.rows] == [row.seconds for row in result.rows]
        assert [again.record(deal) for deal in deals] == [result.record(deal) for deal in deals]


def test_a_game_that_cannot_be_imported_goes_along():
    class Local(Towers):
        def is_won(self):
            return len(self.piles[1]) == 4

    result = cw.survey(Local, [1])
    assert copied(result).record(1) == result.record(1)


def test_the_figures_outlive_the_games_module(module):
    result = cw.survey(module.Stack, [1])
    stored = pickle.dumps(result)
    del module.Stack
    again = pickle.loads(stored)
    assert (again.rows, repr(again)) == (result.rows, repr(result))
    with pytest.raises(ImportError, match=r"cannot be loaded here.*Stack"):
        again.record(1)


def test_changed_rules_are_not_passed_off_as_the_old(module):
    stored = pickle.dumps(cw.survey(module.Stack, [1]))
    module.Stack = type("Stack", (Towers,), {"is_won": lambda self: False})
    with pytest.raises(ValueError, match="rules of Stack have changed"):
        pickle.loads(stored).record(1)


def test_the_first_releases_survey_of_a_notebooks_game_opens_without_that_notebook():
    stored = Path(__file__).with_name("notebook-survey.pickle").read_bytes()
    today = cw.survey(cw.Pyramid, [1, 2], redeals=1, algorithm="tuned")
    for old in (pickle.loads(stored), copied(pickle.loads(stored))):
        assert type(old) is cw.Survey
        assert repr(old).startswith("Easy, redeals=1, goal='all': the solver\n")
        assert [row.outcome for row in old.rows] == [row.outcome for row in today.rows]
        assert (old.record(2).positions[-1].status, old.rows[1].seconds) == ("won", None)
