"""A program written against this release. It runs beside copies of the files that it stored."""

import pickle
import random
from pathlib import Path

import own_games as own

import cardwidgets as cw

NAMES = """Board Card DarnIt Fan Game Grid IllegalMove Move Option ParseError Pile Pyramid Record
Replay Review Slot Solution Statistics Survey Table Trace TraceExplorer __version__ check_game
microsoft_steps reset_statistics review solve statistics survey"""
POSITION = cw.Pyramid.deal(1, redeals=2).play("remove 3C TS", "draw")
RECORD = cw.Record(
    POSITION,
    ["draw", "remove AC QH"],
    comments={1: "très bien"},
    title="First steps",
    note="A pair has gone.",
)


def figures(game):
    statistics = cw.statistics(game)
    return statistics.played, statistics.won


def names():
    assert all(hasattr(cw, name) for name in NAMES.split())


def positions():
    assert " ".join(cw.DarnIt.deal(1).deck[:5]) == "JD 2D 9H JC 5D"
    assert " ".join(cw.DarnIt.deal(2**31 - 1).deck[:3]) == "9S 2H 7C"
    assert (POSITION.talon, POSITION.redeals_left, POSITION.discards) == ("4H", 2, ("3C", "TS"))
    assert (cw.Card("10♥"), cw.Card("th").rank, cw.Card("TH").suit) == ("TH", 10, "H")
    assert cw.Move("remove", "TS", "3C") == POSITION.history[0]
    assert POSITION.reshuffled(random.Random(1)).unseen == POSITION.unseen
    assert cw.Pyramid.from_deck(POSITION.deck, redeals=2).play(POSITION.history) == POSITION
    assert POSITION.hint() in POSITION.moves()


def searches():
    for algorithm, nodes in [("dfs", 31), ("bfs", None), ("greedy", None), ("astar", None)]:
        solution = cw.solve(cw.Pyramid.practice(1), algorithm=algorithm, trace=True)
        assert (solution.winnable, solution.algorithm) == (True, algorithm)
        assert len(solution.trace) == solution.nodes == (nodes or solution.nodes)
    explorer = cw.TraceExplorer(solution, title="A*", step=3)
    assert (explorer.node, explorer.position) == (3, solution.trace.position(3))
    trace = cw.Trace(POSITION, max_nodes=5)
    trace.mark(trace.add(0, "draw"), "pruned", "why not")
    parent, moves, kind, reason = trace[1]
    assert (parent, moves, kind, reason) == (0, ("draw",), "pruned", "why not")
    assert cw.solve(POSITION, algorithm="bfs", node_limit=9).winnable is None


def surveys():
    result = cw.survey(cw.Pyramid, range(1, 6), own.wander, redeals=1)
    assert [row.moves for row in result.rows] == [59, 55, 53, 51, 61]
    deal, outcome, moves, nodes, error = result.rows[0]
    assert result.rows[0] == (deal, outcome, moves, nodes, error) == (1, "lost", 59, None, None)
    assert cw.survey("darn-it", range(1, 6)).wins == 2


def own_names():
    start = own.Klondike.deal(3, decks=2)
    end = start.play(["turn"] * 6)
    assert (len(start.deck), start.decks, len(start.pack), end.status) == (52, 2, 6, "won")
    assert (end.score, end.unknown_count, end.to_text, end.odds()) == (0, 7, "mine", "long")
    assert cw.check_game(own.Klondike, 2)
    for name, game in [
        ("klondike", own.Klondike),
        ("freecell", own.FreeCell),
        ("Camelot", own.Camelot),
    ]:
        assert type(cw.Table(name).position) is game
    assert (own.Klondike.name, own.FreeCell.name) == ("klondike", "free-cell")
    assert cw.Table(own.Klondike, show_odds=True).position.show_odds is True
    chosen = cw.survey(own.Klondike, [1], algorithm="fast", time_limit=20).record(1).start
    assert (chosen.algorithm, chosen.time_limit) == ("fast", 20)
    assert cw.solve(own.Chatty.deal(2)).algorithm == "tuned"
    assert cw.Record.parse(str(cw.Record(own.Chatty.deal(2), "draw"))).start.to_text() == "mine"


