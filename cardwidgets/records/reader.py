"""Reading a record as people type it. The format is in docs/formats.md."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from cardwidgets.formats.decks import (
    card_words,
    count_cards,
    read_deal_number,
    read_deck_lines,
    spells_cards,
)
from cardwidgets.formats.move_lines import moves_on_lines, split_comment
from cardwidgets.model import fast
from cardwidgets.model.catalog import find_game
from cardwidgets.model.game import Game
from cardwidgets.model.options import checked_options, declared_options, find_option
from cardwidgets.model.packs import pack_of
from cardwidgets.model.spelling import SHORTHAND
from cardwidgets.pieces.cards import find_card
from cardwidgets.pieces.decks import numbered_deck
from cardwidgets.pieces.errors import IllegalMove, ParseError, counted, quoted
from cardwidgets.pieces.move import Move
from cardwidgets.records.writer import FORMAT

_FIELD = re.compile(r"\s*([^\W\d]\w*)\s*[:=]\s*(.*)")
_OWN_FIELDS = ("format", "game", "deal", "deck", "start", "title")


@dataclass
class _Lines:
    """A record's lines, sorted by what they are. Each keeps its line number for errors."""

    text: list[str]
    fields: dict[str, tuple[int, str]] = field(default_factory=dict)
    deck: list[tuple[int, str]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    moves: list[tuple[int, str]] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)
    deck_cards: int = 0


def read_record(text: str) -> tuple[Game, list[Move], dict[int, str], str, str]:
    """The start, moves, comments, title and note of a record."""
    lines = _sort_lines(text)
    position = start = _opening(lines)
    skipped = _start_count(lines)
    texts = [text for _, text in lines.moves]
    found = moves_on_lines(texts, SHORTHAND.of(type(start)), lambda: (1, 1 - skipped))
    numbers = [lines.moves[line][0] for _, line in found]
    if skipped > len(found):
        raise _bad_start(lines, f"the record's {counted(len(found), 'move')}")
    moves = []
    for index, (number, (typed, _)) in enumerate(zip(numbers, found, strict=True), 1):
        with _on_line(number, f"move {index}, {quoted(typed)}: "):
            moves.append(fast.find(position, typed))
        position = fast.after(position, moves[-1])
        if index == skipped:
            start = position
    grouped: dict[int, list[str]] = {}
    for number, comment in lines.comments:
        before = bisect_right(numbers, number)
        grouped.setdefault(max(before - skipped, 0) - 1, []).append(comment)
    comments = {index: "\n".join(texts) for index, texts in grouped.items()}
    titles = [lines.fields["title"][1]] if "title" in lines.fields else []
    title, *more = [*titles, *lines.headings] or [""]
    return start, moves[skipped:], comments, title, "\n".join([*more, comments.pop(-1, "")])


