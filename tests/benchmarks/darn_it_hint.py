"""How often following Darn It's hint wins, and how long a hint takes.

Run as `python -m tests.benchmarks.darn_it_hint [first deal] [last deal]`.
"""

import random
import sys
from time import process_time

import cardwidgets as cw
from tests.benchmarks.report import report


def play_out(position, choose):
    while position.status == "playing":
        position = position.play(choose(position))
    return position.status == "won"


def main(first=1, last=10_000):
    deals = [cw.DarnIt.deal(number) for number in range(first, last + 1)]
    seconds = []

    def timed_hint(position):
        began = process_time()
        move = position.hint()
        seconds.append(process_time() - began)
        return move

    name = f"Darn It deals {first}-{last}"
    wins = sum(play_out(deal, timed_hint) for deal in deals)
    report(f"{name}, won by following the hint", 100 * wins / len(deals), "%", at_least=6)
    report(f"{name}, mean hint", 1000 * sum(seconds) / len(seconds), "ms", at_most=20)
    report(f"{name}, slowest hint", 1000 * max(seconds), "ms")

    rng = random.Random(0)
    wins = sum(play_out(deal, lambda position: rng.choice(position.moves())) for deal in deals)
    report(f"{name}, won by random play", 100 * wins / len(deals), "%")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
