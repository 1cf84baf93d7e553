"""The headline and the highlights, on games whose figures are known, and the way to rerun them."""

import dataclasses
import json
import re
import shlex
import subprocess
import sys
from collections import Counter

import plotly.graph_objects as go
import pytest

import workbench as wb
from tests.balance.truth import exact
from tests.small_games import levee
from tests.small_games.levee_odds import table_wins
from workbench.balance.charts.figures import figure
from workbench.balance.charts.model import Histogram, Spread
from workbench.balance.stats.intervals import Estimate
from workbench.balance.stats.measures import Measure
from workbench.balance.verdict import Reading, percent, rounded


def compared(old, changes, games=20_000, **more):
    return wb.compare(old, old.tweak(changes), games, progress=False, **more)


def figures_in(sentence):
    return [int(it) / 100 for it in re.findall(r"(\d+)%", sentence)]


def test_who_wins_leads_and_the_rest_is_named(highroll):
    result = compared(highroll, {"head_start": 1}, details=True)
    first = result.headline[0]
    assert first.startswith("The first seat wins more often: ") and ", up from " in first
    assert figures_in(first) == pytest.approx([exact(head_start=1)["win_rate_1"], 1 / 3], abs=0.015)
    assert re.search(r"It also changes .*scores\.", result.summary)
    length, wins, _ = result.highlights
    assert (length.title, length.words) == ("Length in turns", "About the same")
    assert length.chart == "length"
    assert (wins.title, wins.words[0], wins.chart) == ("First seat's wins", "▲", "wins")


def test_a_much_longer_game_is_told_before_a_slight_change_in_wins():
    """Pig's first seat has an edge of a few points, which a longer race wears down."""
    result = compared(wb.rules("pig").tweak({"goal": 50}), {"goal": 150}, 40_000)
    assert -0.05 < result["win_rate_1"].difference < 0
    assert result.headline[0].startswith("Games last about")
    assert result.headline[1].startswith("The first seat wins less often")


def test_length_is_said_once_and_open_wins_never_read_as_no_change(highroll, edited):
    result = wb.compare(edited("ROUNDS = 2", "ROUNDS = 3"), highroll, 100, details=True)
    assert result.headline[0] == "Every game lasts 6 turns, down from 9."
    assert not re.search("rounds|moves|as often as", result.summary)
    length, wins, _ = result.highlights
    assert (length.figures, length.words) == ("9.00 → 6.00", "▼ 33% shorter")
    assert wins.words == "Can't tell yet"


@pytest.mark.parametrize(
    ("games", "wins"),
    [
        (200, "Can't tell yet whether any seat gains."),
        (5000, "The seats win about as often as before."),
    ],
)
def test_the_seats_are_called_the_same_only_when_that_is_sure(highroll, games, wins):
    margin, seats = compared(highroll, {"worth": 3}, games).headline
    assert margin.startswith("Games are less close: the winning margin is ") and seats == wins


def test_a_length_that_varies_is_an_estimate_and_a_fixed_one_is_not(highroll):
    said = compared(wb.rules("pig"), {"goal": 50}, 500).headline
    assert any(re.fullmatch(r"Games end about \d+ turns sooner\.", it) for it in said)
    assert (
        compared(highroll, {"players": 4}, 500)["mean_turns"].change_text == "+2.00 in every game"
    )


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        ("same", "Games last as many turns, with about 3 fewer moves."),
        ("undecided", "Games take about 3 fewer moves."),
    ],
)
def test_fewer_moves_are_not_told_as_fewer_turns(highroll, turns, said):
    result = wb.compare(highroll, highroll, 1, details=True)
    layout = result.variant.layout
    effects = dict(result.effects)
    effects["mean_turns"] = dataclasses.replace(effects["mean_turns"], verdict=turns)
    effects["mean_moves"] = dataclasses.replace(
        result["mean_moves"], change=Estimate(-3.1, -3.6, -2.6), verdict="lower"
    )
    reading = Reading(effects, layout, layout)
    assert reading.headline[0] == said
    assert reading.highlights[0].figures == "6.00 → 6.00"


def test_more_draws_are_not_told_as_a_seat_losing(highroll):
    result = compared(highroll, {"shared": False})
    assert result.headline[0].startswith("Games are drawn more often")
    truth = exact(shared=False)["draw_rate"]
    assert figures_in(result.headline[0]) == pytest.approx([truth, 0], abs=0.015)
    assert "Draws" in [it.title for it in result.highlights]


def test_fewer_rivals_are_not_told_as_a_seat_gaining(highroll):
    result = compared(highroll, {"players": 2}, 2000)
    assert result.headline[0] == "Every game lasts 4 turns, down from 6."
    assert "more often" not in result.summary
    assert result.highlights[1].title == "Gap between seats"


