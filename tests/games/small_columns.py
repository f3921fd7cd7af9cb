"""Column games so small that every position can be listed, under many mixtures of house rules."""

import random
from collections import defaultdict

import cardwidgets as cw

BUILDING = {
    "colours": lambda card, other: card.rank == other.rank - 1 and card.colour != other.colour,
    "suit": lambda card, other: card.rank == other.rank - 1 and card.suit == other.suit,
    "any suit": lambda card, other: card.rank == other.rank - 1,
    "up or down": lambda card, other: abs(card.rank - other.rank) == 1 and card.suit == other.suit,
    "equal": lambda card, other: card.rank == other.rank,
}
LIFTING = {
    "runs": lambda rules, card, other: rules.builds_on(card, other),
    "suited runs": lambda rules, card, other: (
        card.suit == other.suit and card.rank == other.rank - 1
    ),
    "anything": lambda rules, card, other: True,
    "one card": lambda rules, card, other: False,
}
STARTING = {
    "any": lambda rules, card: True,
    "kings": lambda rules, card: card.rank == rules.pack.ranks[-1],
    "none": lambda rules, card: False,
}
LIMITS = {
    "none": lambda cells, columns: None,
    "room": lambda cells, columns: (1 + cells) << columns,
    "perverse": lambda cells, columns: 1 if cells + columns else 3,
}
PACKS = [
    cw.Pack(suits="SH", ranks=4),
    cw.Pack(suits="SH", ranks=5),
    cw.Pack(suits="SHC", ranks=3),
    cw.Pack(suits="SS", ranks=4),
    cw.Pack(suits="SHS", ranks=3),
]
STOCKS = [
    {},
    {"draw": 1},
    {"draw": 1, "recycles": True},
    {"draw": 2, "recycles": True},
    {"draw": 3, "recycles": True},
    {"draw": 2},
    {"deals_rows": True},
]


def house_rules(seed):
    """A game whose every setting and hook is chosen at random."""
    rng = random.Random(seed)
    building, lifting, starting, limit = (
        rng.choice(list(kind.values())) for kind in (BUILDING, LIFTING, STARTING, LIMITS)
    )
    stock_rules = rng.choice(STOCKS)
    width, hidden, kept = rng.choice([2, 3, 3]), rng.choice([0, 0, 1, 9]), 4 * bool(stock_rules)
    whole_suits = rng.random() < 0.25

    def setup(self, deck):
        columns = [deck[kept + start :: width] for start in range(width)]
        return self.lay_out(columns, face_down=[hidden] * width, stock=deck[:kept])

    members = {
        "pack": rng.choice(PACKS),
        "free_cells": rng.choice([0, 0, 1]),
        "takes_back": rng.random() < 0.4,
        "whole_suits": whole_suits,
        "setup": setup,
        "builds_on": lambda self, *cards: (BUILDING["any suit"] if whole_suits else building)(
            *cards
        ),
        "moves_with": lifting,
        "starts_column": starting,
        "longest_run": lambda self, *room: limit(*room),
    }
    return type(f"HouseRules{seed}", (cw.ColumnGame,), members | stock_rules)


def every_position(start, most):
    """Each position in reach with its children, or None if there are too many. No key is used."""
    children = {start: None}
    positions = [start]
    for position in positions:
        children[position] = [position.play(move) for move in position.moves()]
        for child in children[position]:
            if child not in children:
                children[child] = None
                positions.append(child)
        if len(positions) > most:
            return None
    return children


def moves_to_win(children):
    """The length of the shortest win from each position that has one."""
    parents = defaultdict(list)
    for position, after in children.items():
        for child in after:
            parents[child].append(position)
    queue = [position for position in children if position.is_won()]
    distance = dict.fromkeys(queue, 0)
    for position in queue:
        for parent in parents[position]:
            if parent not in distance:
                distance[parent] = distance[position] + 1
                queue.append(parent)
    return distance


def in_reach(children, start):
    positions, met = [start], {start}
    for position in positions:
        positions += [child for child in dict.fromkeys(children[position]) if child not in met]
        met.update(children[position])
    return positions
