import asyncio
import threading

import ipywidgets
import numpy
import pytest
import traitlets

import cardwidgets as cw
from cardwidgets.play import advice
from tests.sample_games import Golf, Towers, deck_starting, losing_line, winning_line
from tests.widgets.page import Page


def texts(table):
    return [str(move) for move in table.history]


@pytest.fixture
def table():
    return cw.Table("pyramid", deal=1, redeals=3)


def test_a_table_takes_a_name_a_class_or_a_position():
    position = cw.Pyramid.deal(7, redeals=2)
    assert cw.Table("Pyramid", deal=7, redeals=2).position == position
    assert cw.Table(cw.Pyramid, 7, options={"redeals": 2}).position == position
    late = cw.Table(position.play("draw"))
    late.play("draw")
    assert (texts(late), late.record.start) == (["draw"], position.play("draw"))
    late.restart()
    assert late.position == position.play("draw")
    late.new_game(3)
    assert late.position == cw.Pyramid.deal(3, redeals=2)
    assert ipywidgets.VBox([late]).children == (late,)


@pytest.mark.parametrize(
    ("make", "allowed"),
    [
        (lambda: cw.Table("whist"), "unknown game 'whist'.*'darn-it'"),
        (lambda: cw.Table("pyramid", redeals=4), "0, 1, 2 or 3"),
        (lambda: cw.Table("pyramid", deal="x"), "from 1 to 2147483647"),
        (lambda: cw.Table("pyramid", redeal=1), "no keyword 'redeal'.*redeals"),
        (lambda: cw.Table("darn-it", redeals=1), "no keyword 'redeals'"),
        (lambda: cw.Table("pyramid", redeals=1, options={"redeals": 2}), "keep one"),
        (lambda: cw.Table(cw.Pyramid.deal(1), deal=2), "its own deal"),
        (lambda: cw.Table("pyramid", card_back="tartan"), "lattice"),
        (lambda: cw.Table("pyramid").click("z9"), "not on this table.*stock"),
    ],
)
def test_bad_arguments_name_what_is_allowed(make, allowed):
    with pytest.raises((ValueError, traitlets.TraitError), match=allowed):
        make()


def test_play_is_all_or_nothing_and_so_is_new_game(table):
    table.play("draw")
    with pytest.raises(cw.IllegalMove):
        table.play("draw", "redeal")
    with pytest.raises(ValueError, match="deal must be"):
        table.new_game(0, redeals=1)
    assert (texts(table), table.options["redeals"]) == (["draw"], 3)


@pytest.mark.parametrize("name", ["position", "status", "history", "selected", "message"])
def test_the_state_is_read_only(table, name):
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(table, name, getattr(table, name))


def test_taps_select_cancel_refuse_and_move(table):
    def tap(target):
        table.click(target)
        return table.selected, table.message

    assert tap("3c") == (("3C",), "")
    assert tap("3C") == ((), "")
    assert tap("KS") == ((), "KS is covered by 3C and 4C.")
    assert tap("4C") == (("4C",), "")
    assert tap("9D") == (("4C",), "9D is covered by 4C and 5C.")
    assert tap("10♠") == (("TS",), "4 + 10 is 14, not 13.")
    assert tap("3C") == ((), "")
    assert tap("4C") == (("4C",), "")
    assert tap("stock") == ((), "")
    assert tap("talon") == (("4H",), "")
    assert texts(table) == ["remove 3C TS", "draw"]


def test_ordered_taps_go_from_one_pile_to_another():
    table = cw.Table(Towers, deal=1)
    for target in "2113":
        table.click(target)
    assert (texts(table), table.message) == ([], "No move is made with 3.")
    table.click("1")
    table.click("3")
    assert texts(table) == ["move 1 3"]


def test_automatic_faces_follow_the_opening_and_taps_but_not_play():
    deck = deck_starting("JD QD 2C KD KH 3C JH")
    table = cw.Table("darn-it", deck=deck, auto_faces=True)
    assert texts(table) == ["place a2", "place b1"]
    table.undo()
    assert len(table.history) == 2
    table.click("b2")
    assert texts(table)[2:] == ["place b2", "place a1", "place d1"]
    table.undo()
    assert table.position.current == "2C"
    table.redo()
    table.play("place c2")
    assert (len(table.history), table.position.current) == (6, "JH")


