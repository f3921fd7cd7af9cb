"""How a game comes to the table: given, dealt, restarted, resumed, or gone back to."""

from collections.abc import Iterable, Mapping
from typing import Any

from cardwidgets.formats.decks import read_deal_number
from cardwidgets.model.game import Game, opening
from cardwidgets.model.options import checked_options
from cardwidgets.play.advice import winnable_deal
from cardwidgets.play.preferences import Preferences
from cardwidgets.play.sitting import Sitting
from cardwidgets.play.state import Remark, State
from cardwidgets.storage.scorecard import Entry, Scorecard


def given_start(
    game: type[Game] | Game,
    deal: int | None,
    deck: str | Iterable[object] | None,
    options: Mapping[str, Any],
) -> Game | None:
    """The start that a table's arguments ask for, or None for a random deal."""
    if isinstance(game, Game):
        if deal is not None or deck is not None or options:
            raise ValueError(
                "a position has its own deal and options; give the game's name instead"
            )
        return game
    if deal is not None and deck is not None:
        raise ValueError("give a deal or a deck, not both")
    if deck is not None:
        return game.from_deck(deck, **options)
    return None if deal is None else game.deal(deal, **options)


def first_state(
    game: type[Game] | Game,
    options: Mapping[str, Any],
    preferences: Preferences,
    *,
    keep_score: bool,
) -> State:
    """A table that has just begun at a position, or at a random deal of a game."""
    start, remark = game, Remark()
    if not isinstance(start, Game):
        options = checked_options(start, options)
        start, remark = _random_deal(start, options, preferences)
    sitting = Sitting.at(start)
    if preferences.auto_faces:
        sitting = sitting.with_automatic_moves()
    card = Scorecard.opened(start, keep_score=keep_score)
    return State(sitting, card, preferences, options, remark)


def _random_deal(
    game: type[Game], options: Mapping[str, Any], preferences: Preferences
) -> tuple[Game, Remark]:
    if not preferences.winnable_only:
        return game.deal(**options), Remark()
    if winnable := winnable_deal(game, options):
        return winnable, Remark()
    return game.deal(**options), Remark("Not sure that this deal can be won.", "advice")


def begin(state: State, game: type[Game] | Game) -> State:
    fresh = first_state(game, state.options, state.preferences, keep_score=state.card.is_kept)
    card = fresh.card.after(state.card, fresh.sitting.start)
    return state.switched_to(fresh.sitting, card)._replace(remark=fresh.remark)


def deal(state: State, number: int | None, changes: Mapping[str, Any]) -> State:
    options = checked_options(state.rules, {**state.options, **changes})
    game = state.rules if number is None else state.rules.deal(number, **options)
    return begin(state._replace(options=options), game)


def typed_deal(state: State, text: str) -> State:
    try:
        number = read_deal_number(text)
    except ValueError as error:
        return state.refused(str(error))
    return deal(state, number, {})


def resume(state: State, entry: Entry) -> State:
    sitting = Sitting.at(opening(entry.position))
    for move in entry.position.history:
        automatic = state.preferences.auto_faces and move == sitting.position.automatic_move()
        sitting = sitting.played(move, automatic=automatic)
    entry = entry._replace(position=sitting.position)
    return state.switched_to(sitting, state.card.continuing(entry))


def go_back(state: State) -> State:
    """Swap with the game that was left."""
    if state.left is None:
        return state
    sitting, card = state.left
    state = state._replace(left=None, just_left=False)
    if type(sitting.start) is not state.rules:
        state = state._replace(options=sitting.start.options)
    return state.switched_to(sitting, card.after(state.card, sitting.start))
