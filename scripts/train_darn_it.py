"""Train Darn It's value function by self-play, and write the weights that the hint reads.

Run as `python scripts/train_darn_it.py [games] [seed] [file]`, with the extra `train`.

A table is two arrays, each indexed by rank: `spread`, which says how that rank's cards lie over the
zones (as an index into SPREADS), and `left`, which counts its unseen cards. The network values a
table just before a card is turned. This is a compiled twin of `games/darn_it/hint`.
"""

import sys
import zlib
from itertools import permutations
from math import exp, sqrt
from pathlib import Path

import numpy as np
from numba import njit

from cardwidgets.games.darn_it.hint.network import (
    COURT_ROWS,
    EMPTY_ROWS,
    FINE,
    FINER,
    FIVE_ROWS,
    LEFT_ROWS,
    PAIR_ROWS,
    ROWS,
    SPREADS,
    TEN_ROWS,
    UNITS,
    WEIGHTS,
    WIDTH,
    ZERO,
    ZONE_ROWS,
)

Array = np.ndarray
Net = tuple[Array, ...]

COUNTS = np.array(SPREADS)
TOTAL = COUNTS.sum(axis=1)
ADDED = np.full((len(SPREADS), 4), -1)
REORDERED = np.zeros((4, 4, len(SPREADS)), np.int64)
PARTS = np.full((len(SPREADS), 5, 7), -1)
for index, counts in enumerate(SPREADS):
    for zone in range(4 if sum(counts) < 4 else 0):
        ADDED[index, zone] = SPREADS.index(tuple(n + (z == zone) for z, n in enumerate(counts)))
    for a, b, c in permutations((1, 2, 3)):
        REORDERED[a, b, index] = SPREADS.index((counts[0], counts[a], counts[b], counts[c]))
    for kept in range(5):
        parts = [i for i, s in enumerate(COUNTS) if s.sum() == kept and (s <= counts).all()]
        PARTS[index, kept, : len(parts)] = parts

compiled = njit(fastmath=True, error_model="numpy", cache=True)
# For the inner loops, which make no arrays: counting references to them is wasted.
inner = njit(fastmath=True, error_model="numpy", cache=True, _nrt=False)


@inner
def room(spread: Array, left: Array, zone: int) -> int:
    """The empty cells of a zone: 0 is the centre, and 1 to 3 are the jacks', queens' and kings'."""
    cells = left[10 + zone] if zone else 4
    for rank in range(1, 11):
        cells -= COUNTS[spread[rank], zone]
    return cells


