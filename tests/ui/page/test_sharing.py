"""`share` itself. These run the browser's Python under Node."""

import json

import pytest

import workbench as wb
from tests.small_games.race import RETURN_LINE
from tests.ui.driving import click, enter, plain, press, turn_to
from workbench.cli import main

pytestmark = pytest.mark.xdist_group("sharing")
PIG = wb.rules("pig")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"changeable": ["gaol"]}, 'Did you mean "goal"'),
        ({"changeable": 5}, "values to change are a list"),
        ({"questions": ["Why?"] * 21}, "at most 20"),
        ({"questions": [" | Yes"]}, "A question is a text"),
        ({"questions": ["Why? | Yes"]}, "two or more answers"),
        ({"questions": ["Why?", "Why? | Yes | No"]}, "asked twice"),
        ({"baseline": wb.rules("corners")}, "The baseline is of corners"),
        ({"lessons": "none.toml"}, "no such file"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, options, said):
    with pytest.raises(wb.WorkbenchError, match=said):
        wb.share(PIG, tmp_path / "pig.html", **options)
    assert not list(tmp_path.iterdir())


def test_a_whole_table_cannot_be_offered(tmp_path):
    with pytest.raises(wb.WorkbenchError, match="such as one value of one card"):
        wb.share(wb.rules("guild-town"), tmp_path / "a.html", changeable=["cards"])


def test_the_command_writes_a_page_that_can_be_mailed_and_carries_its_licences(tmp_path, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["share", "pig", "--out", str(tmp_path / "pig"), "--question", "Fun?", "--json"])
    told, text = json.loads(capsys.readouterr().out), (tmp_path / "pig.html").read_text()
    assert (told["size"], told["questions"]) == (len(text.encode()), ["Fun?"])
    assert told["size"] < 12_500_000
    owners = ("Mozilla Public License", "Python Software Foundation", "Plotly", "Samuel Colvin")
    assert all(name in text for name in (*owners, "SIL OPEN FONT LICENSE"))
    with pytest.raises(SystemExit, match="2"):
        main(["results", "pig", "--import", told["file"], "--playtests", str(tmp_path)])
    assert "This is no player's file." in capsys.readouterr().err


@pytest.mark.slow
def test_numpy_and_a_plain_library_go_along_with_a_game_that_imports_them(module, tmp_path):
    uses = "import numpy, tomlkit\nSTRIDE = int(numpy.sum(tomlkit.parse('x = [1, 2]')['x']))"
    page = wb.share(wb.rules(module("STRIDE = 1", uses)), tmp_path / "race.html")
    assert (page.notes, page.sources) == ([], ["race.py"])
    assert page.size < 18_000_000
    assert "Sébastien Eustace" in page.file.read_text()


def test_a_compiled_library_is_refused_by_name(module, tmp_path):
    with pytest.raises(wb.WorkbenchError, match="imports psutil, which a page cannot hold"):
        wb.share(wb.rules(module("STRIDE = 1", "import psutil\nSTRIDE = 1")), tmp_path / "a.html")


def test_a_game_that_the_browser_plays_otherwise_is_warned_of(module, tmp_path):
    by_width = "import sys\nSTRIDE = sys.maxsize.bit_length() // 16"
    page = wb.share(wb.rules(module("STRIDE = 1", by_width)), tmp_path / "race.html")
    assert "bots played another game in the page" in repr(page)


def test_the_button_writes_the_page_and_says_when_it_is_out_of_date(opened, tmp_path):
    bench = opened(PIG.named("First try"))
    sharer = turn_to(bench, "Playtest", "Share")
    click(sharer.chooser, "pick", "goal")
    enter(sharer.form, "enter", "questions", value="Fun?\n\nLong?")
    press(sharer, "Write the page")
    bench.session.tasks.wait()
    assert "Saved as pig-First try.html. Readers can change: " in plain(sharer)
    press(sharer, "Download it")
    assert sharer.transfer.orders[-1][1] == [(tmp_path / "pig-First try.html").read_bytes()]
    bench.session.tweak({"goal": 50})
    assert "The values have changed since this page was written" in plain(sharer)


def test_a_fault_of_the_games_own_is_told_with_the_designers_path(module, tmp_path):
    path = module("return STRIDE", "return 1 // 0")
    with pytest.raises(wb.WorkbenchError, match=f"^{path}, line {RETURN_LINE}, in stride: Zero"):
        wb.share(path, tmp_path / "a.html")
