"""Bots play for their side: a team, or the table. The best play here is known from the rules."""

import dataclasses

import pytest

import workbench as wb
from tests.small_games import levee
from tests.small_games.levee_odds import table_wins
from workbench.engine.batch.job import Job
from workbench.kit import Game, GameState, Parameters, Search, Step, array, param, together

(
    PARTNER_WINS, RIVAL_WINS, ALL_LOSE, DRAW, TOSS, LONG_SHOT, GIVE_UP, ALL_WIN, HAND_ON, KEEP,
    GIVE, FEED_RIVAL,
) = range(12)  # fmt: skip


class Rules(Parameters):
    players: int = param("Players", 1, 4, default=4, new_game=True)
    offers: tuple[int, ...] = param("The first player's choices", default=(DRAW,))
    then: tuple[int, ...] = param("The third player's choices", default=(DRAW,))
    points: int = param("Points", default=1)


class State(GameState):
    points: list[int] = array(4)


def set_up(state, rules):
    state.begin_turn(0)
    state.ask(0, Pick)


class Pick(Step):
    def options(self, state, rules):
        return rules.offers if state.player == 0 else rules.then

    def apply(self, state, rules, choice):
        if choice in (PARTNER_WINS, RIVAL_WINS):
            state.win(2 if choice == PARTNER_WINS else 1)
        elif choice in (TOSS, LONG_SHOT):
            state.win(0 if state.dice.below(100) < (70 if choice == TOSS else 20) else 1)
        elif choice == ALL_LOSE:
            state.all_lose()
        elif choice == ALL_WIN:
            state.all_win()
        elif choice == DRAW:
            state.end_in_draw()
        elif choice == GIVE_UP:
            state.stop_unfinished()
        elif choice == HAND_ON:
            state.ask(2, Pick)
        else:
            seat = 0 if choice == KEEP else 2 if choice == GIVE else 1
            state.points[seat] += rules.points * (2 if choice == KEEP else 3)
            state.begin_turn(1)
            state.ask(1, Idle)


class Idle(Step):
    def options(self, state, rules):
        return [0]

    def apply(self, state, rules, choice):
        state.begin_turn(state.after(state.player))
        state.ask(state.active, Idle)


APART = Game(
    "picks", Rules, State, set_up, score=lambda state, rules, player: state.points[player],
    search=Search(horizon=2),
)  # fmt: skip
TEAMS = dataclasses.replace(APART, team=lambda rules, seat: seat % 2)
TABLE = dataclasses.replace(APART, team=together)
BOTS = ["heuristic", "search:300"]


def chosen(game, bot, *offers, **values):
    """Over several seeds, so that a tie broken at random shows."""
    rules = wb.rules(game).tweak({"offers": offers, **values})
    assert Job(rules).compiled
    return {wb.Match(rules, seed).think(bot).value for seed in range(8)}


def test_the_search_gives_up_its_own_chance_for_its_partners_win():
    assert chosen(TEAMS, "search:300", TOSS, PARTNER_WINS) == {PARTNER_WINS}
    assert chosen(APART, "search:300", TOSS, PARTNER_WINS) == {TOSS}


def test_the_search_trusts_its_partner_to_play_for_the_team():
    """If the partner only cared to be named, both of its choices would be worth nothing to it."""
    then = [RIVAL_WINS, TOSS]
    assert chosen(TEAMS, "search:1000", DRAW, HAND_ON, then=then) == {HAND_ON}


@pytest.mark.parametrize("bot", BOTS)
def test_a_partners_win_is_a_win(bot):
    assert chosen(TEAMS, bot, DRAW, PARTNER_WINS, RIVAL_WINS) == {PARTNER_WINS}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("game", [APART, TEAMS], ids=["apart", "teams"])
def test_a_draw_is_better_than_a_loss_for_all(game, bot):
    assert chosen(game, bot, ALL_LOSE, DRAW) == {DRAW}


def test_a_long_shot_is_better_than_a_loss_for_all():
    assert chosen(APART, "search:600", ALL_LOSE, LONG_SHOT) == {LONG_SHOT}


