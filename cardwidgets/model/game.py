"""`Game`: the one class to subclass. Each instance is one position of that game."""

from __future__ import annotations

import operator
import random
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast

from cardwidgets.formats.captions import caption, outcome
from cardwidgets.formats.decks import Text, numbered_lines
from cardwidgets.formats.forms import Places
from cardwidgets.formats.move_lines import Moves
from cardwidgets.formats.moves import find_move
from cardwidgets.model import catalog
from cardwidgets.model.copies import told_apart
from cardwidgets.model.inheritance import drop_stale_shortcuts
from cardwidgets.model.lookahead import look_ahead
from cardwidgets.model.names import FORBIDDEN_OPTIONS
from cardwidgets.model.options import checked_options, declared_options
from cardwidgets.model.packs import declare_pack, pack_of
from cardwidgets.model.position import Origin, Position, set_legal, set_path
from cardwidgets.model.sight import never_shown
from cardwidgets.model.spelling import SHORTHAND, single_moves
from cardwidgets.model.turning import after_all, after_turning
from cardwidgets.model.typed_games import (
    board_text,
    from_board_lines,
    from_deck_lines,
    our_setup,
    places_at_start,
    set_up,
)
from cardwidgets.model.unknown import allow_for_unknown_cards, one_way, unknown_count
from cardwidgets.pictures.svg import board_svg
from cardwidgets.pieces.board import Board
from cardwidgets.pieces.cards import Card, CardSet, as_dealt
from cardwidgets.pieces.decks import Deck, deal_number, numbered_deck, random_deal_number
from cardwidgets.pieces.errors import IllegalMove, ParseError, counted, listed, quoted
from cardwidgets.pieces.move import Move, taps_left

if TYPE_CHECKING:
    from typing_extensions import Self

Status = Literal["playing", "won", "lost"]

#: A user's game may cycle, so whatever plays by itself stops after this many moves.
MOVE_LIMIT = 1000


class _UnknownCount:
    """How many cards on the board are not known: those typed as `??`, and not turned since.

    >>> cw.DarnIt.from_deck("5H ?? x51").unknown_count
    51
    """

    # Unlike a property, this yields to a user's state of the same name.
    def __get__(self, position: Game | None, owner: type) -> int:
        return self if position is None else unknown_count(position)  # type: ignore[return-value]


