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


STOCK = " ".join(CARDS[28:])
UPSIDE_DOWN = "\n".join(triangle(CARDS).splitlines()[::-1])
NAMES = dict(zip("23456789", "23456789", strict=True))
NAMES |= {"A": "Ace", "5": "five", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
IN_WORDS = [f"{NAMES[rank]} of {SUIT_NAMES[suit]}" for rank, suit in CARDS]
ORDINARY = {
    "stock first": f"stock: {STOCK}\npyramid:\n{triangle(CARDS)}",
    "stock first, in one line": f"Stock: {STOCK} Pyramid: {' '.join(CARDS[:28])}",
    "only the stock labelled": f"Draw pile: {STOCK}\n\n{triangle(CARDS)}",
    "other names": f"Talon (24): {STOCK}\nTableau: {' '.join(CARDS[:28])}",
    "no colons": f"Stock {STOCK}\nPyramid\n{triangle(CARDS)}",
    "json": json.dumps({"stock": CARDS[28:], "pyramid": CARDS[:28]}),
    "labelled rows": "".join(f"Row {7 - n}: {r}\n" for n, r in enumerate(UPSIDE_DOWN.split("\n")))
    + STOCK,
    "title": f"Daily challenge 6 January\n{DEAL_1}",
    "deal": f"Deal 7\n\n{DEAL_1}",
    "deal with a colon": f"Deal: 7\nDate: 2026-01-06\n{DEAL_1}",
    "label for it all": f"Pyramid: {DEAL_1}",
    "two words": f"{triangle(CARDS)}\nStock pile: {STOCK}",
    "lines": ["Pyramid:", *triangle(CARDS).splitlines(), f"Stock pile: {STOCK}"],
    "rows": [*cw.Pyramid.deal(1).rows, CARDS[28:]],
    "words": ", ".join(IN_WORDS),
    "list of words": IN_WORDS,
    "file names": [name.lower().replace(" ", "_") for name in IN_WORDS],
    "wrapped in a card": "\n".join(["".join(CARDS)[:35], "".join(CARDS)[35:]]),
    "first of the stock apart": f"{triangle(CARDS)}\ntalon: {STOCK[:2]}\nstock: {STOCK[3:]}",
    "zero for ten": CLEAN.replace("T", "0"),
    "numbers": [f"{cw.Card(card).rank}{card[1]}" for card in CARDS],
    "pictures": "".join(
        chr(0x1F0A0 + 16 * "SHDC".index(suit) + "-A23456789TJ-QK".index(rank))
        for rank, suit in CARDS
    ),
}


@pytest.mark.parametrize("spelling", ORDINARY)
def test_ordinary_text_is_read_rightly(spelling):
    assert cw.Pyramid.from_deck(ORDINARY[spelling]) == cw.Pyramid.deal(1)


def test_a_title_is_no_rank_and_a_path_is_read(tmp_path):
    (tmp_path / "deck.txt").write_text(f"Deal 7\n{' '.join(RANKS)}", "utf-16")
    deck = cw.Pyramid.from_deck(tmp_path / "deck.txt").deck
    assert [card[0] for card in deck] == [card[0] for card in CARDS]


def test_labelled_columns_are_dealt_as_columns():
    columns = cw.FreeCell.deal(1).columns
    text = [f"Column {number}: {' '.join(cards)}" for number, cards in enumerate(columns, 1)]
    assert cw.FreeCell.from_deck(text) == cw.FreeCell.deal(1)
    with pytest.raises(cw.ParseError, match=r"line 1: these lines look like columns.*from_board"):
        cw.FreeCell.from_deck(columns)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{UPSIDE_DOWN}\n{STOCK}", "line 1: these rows are upside down"),
        (f"stock: {STOCK}\npyramid:\n{UPSIDE_DOWN}", "line 3: these rows are upside down"),
        (f"{STOCK}\n{triangle(CARDS)}", "line 2: the rows that begin here are dealt first"),
        (f"stock: {STOCK} JD\npyramid: {' '.join(CARDS[1:28])}", "line 1: 'stock' is dealt 24"),
        (f"pyramid: {' '.join(CARDS[1:28])}\nstock: JD {STOCK}", "line 2: 'stock' is dealt 24"),
        (f"?? ?? {CLEAN[6:]}".replace("AS AH", "?? ??"), "row 7, card 1 is face up"),
    ],
    ids=range(6),
)
def test_a_deck_out_of_order_is_refused(text, cause):
    with pytest.raises(cw.ParseError, match=cause):
        cw.Pyramid.from_deck(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ".join(CARDS[28:]) + "\n" + " ".join(CARDS[:28]), "look like the stock"),
        (" / ".join([*triangle(CARDS).split("\n")[::-1], " ".join(CARDS[28:])]), "upside down"),
        (DEAL_1.replace("\n", "\nstock (top card last): "), "leave out 'top card last'"),
        ("deck.txt", "give pathlib.Path"),
    ],
)
def test_what_is_plainly_not_a_deck_in_dealt_order_is_refused(text, cause):
    with pytest.raises(cw.ParseError, match=cause):
        cw.Pyramid.from_deck(text)
