"""How the time to read awkward text grows with its length: `python -m tests.benchmarks.parsers`."""

import time
from contextlib import suppress

import cardwidgets as cw

SIZE = 16_000
FILLERS = [
    " ",
    "\n",
    "1",
    "1 ",
    "1.",
    "a",
    ":",
    "a: ",
    "?",
    "?? x9 ",
    "-",
    "(",
    ",",
    "AC",
    "turns ",
    "#\n",
    "a\n",
]
HEADER = "game: pyramid\ndeal: 1\n"
READERS = {
    "A move": lambda text: cw.Pyramid.deal(1).play(f"{text}draw{text}!"),
    "A FreeCell move": lambda text: cw.FreeCell.deal(1).play(f"{text}7a{text}!"),
    "A deck": lambda text: cw.Pyramid.from_deck(f"{text}AC{text}!"),
    "A board": lambda text: cw.Klondike.from_board(f"{text}AC{text}!"),
    "A record": lambda text: cw.Record.parse(f"{text}\n{HEADER}{text}draw!"),
    "A record's deck": lambda text: cw.Record.parse(f"game: pyramid\ndeck: {text}\n{text}!"),
    "A record's board": lambda text: cw.Record.parse(f"game: pyramid\nboard: {text}\n{text}!"),
}


def seconds(read, text):
    began = time.process_time()
    with suppress(cw.ParseError, cw.IllegalMove):
        read(text)
    return time.process_time() - began


def main():
    print(f"| Text | Slowest filler | {SIZE:,} characters | Ten times as many |\n|---|---|---|---|")
    for name, read in READERS.items():
        times = {
            filler: [
                seconds(read, filler * (size // 2 // len(filler))) for size in (SIZE, 10 * SIZE)
            ]
            for filler in FILLERS
        }
        filler, (short, long) = max(times.items(), key=lambda item: item[1][1])
        print(
            f"| {name} | `{filler!r}` | {short * 1000:.0f} ms | {long * 1000:.0f} ms |", flush=True
        )


if __name__ == "__main__":
    main()
