"""The search bot: on small games whose answers are known, and on the shipped ones."""

import pytest

import workbench as wb
from tests.slow import slow_but
from workbench.engine.batch.job import Job
from workbench.engine.bots import driver, search
from workbench.engine.bots.table import seat_bot, table_class
from workbench.kit import Dice, Search, WorkbenchError, copy_into, redeal

DOORS = '''
from workbench.kit import *


class Rules(Parameters):
    puzzle: int = param("Puzzle", 0, 5, default=0)
    odds: tuple[int, ...] = param("Percent won", 0, 100, default=(20, 50, 80), length=(2, 99))


LOTTERY, SECRET, LOCK, TRAP, PLAN, SLOW = range(6)


class State(GameState):
    prize: int = hidden(among=range(3))
    first: int = NONE


def set_up(state, rules):
    state.prize = state.setup_dice.below(3)
    state.begin_turn(0)
    state.ask(0, Open)


def draw_lots(state, percent):
    state.win(0 if state.dice.below(100) < percent else 1)


class Open(Step):
    def options(self, state, rules):
        return range(len(rules.odds))

    def action(self, state, rules, door):
        return "Last" if door == len(rules.odds) - 1 else ""

    def apply(self, state, rules, door):
        state.first = door
        if rules.puzzle == LOTTERY:
            draw_lots(state, rules.odds[door])
        elif rules.puzzle == SECRET:
            state.win(0 if door == state.prize else 1)
        elif rules.puzzle == SLOW:
            state.then(Wait)
        elif door == 0 and rules.puzzle != PLAN:
            draw_lots(state, 50)
        else:
            state.ask(1 if rules.puzzle == TRAP else 0, Enter)


class Enter(Step):
    """Whoever is asked wins by the second way in. The first gives them fair or poor odds."""

    def options(self, state, rules):
        return range(2)

    def apply(self, state, rules, way):
        if way == 1:
            state.win(state.player)
        else:
            draw_lots(state, 60 if rules.puzzle == TRAP else 45)


class Wait(Step):
    def options(self, state, rules):
        return [0]

    def apply(self, state, rules, choice):
        state.begin_turn(state.after(state.active))
        state.ask(state.active, Wait)


class Timid(Bot):
    """Takes the first choice left, unless it has planned the second."""

    planned: bool

    def choose(self, state, rules, choices):
        if state.step is Open:
            self.planned = rules.puzzle == PLAN
            if rules.puzzle == SECRET and state.prize in choices:
                return state.prize
            return choices[0]
        return choices[1] if self.planned else choices[0]


def prospects(state, rules, player):
    return state.first * state.turns if player == 0 else 0


GAME = Game(
    "doors", Rules, State, set_up, bots={"heuristic": Timid()}, actions=("Last",),
    search=Search(guided=True, horizon=2, prospects=prospects, decisive_lead=4),
)
'''
LOTTERY, SECRET, LOCK, TRAP, PLAN, SLOW = range(6)


@pytest.fixture(scope="module")
def doors(tmp_path_factory):
    path = tmp_path_factory.mktemp("search") / "doors.py"
    path.write_text(DOORS)
    rules = wb.rules(path)
    assert Job(rules).note == ""
    return lambda **values: rules.tweak(values)


def thought(rules, budget, seed=0):
    return wb.Match(rules, seed).think(f"search:{budget}")


@pytest.mark.parametrize("count", [2, 3, 7, 60])
@pytest.mark.parametrize("budget", [1, 2, 3, 5, 16, 101, 1000])
def test_it_runs_exactly_its_budget_and_tries_its_choice_most(doors, count, budget):
    rules = doors(odds=[door * 37 % 100 for door in range(count)])
    found = thought(rules, budget)
    tries = {door: tries for door, (_, tries) in found.ratings.items()}
    assert sum(tries.values()) == budget
    assert [door for door in tries if tries[door] == max(tries.values())] == [found.value]
    assert list(Job(rules, f"search:{budget}").play(0, 2).simulations) == [budget, budget]


def test_ratings_are_the_chances_of_winning(doors):
    found = thought(doors(), 12_000)
    assert found.value == 2
    assert [found.ratings[door][0] for door in range(3)] == pytest.approx([0.2, 0.5, 0.8], abs=0.04)


def test_a_few_lucky_deals_do_not_overrule_the_heuristic(doors):
    assert {thought(doors(), 8, seed).value for seed in range(30)} == {0}


def test_choices_meet_the_same_luck_so_that_a_small_edge_shows(doors):
    # Apart, 200 tries each would leave a standard error of 5 points on this edge of 10.
    for seed in range(30):
        assert thought(doors(odds=[45, 55]), 400, seed).value == 1
        assert thought(doors(odds=[50, 50]), 400, seed).value == 0


