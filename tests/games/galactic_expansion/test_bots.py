"""The bots finish games, beat random play, and use the whole game."""

import random

import pytest

import workbench as wb
from tests.games.galactic_expansion.staging import FIVE_PLANETS, defaults, launch, play, step, table
from workbench.engine.batch.job import Job
from workbench.games.galactic_expansion import GAME
from workbench.kit import Pile, legal_choices

pytestmark = pytest.mark.slow
PLAYER_COUNTS = [3, 4, 5, 6]


def games(count, bots="heuristic", detailed=False, **tweak):
    job = Job(defaults().tweak(tweak), bots, seed=1, detailed=detailed)
    assert job.note == ""
    return job.play(0, count)


@pytest.mark.parametrize("expansion", [True, False])
@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_at_least_99_percent_of_heuristic_games_finish(players, expansion):
    assert games(500, players=players, expansion=expansion).over.mean() >= 0.99


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_heuristic_bot_among_random_ones_wins_at_least_1_4_times_its_share(players):
    for seat in range(players):
        bots = ["heuristic" if other == seat else "random" for other in range(players)]
        winners = games(60, bots, players=players).winners
        shares = winners[:, seat] / winners.sum(axis=1).clip(1)
        assert shares.mean() >= 1.4 / players


def test_heuristic_bots_take_every_action_and_meet_every_rule():
    played = games(1000, detailed=True)
    taken = dict(zip(GAME.actions, played.actions.sum(axis=(0, 1))))
    fired = dict(zip(GAME.named_rules, played.rules.sum(axis=0)))
    assert [name for name, count in (taken | fired).items() if count == 0] == []


def test_the_styles_follow_different_plans():
    def rate(bot, action):
        played = games(200, bot, detailed=True)
        return played.actions[:, :, GAME.actions.index(action)].sum() / played.turns.sum()

    assert rate("diplomat", "Accept a deal") > 1.5 * rate("heuristic", "Accept a deal")
    assert rate("warlord", "Buy cards") > 1.5 * rate("heuristic", "Buy cards")
    assert rate("homesteader", "Join the offence") < rate("heuristic", "Join the offence") / 1.5


def test_the_heuristic_does_not_invite_a_player_who_would_win_by_landing():
    bases = {3: FIVE_PLANETS + " 1-1:1 1-2:1 4-1:1 4-2:1"}
    match = launch(table(bases, aliens={3: "Zombie"}))
    while match.player == 1:
        match.play_bot()
    assert not match.state.seats[2].invited_to_attack


def test_the_heuristic_settles_its_empty_planet():
    match = play(table(destiny=[1]), "Flip destiny")
    match.play_bot()
    assert match.now.decision.choice == "Aim at planet 1-5"


def aim(match):
    play(match, "Flip destiny")
    match.play_bot()
    return match.now.decision.choice


def test_the_heuristic_goes_at_long_range_for_a_planet_that_no_token_defends():
    match = table({2: "2-1:4 2-2:4"}, hands={1: ["Attack 15", "Attack 6"]})
    assert aim(match).action == "Attack at long range"


def test_the_heuristic_takes_a_rescue_moon_when_its_tokens_are_in_the_warp():
    def target(warp):
        moons = [{"at": "2-a", "kind": "Rescue", "face_up": True}]
        bases = {1: "1-1:2 1-2:1 1-3:1"}
        match = table(bases, aliens={1: "Clone"}, moons=moons, warp=[warp, 0, 0, 0])
        while warp and match.state.freed == 0:
            match.play("Free a token to planet 1-1")
        return aim(match)

    assert target(warp=8) == "Aim at moon 2-a"
    assert target(warp=0).label.startswith("Aim at planet")


def test_heuristic_bots_often_use_long_range_and_moons():
    taken = games(1000, detailed=True).actions.sum(axis=1).mean(axis=0)
    assert taken[GAME.actions.index("Attack at long range")] > 1
    assert taken[GAME.actions.index("Aim at a moon")] > 0.2


def answer_to_a_last_challenge(bases, aliens=()):
    """Player 1 lacks one base, and attacks player 2. Both invite everyone."""
    bases = {1: FIVE_PLANETS + " 3-1:1 3-2:1 4-1:1 4-2:1", 3: bases}
    match = launch(table(bases, aliens={1: "Clone", **dict(aliens)}))
    play(match, "Invite everyone", "Invite everyone")
    assert (step(match), match.player) == ("answer", 3)
    match.play_bot()
    return match.now.decision.choice


def test_the_heuristic_gives_up_even_a_home_base_to_stop_a_win():
    assert answer_to_a_last_challenge("3-1:1 3-2:1 3-3:1") == "Join the defence"


def test_the_heuristic_joins_a_winning_attack_if_it_wins_too():
    bases = FIVE_PLANETS + " 1-1:1 1-2:1 4-1:1 4-2:1"
    assert answer_to_a_last_challenge(bases, {3: "Zombie"}) == "Join the offence"


@pytest.mark.parametrize("seed", range(12))
def test_values_at_the_ends_of_their_ranges_always_leave_a_legal_choice(seed):
    chance, rules = random.Random(seed), defaults().tweak({"challenge_limit": 80})
    for key, setting in defaults().controls().items():
        ends = (setting.about.low, setting.about.high) if setting.kind == "int" else (False, True)
        if setting.kind != "table" and key != "challenge_limit" and chance.random() < 0.6:
            try:
                rules = rules.tweak({key: chance.choice(ends)})
            except wb.WorkbenchError:
                continue
    bots = [chance.choice(["random", *GAME.bots]) for _ in range(rules.players)]
    assert Job(rules, bots, seed).play(0, 40).decisions.max() < GAME.decision_cap


@pytest.mark.parametrize("tweak", [{"reserve_settles_home": True}, {"expansion": False}])
def test_bots_are_offered_exactly_the_choices_that_a_person_is(tweak):
    match, choices = wb.Match(defaults().tweak(tweak), seed=2, bots="random"), Pile(100)
    while not match.over and match.now.decisions < 500:
        legal_choices(match.state, match.rules.values, choices)
        assert sorted(choices) == sorted(choice.value for choice in match.choices)
        match.play_bot()
