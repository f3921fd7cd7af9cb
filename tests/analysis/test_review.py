import pytest

import cardwidgets as cw
from tests.sample_games import losing_line, random_walk, winning_line


@pytest.mark.parametrize("game", [cw.DarnIt, cw.Pyramid])
@pytest.mark.parametrize("seed", range(4))
def test_the_losing_move_is_the_first_that_cannot_be_won_from(game, seed):
    walk = random_walk(game.deal(2), seed)
    record = cw.Record(walk[0], walk[-1].history)
    review = cw.review(record)
    first_loss = next(i for i, position in enumerate(walk) if not cw.solve(position).winnable)
    assert (review.verdict, review.losing_move) == ("mistake", first_loss - 1)
    assert cw.solve(walk[review.losing_move].play(review.better_move)).winnable
    assert f"{review.better_move} would have won" in review.record.comments[review.losing_move]
    assert cw.Replay(review).position == walk[review.losing_move]


def test_the_other_verdicts():
    start = cw.Pyramid.deal(2)
    line = winning_line(start)
    hopeless = next(p for p in map(cw.DarnIt.deal, range(1, 99)) if not cw.solve(p).winnable)
    assert cw.review(cw.Record(start, line)).verdict == "won"
    assert cw.review(cw.Record(start, line[:9])).verdict == "still winnable"
    assert repr(cw.review(hopeless.play(losing_line(hopeless)))) == "This deal could never be won."
    unsure = cw.review(cw.Record(start, losing_line(start)), node_limit=2)
    assert (unsure.verdict, unsure.losing_move, unsure.better_move) == ("unknown", None, None)


def test_a_position_edited_by_hand_is_reviewed_as_it_is():
    assert cw.review(cw.Pyramid.deal(2).replace(stock=())).verdict == "unwinnable"


def test_hindsight_uses_the_cards_that_a_typed_game_went_on_to_turn():
    dealt = cw.Pyramid.deal(2)
    typed = cw.Pyramid.from_deck([*dealt.deck[:28], *["??"] * 24])
    for card in dealt.deck[28:]:
        typed = typed.play("draw", turns=card if typed.unknown_count else None)
    assert cw.review(typed).losing_move == cw.review(dealt.play(["draw"] * 24)).losing_move == 3
