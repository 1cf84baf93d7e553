"""The designer's words for keys, values, rule sets and bots."""

import re
from typing import Literal

import pytest

import workbench as wb
from workbench.engine.bots.seats import bot_about, bot_names, bot_title
from workbench.engine.rulesets.keys import join_key, split_key
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import (
    change_words,
    item_titles,
    key_title,
    pair_titles,
    value_words,
)
from workbench.files.changes import described
from workbench.kit import Game, Group, Parameters, Row, param
from workbench.playtest.results.identity import variant_code, variant_label

KEY = re.compile(r"_|[a-z]\.[a-zA-Z]|\b(true|false)\b")


def all_keys(rules):
    for key, setting in rules.controls().items():
        yield key
        if setting.kind == "table":
            for row in rules[key]:
                yield join_key((*split_key(key), row))
                yield from (join_key((*split_key(key), row, x)) for x in setting.parts)
        elif setting.kind == "list":
            yield from (f"{key}.{place + 1}" for place in range(len(rules[key])))


@pytest.mark.parametrize("game", SHIPPED)
def test_every_key_has_a_title_of_its_own_in_plain_words(game):
    rules = wb.rules(game)
    titles = [key_title(rules, key) for key in all_keys(rules)]
    assert len(set(titles)) == len(titles)
    assert [title for title in titles if KEY.search(title) or title[0].islower()] == []


@pytest.mark.parametrize("game", SHIPPED)
def test_every_value_and_column_is_explained_and_its_options_are_named(game):
    controls = list(wb.rules(game).controls().values())
    settings = controls + [column for table in controls for column in table.parts.values()]
    tokens = [x for it in settings for x in it.options if isinstance(x, str) and "-" in x]
    for setting in settings:
        names = [value_words(setting, option) for option in setting.options]
        assert len(set(names)) == len(names)
        assert not any(name[0].islower() for name in names), setting.name
        assert re.fullmatch(r"[A-Z0-9].*\.", setting.help), setting.name
        words = " ".join([setting.help, *names])
        assert not KEY.search(words), words
        assert not any(token in words for token in tokens), words


@pytest.mark.parametrize("name", SHIPPED)
def test_every_bot_has_a_title_and_a_sentence_of_its_own(name):
    game = wb.rules(name).game
    bots = bot_names(game)
    assert len({bot_title(game, bot) for bot in bots}) == len(bots)
    assert len({bot_about(game, bot) for bot in bots}) == len(bots)
    assert not any("priorities of its own" in bot_about(game, bot) for bot in bots)


def test_bots_are_named_by_what_they_do():
    game = wb.rules("corners").game
    titles = [bot_title(game, x) for x in ("heuristic", "random", "search", "search:50", "disrupt")]
    assert titles == [
        "Standard bot", "Random bot", "Thinking bot", "Thinking bot (50 tries)", "Spoiler bot",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("game", "tweak", "words"),
    [
        ("sector-control", {"cards.Empire.value": 7}, "Empire's value: 10 → 7"),
        ("sector-control", {"cards.Empire": None}, "Empire removed"),
        ("sector-control", {"cards.Ace": {"type": "XE", "value": 1}}, "Ace added"),
        ("sector-control", {"trading": False}, "Trading: on → off"),
        ("sector-control", {"bonus_use": "once"}, "A bonus helps: Every meld → One meld a turn"),
        ("corners", {"vp_tables.third.1": 40}, "Third VP table: 20, 10, 4 → 40, 10, 4"),
        (
            "corners",
            {"card_counts.Rotate Another Player's Corner.count": 1},
            'Copies of "Rotate Another Player\'s Corner": 3 → 1',
        ),
        ("guild-town", {"cards.Farm.vp": 4}, "Farm's VP: 3 → 4"),
        ("guild-town", {"cards.Farm.effect": "hex"}, "Farm's effect: None → Hex"),
        ("flood-watch", {"cards.Sandbags.value": 3}, "Sandbags' strength: 2 → 3"),
    ],
)
def test_a_change_reads_the_same_from_either_side(game, tweak, words):
    old = wb.rules(game)
    (change,) = (new := old.tweak(tweak)).changes()
    assert change_words(old, change) == change_words(new, change) == words


def test_places_of_a_list_are_labelled():
    corners, market = wb.rules("corners"), wb.rules("night-market")
    assert item_titles(corners.setting("vp_tables.third"), 3) == ["1st", "2nd", "3rd"]
    assert item_titles(corners.setting("board"), 2) == ["Row 1", "Row 2"]
    assert key_title(corners, "vp_tables.third.1") == "Third VP table, 1st place"
    assert key_title(market, "hand_sizes.2") == "Cards in a hand, 3 players"
    squares = wb.rules("sector").setting("special_squares")
    assert value_words(squares, [[4, 12], [8, 8]]) == "(4, 12), (8, 8)"
    assert item_titles(squares.item, 2) == ["Row", "Column"]


