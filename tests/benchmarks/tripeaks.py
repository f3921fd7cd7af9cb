"""TriPeaks' solver on the peer's decks, and how often following its hint wins.

Run as `python -m tests.benchmarks.tripeaks`; it takes a minute or two.
"""

from time import process_time

import cardwidgets as cw
from tests import peer_decks
from tests.benchmarks.pyramid_solver import measure
from tests.benchmarks.report import report

DEALS = range(1, 1001)


def against_the_peer():
    positions = [cw.TriPeaks.from_deck(pyramid.deck) for pyramid, _ in peer_decks.peer_decks()]
    verdicts = measure("The peer's 1,500 decks", positions, mean_ms=50, time_limit=None)
    report("  winnable, beside the peer's 1,457", verdicts.count(True), "decks", at_least=1457)
    measure("The first 10, shortest=True", positions[:10], shortest=True, time_limit=None)


def follow_hints():
    wins = hints = seconds = 0
    for deal in DEALS:
        position = cw.TriPeaks.deal(deal)
        while position.status == "playing":
            began = process_time()
            move = position.hint()
            seconds, hints = seconds + process_time() - began, hints + 1
            position = position.play(move)
        wins += position.is_won()
    print(f"\nDeals 1-{len(DEALS)}")
    report("  won by following hints", 100 * wins / len(DEALS), "%")
    report("  mean hint", 1000 * seconds / hints, "ms", at_most=50)


def main():
    if peer_decks.PATH.exists():
        against_the_peer()
    else:
        print(f"Skipped: {peer_decks.ABSENT}")
    follow_hints()


if __name__ == "__main__":
    main()
