"""Pickles name private modules. This table keeps those of earlier releases loading."""

import sys
from importlib import import_module
from types import ModuleType

#: Each module that has gone, with the one that now holds its classes and functions.
MOVED = {
    "core": "model",
    "core.board": "pieces.board",
    "core.cards": "pieces.cards",
    "core.checks": "analysis.checks",
    "core.errors": "pieces.errors",
    "core.game": "model.game",
    "core.move": "pieces.move",
    "core.options": "model.options",
    "core.record": "records.record",
    "core.state": "model.position",
    "games.pyramid.microsoft": "games.pyramid.solver.microsoft",
    "search.review": "analysis.review",
    "search.survey": "analysis.survey",
    "search.seeding": "analysis.survey.legacy",
    "search.survey_job": "analysis.survey.legacy",
    "search.survey_result": "analysis.survey.legacy",
    "search.trace": "traces.trace",
}


class _Forwarding(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        new = MOVED[self.__name__.removeprefix("cardwidgets.")]
        return getattr(import_module(f"cardwidgets.{new}"), name)


def forward_moved_modules() -> None:
    for old in MOVED:
        sys.modules[f"cardwidgets.{old}"] = _Forwarding(f"cardwidgets.{old}")