@inner
def find_rows(spread: Array, left: Array, rows: Array) -> None:
    """Write the numbers of the twelve embeddings that describe a table."""
    # Each zone as one number, to be sorted by (cards to come, empty cells).
    a = left[11] * 32 + room(spread, left, 1) * 4 + 1
    b = left[12] * 32 + room(spread, left, 2) * 4 + 2
    c = left[13] * 32 + room(spread, left, 3) * 4 + 3
    first, last = min(a, b, c), max(a, b, c)
    middle = a + b + c - first - last
    p, q = first % 4, middle % 4
    for rank in range(1, 5):
        one, other = REORDERED[p, q, spread[rank]], REORDERED[p, q, spread[10 - rank]]
        low, high = min(one, other), max(one, other)
        rows[rank - 1] = PAIR_ROWS[TOTAL[one] + left[rank]] + high * (high + 1) // 2 + low
    rows[4] = FIVE_ROWS[(TOTAL[spread[5]] + left[5]) // 2] + REORDERED[p, q, spread[5]]
    rows[5] = TEN_ROWS[TOTAL[spread[10]] + left[10]] + REORDERED[p, q, spread[10]]
    empty = room(spread, left, 0)
    for place, zone in enumerate((first, middle, last)):
        courts, cells = zone // 32, zone // 4 % 8
        rows[6 + place] = ZONE_ROWS + 15 * place + courts * (courts + 1) // 2 + cells
        empty += cells
    x, y, z = first // 32, middle // 32, last // 32
    rows[9] = COURT_ROWS + z * (z + 1) * (z + 2) // 6 + y * (y + 1) // 2 + x
    rows[10] = EMPTY_ROWS + empty
    rows[11] = LEFT_ROWS + left[0]


@inner
def evaluate(net: Net, spread: Array, left: Array) -> float:
    """The network's chance for a table. It leaves its workings in `net`, for `learn`."""
    embeddings, hidden, biases, output, rows, sums, units, _ = net
    find_rows(spread, left, rows)
    for i in range(WIDTH):
        sums[i] = 0
    for k in range(12):
        row = rows[k]
        for i in range(WIDTH):
            sums[i] += embeddings[row, i]
    zero = np.float32(0)
    for i in range(WIDTH):
        sums[i] = max(sums[i], zero)
    logit = biases[UNITS]
    for unit in range(UNITS):
        total = biases[unit]
        for i in range(WIDTH):
            total += hidden[unit, i] * sums[i]
        units[unit] = max(total, zero)
        logit += output[unit] * units[unit]
    return 1 / (1 + exp(-np.float64(logit)))


@inner
def clear(net: Net, spread: Array, left: Array, careless: bool) -> float:
    """Clear a full table in the best way, or a careless one. Returns its chance."""
    full, kept, choices = net[-1]
    ways, cards = 1, 0
    for rank in range(1, 11):
        full[rank], kept[rank], choices[rank] = spread[rank], 0, 1
        held = TOTAL[spread[rank]]
        if rank < 10:
            kept[rank] = held % 2 if rank == 5 else max(held - TOTAL[spread[10 - rank]], 0)
        cards += held - kept[rank]
        while PARTS[spread[rank], kept[rank], choices[rank]] >= 0:
            choices[rank] += 1
        ways *= choices[rank]
    if not cards:
        return 0.0
    best, best_way = -1.0, 0
    start = np.random.randint(ways) if careless else 0
    for way in range(start, start + 1 if careless else ways):
        keep(full, kept, choices, way, spread)
        chance = evaluate(net, spread, left)
        if chance > best:
            best, best_way = chance, way
    keep(full, kept, choices, best_way, spread)
    return best


@inner
def keep(full: Array, kept: Array, choices: Array, way: int, spread: Array) -> None:
    for rank in range(10, 0, -1):
        if choices[rank] > 1:
            spread[rank] = PARTS[full[rank], kept[rank], way % choices[rank]]
            way //= choices[rank]
        else:
            spread[rank] = PARTS[full[rank], kept[rank], 0]


@inner
def reply(
    net: Net,
    spread: Array,
    left: Array,
    rank: int,
    best_spread: Array,
    trial: Array,
    careless: bool,
) -> float:
    """Play a turned card, already taken from `left`, and any clearing. Returns the chance then.

    The table that results is written to `best_spread`. The chance is 0 only for a lost game.
    """
    empty = 4 + left[11] + left[12] + left[13]
    for other in range(1, 11):
        empty -= TOTAL[spread[other]]
    if rank > 10 and room(spread, left, rank - 10) < 0:
        return 0.0
    best, best_score = 0.0, -1.0
    for zone in range(4 if rank <= 10 else 1):
        if rank <= 10 and not room(spread, left, zone):
            continue
        for other in range(11):
            trial[other] = spread[other]
        if rank <= 10:
            trial[rank] = ADDED[spread[rank], zone]
        if not left[0]:
            chance = 1.0
        elif empty == (rank <= 10):
            chance = clear(net, trial, left, careless)
        else:
            chance = evaluate(net, trial, left)
        score = np.random.random() if careless else chance
        if score > best_score:
            best, best_score = chance, score
            for other in range(11):
                best_spread[other] = trial[other]
    return best


@inner
def take(left: Array, rank: int, cards: int) -> None:
    left[rank] -= cards
    left[0] -= cards


@compiled
def opening() -> tuple[Array, Array]:
    left = np.full(14, 4)
    left[0] = 52  # there is no rank 0, so its place holds the total
    return np.zeros(11, np.int64), left


@inner
def backed_up(net: Net, spread: Array, left: Array, after: Array, trial: Array) -> float:
    """The exact mean, over the next rank, of the best reply."""
    total = 0.0
    for rank in range(1, 14):
        cards = left[rank]
        if cards:
            take(left, rank, 1)
            total += cards * reply(net, spread, left, rank, after, trial, False)
            take(left, rank, -1)
    return total / left[0]


@inner
def step(weight: float, square: float, gradient: float, rate: float) -> tuple[float, float]:
    """One RMSprop step: the new weight, and the new running mean of its gradient's square."""
    square += np.float32(0.002) * (gradient * gradient + np.float32(1e-12) - square)
    return weight - rate * gradient / np.sqrt(square), square


@compiled
def learn(
    net: Net, squares: Net, spread: Array, left: Array, target: float, rate: float, back: Array
) -> float:
    """Move a table's value towards `target`, by the gradient of the cross entropy."""
    embeddings, hidden, biases, output, rows, sums, units, _ = net
    embeddings2, hidden2, biases2, output2 = squares
    error = np.float32(evaluate(net, spread, left) - target)
    back[:] = 0
    for u in range(UNITS):
        if units[u] > 0:
            share = error * output[u]
            for i in range(WIDTH):
                back[i] += share * hidden[u, i]
                hidden[u, i], hidden2[u, i] = step(
                    hidden[u, i], hidden2[u, i], share * sums[i], rate / np.float32(4)
                )
            biases[u], biases2[u] = step(biases[u], biases2[u], share, rate)
            output[u], output2[u] = step(
                output[u], output2[u], error * units[u], rate / np.float32(4)
            )
    biases[UNITS], biases2[UNITS] = step(biases[UNITS], biases2[UNITS], error, rate)
    for i in range(WIDTH):
        back[i] *= sums[i] > 0
    for row in rows:
        for i in range(WIDTH):
            embeddings[row, i], embeddings2[row, i] = step(
                embeddings[row, i], embeddings2[row, i], back[i], rate
            )
    return error * error


@compiled
def train(net: Net, squares: Net, games: int, rate: float, seed: int) -> float:
    """Play games, and learn from each backwards. Returns the root mean square error."""
    np.random.seed(seed)
    spreads, lefts = np.zeros((52, 11), np.int64), np.zeros((52, 14), np.int64)
    after, trial, back = np.zeros(11, np.int64), np.zeros(11, np.int64), np.zeros(WIDTH, np.float32)
    deck = np.arange(52) // 4 + 1
    errors, lessons = 0.0, 0
    for game in range(games):
        # Reviews must also judge the tables that poor play leaves.
        slips = (0.5, 0.15, 0.05, 0.05, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)[game % 10]
        spread, left = opening()
        for turn in range(52):
            spreads[turn], lefts[turn] = spread, left
            # Turn only a card that does not lose, so that late tables are seen.
            for tried in range(turn, 52):
                pick = np.random.randint(tried, 52)
                deck[pick], deck[tried] = deck[tried], deck[pick]
                rank = deck[tried]
                take(left, rank, 1)
                if reply(net, spread, left, rank, after, trial, np.random.random() < slips):
                    deck[turn], deck[tried] = rank, deck[turn]
                    spread[:] = after
                    break
                take(left, rank, -1)
            else:
                break
        for earlier in range(turn, -1, -1):
            target = backed_up(net, spreads[earlier], lefts[earlier], after, trial)
            errors += learn(net, squares, spreads[earlier], lefts[earlier], target, rate, back)
            lessons += 1
    return sqrt(errors / lessons)


def network(*weights: Array) -> Net:
    """Weights, followed by the room that `evaluate` works in."""
    kind = weights[0].dtype
    clearing = tuple(np.zeros((3, 11), np.int64))
    return (
        *weights,
        np.zeros(12, np.int64),
        np.zeros(WIDTH, kind),
        np.zeros(UNITS, kind),
        clearing,
    )


def trained(games: int, seed: int, rate: float = 3e-3) -> list[Array]:
    rng = np.random.default_rng(seed)
    weights = [
        rng.normal(0, 0.05, (ROWS, WIDTH)),
        rng.normal(0, WIDTH**-0.5, (UNITS, WIDTH)),
        np.append(np.full(UNITS, 0.1), -2),
        np.resize([0.3, -0.3], UNITS),
    ]
    weights = [layer.astype(np.float32) for layer in weights]
    net, squares = network(*weights), tuple(np.full_like(layer, 1e-5) for layer in weights)
    rounds = 100
    for done in range(rounds):
        now = np.float32(rate * (1 - done / rounds) ** 2)
        error = train(net, squares, games // rounds, now, rng.integers(2**31))
        if done % 10 == 9:
            chance = evaluate(net, *opening())
            print(f"{done + 1}%: error {error:.4f}, the opening's chance {chance:.2%}", flush=True)
    return weights


def save(weights: list[Array], path: Path | str) -> None:
    embeddings, hidden, biases, output = (layer.astype(float) for layer in weights)
    first = np.rint(ZERO + FINE * embeddings)
    assert 0 <= first.min() < first.max() < 2**16 // 12, "twelve must add up within 16 bits"
    later = np.concatenate([hidden.T.ravel(), biases[:-1], output, biases[-1:]])
    data = first.astype("<u2").tobytes() + np.rint(FINER * later).astype("<i4").tobytes()
    Path(path).write_bytes(zlib.compress(data, 9))


def load(path: Path | str = WEIGHTS) -> Net:
    """A saved network. In 64 bits its sums are exact, as the hint's are."""
    data = zlib.decompress(Path(path).read_bytes())
    first = np.frombuffer(data, "<u2", ROWS * WIDTH).astype(float).reshape(ROWS, WIDTH)
    later = np.frombuffer(data, "<i4", offset=2 * ROWS * WIDTH) / FINER
    *hidden, biases, output = later[:-1].reshape(-1, UNITS)
    hidden = np.ascontiguousarray(np.transpose(hidden))
    return network((first - ZERO) / FINE, hidden, np.append(biases, later[-1]), output)


def main(games: int | str = 600_000, seed: int | str = 0, path: Path | str = WEIGHTS) -> None:
    save(trained(int(games), int(seed)), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