def test_automatic_moves_end_at_the_move_limit():
    restless = type("Restless", (Towers,), {"automatic_move": lambda self: self.moves()[0]})
    assert len(cw.Table(restless, deal=1, auto_faces=True).history) == 1000


def test_a_fault_in_the_rules_leaves_the_table_as_it_was():
    shaky = type("Shaky", (Golf,), {"is_won": lambda self: 1 / (len(self.stock) - 14) == 0})
    table = cw.Table(shaky, deal=1)
    with pytest.raises(ZeroDivisionError):
        table.play("draw", "draw")
    table.play("draw")
    assert texts(table) == ["draw"]


def test_setting_one_option_leaves_the_others(table):
    table.options = {"goal": "pyramid"}
    assert table.options == {"redeals": 3, "goal": "pyramid"}


def test_observers_hear_whole_states_in_order_and_may_play(table):
    heard = []

    def follow_up(change):
        assert table.history == table.position.history
        if len(change.new) < 80:
            table.play(table.position.moves()[-1])

    table.observe(follow_up, "history")
    table.observe(lambda change: heard.append(len(change.new)), "history")
    table.click("stock")
    assert heard == list(range(1, 81))
    table.unobserve(follow_up, "history")
    table.undo()
    assert (len(table.history), table._error) == (79, "")


def test_an_observer_that_raises_is_shown_and_silences_no_other(table):
    label = ipywidgets.Label()
    table.observe(lambda change: 1 / 0, "position")
    traitlets.dlink((table, "position"), (label, "value"), lambda position: str(position.talon))
    table.click("stock")
    assert "An observer of position raised ZeroDivisionError" in table._error
    assert (label.value, texts(table)) == ("4H", ["draw"])


def test_observers_that_never_stop_are_stopped(monkeypatch):
    monkeypatch.setattr("cardwidgets.widgets.base._MOST_CHAINED_CHANGES", 100)
    table = cw.Table(Towers, deal=1)
    table.observe(lambda change: table.play(table.position.moves()[0]), "history")
    table.play("move 1 2")
    assert "were stopped" in table._error


def test_inputs_are_taken_once_by_either_route(table):
    page, other = Page(table), Page(table)
    for _ in range(3):
        page.queue(do="tap", target="stock")
    table._handle_custom_msg(page.payload, [])
    page.deliver()
    other.send(do="tap", target="stock")
    page.send(do="tap", target="stock")
    assert texts(table) == ["draw"] * 5
    assert table.ack == {page.client: 4, other.client: 1}


def test_a_tap_aimed_at_a_replaced_position_is_dropped_and_said_so(table):
    page = Page(table)
    page.queue(do="tap", target="stock")
    table.play("remove 3C TS")
    page.deliver()
    assert texts(table) == ["remove 3C TS"]
    assert "dropped" in table.message


def test_an_observers_moves_do_not_drop_the_rest_of_a_burst(table):
    table.observe(lambda change: len(change.new) == 1 and table.play("remove 3C TS"), "history")
    page = Page(table)
    for _ in range(5):
        page.queue(do="tap", target="stock")
    page.deliver()
    assert texts(table).count("draw") == 5


