"""A table that plays along with a game being played somewhere else."""

import pytest

import cardwidgets as cw
from cardwidgets.play import commands as c
from cardwidgets.play.dealer import Dealer
from cardwidgets.play.set_up import form_json
from tests.play.test_dealer import dealer_at, send, thought_out

BOARD = "KS\n6H 5D\nstock: ?? ?? ??\nremoved: KC KD\nredeals left: 1"


def set_up(dealer, text, **options):
    return send(dealer, "set-up", text=text, options=options, ticket="t")


def test_a_board_is_advised_asked_about_undone_and_then_solved():
    dealer = Dealer(cw.Pyramid)
    set_up(dealer, BOARD, redeals="3", goal="pyramid")
    assert dict(dealer.state.position.options) == {"redeals": 1, "goal": "pyramid"}
    scene = thought_out(dealer)
    assert (scene["message"], scene["odds"]["chance"]) == ("Hint: draw.", "100% to win")
    assert "3 cards unknown" in send(dealer, "can-win")["message"]
    scene = send(dealer, "tap", target="stock")
    assert (scene["moves"], scene["message"]) == (0, "Which card was turned, when you played draw?")
    assert sorted({card[0] for card in scene["choices"]}) == ["7", "8", "K"]
    assert "cannot be 2C" in send(dealer, "turn", card="2C")["message"]
    assert send(dealer, "turn", card="KH")["choices"] == []
    assert (send(dealer, "undo")["moves"], dealer.state.position.unknown_count) == (0, 3)
    for card in ("7C", "8C"):
        send(dealer, "draw")
        send(dealer, "turn", card=card)
    while (scene := thought_out(dealer))["status"] == "playing":
        assert scene["message"].startswith("This can be won in")
        for target in scene["remark"]["targets"]:
            send(dealer, "tap", target=target)
    assert (scene["status"], dealer.statistics().played) == ("won", 0)
    record = dealer.state.sitting.record
    assert cw.Record.parse(str(record)) == record


def test_a_board_that_cannot_be_is_explained_and_leaves_the_game_alone():
    dealer = dealer_at(cw.Pyramid.deal(1))
    assert set_up(dealer, "KS\nKS 5D")["deal"] == 1
    assert dealer.panel["error"].startswith("Line 2: ")


def test_a_move_that_turns_several_cards_asks_for_each_and_undo_takes_one_back():
    dealer = dealer_at(
        cw.Klondike.from_board(
            cw.Klondike.deal(1).to_text().split("stock:")[0] + "stock: ?? x24", draw=3
        )
    )
    stock = cw.Klondike.deal(1).stock
    send(dealer, "draw")
    assert send(dealer, "turn", card=stock[5])["message"].startswith(f"After {stock[5]}, which")
    assert stock[5] in send(dealer, "undo")["choices"]
    assert send(dealer, "undo")["choices"] == []
    send(dealer, "draw")
    for card in stock[:3]:
        send(dealer, "turn", card=card)
    assert dealer.state.position.waste == stock[:3]
    dealer.handle(c.Play(("draw",), stock[3:6]))
    assert dealer.state.position.waste == stock[:6]


@pytest.mark.parametrize(
    "game", [cw.DarnIt, cw.Pyramid, cw.FreeCell, cw.Klondike, cw.Spider, cw.TriPeaks]
)
def test_every_game_reads_its_own_form_and_plays_on_with_unknown_cards(game):
    start = game.deal(2)
    dealer = dealer_at(start, auto_faces=True)
    send(dealer, "form", options={}, ticket="t")
    assert len(dealer.panel["form"]["pack"]) == len(start.deck)
    set_up(dealer, start.to_text())
    assert "error" not in dealer.panel
    dealer.handle(
        c.Begin(game.from_deck(["??" if card in start.unseen else card[:2] for card in start.deck]))
    )
    for _ in range(12):
        scene = send(dealer, "hint")
        for target in scene["remark"]["targets"]:
            scene = send(dealer, "tap", target=target)
        while scene["choices"]:
            scene = send(dealer, "turn", card=scene["choices"][0])
    assert scene["moves"] >= 5


def test_the_hint_on_a_solved_board_is_the_winning_move():
    dealer = Dealer(cw.Pyramid)
    set_up(dealer, "6\n4 K\nwaste: 7 9")
    advice = thought_out(dealer)["message"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cw.Pyramid, "hint", None)
        assert send(dealer, "hint")["message"].removeprefix("Hint: ") == advice.split("Next: ")[1]


def test_advice_on_a_board_of_ranks_names_no_made_up_suit():
    dealer = Dealer(cw.Pyramid)
    set_up(dealer, "T\n4 9\nwaste: 3")
    scene = thought_out(dealer)
    assert scene["message"].endswith("Next: remove 4 9.")
    assert ["Suits", "made up"] in scene["board"]["facts"]


@pytest.mark.parametrize("game", [cw.FreeCell, cw.Pyramid, cw.Klondike])
def test_a_board_with_nothing_on_it_is_refused_and_wins_nothing(game):
    dealer = Dealer(game.deal(1))
    lines = form_json(game, {})["lines"]
    set_up(dealer, "\n".join(f"{line['name']}: {'-- ' * (line['size'] or 1)}" for line in lines))
    assert "no card" in dealer.panel["error"]
    assert dealer.state.position == game.deal(1)


@pytest.mark.parametrize("cells", [2, 4])
def test_free_cells_can_be_tapped_in(cells):
    lines = form_json(cw.FreeCell, {"free_cells": cells})["lines"]
    assert {line["name"]: line["size"] for line in lines}["cells"] == cells
