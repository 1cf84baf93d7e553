"""The commands about rules, single games and a designer's own game."""

import json
import socket
from pathlib import Path

import pytest

import workbench as wb
from workbench.cli import COMMANDS, main
from workbench.cli.lab import copy_notebooks
from workbench.cli.launch.start_notebook import start_name
from workbench.engine.rulesets.registry import SHIPPED


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        assert "Traceback" not in err
        return (
            json.loads(out) if "--json" in arguments and not status else err if status == 2 else out
        )

    return command


def test_a_question_about_a_card_sheet_takes_its_answer_as_a_flag(run, tmp_path):
    (tmp_path / "deck.csv").write_text("Name,Type,Value,A=B\nAce,M,3,40\n")
    command = "rules", "sector-control", "--cards", "deck.csv", "--json"
    assert "--answer 'column A=B=count'" in run(*command, status=2)
    assert run(*command, "--answer", "column A=B=count")["cards"]["Ace"]["count"] == 40


def test_help_lists_every_command(run):
    listed = run("--help")
    assert all(f"  {name} " in listed for name in COMMANDS)


@pytest.mark.parametrize("game", SHIPPED)
def test_rules_lists_every_key(run, game):
    listed = run("rules", game)
    assert all(key in listed for key in wb.rules(game).controls())
    assert "= ," not in listed and "= \n" not in listed
    assert run("rules", game, "--json") == wb.rules(game).to_dict()


def test_tweaks_apply_in_their_order_however_they_are_typed(run):
    base = "rules", "sector-control"
    run(
        *base,
        "--set",
        "cards.Empire.value=1",
        "--set",
        "vp_goal=90",
        "--players",
        2,
        "--out",
        "v.toml",
    )
    run(*base, "--set", "cards.Empire.value=2", "--set", "cards.Hegemony.value=2", "--out", "c.csv")
    values = run(
        *base,
        "--set",
        "cards.Hegemony.value=3",
        "--players",
        3,
        "--cards",
        "c.csv",
        "--rules",
        "v.toml",
        "--json",
    )
    assert (values["vp_goal"], values["players"]) == (90, 3)
    assert [values["cards"][name]["value"] for name in ("Empire", "Hegemony")] == [2, 3]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rules", "cornres"], 'Did you mean "corners"?'),
        (["rules", "corners", "--players", "5"], "from 2 to 4"),
        (["rules", "corners", "--set", "track_length"], "KEY=VALUE"),
        (["rules", "corners", "--out", "x.txt"], ".toml"),
        (["rules", "missing.py"], "no rule module"),
        (["play", "pig", "--bots", "genius"], 'No bot is named "genius"'),
        (["play", "pig", "--seed", str(2**70)], "too large"),
        (["replay", "missing.json"], "missing.json"),
        (["new", "a b"], "cannot name a game"),
        (["new", "pig"], "A shipped game"),
    ],
)
def test_a_mistake_exits_with_2_and_its_cause(run, arguments, message):
    assert message in run(*arguments, status=2)


def test_replay_tells_the_game_that_play_saved(run):
    played = run("play", "pig", "--seed", 3, "--out", "game.json", "--json")
    assert max(played["scores"]) >= 100
    assert run("replay", "game.json", "--json") == played
    assert run("replay", "game.json") == run("play", "pig", "--seed", 3)


def test_explain_says_who_decides_and_names_the_variable_of_a_loop(run, tmp_path):
    (tmp_path / "years.py").write_text(
        "from tests.kit.tables import *\n"
        "async def years(state, rules):\n"
        "    for number in range(1, rules.limit + 1):\n"
        "        state.total = number\n"
        "        await state.seats[1].agrees('Go on?')\n"
        "    state.all_win()\n"
        "GAME = Game('years', Rules, State, years, score=points)\n"
    )
    (tmp_path / "p.toml").write_text(position := 'game = "years"\nplayers = 3\ntotal = 2\n')
    said = run("explain", "p.toml", "--game", "years.py")
    assert "Player 2 is to decide. Go on?" in said
    assert "leaves out years.number, which is taken to be 1." in said
    (tmp_path / "p.toml").write_text(position + "variables = { number = 2 }\n")
    assert "leaves out" not in run("explain", "p.toml", "--game", "years.py")