def test_two_threads_lose_no_move():
    table = cw.Table("pyramid", deal=1, redeals=3, keep_score=False)
    threads = [
        threading.Thread(target=lambda: [table.click("stock") for _ in range(45)]) for _ in range(2)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(table.history) == 90


def test_a_hint_is_marked_and_not_played(table):
    move = table.hint()
    assert move == table.position.hint()
    assert (table.history, table.scene["remark"]["targets"]) == ((), list(move.taps))


def test_the_solver_answers_yes_no_or_not_sure(monkeypatch):
    table = cw.Table("pyramid", deal=2)
    page = Page(table)
    page.send(do="can-win")
    assert table.message == "Looking at the hidden cards: yes, this game can still be won."
    table.play(["draw"] * 20)
    page.send(do="show-me")
    assert "no, this game cannot be won" in table.message
    monkeypatch.setattr(advice, "THINKING_SECONDS", 1e-9)
    table = cw.Table(Golf, deal=1)
    Page(table).send(do="can-win")
    assert "not sure" in table.message


def test_winnable_only_deals_winnable_games_or_says_it_is_not_sure(monkeypatch):
    table = cw.Table("darn-it", winnable_only=True)
    for _ in range(12):
        assert cw.solve(table.position).winnable
        table.new_game()
    monkeypatch.setattr(advice, "THINKING_SECONDS", 0)
    table.new_game()
    assert table.message == "Not sure that this deal can be won."


def test_a_replay_of_an_earlier_game_rewinds_nothing(table):
    page, serial = Page(table), table.scene["serial"]
    table.play("draw", "draw")
    page.send(do="rewind", step=1, serial=serial)
    assert (len(table.history), "has changed" in table.message) == (2, True)
    page.send(do="rewind", step=1, serial=table.scene["serial"])
    assert len(table.history) == 1


def test_a_typed_deal_number_is_checked(table):
    page = Page(table)
    page.send(do="deal", text=" 1,000 ")
    assert table.position == cw.Pyramid.deal(1000, redeals=3)
    page.send(do="deal", text="abc")
    assert table.message == "Deal must be a whole number from 1 to 2147483647, not 'abc'."
    assert table.position.number == 1000


def test_the_ending_is_the_message():
    table = cw.Table("darn-it", deal=2)
    table.play(losing_line(table.position))
    table.click("b2")
    assert table.position.why_lost[1:] in table.message
    table.restart()
    table.play(winning_line(table.position))
    assert (table.status, table.message) == ("won", "You won!")


def test_the_menus_pages_are_reachable_from_python(table):
    assert "add to 13" in table.info
    assert "Darren Butler" in table.about
    assert "Frederic Bouvry" in table.about
    assert table.statistics() == cw.statistics("pyramid")
    assert cw.Table(Golf).info == Golf.__doc__


def test_an_unknown_command_is_shown_and_an_error_goes_with_the_next_change(table):
    for widget in (table, cw.Replay(table)):
        Page(widget).send(do="shuffle")
        assert "there is no command 'shuffle'" in widget._error
    table.play("draw")
    assert table._error == ""


def open_widgets():
    # ipywidgets 7, which Colab has, keeps them in the class.
    module = ipywidgets.widgets.widget
    return set(module._instances if hasattr(module, "_instances") else module.Widget.widgets)


def test_closing_a_widget_leaves_none_behind_but_a_layout_that_was_lent():
    lent = ipywidgets.Layout()
    before = open_widgets()
    for layout in ({}, {"layout": {"width": "400px"}}, {"layout": lent}):
        table = cw.Table("pyramid", **layout)
        replay = cw.Replay(table, **layout)
        Page(replay).send(do="play-from-here", step=0)
        for widget in (table, replay, cw.TraceExplorer(cw.Trace(table.position), **layout)):
            widget.close()
    assert open_widgets() == before


def test_numpys_numbers_do_as_numbers():
    table = cw.Table("pyramid", deal=numpy.int64(1), redeals=numpy.int8(1))
    handle = table.autoplay(["draw"] * 3, delay=numpy.float32(0), move_limit=numpy.int64(2))
    assert (handle.played, cw.Replay(table, step=numpy.int64(1)).step) == (2, 1)


def test_a_table_with_no_game_becomes_the_one_chosen():
    table = cw.Table()
    Page(table).send(do="choose", name="spider")
    assert (type(table.position), table.options, table._menu["title"]) == (
        cw.Spider,
        {"suits": 1},
        "Spider",
    )
    with pytest.raises(ValueError, match="need a game"):
        cw.Table(deal=1)


def test_a_new_table_thinks_before_its_first_move():
    async def opened():
        table = cw.Table("darn-it", deal=5, show_odds=True)
        for _ in range(500):
            await asyncio.sleep(0.01)
            if table.scene["odds"]:
                return table.scene["odds"]["chance"]
        return None

    assert asyncio.run(opened()).endswith("% to win")