@pytest.mark.parametrize(
    ("game", "worth"),
    [
        (APART, {DRAW: 1 / 4, GIVE_UP: 1 / 4, ALL_LOSE: 0, ALL_WIN: 1 / 4, PARTNER_WINS: 0}),
        (TEAMS, {DRAW: 1 / 2, GIVE_UP: 1 / 2, ALL_LOSE: 0, ALL_WIN: 1 / 2, PARTNER_WINS: 1}),
        (TABLE, {DRAW: 0, GIVE_UP: 0, ALL_LOSE: 0, ALL_WIN: 1, PARTNER_WINS: 1}),
    ],
    ids=["apart", "teams", "table"],
)
def test_what_each_ending_is_worth(game, worth):
    ratings = wb.Match(wb.rules(game).tweak({"offers": list(worth)})).think("search:200").ratings
    assert {choice: share for choice, (share, _) in ratings.items()} == worth


@pytest.mark.parametrize("bot", BOTS)
def test_a_partners_points_count_as_ones_own(bot):
    assert chosen(TEAMS, bot, KEEP, GIVE, FEED_RIVAL) == {GIVE}
    assert chosen(APART, bot, KEEP, GIVE, FEED_RIVAL) == {KEEP}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("points", [1, 1000])
def test_at_the_horizon_a_table_goes_by_its_score_on_any_scale(bot, points):
    assert chosen(TABLE, bot, KEEP, GIVE, ALL_LOSE, points=points) == {GIVE}
    assert chosen(TABLE, bot, KEEP, GIVE, ALL_LOSE, points=-points) == {KEEP}
    assert chosen(TABLE, bot, KEEP, GIVE, ALL_WIN, points=points) == {ALL_WIN}
    assert chosen(APART, bot, KEEP, GIVE, DRAW, points=points, players=1) == {KEEP}


@pytest.mark.parametrize("players", [1, 4])
def test_the_search_comes_near_the_best_play_of_a_co_operative_game(players):
    best, chance = table_wins(22, 6, max), table_wins(22, 6)
    assert best > 0.45 and chance < 0.07
    won = Job(wb.rules(levee.GAME, players), "search:1000").play(0, 600).winners[:, 0].mean()
    assert best - 0.1 < won < best + 0.06


def test_a_search_with_a_horizon_beats_random_play_in_a_long_co_operative_game():
    game = dataclasses.replace(levee.GAME, search=Search(horizon=2, decisive_lead=3))
    rules = wb.rules(game).tweak({"goal": 60, "flood": 20})
    assert table_wins(60, 20) < 0.05
    assert Job(rules, "search:200").play(0, 100).winners[:, 0].mean() > 0.7


@pytest.mark.parametrize("teams", [False, True])
def test_compiled_and_plain_bots_play_alike(teams):
    game = dataclasses.replace(levee.GAME, search=Search(horizon=2))
    rules = wb.rules(game, 4).tweak({"teams": teams, "goal": 11 if teams else 20})
    jobs = [
        Job(rules, "search:20,heuristic,random,heuristic", detailed=True, plain=x) for x in (0, 1)
    ]
    assert jobs[0].compiled
    fast, slow = (job.play(0, 12) for job in jobs)
    assert (fast.replayed == -1).all()
    for name in ("winners", "lost", "scores", "lead_changes", "halfway_leader", "settled"):
        assert getattr(fast, name).tolist() == getattr(slow, name).tolist()


def test_a_team_for_each_seat_is_a_game_without_teams():
    pig = wb.rules("pig", 3)
    own = wb.rules(dataclasses.replace(pig.game, team=lambda rules, seat: 7 - seat), 3)
    one, other = (Job(x, "search:30,heuristic,random", 1).play(0, 20) for x in (pig, own))
    assert one.scores.tolist() == other.scores.tolist()
    assert own.sides == pig.sides


def test_one_bot_may_be_named_for_each_team():
    rules = wb.rules(TEAMS)
    assert wb.Match(rules, bots="search,random").bots == ["search", "random"] * 2
    with pytest.raises(wb.WorkbenchError, match="one for each team, or one for each seat"):
        wb.Match(rules, bots="search,random,random")
