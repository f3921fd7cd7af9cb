"""Packs, and the copies of a card that some of them hold."""

import json
import pickle
import random
from collections import Counter

import pytest

import cardwidgets as cw
from cardwidgets.model.packs import Pack
from tests.sample_games import Golf, random_walk


class Twins(cw.Game):
    """Take any column's last card, or the two last cards of one rank."""

    suits = cw.Option([1, 2])
    pack = Pack(decks=2, suits={1: "SS", 2: "SH"}, ranks=4, by="suits")

    def setup(self, deck):
        return self.replace(columns=tuple(deck[start::4] for start in range(4)), taken=())

    def legal_moves(self):
        return [cw.Move("take", column[-1]) for column in self.columns if column]

    def apply(self, move):
        columns = tuple(tuple(c for c in column if c not in move.args) for column in self.columns)
        return self.replace(columns=columns, taken=self.taken + move.args)

    def is_won(self):
        return not any(self.columns)

    def board(self):
        fans = [
            cw.Fan(f"column {x + 1}", cards, (x, 0), face_down=len(cards) - 1, tap_cards=True)
            for x, cards in enumerate(self.columns)
        ]
        return cw.Board(fans, cw.Pile("taken", self.taken, (5, 0)))


def test_a_deal_shuffles_the_whole_pack_as_freecell_does():
    class Double(Golf):
        pack = Pack(decks=2, suits="SHSH")

    cards = [rank + suit for rank in "A23456789TJQK" for suit in "SHSH"] * 2
    seed = 7
    for index in range(103, 0, -1):
        seed = (214013 * seed + 2531011) % 2**31
        other = (seed >> 16) % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    deck = Double.deal(7).deck
    assert [card[:2] for card in deck] == cards[::-1]
    assert len(set(deck)) == 104


def test_a_pack_follows_its_option_and_shrinks_in_a_subclass():
    class Tiny(Twins):
        cards = Twins.pack.replace(ranks=2)

    assert Counter(card.face for card in Twins.deal(1).deck) == dict.fromkeys(
        ["AS", "2S", "3S", "4S"], 4
    )
    assert {card.colour for card in Twins.deal(1, suits=2).deck} == {"red", "black"}
    assert Tiny.deal(1, suits=2).pack == Pack(decks=2, suits="SH", ranks="A2")


def test_an_attribute_called_pack_is_left_alone():
    class Own(Golf):
        pack = "of wolves"

    assert Own.deal(1).deck == Golf.deal(1).deck
    assert Own.deal(1).pack == "of wolves"


def test_another_pack_is_a_change_of_rules():
    class Short(cw.Pyramid):
        cards = Pack(ranks=12)

    assert Short.tuned_solver is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"decks": 0}, "decks must be"),
        ({"decks": 20}, "at most 1,000"),
        ({"suits": 2}, "suits must be letters"),
        ({"ranks": 14}, "ranks must be"),
        ({"ranks": "AAX"}, "ranks must be"),
        ({"decks": {1: 1}}, "needs its name"),
    ],
)
def test_a_pack_that_cannot_be_is_refused(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Pack(**arguments)


def test_copies_read_alike_but_are_told_apart_inside():
    position = Twins.deal(1)
    first, second = [card for card in position.deck if card.face == "AS"][:2]
    assert first != second
    assert (str(first), f"{first:>3}", repr(first)) == ("AS", " AS", "'AS'")
    assert cw.Card(json.loads(json.dumps(first))) is pickle.loads(pickle.dumps(first)) is first
    assert {tap for move in position.moves() for tap in move.taps} <= set(position.board().targets)
    for text in (str(position), position._repr_svg_(), repr(position.moves())):
        assert "~" not in text


@pytest.mark.parametrize("seed", range(6))
def test_records_show_faces_and_read_back(seed):
    start = Twins.deal(seed + 1, suits=seed % 2 + 1).reshuffled(seed)
    end = random_walk(start, seed)[-1]
    record = cw.Record(start, end.history)
    assert "~" not in str(record)
    assert cw.Record.parse(str(record)).positions == record.positions
    assert str(pickle.loads(pickle.dumps(record))) == str(record)
    for joint in (" ", ""):
        assert Twins.from_deck(joint.join(start.deck), **start.options) == start


def test_moves_that_would_read_alike_say_where_the_card_lies():
    position = Twins.from_deck("AAAA 2222 3344 3344")
    assert str(position.moves()[1]) == "take 3S from column 2"
    with pytest.raises(cw.IllegalMove, match="column 1 or take 3S from column 2: say which"):
        position.play("take 3S")
    assert position.play("Take 3s from column 2") == position.play(position.moves()[1])
    assert position.play(cw.Move("take", position.columns[1][-1])).columns[1][-1] != "3S"


@pytest.mark.parametrize("seed", range(6))
def test_equal_views_are_equal_whatever_the_hidden_order(seed):
    position = random_walk(Twins.deal(seed + 1, suits=2), seed, limit=5)[-1]
    hidden = [card.face for card in position.unseen]
    random.Random(seed).shuffle(hidden)
    faces = [hidden.pop() if card in position.unseen else card.face for card in position.deck]
    other = Twins.from_deck(faces, suits=2).play(position.history)
    assert other.board().targets == position.board().targets
    assert other.reshuffled(3) == position.reshuffled(3)
    assert position.reshuffled(3).board().targets == position.board().targets
    assert len(position.reshuffled(3).unseen) == len(position.unseen)


def test_the_checks_pass_a_game_with_copies():
    assert cw.check_game(Twins, 3).problems == ()
