"""The strength and the habits of the bots, in seeded simulations with the seats rotated."""

import dataclasses

import numpy as np
import pytest

import workbench as wb
from tests.games.corners.staging import corners, staged, standing
from workbench.cli.own_game import new
from workbench.engine.batch.job import Job
from workbench.games.corners import GAME
from workbench.games.corners.bots.strategist import Strategist
from workbench.games.corners.rules.scoring import sets_to_come
from workbench.games.corners.rules.state import State
from workbench.kit import Pile, copy_into, legal_choices, pile, scratch_pile
from workbench.kit import play as carry_out
from workbench.kit.records import clone

pytestmark = pytest.mark.slow


class Yardstick(Strategist):
    """With `samples`, it plays the best of that many random whole moves."""

    samples: int
    rest: Pile = pile(3)
    """The places among the legal choices that are still to come in its move, last first."""

    def choose_action(self, me, options):
        if self.samples == 0:
            return super().choose_action(me, options)
        trial, legal, move = State(), scratch_pile(1024), scratch_pile(3)
        best = -(10**9)
        for _ in range(self.samples):
            copy_into(trial, me.state)
            move.clear()
            while trial.moves == me.state.moves and not trial.over:
                legal_choices(trial, me.rules, legal)
                place = self.dice.below(len(legal))
                if len(legal) > 1:
                    move.add(place)
                carry_out(trial, me.rules, legal[place])
            if (lead := lead_at_the_end(trial, me.rules, me.seat)) > best:
                best = lead
                self.rest.clear()
                for place in reversed(move):
                    self.rest.add(place)
        return options[self.rest.draw()]

    def go_on(self, me, picked, options, numbers, gain):
        if self.samples == 0:
            return super().go_on(me, picked, options, numbers, gain)
        return options[self.rest.draw()]


def lead_at_the_end(state, rules, seat):
    """The lead over the average rival if every Scoring Round left saw this board."""
    lead, sets = 0, sets_to_come(state, rules)
    for player in state.seats:
        vp = player.vp + (0 if state.over else sum(each.vp(player) for each in sets))
        lead += vp * (state.players - 1) if player.seat == seat else -vp
    return lead


MEASURED = dataclasses.replace(
    GAME, bots={"heuristic": Yardstick(), "best-of-16": Yardstick(samples=16)}
)


def share_of_wins(rules, bot, others, games):
    """One bot's share of the wins against others, over `games` games in each seat."""
    shares = []
    for seat in range(rules.players):
        bots = [bot if each == seat else others for each in range(rules.players)]
        job = Job(rules, bots, seed=seat)
        assert job.note == ""
        winners = job.play(0, games).winners
        shares.append(np.mean(winners[:, seat] / winners.sum(axis=1)))
    return np.mean(shares)


def rules_for(players, game=GAME):
    return wb.rules(game).tweak({"players": players})


def test_the_heuristic_wins_85_percent_of_two_player_games_against_random():
    assert share_of_wins(rules_for(2), "heuristic", "random", 150) >= 0.85


@pytest.mark.parametrize("players", [2, 4])
def test_the_heuristic_holds_even_with_the_best_of_16_random_moves(players):
    rules = rules_for(players, MEASURED)
    assert share_of_wins(rules, "best-of-16", "random", 25) >= 0.85
    assert share_of_wins(rules, "heuristic", "best-of-16", 100) >= 1 / players


@pytest.mark.parametrize("style", ["score-now", "plan-for-flip", "disrupt"])
def test_each_style_beats_random_bots(style):
    assert share_of_wins(rules_for(3), style, "random", 40) >= 0.85


@pytest.mark.parametrize("players", [2, 3, 4])
def test_heuristic_games_finish_and_use_every_action_and_card(players):
    games = Job(rules_for(players), seed=1, detailed=True).play(0, 300)
    assert games.over.all()
    assert games.actions.sum(axis=(0, 1)).min() > 0
    assert games.cards.sum(axis=0).min() > 0


def test_a_planner_builds_for_the_backs_and_a_scorer_for_the_fronts():
    # One pair of Targets has two colours now and one later, and the other pair the reverse.
    targets = [((2, 5), "R:G"), ((2, 6), "B:G"), ((11, 5), "G:R"), ((11, 6), "G:B")]

    def row_chosen(style):
        match = staged(targets=targets)
        while match.player == 1:
            match.play_bot(match.think(style))
        return next(iter(corners(match)))[1][0]

    assert row_chosen("score-now") <= 5 < 8 <= row_chosen("plan-for-flip")


def test_a_disrupter_holds_its_rivals_to_fewer_points():
    def rivals_score(style):
        games = Job(rules_for(3), [style, "heuristic", "heuristic"], seed=2).play(0, 400)
        return games.scores[:, 1:].max(axis=1).mean()

    assert rivals_score("disrupt") < rivals_score("score-now")


@pytest.mark.parametrize(
    ("table", "choice"), [("card_colors", "red"), ("card_regions", "region E")]
)
def test_a_bot_follows_the_tables_in_a_move_that_a_person_began(table, choice):
    match = staged(
        [(1, (5, 5), "SE")],
        [((6, 6), "R:G")],
        {f"vp_tables.{table}.1": 11},
        hands=[["Private Score"]],
    )
    match.play("Play Private Score")
    match.play_bot()
    assert match.now.decision.choice == f"Score {choice}"


def final_leads(state, rules):
    """Player 2's lead after each possible last move of a game."""
    if state.over:
        return [state.seats[1].vp - state.seats[0].vp]
    legal, leads = Pile(1024), []
    legal_choices(state, rules, legal)
    for choice in legal:
        carry_out(after := clone(state), rules, choice)
        leads += final_leads(after, rules)
    return leads


@pytest.mark.parametrize("seed", range(3))
def test_the_heuristics_last_move_is_the_best_that_brute_force_finds(seed):
    rules = rules_for(2).tweak({"track_length": 8, "cards_per_deal": 0})
    match = wb.Match(rules, seed)
    while match.turns < 24:
        match.play_bot()
    leads = final_leads(match.state, rules.values)
    match.finish()
    assert match.scores[1] - match.scores[0] == max(leads) > min(leads)


def test_a_copy_with_one_rule_edited_is_scored_and_played_by_that_rule(tmp_path):
    """Cones become single diagonals, so only a Corner in line with both Targets covers them."""
    new(str(tmp_path / "copy"), "corners")
    path, cone = tmp_path / "copy/rules/state.py", "self.block(facing, self.rules.reach)"
    line = f"(x for x in {cone} if abs(x.row - self.row) == abs(x.column - self.column))"
    assert cone in path.read_text()
    path.write_text(path.read_text().replace(cone, line))
    rules = wb.rules(tmp_path / "copy")
    laid = [((5, 5), "R:R"), ((6, 6), "G:G"), ((5, 6), "B:B")]
    position = rules.game.position(targets=[{"at": at, "colors": x} for at, x in laid])
    match = wb.Match(rules, position=position)
    while match.player == 1:
        match.play_bot()
    (corner,) = match.state.corners
    assert corner.row == corner.column
    assert standing(match)[0] == 20
