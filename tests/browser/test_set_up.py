"""Setting up a board with no Python, and playing along."""

from playwright.sync_api import expect

from tests.browser.actions import cards_shown, expect_moves, menu, press, serious_violations, spot


def test_a_board_is_tapped_in_and_then_played_along_with(lab):
    widget = lab.show("table = cw.Table('pyramid'); table")
    menu(widget, "Set up a board")
    for card in ("king of spades", "six of hearts", "five of diamonds"):
        press(widget, card)
    expect(widget.get_by_role("button", name="six of hearts", exact=True)).to_be_disabled()
    expect(widget).to_contain_text("49 cards left to place")
    press(widget, "Play this board")
    expect(widget.locator(".cw-editor .cw-error")).to_contain_text("cannot have been removed")
    press(widget, "Close")
    menu(widget, "Set up a board")
    press(widget, "stock, place 1: add a card")
    widget.get_by_label("How many unknown cards").fill("2")
    press(widget, "Unknown ×")
    assert serious_violations(lab.page) == []
    press(widget, "Play this board")
    expect(widget.locator(".cw-message")).to_have_text("Hint: draw.")
    assert cards_shown(widget) == {"KS", "6H", "5D"}
    for count, card in enumerate(("seven of clubs", "eight of clubs"), 1):
        spot(widget, "stock").click()
        expect(widget.locator(".cw-message")).to_have_text(
            "Which card was turned, when you played draw?"
        )
        press(widget, card)
        expect_moves(widget, count)
    expect(widget.locator(".cw-message")).to_contain_text("This can be won in 3 moves.")


def test_a_board_is_pasted(lab):
    widget = lab.show("table = cw.Table('freecell'); table")
    menu(widget, "Set up a board")
    widget.get_by_role("radio", name="Typing or pasting").check()
    text = widget.get_by_label("The board as text")
    text.fill("AS 2S\n<b>AS AS")
    press(widget, "Play this board")
    expect(widget.locator(".cw-editor .cw-error")).to_contain_text("Line 2")
    text.fill(lab.value("cw.FreeCell.deal(1).to_text()"))
    press(widget, "Play this board")
    expect(widget.locator(".cw-message")).to_contain_text("This can be won in")
    assert lab.value("table.position.columns == cw.FreeCell.deal(1).columns")