@contextmanager
def _on_line(number: int, subject: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        kind = IllegalMove if isinstance(error, IllegalMove) else ParseError
        raise kind(f"line {number}: {subject}{error}") from None


def _sort_lines(text: str) -> _Lines:
    # DOS editors end a file with Ctrl-Z.
    lines = _Lines(text.replace("\ufeff", "").rstrip("\x1a").splitlines())
    for number, line in enumerate(lines.text, 1):
        content, comment = split_comment(line)
        match = _FIELD.fullmatch(line)
        name = match[1].casefold() if match else ""
        if match and name == "title":
            content, comment = line, None
        elif match and name == "deal" and match[2].startswith("#"):
            content, comment = split_comment(line.replace("#", "", 1))
        if _sort_content(lines, number, content) == "heading":
            lines.headings.append(line.strip())
        elif comment is not None:
            lines.comments.append((number, comment.strip()))
    return lines


def _sort_content(lines: _Lines, number: int, content: str) -> str | None:
    match = _FIELD.fullmatch(content)
    name, value = (match[1].casefold(), match[2].strip()) if match else ("", "")
    if not content.strip() or content.startswith("```") or (name == "moves" and not value):
        return None
    if name not in _OWN_FIELDS and _continues_deck(lines, content):
        _add_to_deck(lines, number, content)
    elif not match and lines.fields.keys().isdisjoint(_OWN_FIELDS):
        return "heading"
    elif match and name != "moves":
        if name in lines.fields:
            first = lines.fields[name][0]
            raise ParseError(f"line {number}: {name} was already given on line {first}")
        if name == "format":
            _check_format(number, value)
        lines.fields[name] = (number, value)
        if name == "deck":
            _add_to_deck(lines, number, value)
    else:
        lines.moves.append((number, value if match else content))
    return None


def _continues_deck(lines: _Lines, content: str) -> bool:
    if (
        not lines.deck
        or lines.moves
        or lines.deck[-1][0] < max(n for n, _ in lines.fields.values())
    ):
        return False
    words = card_words(content)
    if _FIELD.fullmatch(content):  # "stock: 4H AC ...", but not "redeals: 2"
        return lines.deck_cards < 52 and len(words) != 1 and all(map(spells_cards, words))
    if lines.deck_cards >= 52:
        # A card too many is reported as that, but a move such as "stack 2 3" is not cards.
        return len(words) > 0 and all(map(find_card, words))
    return not words or spells_cards(words[0]) or len(words[0]) <= 3


def _add_to_deck(lines: _Lines, number: int, content: str) -> None:
    lines.deck.append((number, content))
    lines.deck_cards += count_cards(card_words(content))


def _check_format(number: int, value: str) -> None:
    if not re.fullmatch(r"[0-9]{1,9}", value) or int(value) < 1:
        raise ParseError(f"line {number}: format must be {FORMAT}, not {quoted(value)}")
    if int(value) > FORMAT:
        raise ParseError(
            f"line {number}: this record is in format {value}, newer than the format {FORMAT} "
            "that this cardwidgets reads; upgrade cardwidgets"
        )


def _opening(lines: _Lines) -> Game:
    fields = lines.fields
    if "game" not in fields:
        raise ParseError("line 1: a record needs a line 'game: NAME', and this has none")
    with _on_line(fields["game"][0]):
        game = find_game(fields["game"][1], as_saved="format" in fields)
    spellings = {name.casefold(): name for name in declared_options(game)}
    options: dict[str, Any] = {}
    header_line = min(fields[name][0] for name in fields.keys() & _OWN_FIELDS)
    for name, (number, value) in fields.items():
        if number < header_line and not get_close_matches(name, spellings):
            # "Pyramid: 2026" looked like an option, but is nothing like one of this game's.
            lines.headings.append(lines.text[number - 1].strip())
        elif name not in _OWN_FIELDS:
            with _on_line(number):
                option = find_option(game, spellings.get(name, name))
                options[option.name] = option.read(value)
    pack = pack_of(game, checked_options(game, options)).cards
    deck = read_deck_lines(lines.deck, pack, suits_matter=game.suits_matter) if lines.deck else None
    if "deal" in fields:
        with _on_line(fields["deal"][0]):
            deal = read_deal_number(fields["deal"][1])
            if deck not in (None, numbered_deck(deal, pack)):
                raise ParseError(f"deal {deal} is not the deck that is also given; keep one")
        return game.deal(deal, **options)
    if deck is None:
        raise ParseError(
            f"line {fields['game'][0]}: a record needs a line 'deal: NUMBER' or 'deck: CARDS'"
        )
    return game.from_deck(deck, **options)


def _start_count(lines: _Lines) -> int:
    _, value = lines.fields.get("start", (0, "0"))
    if not re.fullmatch(r"[0-9]{1,9}", value):
        raise _bad_start(lines, "the number of moves")
    return int(value)


def _bad_start(lines: _Lines, most: str) -> ParseError:
    number, value = lines.fields["start"]
    return ParseError(
        f"line {number}: start must be a number from 0 to {most}, not {quoted(value)}"
    )