def test_explain_scores_three_colonies_alone_and_follows_set(run, tmp_path):
    (tmp_path / "p.toml").write_text(
        'game = "sector-control"\nplayers = 2\n'
        'map = ["XECMSR", "LTHXEC", "MSRLTH", "XECMSR", "LTHXEC", "MSHLTR"]\n'
        "colonies = [{ player = 1, at = [1, 1], count = 3 }]\n"
    )
    assert run("explain", "p.toml", "--json")["vp"] == [3 + 2 + 1, 0]
    assert run("explain", "p.toml", "--set", "vp_per_colony=2", "--json")["vp"] == [6 + 2 + 1, 0]
    assert "+3" in run("explain", "p.toml")

    on_hazard = (tmp_path / "p.toml").read_text().replace("[1, 1]", "[2, 3]")
    (tmp_path / "p.toml").write_text(on_hazard)
    assert "Hazard" in run("explain", "p.toml", status=2)
    assert run("explain", "p.toml", "--set", "hazard_transport=true", "--json")["vp"] == [6, 0]


@pytest.mark.slow
def test_a_new_game_passes_its_checks_and_is_never_overwritten(run, tmp_path):
    run("new", "outposts")
    assert "note" not in run("check", "outposts.py")
    assert run("simulate", "outposts.py", "--games", 50, "--json")["mean_turns"] == 16
    assert wb.show("outposts.py").bench.session.notice is None
    (tmp_path / "outposts.py").write_text("mine")
    assert "already exists" in run("new", "outposts", status=2)
    assert (tmp_path / "outposts.py").read_text() == "mine"


def test_check_names_the_line_of_a_broken_rule(run, tmp_path):
    run("new", "broken")
    module = tmp_path / "broken.py"
    lines = module.read_text().replace("troops.top.value", "troops[+99].value").splitlines()
    module.write_text("\n".join(lines))
    number = next(n for n, line in enumerate(lines, 1) if "+99" in line)
    assert f"broken.py, line {number}" in run("check", "broken.py", status=1)


def test_a_copied_game_is_changed_in_code_and_compared_with_the_original(run, tmp_path):
    run("new", "kind-pig", "--from", "pig")
    rules = tmp_path / "kind-pig" / "rules.py"
    rules.write_text(rules.read_text().replace("if pips == 1:", "if pips == 0:"))
    result = run("compare", "kind-pig", "--baseline", "pig", "--games", 200, "--json")
    assert result["measures"]["mean_turns"]["verdict"] == "lower"


@pytest.mark.parametrize("game", SHIPPED)
def test_every_shipped_game_can_be_copied_out(run, game):
    run("new", "mine", "--from", game)
    copy, original = wb.rules("mine"), wb.rules(game)
    assert (copy.game.name, copy.to_dict()) == ("mine", original.to_dict())
    assert copy.game.state is not original.game.state


def test_lab_never_replaces_a_notebook_that_the_user_edited(tmp_path):
    copy_notebooks(tmp_path)
    start = tmp_path / "start.ipynb"
    assert start_name(tmp_path) == "start.ipynb"
    start.write_text(
        edited := start.read_text(encoding="utf-8").replace("wb.show(", "wb.show('pig', "),
        encoding="utf-8",
    )
    copy_notebooks(tmp_path)
    assert start.read_text(encoding="utf-8") == edited
    assert start_name(tmp_path) == "start-2.ipynb"


def test_lab_says_when_its_port_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in run("lab", "--port", taken.getsockname()[1], status=2)


def test_lab_replaces_the_unedited_start_notebook_of_the_release(tmp_path):
    (tmp_path / "start.ipynb").write_bytes(
        Path(__file__).with_name("released-start.json").read_bytes()
    )
    assert "wb.show())" in (tmp_path / "start.ipynb").read_text(encoding="utf-8")
    assert start_name(tmp_path) == "start.ipynb"
