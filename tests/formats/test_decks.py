import json
import pickle

import pytest

import cardwidgets as cw
from tests.sample_games import Golf

DEAL_1 = """JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH
4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"""
CARDS = DEAL_1.split()
CLEAN = " ".join(CARDS)


def suits_as(symbols, text=CLEAN):
    return text.translate(dict(zip(map(ord, "CDHS"), symbols, strict=True))).replace("T", "10")


def triangle(cards):
    rows = [cards[r * (r + 1) // 2 :][: r + 1] for r in range(7)]
    return "\n".join("  " * (7 - len(row)) + "  ".join(row) for row in rows)


def test_deal_one_is_the_published_shuffle():
    assert list(cw.Pyramid.deal(1).deck) == list(cw.DarnIt.deal(1).deck) == CARDS


def test_the_last_deal_is_a_whole_deck_and_random_deals_are_numbered():
    assert len(set(cw.Pyramid.deal(2**31 - 1).deck)) == 52
    position = cw.DarnIt.deal()
    assert position == cw.DarnIt.deal(position.number)


def test_a_card_is_its_name_and_cannot_change():
    card = cw.Card("10♥")
    assert (card.rank, card.suit, str(card)) == (10, "H", "TH")
    assert card is cw.Card("th") is pickle.loads(pickle.dumps(card))
    assert sorted(map(cw.Card, ["KC", "2S", "AH", "2C"])) == ["AH", "2C", "2S", "KC"]
    with pytest.raises(AttributeError):
        card.rank = 3


@pytest.mark.parametrize("text", ["1H", "11S", "HH", "", "6", "6H 7S", None])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(cw.ParseError, match="is not a card"):
        cw.Card(text)


SPELLINGS = {
    "lower case": CLEAN.lower(),
    "tens": CLEAN.replace("T", "10"),
    "symbols": suits_as("♣♦♥♠"),
    "outlined": suits_as("♧♢♡♤"),
    "emoji": suits_as(["♣\ufe0f", "♦\ufe0f", "❤\ufe0f", "♠\ufe0f"]),
    "suit first": suits_as("♣♦♥♠", " ".join(card[::-1] for card in CARDS)),
    "suit first, run together": suits_as("♣♦♥♠", "".join(card[::-1] for card in CARDS)),
    "run together": "".join(CARDS).replace("T", "10"),
    "tabs": "\t".join(CARDS),
    "commas": ",".join(CARDS),
    "semicolons": "; ".join(CARDS) + ";",
    "no-break spaces": "\xa0".join(CARDS),
    "python": repr(CARDS),
    "json": json.dumps(CARDS, indent=2),
    "json of symbols": json.dumps(suits_as("♣♦♥♠").split()),
    "windows": "\ufeff" + "\r\n".join(CARDS) + "\r\n\r\n",
    "triangle": f"{triangle(CARDS)}\n\n{' '.join(CARDS[28:])}",
    "labelled triangle": f"Pyramid:\n{triangle(CARDS)}\nStock: {' '.join(CARDS[28:])}",
    "bare labels": f"Pyramid\n{triangle(CARDS)}\nSTOCK\n{' '.join(CARDS[28:])}",
    "from a chat": f"```text\n{DEAL_1}\n```",
    "sequence": tuple(CARDS),
    "generator": (cw.Card(card) for card in CARDS),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_deck_reads_the_same_however_it_is_typed(spelling):
    position = cw.Pyramid.from_deck(SPELLINGS[spelling])
    assert position == cw.Pyramid.deal(1)
    assert position.number is None


RANKS = [card[0].replace("T", "10") for card in CARDS]


@pytest.mark.parametrize(
    "deck",
    [
        " ".join(RANKS),
        "".join(RANKS).lower(),
        f"{triangle(RANKS)}\n{' '.join(RANKS[28:])}",
        [cw.Card(card).rank for card in CARDS],
    ],
)
def test_ranks_alone_make_a_deck(deck):
    cards = cw.Pyramid.from_deck(deck).deck
    assert [card[0] for card in cards] == [card[0] for card in CARDS]
    assert len(set(cards)) == 52


def test_ranks_alone_are_refused_where_suits_may_matter():
    with pytest.raises(cw.ParseError, match="suits matter"):
        Golf.from_deck(" ".join(RANKS))


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (CARDS[:-1], "has 51 cards; missing: 6H"),
        ([*CARDS[:-1], "JD"], "doubled: JD; missing: 6H"),
        (DEAL_1.replace("6H", "JD"), r"doubled: JD \(lines 1 and 2\)"),
        (DEAL_1.replace("8C", "8X"), "line 2: '8X' is not a card"),
        (CLEAN.replace("8C", "8"), "'8' is not a card"),
        (" ".join(RANKS[:-1]), "has 51, with 3 of rank 6"),
        ("", "has 0 cards"),
        (7, "text or a sequence of cards, not int"),
        pytest.param(set(CARDS), "not set", id="set"),
        ("AC " * 400_000, "over 1 MB"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_deck_is_refused_with_its_cause(deck, cause):
    with pytest.raises(cw.ParseError, match=cause):
        cw.DarnIt.from_deck(deck)
