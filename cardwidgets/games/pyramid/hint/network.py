"""The networks that value a first pass: embeddings added up, a ReLU, and a weighted sum.

The weights come from `scripts/train_pyramid.py`. They are integers, so every machine adds them up
alike.
"""

import struct
import zlib
from functools import cache
from math import exp
from pathlib import Path

from cardwidgets.games.pyramid.hint.features import ROWS

#: There is a network for each of these, when every card must go.
TRAINED_REDEALS = (0, 1, 2)
WIDTH = 32
#: A weight is stored as `FINE * x`.
FINE = 512


def weights_file(redeals: int) -> Path:
    return Path(__file__).with_name(f"redeals-{redeals}.bin")


@cache
def _weights(redeals: int) -> list[tuple[int, ...]]:
    """The embeddings, and then the last layer for each size of the stock."""
    data = zlib.decompress(weights_file(redeals).read_bytes())
    return list(struct.iter_unpack(f"<{WIDTH}h", data))


def log_odds(rows: list[int], stock: int, redeals: int) -> int:
    """The log odds of a win, on a scale that compares tables with this many cards in the stock."""
    weights = _weights(redeals)
    sums = map(sum, zip(*[weights[row] for row in rows], strict=True))
    return sum([x * weight for x, weight in zip(sums, weights[ROWS + stock], strict=True) if x > 0])


def as_chance(scaled: float, stock: int) -> float:
    """What `log_odds` means with no redeal. Only that network has its biases, in a last row."""
    return 1 / (1 + exp(min(-(scaled / FINE + _weights(0)[-1][stock]) / FINE, 700)))
