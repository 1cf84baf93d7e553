"""The tutorial, typed in step by step, and the reference's whole game."""

import shlex

import pytest

import workbench as wb
from tests.docs.pages import blocks, plays_and_translates, sections, staged, typed_in
from workbench.cli import main

STEPS = [text for title, text in sections("tutorial.md").items() if title[0].isdigit()]


@pytest.fixture
def after(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def step(number):
        text = "".join(STEPS[:number])
        (tmp_path / "windfall.py").write_text(typed_in(blocks(text, "python")))
        for sheet in blocks(text, "csv"):
            (tmp_path / "windfall.csv").write_text(sheet)
        return wb.rules("windfall.py")

    return step


@pytest.mark.parametrize("number", [1, 2, 3, 5])
def test_each_step_leaves_a_game_that_plays_and_compiles(after, number):
    plays_and_translates(after(number))


def test_at_first_all_the_fruit_is_taken(after):
    match = wb.Match(after(1))
    match.finish()
    assert sum(match.scores) == 14 * 1 + 10 * 2 + 6 * 3


def test_a_lot_sells_for_its_values_and_a_bonus(after):
    match = staged(after(2), "Sell", "Pear", basket=[["Pear", "Apple", "Pear", "Pear"], [], []])
    assert match.scores[0] == 3 * 2 + 2 * 2
    assert [card.name for card in match.state.seats[0].basket] == ["Apple"]


def test_a_full_basket_takes_no_more_and_says_why(after):
    match = staged(after(2), basket=[["Apple"] * 4, [], []], orchard=["Pear", "Pear", "Quince"])
    assert list(match.choices) == ["Sell"]
    with pytest.raises(wb.WorkbenchError, match="Your basket is full"):
        match.play("Pear")


def test_the_third_player_does_not_see_what_the_magpie_takes(after):
    match = staged(
        after(3), "Magpie", "Player 2", basket=[[], ["Pear", "Apple"], []], orchard=["Magpie"]
    )
    thief, victim, third = match.state.seats
    (taken,) = thief.basket
    assert [taken.is_known_to(each) for each in (thief, victim, third)] == [True, True, False]


@pytest.mark.slow
def test_the_commands_run_on_the_finished_game_and_patience_pays(after, capsys):
    rules = after(len(STEPS))
    assert [row.name for row in rules.values.cards if row.value == 2] == ["Pear", "Plum"]
    for line in "".join(blocks("".join(STEPS), "sh")).splitlines():
        with pytest.raises(SystemExit) as ended:
            main([*shlex.split(line)[1:], *["--jobs", "1"] * ("--games" in line)])
        assert ended.value.code == 0, capsys.readouterr()
    assert "note" not in capsys.readouterr().out
    result = wb.simulate(rules, 600, "hasty,hasty,heuristic", jobs=1, progress=False)
    assert result["win_rate_3"].low > 1 / 3


def test_the_game_at_the_top_of_the_reference(tmp_path):
    (tmp_path / "gems.py").write_text(blocks(sections("kit.md")["A game"], "python")[0])
    plays_and_translates(wb.rules(tmp_path / "gems.py"))
