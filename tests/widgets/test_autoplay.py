import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardwidgets as cw
from tests.sample_games import Towers


def on_a_loop(coroutine):
    """In a thread, because Playwright may already be running a loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def played(table, *arguments, **keywords):
    async def watch():
        handle = table.autoplay(*arguments, delay=0, **keywords)
        assert (handle.running, table.history) == (True, ())
        await handle
        return handle

    return on_a_loop(watch())


def test_a_solution_is_played_on_the_event_loop():
    table = cw.Table("darn-it", deal=2)
    handle = played(table, cw.solve(table.position))
    assert (table.status, handle.played, handle.error) == ("won", 74, None)


def test_without_a_loop_it_plays_before_it_returns():
    table = cw.Table("pyramid", deal=1)
    with ThreadPoolExecutor(1) as pool:
        handle = pool.submit(table.autoplay, "draw; draw", delay=0).result()
    assert (handle.running, len(table.history)) == (False, 2)


@pytest.mark.parametrize("peek", [False, True])
def test_a_strategy_sees_the_true_deck_only_if_it_may_peek(peek):
    table = cw.Table("darn-it", deal=1)
    seen = set()

    def look(position):
        seen.add((position.number, position.deck == table.position.deck))
        return position.moves()[0]

    played(table, look, peek=peek)
    assert seen == {(1, True) if peek else (None, False)}


@pytest.mark.parametrize(
    "stop", [lambda table, handle: handle.stop(), lambda table, handle: table.new_game(1)]
)
def test_it_stops_when_told_or_when_the_player_takes_over(stop):
    table = cw.Table(Towers, deal=1)

    async def interrupt():
        handle = table.autoplay(lambda position: position.moves()[0], delay=0.001)
        while not table.history:
            await asyncio.sleep(0.001)
        stop(table, handle)
        history = table.history
        await asyncio.sleep(0.05)
        assert (handle.running, table.history) == (False, history)

    on_a_loop(interrupt())


def test_a_cycle_ends_at_the_move_limit():
    table = cw.Table(Towers, deal=1)
    played(table, lambda position: position.moves()[0], move_limit=30)
    assert (len(table.history), table.message) == (30, "Stopped at the limit of 30 moves.")


def test_errors_are_shown_and_a_bad_list_moves_nothing():
    table = cw.Table("pyramid", deal=1)
    with pytest.raises(cw.IllegalMove):
        table.autoplay(["draw", "redeal"])
    with pytest.raises(ValueError, match="delay must be"):
        table.autoplay(["draw"], delay=-1)
    handle = played(table, lambda position: "redeal")
    assert isinstance(handle.error, cw.IllegalMove)
    assert "a redeal needs an empty stock" in table._error
