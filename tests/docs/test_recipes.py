"""Each recipe, made on a copy of its game, does what it says."""

import re

import pytest

import workbench as wb
from tests.docs.pages import blocks, edit, plays_and_translates, sections, staged
from workbench.cli.own_game import new

RECIPES = sections("recipes.md")


@pytest.fixture
def made(request, tmp_path):
    """The rules after the recipe that the test is named for."""
    (text,) = (text for title, text in RECIPES.items() if named(title) == request.node.name)
    new(str(tmp_path / "mine"), re.search(r"copy of\s+`(.*?)`", text)[1])
    edit(tmp_path / "mine", *blocks(text, "diff"))
    plays_and_translates(rules := wb.rules(tmp_path / "mine"))
    return rules


def named(title):
    return "_".join(["test", *re.findall(r"\w+", title.lower())])


def names(zone):
    return sorted(card.name for card in zone)


def test_every_recipe_has_a_test():
    assert {named(title) for title in RECIPES} <= set(globals())


def test_add_a_card(made):
    match = staged(made, "Library", hand=[["Library"], []])
    assert (len(match.state.seats[0].hand), match.state.actions) == (2, 1)


def test_add_a_card_with_an_effect(made):
    match = staged(made, "Smelter", "Farm", hand=[["Smelter", "Farm"], []])
    assert (names(match.state.scrap), match.state.coins) == (["Farm"], 5)


def test_halve_an_attack(made):
    match = staged(made, "Bailiff", "No guard", "Penny", hand=[["Bailiff"], ["Penny"] * 5])
    assert (match.player, len(match.state.seats[1].hand)) == (1, 4)


def test_forbid_something_with_a_reason(made):
    early, late = (staged(made, "No action", hand=[["Crown"], []], rounds=n) for n in (3, 4))
    assert set(late.choices) - set(early.choices) == {"Buy Cottage"}
    with pytest.raises(wb.WorkbenchError, match="No land is sold"):
        early.play("Buy Cottage")


def test_make_a_rule_a_switch(made):
    hands = [["Tofu", "Bao"], ["Tofu", "Skewer"], ["Tofu", "Noodles"]]
    passed = {}
    for alternate, night in (True, 1), (True, 2), (False, 2):
        rules = made.tweak({"players": 3, "alternate": alternate})
        match = staged(rules, "Tofu", "Tofu", "Tofu", hand=hands, night=night)
        (passed[alternate, night],) = names(match.state.seats[0].hand)
    assert passed == {(True, 1): "Noodles", (True, 2): "Skewer", (False, 2): "Noodles"}


def test_score_something_new(made):
    tables = [["Tofu", "Bao", "Skewer", "Noodles"], ["Tofu", "Bao", "Noodles", "Chilli Oil"]]
    edited, original = (
        staged(rules.tweak({"players": 2}), table=tables).scores
        for rules in (made, wb.rules("night-market"))
    )
    assert [one - other for one, other in zip(edited, original, strict=True)] == [0, 4]


def test_let_a_player_see_a_secret(made):
    hands = [["Lookout", "Gossip"], ["Widow"], ["Gossip"]]
    match = staged(made.tweak({"players": 3}), "Lookout", "Player 2", hand=hands)
    first, second, third = match.state.seats
    drawn = second.hand.top
    assert (drawn.is_known_to(first), drawn.is_known_to(third)) == (True, False)


def test_teach_the_bots_a_new_decision(made):
    idle, busy = (staged(made, hand=[[card], []]) for card in ("Farm", "Scribe"))
    idle.play_bot()
    busy.play_bot()
    assert (idle.state.coins, busy.state.coins) == (1, 0)


def test_play_in_teams(made):
    match = staged(made, "Lookout", hand=[["Lookout", "Gossip"], ["Widow"], ["Gossip"], ["Gossip"]])
    assert list(match.choices) == ["Player 2", "Player 4"]
    match.finish()
    assert tuple(match.winners) in ((1, 3), (2, 4), (1, 2, 3, 4))


def test_place_workers(tmp_path):
    (tmp_path / "hamlet.py").write_text(*blocks(RECIPES["Place workers"], "python"))
    plays_and_translates(rules := wb.rules(tmp_path / "hamlet.py"))
    match = staged(rules, "0", "2", "0", "Forest", goods=[{}, {}, {"wood": 2, "stone": 1}])
    assert [me.seat for me in match.state.order] == [1, 2, 0]
    with pytest.raises(wb.WorkbenchError, match="Player 2 is already there"):
        match.play("Forest")
    match.play("Building site")
    assert match.state.seats[2].goods == {"wood": 0, "stone": 0}
    assert list(match.choices) == ["Quarry", "Inn"]


def test_hold_an_auction(tmp_path):
    recipe = RECIPES["Hold an auction"]
    (tmp_path / "sale.py").write_text(*blocks(recipe, "python"))
    (tmp_path / "midway.toml").write_text(*blocks(recipe, "toml"))
    plays_and_translates(rules := wb.rules(tmp_path / "sale.py"))
    rules, position = wb.load_position(tmp_path / "midway.toml", rules.game)
    match = wb.Match(rules, position=position)
    assert (match.player, list(match.choices)) == (2, ["Bid 4", "Pass"])
    for choice in ("Bid 4", "Pass", "Pass"):
        match.play(choice)
    assert ([me.money for me in match.state.seats], match.scores) == ([10, 0, 7], [0, 6, 0])