def tables():
    table = cw.Table("pyramid", deal=1, redeals=2, keep_score=False, highlight=True)
    heard = []
    table.observe(lambda change: heard.append(change.new), "selected")
    table.click("3C")
    table.click("TS")
    table.play("draw")
    assert (table.position, table.status, heard) == (POSITION, "playing", [("3C",), ()])
    table.undo()
    table.redo()
    assert table.autoplay(["draw"], delay=0).played == 1
    assert table.hint() in table.position.moves()
    replay = cw.Replay(table, step=2)
    assert replay.play_from_here().position == replay.position == POSITION
    table.restart()
    table.new_game(7, goal="pyramid")
    assert (table.history, table.options) == ((), {"redeals": 2, "goal": "pyramid"})


def stored_files():
    assert cw.Record.load("record.txt") == RECORD
    assert str(RECORD) == Path("record.txt").read_text("utf-8")
    assert cw.Record.load("own-record.txt").start == own.Klondike.deal(3, decks=2)
    trace = cw.Trace.load("trace.jsonl")
    assert trace.counts == {"expanded": 22, "duplicate": 6, "dead end": 2, "win": 1}
    trace.save("again.jsonl")
    assert Path("again.jsonl").read_text() == Path("trace.jsonl").read_text()


def store():
    assert (figures("pyramid"), figures(own.Klondike), figures("klondike")) == ((2, 1),) * 3
    table = cw.Table("pyramid")
    assert (table.card_back, table.position.redeals) == ("stars", 3)
    assert cw.Table.resume("pyramid").position == POSITION
    assert cw.Table.resume("klondike").position == own.Klondike.deal(4).play("turn")


def pickles():
    old = pickle.loads(Path("objects.pickle").read_bytes())
    for things in old, pickle.loads(pickle.dumps(old)):
        assert (things["position"], things["position"].history) == (POSITION, POSITION.history)
        assert things["own position"] == own.Klondike.deal(3).play("turn")
        assert things["typed deck"] == cw.DarnIt.deal(2).play("place b1")
        assert (things["card"], things["move"]) == (cw.Card("TH"), POSITION.history[0])
        assert (things["unseen"], things["record"]) == (POSITION.unseen, RECORD)
        assert str(things["board"]) == str(POSITION.board())
        assert cw.Board(things["grid"], things["fan"]).cards == ["AS", "JD", "2D", "9H"]
        assert list(things["option"].choices) == [1, 2]
        solution, trace = things["solution"], things["trace"]
        assert (solution.nodes, solution.record.positions[-1].status) == (31, "won")
        assert repr(solution).startswith("Winnable in 9 moves")
        assert list(trace) == list(solution.trace) == list(cw.Trace.load("trace.jsonl"))
        assert (trace[1], cw.TraceExplorer(solution).step) == (things["trace node"], 30)
        assert things["solver survey"].record(2).positions[-1].status == "won"
        assert (things["solver survey"].wins, things["solver survey"].rows[1].nodes) == (2, 12)
        played = things["strategy survey"]
        assert played.record(2) == cw.survey(cw.Pyramid, [2], own.wander, redeals=1).record(2)
        assert "wander" in repr(played)
        assert (things["review"].verdict, cw.Replay(things["review"]).step) == ("mistake", 4)
        assert things["steps"][0] == "Remove K♠ (row 7)"
        assert (things["statistics"].by_redeals[0].won, bool(things["check"])) == (1, True)
        assert "Played" in repr(things["statistics"])
        kinds = (cw.IllegalMove, cw.ParseError, TypeError)
        assert all(map(isinstance, things["errors"], kinds))
