"""What a notebook holds of a widget, for when it is not running."""

import base64
import json
import re
from io import StringIO
from xml.etree import ElementTree

import pytest
from ipywidgets.embed import embed_minimal_html

import cardwidgets as cw

START = cw.Pyramid.deal(1)
NASTY = "<b>bold</b> & $5"


def words(svg):
    return " ".join(each.text for each in ElementTree.fromstring(svg).findall("{*}text"))


@pytest.mark.parametrize("make", [cw.Table, cw.Replay, lambda p: cw.TraceExplorer(cw.Trace(p))])
def test_the_text_form_is_the_board_and_the_picture_names_the_game(make):
    data, _ = make(START)._repr_mimebundle_()
    assert str(START.board()) in data["text/plain"]
    assert data["text/plain"].startswith("Pyramid, deal 1, redeals=0, goal='all' · ")
    assert "Pyramid, deal 1" in words(data["image/svg+xml"])
    assert 'href="#cw-JD"' in data["image/svg+xml"]


def test_a_tables_picture_says_which_moment_it_shows():
    table = cw.Table(START)
    assert "before the first move" in words(table._repr_mimebundle_()[0]["image/svg+xml"])
    table.play("draw", "draw")
    data, _ = table._repr_mimebundle_()
    assert "after 2 moves" in words(data["image/svg+xml"])
    assert str(table.position.board()) in data["text/plain"]


def test_a_replay_keeps_its_title_and_comments_as_text():
    record = cw.Record(START, "draw; draw; draw", title=NASTY, note="Look.", comments={2: NASTY})
    replay = cw.Replay(record, step=1)
    data, _ = replay._repr_mimebundle_()
    for shown in (data["text/plain"], words(data["image/svg+xml"])):
        assert shown.startswith(NASTY)
        for part in ("after move 1 of 3", "Look.", f"3. draw: {NASTY}"):
            assert part in shown
    html = replay._picture.html()
    assert "<b>" not in html
    assert "3. draw: &lt;b&gt;bold" in html
    assert NASTY in words(base64.b64decode(re.search('base64,([^"]+)', html)[1]))


def test_a_picture_says_how_many_comments_it_leaves_out():
    record = cw.Record(START, ["draw"] * 20, comments=dict.fromkeys(range(20), "again"))
    data, _ = cw.Replay(record)._repr_mimebundle_()
    assert "and 8 more comments" in words(data["image/svg+xml"])
    assert data["text/plain"].count("again") == 20


def test_an_embedded_page_holds_the_script_and_the_look():
    table, page = cw.Table(START), StringIO()
    embed_minimal_html(page, [table], state=table.get_manager_state(True, [table])["state"])
    saved = json.loads(re.search(r'state\+json">(.*?)</script>', page.getvalue(), re.S)[1])
    assert {"_esm", "_css", "card_back", "scene"} <= set(saved["state"][table.model_id]["state"])
