"""The manual's examples run, its links lead somewhere, and the notebooks are fit to commit."""

import doctest
import json
import re
from pathlib import Path

import pytest

import cardwidgets as cw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "examples").glob("*.ipynb"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.S | re.M)


def test_the_readmes_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks("README.md", "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, "README", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 10) == (0, True)


def test_the_manuals_game_and_files_work(tmp_path):
    [code] = blocks("docs/writing-a-game.md", "python")
    exec(code.replace("Towers", "ManualTowers"), {"__name__": "__main__"})
    [record] = blocks("docs/formats.md", "text")
    assert str(cw.Record.parse(record)) == record
    (tmp_path / "trace.jsonl").write_text(*blocks("docs/formats.md", "json"))
    assert cw.Trace.load(tmp_path / "trace.jsonl").counts == {"expanded": 1, "pruned": 1}


def test_ci_runs_the_readmes_test_command():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES[1:])
    names = set(cw.__all__) - {"__version__"}
    assert [name for name in names if not re.search(rf"`(cw\.)?{name}\b", manual)] == []


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([\w./-]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_has_exercises_and_no_widget_state(path):
    text = path.read_text("utf-8")
    assert "## Exercises" in "".join(json.loads(text)["cells"][-1]["source"])
    assert "vnd.jupyter.widget" not in text


def test_golf_takes_at_most_60_lines():
    cells = json.loads(NOTEBOOKS[-1].read_text("utf-8"))["cells"]
    lines = [
        line
        for cell in cells
        if "golf" in cell["metadata"].get("tags", ())
        for line in cell["source"]
    ]
    assert 30 < len(lines) <= 60
