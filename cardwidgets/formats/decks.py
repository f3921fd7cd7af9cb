"""Decks and deal numbers as people type them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from cardwidgets.formats.files import MAX_TEXT_BYTES
from cardwidgets.pieces.cards import CARDS, RANKS, SUITS, Card, as_dealt, find_card, plain
from cardwidgets.pieces.decks import Deck, deal_number
from cardwidgets.pieces.errors import ParseError, counted, listed, quoted

# "stock:", a Markdown fence, or a line of one word that cannot be cards.
_LABEL = re.compile(
    r"^\s*(?:[a-z]{3,}(?: \d)?\s*[:=]|```.*|(?![atjqkcdhs]+\b)[a-z]{4,}\s*$)", re.IGNORECASE
)
_SEPARATORS = re.compile(r"""[\s,;|/+\-\[\](){}'"‘’“”.]+""")
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_LETTERS = frozenset(RANKS + SUITS)


def read_deal_number(text: str) -> int:
    """Read a typed deal number, which may have thousands separators."""
    digits = text.strip().removeprefix("#")
    if re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}(?:[,_ ][0-9]{3}){1,3}", digits):
        return deal_number(int(re.sub(r"\D", "", digits)))
    return deal_number(text)


def card_words(line: str) -> list[str]:
    """The words of one line of a deck, without a label such as "stock:" or a comment."""
    text = _LABEL.sub("", line.partition("#")[0].replace("\ufeff", ""))
    return [word for word in _SEPARATORS.split(text) if plain(word)]


def spells_cards(word: str) -> bool:
    """Whether a word holds nothing but ranks and suits."""
    return word in _NUMBERED_RANKS or _LETTERS.issuperset(plain(word))


def count_cards(words: Iterable[str]) -> int:
    """How many cards these words hold, going by their ranks."""
    return sum(letter in RANKS for word in words for letter in card_letters(word))


def read_deck(
    cards: str | Iterable[object], pack: Deck = CARDS, *, suits_matter: bool = True
) -> Deck:
    """Read all the cards from text or a sequence. A short deck is never completed."""
    if isinstance(cards, bytes | set | frozenset) or not isinstance(cards, Iterable):
        raise ParseError(f"a deck is text or a sequence of cards, not {type(cards).__name__}")
    text = cards if isinstance(cards, str) else " ".join(map(str, cards))
    if len(text) > MAX_TEXT_BYTES:
        raise ParseError("that text is over 1 MB, far too long to be a deck")
    lines = text.splitlines()
    numbered = [(number if len(lines) > 1 else 0, line) for number, line in enumerate(lines, 1)]
    return read_deck_lines(numbered, pack, suits_matter=suits_matter)


def read_deck_lines(lines: list[tuple[int, str]], pack: Deck, *, suits_matter: bool) -> Deck:
    """Read a deck from numbered lines; errors name the line unless its number is 0."""
    letters: list[tuple[str, str, int]] = []
    for number, line in lines:
        for word in card_words(line):
            if not spells_cards(word):
                raise _not_a_card(word, number)
            letters += [(letter, word, number) for letter in card_letters(word)]
    if letters and all(letter in RANKS for letter, _, _ in letters):
        if suits_matter and len({card.suit for card in pack}) > 1:
            raise _at(letters[0][2], "suits matter in this game, so give each card's suit")
        return _add_suits(letters, pack)
    return _complete(_pair_up(letters), pack, lines[0][0] if lines else 0)


def card_letters(word: str) -> str:
    """A word with one letter for each rank and suit. Alone, 1, 11, 12 and 13 are ranks too."""
    return _NUMBERED_RANKS.get(word) or plain(word)


def _pair_up(letters: list[tuple[str, str, int]]) -> list[tuple[Card, int]]:
    cards = []
    for index in range(0, len(letters), 2):
        _, word, number = letters[index]
        card = find_card("".join(letter for letter, _, _ in letters[index : index + 2]))
        if card is None:
            # A lone rank or suit puts every later pair out of step, so blame the first of those.
            odd = ((w, n) for _, w, n in letters[: index + 1] if len(card_letters(w)) % 2)
            raise _not_a_card(*next(odd, (word, number)))
        cards.append((card, number))
    return cards


def _add_suits(letters: list[tuple[str, str, int]], pack: Deck) -> Deck:
    counts, wanted = Counter(rank for rank, _, _ in letters), Counter(card[0] for card in pack)
    wrong = [f"{counts[rank]} of rank {rank}" for rank in RANKS if counts[rank] != wanted[rank]]
    if wrong:
        each = wanted[pack[0][0]]
        raise _at(
            letters[0][2],
            f"a deck has {len(pack)} cards, {'four' if each == 4 else each} of each rank, "
            f"but this one has {len(letters)}, with {listed(wrong, 'and')}",
        )
    cards = {rank: iter([card for card in pack if card[0] == rank]) for rank in RANKS}
    return as_dealt(next(cards[rank]) for rank, _, _ in letters)


def _complete(cards: list[tuple[Card, int]], pack: Deck, first_line: int) -> Deck:
    counts, wanted = Counter(card for card, _ in cards), Counter(pack)
    if counts == wanted:
        return as_dealt(card for card, _ in cards)
    is_single = len(wanted) == len(pack)
    size = f"{len(pack)} different cards" if is_single else f"{len(pack)} cards"
    extra = sorted(counts - wanted)
    faults: dict[str, Sequence[str]] = {
        "doubled" if is_single else "too many": [_with_lines(c, cards) for c in extra if wanted[c]],
        "not in this game's pack": [_with_lines(c, cards) for c in extra if not wanted[c]],
        "missing": sorted((wanted - counts).elements()) if cards else [],
    }
    found = [f"{fault}: {', '.join(which)}" for fault, which in faults.items() if which]
    heading = f"a deck has {size}, but this one has {counted(len(cards), 'card')}"
    raise _at(first_line, "; ".join([heading, *found]))


def _with_lines(card: Card, cards: list[tuple[Card, int]]) -> str:
    lines = sorted({number for other, number in cards if other is card})
    return f"{card} (lines {listed(lines[:4], 'and')})" if len(lines) > 1 else card


def _not_a_card(word: str, line: int) -> ParseError:
    return _at(line, f"{quoted(word)} is not a card: write a rank and a suit, as in 6H or 10♥")


def _at(line: int, message: str) -> ParseError:
    return ParseError(f"line {line}: {message}" if line else message)