def test_unfinished_games_lead_and_are_not_told_as_losses(highroll):
    result = compared(highroll, {"stalls": 1000}, 200)
    assert result.headline[0] == "100% of games are stopped unfinished, up from 0%."
    assert "wins" not in result.summary and "may hide" in result.summary
    assert "Unfinished games" in [it.title for it in result.highlights]


@pytest.mark.parametrize("players", [1, 4])
def test_a_table_is_spoken_of_as_one(players):
    rules = wb.rules(levee.GAME, players).tweak({"goal": 14})
    result = compared(rules, {"goal": 12}, bots="random")
    assert result.headline[0].startswith("The table wins more often")
    truth = [table_wins(12, 6), table_wins(14, 6)]
    assert figures_in(result.headline[0]) == pytest.approx(truth, abs=0.015)
    assert "seat" not in result.summary and len(result.highlights) == 3


def test_teams_are_spoken_of_as_teams():
    rules = wb.rules(levee.GAME, 4).tweak({"goal": 7, "teams": True})
    result = compared(rules, {"goal": 5}, 5000, bots="random")
    assert "Team 1 wins more often" in " ".join(result.headline)
    assert result.highlights[1].title == "Team 1's wins"


def test_the_same_rules_say_so(highroll):
    result = wb.compare(highroll, highroll, 1)
    assert result.headline == ["The rules are the same, and so are the games."]
    assert [it.words for it in result.highlights] == ["About the same"] * 3


@pytest.mark.parametrize(
    ("figure", "said"),
    [((4.3, 3.8, 4.8), "4"), ((-4.34, -4.4, -4.28), "4.3"), ((216, 216, 216), "216"),
     ((137, 90, 184), "100"), ((0.26, 0.1, 0.42), "0.3"), ((1234, 1190, 1280), "1,200")],
)  # fmt: skip
def test_a_figure_is_no_finer_than_its_interval(figure, said):
    assert rounded(*figure) == said


def test_a_rare_thing_is_not_rounded_to_never():
    assert [*map(percent, (0, 0.002, 0.999, 1))] == ["0%", "under 1%", "over 99%", "100%"]


def test_both_sides_go_by_their_names_in_legible_type(highroll):
    result = wb.compare(
        highroll.named("Printed"), highroll.tweak({"stalls": 90}).named("Slow"), 300
    )
    assert result.heading.startswith(
        "Slow (Games in a thousand that never end: 0 → 90) against Printed."
    )
    plain = result.figures(440, 130, intervals=False)
    everything = json.dumps([result.figures(), plain], allow_nan=False) + result._repr_html_()
    assert not re.search("Baseline|Variant|heuristic", everything)
    sizes = re.findall(r'ont": {"size": (\d+)|font-size="(\d+)', everything)
    assert min(int("".join(size)) for size in sizes) == 12
    for drawn in map(go.Figure, plain.values()):
        assert [trace.name for trace in drawn.data] == ["Printed", "Slow"]
        assert not drawn.layout.title.text
    assert not re.search(r"error_|% to ", json.dumps(plain))


def test_a_glance_at_the_lengths_spares_a_tail_of_one_game_in_200():
    def shown_to(long_games):
        lengths = Counter({20 + n: 100 for n in range(10)} | {400: long_games})
        spread = Spread("Printed", "#888888", lengths, Estimate(25, 24, 26))
        chart = Histogram("Length", Measure("mean_turns", "Turns", ""), [spread])
        return figure(chart, 440, 130, intervals=False)["layout"]["xaxis"]["range"][1]

    assert 29 < shown_to(5) < 100 and shown_to(6) > 400


def test_the_command_gives_the_same_figures():
    rules = wb.rules("pig", 3)
    result = compared(rules, {"goal": 20}, 50, bots="random,heuristic,random", seed=1, details=True)
    program, *words = shlex.split(result.command)
    assert (program, words[:2]) == ("workbench", ["compare", "pig"])
    printed = subprocess.check_output([sys.executable, "-m", program, *words, "--json"])
    assert json.loads(printed) == result.to_dict()


def test_what_no_flag_can_say_is_given_as_python(highroll):
    result = compared(highroll.tweak({"prizes": [1]}), {"players": 2, "shared": False}, 50, seed=1)
    assert eval(result.command).to_dict() == result.to_dict()


def test_code_that_no_file_holds_is_left_to_be_named(highroll, edited):
    old, new = edited(), edited("ROUNDS = 2", "ROUNDS = 3")
    assert wb.compare(old, new, 1).command.startswith("wb.compare(baseline, wb.rules(")
    assert " --baseline " in wb.compare(highroll, new, 1).command
    own = wb.rules(dataclasses.replace(highroll.game))
    assert wb.compare(own, own, 1).command.startswith("wb.compare(baseline, variant, games=1")
