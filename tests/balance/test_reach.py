"""What the bots tried of a tweak. In the orchard they never rest, and never take the Quince."""

import shlex
from pathlib import Path

import pytest

import workbench as wb
from tests.small_games import orchard as source
from workbench.balance.reach.belonging import belonging_in
from workbench.cli.options import as_changes
from workbench.errors import WorkbenchError


@pytest.fixture(scope="module")
def orchard():
    return wb.rules(Path(source.__file__))


def tweaked(rules, tweak, games=400, **more):
    return wb.compare(rules, rules.tweak(tweak), games, **more)


@pytest.mark.parametrize(
    ("tweak", "reason"),
    [
        ({"cards.Apple.text": "Crisp"}, "It changes none of their games."),
        ({"cards.Quince.points": -2}, "They never play Quince."),
        ({"cards.Quince.count": 2}, "They never play Quince."),
        ({"cards.Quince": None}, "They never play Quince."),
        ({"rest_bonus": 2}, "They never meet the rule “Resting”."),
    ],
)
def test_bots_cannot_judge_what_changes_no_game(orchard, tweak, reason):
    result = tweaked(orchard, tweak)
    assert result.headline == ["Bots cannot judge this.", reason]
    assert "cannot judge" in result.text() and "as often as before" not in result.summary
    found = result.to_dict()
    assert (found["games_changed"], found["bots_can_judge"]) == (0, False)
    with pytest.raises(WorkbenchError, match="No game went differently"):
        result.example()


def test_the_same_rules_change_nothing(orchard):
    found = tweaked(orchard, {}).to_dict()
    assert (found["games_changed"], found["games_changed_ci"], found["uses"]) == (0, [0, 0], [])


@pytest.mark.parametrize("tweak", [{"gift": 1}, {"players": 3}, {"seat": 1}])
def test_scores_seats_or_counts_alone_are_a_change(orchard, tweak):
    assert tweaked(orchard, tweak).games_changed == 1


def test_another_choice_with_the_same_result_is_a_change():
    """With a second Coin there are two ways to buy, which come to the same."""
    rules = wb.rules(Path(source.__file__).with_name("market.py"))
    result = tweaked(rules, {"cards.Coin.count": 2}, bots="random")
    assert all(effect.difference == 0 for effect in result.effects.values())
    assert result.games_changed > 0.99


def test_a_value_is_met_as_often_as_its_rule_applies(orchard):
    """It rains on a quarter of the six days."""
    result = tweaked(orchard, {"rain_bonus": 2}, 2000)
    (use,), found = result.uses, result.to_dict()
    assert (use.name, found["bots_can_judge"]) == ("Rain", True)
    assert use.variant.low < 1 - 0.75**6 < use.variant.high
    assert found["games_changed"] == found["uses"][0]["variant"]
    for match in (result.example(), result.example("Rain")):
        assert sum("It rains." in line for line in match.log) == 1 or match.turns == 6
    with pytest.raises(WorkbenchError, match='Did you mean "Rain"'):
        result.example("Rein")


def test_a_sure_change_in_few_games_is_told_with_its_doubt(orchard):
    dry = orchard.tweak({"wet": 1, "rounds": 1})
    result = tweaked(dry, {"rain_bonus": 9}, 5000)
    assert result.games_changed == pytest.approx(1 - 0.99**2, abs=0.006)
    assert result.headline[0].startswith("Games are less close")
    assert result.headline[1] == "Only 2% of games change, so bots cannot judge it fully."


def test_one_untried_card_among_other_changes_is_named(orchard):
    result = tweaked(orchard, {"gift": 1, "cards.Quince.points": -2, "cards.Plum.points": 4})
    assert "never play Quince, so they cannot judge" in result.headline[1]
    uses = {it.name: (it.baseline.value, it.variant.value) for it in result.uses}
    assert uses == {"Quince": (0, 0), "Plum": (0, 1)}
    assert any("Plum" in line for line in result.example("Plum").log)


def test_the_figures_do_not_depend_on_how_the_games_are_dealt_out(orchard):
    one, two = (tweaked(orchard, {"rain_bonus": 1}, jobs=n, details=n == 2) for n in (1, 2))
    assert one.tally.reach == two.tally.reach


@pytest.mark.parametrize(
    ("game", "value", "rules"),
    [
        ("sector-control", "vp_per_colony", ("VP for colonies",)),
        ("sector-control", "hand_limit", ("Hand limit",)),
        ("sector-control", "map_size", ()),
        ("galactic-expansion", "deal_offers", ("Deals",)),
        ("flood-watch", "bail", ("Bailing",)),
        ("harbour-whispers", "first_with", ()),
        ("guild-town", "buys", ()),
    ],
)
def test_a_value_belongs_to_the_rule_that_reads_it(game, value, rules):
    assert belonging_in(wb.rules(game).game).rules_of((value,))[0] == rules


def test_a_rename_alone_changes_no_game(orchard):
    result = tweaked(orchard, {"cards.Apple.name": "Pippin"})
    assert result.headline == ["Only names differ, so the games are the same."]
    assert (result.games_changed, result.to_dict()["bots_can_judge"]) == (0, True)


def test_a_renamed_card_is_one_card_on_both_sides_and_in_the_command(orchard):
    apple = {"name": "Pippin", "points": 4}
    tweak = {"cards.Apple": apple, "cards.Quince": None, "cards.Fig": {"points": 0}}
    result = tweaked(orchard, tweak)
    (use,) = (use for use in result.uses if use.name in ("Apple", "Pippin"))
    assert (use.name, use.baseline.value, use.variant.value) == ("Pippin", 1, 1)
    words = shlex.split(result.command)
    sets = [words[at + 1] for at, word in enumerate(words) if word == "--set"]
    assert "cards.Apple.name=Pippin" in sets
    assert orchard.tweak(as_changes(sets)) == result.variant.rules