def test_a_small_budget_goes_to_the_choices_that_the_heuristic_likes_best(doors):
    tried = sorted(thought(doors(odds=[50] * 60), 100).ratings)
    assert 2 < len(tried) < 60
    assert tried == list(range(len(tried)))


def test_it_does_not_see_a_secret_even_if_its_heuristic_would_peek(doors):
    rules = doors(puzzle=SECRET)
    assert Job(rules, "search:50").play(0, 900).winners[:, 0].mean() == pytest.approx(
        1 / 3, abs=0.06
    )


def test_a_larger_budget_finds_a_win_that_takes_two_unusual_choices(doors):
    rules = doors(puzzle=LOCK, odds=[0, 0])
    assert (thought(rules, 100).value, thought(rules, 20_000).value) == (0, 1)


def test_a_larger_budget_foresees_a_reply_that_the_heuristic_would_miss(doors):
    rules = doors(puzzle=TRAP, odds=[0, 0])
    assert (thought(rules, 200).value, thought(rules, 20_000).value) == (1, 0)


def test_the_heuristic_keeps_its_plan_for_its_own_choice_only(doors):
    match = wb.Match(doors(puzzle=PLAN, odds=[0, 0]), bots="search:100")
    ratings = match.think().ratings
    assert ratings[0][0] == 1
    assert ratings[1][0] < 0.8
    match.play_bot()
    assert match.think("search:100").value == 1


def test_a_rollout_is_judged_at_the_horizon_where_a_decisive_lead_wins_three_in_four(doors):
    # Turn 1 and two more are played, so the lead is 4 a door as turn 4 begins.
    ratings = thought(doors(puzzle=SLOW), 3000).ratings
    assert [ratings[door][0] for door in range(3)] == pytest.approx([1 / 2, 3 / 4, 9 / 10], 1e-4)


def test_it_avoids_a_forbidden_action(doors):
    rules = doors(odds=[0, 0, 100])
    assert Job(rules, "search:100").play(0, 5).winners[:, 0].all()
    assert not Job(rules, "search:100", forbid=(0, "Last")).play(0, 5).winners[:, 0].any()


def test_a_branching_tree_is_the_same_plain_and_compiled(doors):
    match = wb.Match(doors(puzzle=TRAP))
    assert plain_thought(match, match.state, 900) == match.think("search:900").ratings


@pytest.mark.parametrize(
    "setting", [{"simulations": 0}, {"horizon": -1}, {"decisive_lead": 0}, {"horizon": 1.5}]
)
def test_a_setting_out_of_range_is_refused_by_name(setting):
    with pytest.raises(WorkbenchError, match=f"{next(iter(setting))} is a whole number"):
        Search(**setting)


def test_it_beats_the_heuristic_at_connect_four_from_the_second_seat():
    batch = Job(wb.rules("connect-four"), "heuristic,search").play(0, 30)
    assert batch.winners[:, 1].sum() >= 20


def plain_thought(match, state, budget):
    """The ratings of an uncompiled search, with the dice that the seat starts the match with."""
    game, rules = match.rules.game, match.rules.values
    table = table_class(game)()
    for player in range(state.players):
        seat_bot(game, table, player, f"search:{budget}")
    driver.deal(game, table, rules, driver.game_seed(match.seed, match.number))
    copy_into(table.state, state)
    tree = [search.Node() for _ in range(search.tree_size(budget))]
    driver.decide(game, table, rules, tree)
    return search.ratings(table, tree)


@pytest.mark.parametrize("game", slow_but("pig", "harbour-whispers"))
def test_a_plain_search_of_another_deal_matches_the_compiled_search_of_the_real_one(game):
    match = wb.Match(wb.rules(game), 4)
    while match.turns < 5 or len(match.choices) < 2:
        match.play(match.choices[match.think().value % len(match.choices)])
    other = match.rules.game.state()
    copy_into(other, match.state)
    redeal(other, match.rules.values, other.player, Dice(seed=9))
    ratings = match.think("search:25").ratings
    assert len(ratings) > 1
    assert plain_thought(match, other, 25) == ratings


@pytest.mark.slow
def test_a_search_plays_the_same_game_stepped_and_simulated():
    """Sector Control's bots keep their plans in arrays, piles and switches between decisions."""
    rules, bots = wb.rules("sector-control").tweak({"players": 2}), "search:20,heuristic"
    match = wb.Match(rules, 2, bots)
    match.finish()
    simulated = wb.simulate(rules, 1, bots, 2, progress=False)
    assert match.scores == [score.value for score in simulated.by_seat("mean_score")]
