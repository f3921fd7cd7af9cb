"""Darn It's hint: legal, fair, repeatable, and worth following."""

import random

import pytest

import cardwidgets as cw
from cardwidgets.games.darn_it.hint import chances as odds


def wandering(deals):
    """Every position of games that mostly follow the hint, their last one included."""
    for number in deals:
        rng = random.Random(number)
        position = cw.DarnIt.deal(number)
        yield position
        while position.status == "playing":
            careless = rng.random() < 0.1
            position = position.play(rng.choice(position.moves()) if careless else position.hint())
            yield position


def follow(position):
    while (move := position.hint()) is not None:
        position = position.play(move)
    return position


def deck_starting(cards):
    first = cards.split()
    return cw.DarnIt.from_deck(first + [c for c in cw.DarnIt.deal(1).deck if c not in first])


def test_a_hint_is_legal_until_the_game_is_over():
    endings = set()
    for position in wandering(range(1, 201)):
        if position.status == "playing":
            assert position.hint() in position.moves()
        else:
            assert position.hint() is None
            endings.add(position.status)
    assert endings == {"won", "lost"}


def test_a_hint_ignores_the_unseen_order_and_the_deal_number():
    rng = random.Random(0)
    for position in wandering(range(1, 101)):
        assert position.reshuffled(rng).hint() == position.hint()


def test_a_hint_does_not_depend_on_what_was_asked_before():
    positions = list(wandering(range(1, 21)))
    forwards = [position.hint() for position in positions]
    assert [position.hint() for position in reversed(positions)] == forwards[::-1]


def test_the_last_empty_cell_of_a_zone_is_saved_for_its_court_card():
    position = deck_starting("2C 2D 2H 3C").play("place a1", "place d1", "place a4")
    assert str(position.hint()) != "place d4"


def test_a_spare_card_is_kept_in_the_centre_and_not_in_a_corner():
    position = deck_starting("3C 3D 7C JC JD JH JS QC QD QH QS KC KD KH AC AD")
    cells = ["b2", "d4", "c2", "a2", "a3", "d2", "d3", "b1", "c1", "b4", "c4", "a1", "d1", "a4"]
    position = position.play(f"place {cell}" for cell in [*cells, "b3", "c3"])
    assert list(map(str, position.moves())) == ["remove b2 c2", "remove c2 d4"]
    assert str(position.hint()) == "remove c2 d4"


def test_following_the_hint_wins_far_more_than_chance():
    # Random play would win about two. The benchmark has enough deals to measure the rate.
    wins = sum(follow(cw.DarnIt.deal(number)).status == "won" for number in range(1, 1001))
    assert wins >= 40


def test_the_odds_match_cases_small_enough_to_count():
    # Two cells, two kings to come with one corner open, and two pips. Only king, king loses,
    # since a first pip goes in the centre.
    assert odds.surviving_fill(((0, 0), (0, 0), (2, 1)), 1, 2) == pytest.approx(5 / 6)
    assert odds.at_least(1, wanted=2, draws=2, deck=4) == pytest.approx(5 / 6)
    assert odds.how_many([0.5, 0.2]) == pytest.approx([0.4, 0.5, 0.1])