def test_a_cards_letters_are_spelt_out():
    setting = wb.rules("sector-control").setting("cards.Empire.type")
    assert value_words(setting, "XE") == "Exploration and Economics"


class Goods(Group):
    wood: int = param("Wood", default=1)


class Unit(Row):
    cost: int = param("Cost", default=1)


class Careless(Parameters):
    prices: Goods = param("Prices", default=Goods())
    stocks: Goods = param("Stocks", default=Goods())
    low: int = param("Limit", default=1)
    high: int = param("Limit", default=2)
    mode: Literal["rotate-rival", "11x12"] = param("Mode", default="rotate-rival")
    ships: tuple[Unit, ...] = param("Ships", default=(Unit(name="Scout"),))
    troops: tuple[Unit, ...] = param("Troops", default=(Unit(name="Scout"),))


def test_a_game_that_repeats_its_titles_still_gets_distinct_ones():
    pig = wb.rules("pig").game
    rules = RuleSet(Game("careless", Careless, pig.state, pig.setup), Careless())
    assert [key_title(rules, key) for key in all_keys(rules)] == [
        "Players", "Prices, Wood", "Stocks, Wood", "Limit (Low)", "Limit (High)", "Mode",
        "Ships", "Scout (Ships)", "Scout's cost (Ships)",
        "Troops", "Scout (Troops)", "Scout's cost (Troops)",
    ]  # fmt: skip
    assert value_words(rules.setting("mode"), "rotate-rival") == "Rotate rival"


def test_two_rule_sets_never_share_a_title():
    old = wb.rules("pig")
    one, two = old.tweak({"goal": 50}), old.tweak({"goal": 60})
    assert pair_titles(old, one) == ("Original rules", "Your tweak")
    assert pair_titles(one, two) == ("Earlier tweak", "Your tweak")
    assert pair_titles(one.named("Short"), two.named("Short")) == ("Short", "Short, tweaked")
    for pair in (old, old), (one, one), (old, old.tweak({"players": 3})):
        assert len(set(pair_titles(*pair))) == 2


@pytest.mark.parametrize(
    ("game", "tweak", "keyed", "worded"),
    [
        ("pig", {"goal": "2,5"}, "goal cannot be '2,5'", "Points to win cannot be '2,5': it must"),
        ("sector-control", {"cards.Empire.value": 100}, "cards.Empire.value", "Empire's value can"),
        ("corners", {"tick": "x"}, "'turn' or 'round'", '"After each turn" or "After each round"'),
        ("event-system", {"hit_on": 19}, "hit_on is 19", '"Lowest roll that hits" is 19'),
    ],
)
def test_a_refusal_has_the_key_for_programs_and_the_title_for_the_screen(
    game, tweak, keyed, worded
):
    with pytest.raises(wb.WorkbenchError, match=re.escape(keyed)) as refusal:
        wb.rules(game).tweak(tweak)
    assert worded in refusal.value.in_words
    assert not KEY.search(refusal.value.in_words)


def test_an_option_may_be_given_by_its_name():
    assert wb.rules("corners").tweak({"tick": "after each round"})["tick"] == "round"


def test_a_sheet_may_give_an_option_by_its_name(tmp_path):
    (sheet := tmp_path / "cards.csv").write_text("Name,Effect\nRush,Take more actions\n")
    read = wb.read_cards(wb.rules("corners"), sheet, "card_counts")
    assert read.rules["card_counts.Rush.effect"] == "more-actions"


def test_a_game_under_way_words_its_tweaks():
    match = wb.Match(wb.rules("corners"))
    with pytest.raises(wb.WorkbenchError, match=r"supply\.basic") as refusal:
        match.tweak({"supply.basic": 5})
    assert refusal.value.in_words == 'Changing "Basic Corners each" needs a new game.'
    match.tweak({"reach": 3})
    assert "Tweak: Side of a cone: 4 → 3" in "\n".join(match.log)


def test_an_added_row_is_described_in_full():
    rules = wb.rules("sector-control").tweak({"cards.Ace": {"type": "M", "value": 9}})
    assert described(rules.changes(), rules) == ["Ace added (type: Military; value: 9; copies: 1)"]


def test_a_variant_without_a_name_is_labelled_by_its_values():
    rules = wb.rules("pig").tweak({"goal": 50})
    assert variant_label(rules) == f"Points to win: 50 (variant {variant_code(rules)})"
    assert variant_label(rules.baseline()) == "Original rules"