class Game(Position):
    """A position in a game of patience: immutable, hashable and picklable.

    A new game writes `setup`, `legal_moves`, `apply`, `is_won` and `board`.

    >>> class Turner(cw.Game):
    ...     def setup(self, deck):
    ...         return self.replace(stock=deck[:3], waste=())
    ...
    ...     def legal_moves(self):
    ...         yield cw.Move("draw", taps="stock")
    ...
    ...     def apply(self, move):
    ...         return self.replace(stock=self.stock[:-1], waste=self.waste + self.stock[-1:])
    ...
    ...     def is_won(self):
    ...         return not self.stock
    ...
    ...     def board(self):
    ...         stock = cw.Pile("stock", self.stock, at=(0, 0), face_up=False)
    ...         return cw.Board(stock, cw.Pile("waste", self.waste, at=(1, 0)))
    >>> Turner.deal(1).play("draw; draw; draw").status
    'won'
    """

    #: How records and statistics name the game. Both come from the class's name by default.
    name: ClassVar[str] = "game"
    title: ClassVar[str] = "Game"
    #: The rules, for the table's Info page; by default the class's docstring.
    info: ClassVar[str] = ""
    #: Whose game it is, for the table's About page.
    credit: ClassVar[str] = ""
    #: One example of each kind of move, so that errors can tell unreadable from illegal.
    notation: ClassVar[tuple[str, ...]] = ()
    #: False lets a deck be typed as ranks alone.
    suits_matter: ClassVar[bool] = True
    #: Small positions for `practice`, each as (deal number, options, moves).
    practice_games: ClassVar[tuple[tuple[int, dict[str, Any], str], ...]] = ()
    #: Splits the statistics by `statistics_group`: (name, heading, a label for each group).
    statistics_split: ClassVar[tuple[str, str, tuple[str, ...]] | None] = None
    #: A method that takes a `Meter` and returns a winning line, or None if there is none.
    tuned_solver: ClassVar[Callable[..., Iterable[Move] | None] | None] = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in declared_options(cls):
            if name in FORBIDDEN_OPTIONS:
                raise TypeError(f"an option cannot be called {name!r}; choose another name")
        declare_pack(cls)
        catalog.register(cls)
        allow_for_unknown_cards(cls)
        drop_stale_shortcuts(cls, Game)

    # Starting a game

    @classmethod
    def deal(cls, number: int | None = None, **options: Any) -> Self:
        """The opening position of a numbered deal, or of a random one.

        >>> cw.Pyramid.deal(7, redeals=2)
        <Pyramid, deal 7, redeals=2, goal='all'>
        """
        number = random_deal_number() if number is None else deal_number(number)
        options = checked_options(cls, options)
        deck = numbered_deck(number, pack_of(cls, options).cards)
        return cls._open(Origin(deck, number, options))

    @classmethod
    def from_deck(cls, cards: Text, **options: Any) -> Self:
        """The opening position for a whole deck: text, a sequence of cards, or a file's `Path`.

        Write `??` for a card that you cannot see.

        >>> cw.DarnIt.from_deck("K♥ 10♠ ?? x50").current
        'KH'
        """
        if isinstance(cards, tuple | list) and set(map(type, cards)) == {Card}:
            # Cards from another deck need no reading.
            chosen = checked_options(cls, options)
            if Counter(cards) == Counter(pack_of(cls, chosen).cards):
                return cls._open(Origin(as_dealt(cards), None, chosen))
        return from_deck_lines(cls, numbered_lines(cards, "deck"), options)

    @classmethod
    def from_board(cls, text: Text, /, **options: Any) -> Self:
        """A game in progress, as you would type it. Cards that are not named have been removed.

        >>> position = cw.Pyramid.from_board('''
        ...       KS
        ...     6H  --
        ...     stock: 7S ?? ??
        ...     redeals left: 1
        ... ''')
        >>> position.unknown_count, position.redeals, position.play("draw").talon
        (2, 1, '7S')
        """
        return from_board_lines(cls, numbered_lines(text, "board"), options)

    @classmethod
    def practice(cls, number: int = 1) -> Self:
        """A late position, small enough for a plain search. They count from 1.

        >>> cw.solve(cw.Pyramid.practice(1), algorithm="bfs").winnable
        True
        """
        numbers = range(1, len(cls.practice_games) + 1)
        if not numbers:
            raise ValueError(f"{cls.title} has no practice positions")
        if not hasattr(number, "__index__") or number is True or number not in numbers:
            raise ValueError(f"number must be {listed(numbers)}, not {quoted(number)}")
        deal, options, moves = cls.practice_games[number - 1]
        return cls.deal(deal, **options).play(moves)

    @classmethod
    def _open(cls, origin: Origin, places: Places | None = None) -> Self:
        origin = origin.at_start()
        blank = cls._build(origin, {}, None)
        if origin.told and origin.told.layout:
            method, position = "setup_board", set_up(blank, places or places_at_start(origin))
        else:
            method, position = "setup", blank.setup(origin.deck)
        if not isinstance(position, cls):
            raise TypeError(_must_return(cls, method, position))
        position._check_state(f"{method}()")
        return position

    # Playing

    def moves(self) -> list[Move]:
        """The legal moves, in a stable order. There are none once the game is over.

        >>> [str(move) for move in cw.Pyramid.deal(1).moves()]
        ['remove AS QH', 'remove AH QH', 'remove 3C TS', 'draw']
        """
        return list(self._moves())

    def play(self, *moves: Moves, turns: Text | None = None) -> Self:
        """The position after these moves, given as Moves or text. This one stays as it is.

        >>> cw.Pyramid.deal(1).play("remove 3C TS", "draw; draw").talon
        'AC'

        A move that turns unknown cards must be told what they are, in order.

        >>> cw.DarnIt.from_deck("5H ?? x51").play("place b2", turns="QS").history[-1].turns
        ('QS',)
        """
        if turns is not None:
            return after_all(self, list(single_moves(self, moves)), turns)
        if len(moves) == 1 and type(moves[0]) is Move:
            return self._after(self._find(moves[0]))
        if len(moves) == 1 and type(moves[0]) is str:
            for move in self._moves():
                if str(move) == moves[0]:
                    return self._after(move)
        last = deque(self._walk(moves), maxlen=1)
        return last[0][1] if last else self

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost".

        >>> cw.Pyramid.deal(1).status
        'playing'
        """
        if self._moves():
            return "playing"
        return "won" if self.is_won() else "lost"

    @property
    def why_lost(self) -> str | None:
        """Why the game is lost, or None if it is not.

        >>> print(cw.Pyramid.deal(1).why_lost)
        None
        """
        return self.explain_loss() if self.status == "lost" else None

    def reshuffled(self, rng: random.Random | int | None = None) -> Self:
        """The same view, with the unseen cards shuffled and no deal number.

        `rng` is a `random.Random` or a seed. With unknown cards, it is one way that they could lie.

        >>> position = cw.Pyramid.deal(1)
        >>> guess = position.reshuffled(0)
        >>> guess.pyramid == position.pyramid, guess.stock == position.stock
        (True, False)
        """
        if not isinstance(rng, random.Random):
            rng = random.Random(rng if rng is None else operator.index(rng))
        if self._origin.told:
            return one_way(self, rng)
        unseen = self.unseen
        # Shuffling from sorted order leaves no trace of the true one in the result.
        shuffled = list(CardSet(unseen))
        rng.shuffle(shuffled)
        hidden = [card for card in self.deck if card in unseen]
        return self._with_cards_swapped(dict(zip(hidden, shuffled, strict=True)))

    unknown_count = _UnknownCount()

    def to_text(self) -> str:
        """The position as `from_board` reads it, hidden cards and all.

        >>> print(cw.DarnIt.from_deck("5H ?? x51").play("place b2", turns="QS").to_text())
        -- -- -- --
        -- 5H -- --
        -- -- -- --
        -- -- -- --
        turned: QS
        deck: ?? x50
        """
        return board_text(self)

    def _walk(self, moves: Iterable[Moves]) -> Iterator[tuple[Move, Self]]:
        """Each move with the position after it. Of several, an error says which."""
        position = self
        wanted = list(single_moves(self, moves))
        for number, typed in enumerate(wanted, 1):
            try:
                position = position._after(position._find(typed))
            except (IllegalMove, ParseError) as error:
                which = f"move {number}, {quoted(str(typed))}: " if len(wanted) > 1 else ""
                raise type(error)(f"{which}{error}") from None
            yield cast("tuple[Any, Move]", position._path)[1], position

    def _moves(self) -> tuple[Move, ...]:
        legal = self._legal
        if legal is None:
            legal = () if self.is_won() else tuple(self.legal_moves())
            if type(self._origin.deck[0]) is not Card:
                legal = told_apart(self, legal)
            set_legal(self, legal)
        return legal

    def _find(self, move: Move | str) -> Move:
        for legal in self._moves():
            if legal is move:
                return legal
        return find_move(self, move, SHORTHAND.of(type(self)))

    def _after(self, move: Move) -> Self:
        """Play a move that is known to be legal."""
        if move.turns or self._origin.unknown:
            return after_turning(self, move)
        return self._applied(move)

    def _applied(self, move: Move) -> Self:
        result = self.apply(move)
        if type(result) is not type(self):
            raise TypeError(_must_return(type(self), "apply", result))
        if result._path is not self._path or result is self:
            result = result.replace()
        set_path(result, (self._path, move))
        return result

    # What every game writes

    def setup(self, deck: Deck) -> Self:
        """Lay out the deck: `return self.replace(stock=deck, waste=())`."""
        raise self._unwritten("setup(self, deck), to lay out the cards")

    def legal_moves(self) -> Iterable[Move]:
        """Yield every move that the rules allow. A game with none is lost."""
        raise self._unwritten("legal_moves(self), to list what the rules allow")

    def apply(self, move: Move) -> Self:
        """The position after a legal move: `return self.replace(...)`."""
        raise self._unwritten("apply(self, move), to make the next position")

    def is_won(self) -> bool:
        """Whether the game is won."""
        raise self._unwritten("is_won(self), to say when the player has won")

    def board(self) -> Board:
        """Where every card lies.

        >>> cw.DarnIt.deal(1).board().facts
        {'Mode': 'Fill the Table', 'Cards left': '52'}
        """
        raise self._unwritten("board(self), to say where the cards lie")

    def _unwritten(self, method: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} needs a method {method}")

    # What a game may write

    def setup_board(self, places: Places) -> Self:
        """Like `setup`, but from the cards of each named place. Write it to have `from_board`.

        `places` has a tuple for each place of the board, top card last:
        `return self.replace(stock=places["stock"], waste=places["waste"])`.
        """
        return our_setup(self, places)

    @property
    def unseen(self) -> frozenset[Card]:
        """The cards not yet shown: by default, those that no board so far has had in sight.

        >>> len(cw.Pyramid.deal(1).play("draw").unseen)
        23
        """
        return never_shown(self)

    def explain_move(self, move: Move) -> str | None:
        """Why an illegal move is illegal, or None for the general wording.

        >>> cw.Pyramid.deal(1).explain_move(cw.Move("redeal"))
        'a redeal needs...'
        """
        return None

    def explain_taps(self, taps: tuple[str, ...]) -> str | None:
        """Why these taps make no move, or None for the general wording.

        >>> cw.Pyramid.deal(1).explain_taps(("4C", "5C"))
        '4 + 5 is 9...'
        """
        return None

    def explain_loss(self) -> str:
        """Why this lost position is lost."""
        return "no move is left"

    def can_select(self, target: str) -> bool:
        """Whether a tap selects this target: by default, when it starts a longer move.

        >>> cw.Pyramid.deal(1).can_select("QH"), cw.Pyramid.deal(1).can_select("JD")
        (True, False)
        """
        return any(taps_left(move, (target,)) for move in self._moves())

    def automatic_move(self) -> Move | None:
        """The move that a table with `auto_faces` makes for the player, if any.

        >>> cw.DarnIt.deal(1).automatic_move()
        Move('place', 'a2')
        """
        return None

    def hint(self) -> Move | None:
        """A good move, chosen without the order of the unseen cards. None once the game is over.

        >>> position = cw.DarnIt.deal(1)
        >>> position.hint() in position.moves()
        True
        """
        return look_ahead(self)

    def key(self) -> Hashable:
        """Equal for positions of one deal that play alike. Searches visit each key once.

        >>> start = cw.DarnIt.deal(1)
        >>> start.play("place a2").key() == start.play("place d3").key()
        True
        """
        return tuple(self._state.values())

    def heuristic(self) -> float:
        """How many moves a win needs at least. It must never be too many.

        >>> cw.Pyramid.deal(1).heuristic()
        52
        """
        return 0

    def statistics_group(self) -> int:
        """The index of this position's group in `statistics_split`."""
        return 0

    # Display

    def __repr__(self) -> str:
        moves = len(self.history)
        progress = f", after {counted(moves, 'move')}" if moves else ""
        return f"<{caption(self)}{progress}>"

    def __str__(self) -> str:
        return "\n".join(filter(None, [caption(self), str(self.board()), outcome(self)]))

    def _repr_svg_(self) -> str:
        return board_svg(self.board(), caption(self), outcome(self))


allow_for_unknown_cards(Game)


def opening(position: Game) -> Game:
    """The position as it was dealt."""
    return position._open(position._origin)


def is_reachable(position: Game) -> bool:
    """Whether its history leads to it, as it may not after a `replace` by hand."""
    try:
        return opening(position).play(position.history) == position
    except (IllegalMove, ParseError):
        return False


def require_position(value: object, user: str) -> Game:
    """Refuse what is not a position, saying how to get one."""
    if isinstance(value, Game):
        return value
    source = "its .position" if hasattr(value, "position") else "what deal() or from_deck() gives"
    raise TypeError(f"{user} needs a position, not {quoted(value)}; use {source}")


def _must_return(game: type, method: str, result: object) -> str:
    return f"{game.__name__}.{method}() must return self.replace(...), not {quoted(result)}"
