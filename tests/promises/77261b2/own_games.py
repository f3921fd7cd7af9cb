"""Games that a user of this release wrote, with names that a later release might want."""

import random

import cardwidgets as cw


class Klondike(cw.Game):
    """Not the classic: turn cards, and score those that match the suit before."""

    decks = cw.Option([1, 2])
    algorithm = cw.Option(["slow", "fast"])
    time_limit = cw.Option([10, 20])
    heuristics = cw.Option([False, True])
    show_odds = cw.Option([False, True])

    def setup(self, deck):
        return self.replace(pack=deck[:6], waste=(), score=0, unknown_count=7, to_text="mine")

    def legal_moves(self):
        if self.pack:
            yield cw.Move("turn", taps="pack")

    def apply(self, move):
        card = self.pack[-1]
        score = self.score + (bool(self.waste) and self.waste[-1].suit == card.suit)
        return self.replace(pack=self.pack[:-1], waste=(*self.waste, card), score=score)

    def is_won(self):
        return not self.pack

    def board(self):
        pack = cw.Pile("pack", self.pack, (0, 0), face_up=False)
        return cw.Board(pack, cw.Pile("waste", self.waste, (1.5, 0)))

    def odds(self):
        return "long"


class FreeCell(Klondike):
    pass


class Camelot(Klondike):
    pass


class Chatty(cw.Pyramid):
    """Pyramid's rules, with members of its own."""

    pack = "a box"
    colour = "green"

    def odds(self):
        return "short"

    def to_text(self):
        return "mine"

    def from_board(self):
        return "mine"

    def setup_board(self):
        return "mine"


def wander(position):
    return random.choice(position.moves())
