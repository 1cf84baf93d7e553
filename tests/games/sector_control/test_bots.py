"""The bots' strength, their styles, and their play under unusual values."""

import pytest

from tests.games.sector_control.table import DEFAULT, hand, melded, now, play, staged
from workbench.engine.batch.job import Job

pytestmark = pytest.mark.slow
GAME = DEFAULT.game


def played(bots="heuristic", games=200, detailed=False, forbid=None, **values):
    job = Job(DEFAULT.tweak(values), bots, seed=1, detailed=detailed, forbid=forbid)
    assert job.note == ""
    return job.play(0, games)


def finish_move(match):
    move = match.state.moves
    while not match.over and match.state.moves == move:
        match.play_bot()


@pytest.mark.parametrize("seat", [0, 1])
def test_the_heuristic_wins_85_percent_against_random(seat):
    bots = ["random", "random"]
    bots[seat] = "heuristic"
    assert played(bots, players=2).winners[:, seat].mean() >= 0.85


@pytest.mark.parametrize("players", [2, 3, 4])
def test_heuristic_games_finish(players):
    assert played(players=players).over.all()


def test_the_heuristic_uses_every_kind_of_move_and_some_offers_fail():
    batch = played(detailed=True)
    actions = dict(zip(GAME.actions, batch.actions.sum(axis=(0, 1))))
    rules = dict(zip(GAME.named_rules, batch.rules.sum(axis=0)))
    assert [action for action, count in actions.items() if count == 0] == []
    assert 0.1 < rules["Trading"] / actions["Offer a trade"] < 0.9


def test_a_seat_that_makes_no_offers_scores_less():
    free = played(games=1500).scores[:, 0].mean()
    assert played(games=1500, forbid=(0, "Offer a trade")).scores[:, 0].mean() < free


def test_each_style_leads_in_its_own_kind_of_move():
    styles = {"expand": "Exploration meld", "research": "Research meld", "attack": "Attack"}
    counts = {
        style: played([style, *["heuristic"] * 3], detailed=True).actions[:, 0].sum(axis=0)
        for style in styles
    }
    for style, action in styles.items():
        assert max(styles, key=lambda each: counts[each][GAME.actions.index(action)]) == style


@pytest.mark.parametrize(
    "values",
    [
        {
            "cards": {
                f"Card {n}": {"type": "XECMSR"[n % 6], "value": n % 11, "count": 4}
                for n in range(250)
            }
        },
        {"cards": {"Wild": {"type": "XECMSR", "value": 0}}},
        {"cards_drawn": 0, "hand_limit": 0, "start_cards": 12},
        {"start_advances": 60, "advance_levels": 2, "auto_cap": "1", "wipeout": "eliminated"},
        {"map_size": 3, "tiles.hazard": 10, "hazard_transport": True, "meld_threshold": 10},
        {"map_size": 8, "tiles.hazard": 10, "meld_cards": 1, "defence_cards": 6, "vp_goal": 1},
    ],
    ids=["1,000 cards", "one card", "no draws", "automatic melds", "small map", "large map"],
)
def test_games_finish_at_the_ends_of_the_ranges(values):
    assert played(["heuristic", "random", "attack", "research"], games=20, **values).over.all()


def test_the_heuristic_melds_the_cards_that_waste_least():
    cards = ["Star Gates", "Terraforming", "Colony Ship", "Expedition Team", "Active Scanners"]
    match = staged({(1, 2): (3,)}, hands=[cards], levels=[{"exploration": 3}])
    finish_move(match)
    assert sum(DEFAULT[f"cards.{name}.value"] for name in now(match).discards) == 17


@pytest.mark.parametrize(("strategic_vp", "square"), [(20, "(2, 2)"), (0, "(2, 1)")])
def test_the_heuristic_reads_the_values_when_it_explores(strategic_vp, square):
    rules = {"vp_per_strategic_colony": strategic_vp}
    match = melded("Exploration", {(1, 1): (1,), (1, 2): (1,), (6, 6): (0, 3)}, rules=rules)
    match.play_bot()
    assert match.now.decision.choice == f"Explore {square}"


@pytest.mark.parametrize(("offered", "accepted"), [("Star Gates", True), ("Mining Robots", False)])
def test_the_heuristic_gives_a_spare_card_only_for_one_that_it_needs(offered, accepted):
    hands = [[offered], ["Terraforming", "Space Scouts", "Empire"]]
    match = staged({(1, 3): (3,), (6, 6): (0, 3)}, phase="trade", hands=hands)
    play(match, "Trade with Player 2", f"Offer {offered}", "Ask for Military")
    finish_move(match)
    assert ("Empire" not in hand(match, 2)) is accepted


def test_the_heuristic_defends_with_its_cheapest_cards():
    cards = ["Space Marines", "Space Cruisers", "Fleet Action", "Battle Star"]
    match = melded("Military", {(1, 1): (1, 4)}, [cards])
    match.play("Attack (1, 1)")
    finish_move(match)
    assert hand(match, 2) == {"Fleet Action", "Battle Star"}
