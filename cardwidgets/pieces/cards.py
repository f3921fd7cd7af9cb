"""The 52 cards, and the ways people write one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NoReturn

from cardwidgets.pieces.errors import ParseError, quoted

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

# Outlined and solid suits become letters; the selectors that make them emoji are dropped.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f\ufeff\u200b")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_ONE_CARD = re.compile(f"([{RANKS}])([{SUITS}])|([{SUITS}])([{RANKS}])")


def plain(text: str) -> str:
    """Respell typed cards with one capital letter for each rank and suit."""
    unescaped = _JSON_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return unescaped.translate(_PLAIN).upper().replace("10", "T")


class Card(str):
    """A playing card. It is its own two-letter name, so `Card("10♥") == "TH"`."""

    __slots__ = ("rank", "suit")
    rank: int
    suit: str

    def __new__(cls, text: str) -> Card:
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise ParseError(
                f"{quoted(text)} is not a card: write a rank (A, 2-10, J, Q, K) "
                "and a suit (C, D, H, S), as in 6H"
            )
        return card

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return _ORDER[self] < _ORDER[Card(other)]

    def __le__(self, other: str) -> bool:
        return _ORDER[self] <= _ORDER[Card(other)]

    def __gt__(self, other: str) -> bool:
        return not self <= other

    def __ge__(self, other: str) -> bool:
        return not self < other


def _make(rank: str, suit: str) -> Card:
    card = str.__new__(Card, rank + suit)
    object.__setattr__(card, "rank", RANKS.index(rank) + 1)
    object.__setattr__(card, "suit", suit)
    return card


CARDS = tuple(_make(rank, suit) for rank in RANKS for suit in SUITS)
_BY_NAME = {str(card): card for card in CARDS}
_ORDER = {card: index for index, card in enumerate(CARDS)}


def find_card(text: str) -> Card | None:
    """The card that `text` spells, if it spells one."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    match = _ONE_CARD.fullmatch("".join(plain(text).split()))
    return _BY_NAME[(match[1] or match[4]) + (match[2] or match[3])] if match else None


def on_screen(card: Card) -> str:
    """A card as its face shows it: "10♥"."""
    return card[0].replace("T", "10") + SYMBOLS[card.suit]


class CardSet(frozenset[Card]):
    """A set of cards that iterates in sorted order: alike on every run, and no clue to a deck."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(sorted(super().__iter__(), key=_ORDER.__getitem__))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "frozenset()"
