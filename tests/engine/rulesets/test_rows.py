"""Adding, renaming and removing rows by every road, and how a rename is told."""

import random
import tomllib

import pytest

import workbench as wb
from workbench.cli.options import as_changes
from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.wording import changes_hint
from workbench.files.changes import applied, described
from workbench.files.variants import side_by_side
from workbench.games.pig.rules import State, play_game
from workbench.kit import Game, Parameters, Row, param
from workbench.teach.rulebook import listings


class Gem(Row):
    suit: str = param("Suit")
    value: int = param("Value", 0, 2000)
    count: int = param("Copies", 0, 9, default=1)


class Token(Row):
    value: int = param("Value", 0, 9, default=0)
    count: int = param("Copies", 0, 9, default=1)


GEMS = {"Ruby": ("red", 1), "Jade": ("green", 2), "Opal": ("white", 3), "Onyx": ("black", 4)}


class Rules(Parameters):
    cards: tuple[Gem, ...] = param(
        "Cards", default=tuple(Gem(name=x, suit=s, value=v) for x, (s, v) in GEMS.items())
    )
    tokens: tuple[Token, ...] = param("Tokens", default=(Token(name="Coin"),))
    first: str = param("First card", default="Onyx")
    side: str = param("Side", default="sun")


RULES = wb.rules(Game("gems", Rules, State, play_game))
DECK = wb.rules("sector-control")


def by_python(lines):
    pairs = (line.split(" = ", 1) for line in lines)
    return RULES.tweak({key: tomllib.loads(f"x = {text}")["x"] for key, text in pairs})


def by_flags(lines):
    pairs = (line.split(" = ", 1) for line in lines)
    return RULES.tweak(as_changes([f"{key}={text.strip(chr(34))}" for key, text in pairs]))


def by_file(lines):
    return applied(RULES, tomllib.loads("\n".join(lines)), {})


every_road = pytest.mark.parametrize("road", [by_python, by_flags, by_file])


def deck(rules):
    return " ".join(f"{name}:{row['value']}" for name, row in rules["cards"].items())


@every_road
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('Jade.name = "Beryl"', "Ruby:1 Beryl:2 Opal:3 Onyx:4"),
        ('Jade.name = "Beryl"; Jade.value = 7', "Ruby:1 Beryl:7 Opal:3 Onyx:4"),
        ('Beryl.value = 7; Jade.name = "Beryl"', "Ruby:1 Beryl:7 Opal:3 Onyx:4"),
        ('Jade = { name = "Beryl", value = 7 }', "Ruby:1 Beryl:7 Opal:3 Onyx:4"),
        ('Ruby.name = "Opal"; Opal.name = "Ruby"; Ruby.value = 7', "Opal:7 Jade:2 Ruby:3 Onyx:4"),
        ('Ruby.name = "Jade"; Jade.name = "Beryl"', "Jade:1 Beryl:2 Opal:3 Onyx:4"),
        ('Jade = "removed"', "Ruby:1 Opal:3 Onyx:4"),
        ('Jade = "removed"; Opal.name = "Jade"', "Ruby:1 Jade:3 Onyx:4"),
        ('"Dr. No" = { suit = "x", value = 5 }', "Ruby:1 Jade:2 Opal:3 Onyx:4 Dr. No:5"),
        ('Rubi.suit = "x"; Rubi.value = 5', "Ruby:1 Jade:2 Opal:3 Onyx:4 Rubi:5"),
    ],
)
def test_every_road_gives_the_same_table_and_its_changes_make_it_again(road, typed, expected):
    variant = road([f"cards.{line}" for line in typed.split("; ")])
    assert deck(variant) == expected
    assert RULES.tweak({x.key: x.new for x in variant.changes()}) == variant
    assert sum(x.is_rename for x in variant.changes()) == typed.count("name =")
    assert baselines.reordered(variant, RULES) == []


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cards.Rubi.value = 3", 'Did you mean "Ruby"? A new one needs: suit, value.'),
        ("cards.Rubi.vlaue = 3", 'No card is named "Rubi". Did you mean "Ruby"?'),
        ("cards.Ace = { value = 3 }", "cards.Ace.suit needs a value"),
        ('cards.Rubi.name = "Ace"', 'No card is named "Rubi". Did you mean "Ruby"?'),
        ('cards.Rubi = "removed"', 'No card is named "Rubi". Did you mean "Ruby"?'),
        ('cards.Ruby.name = "Jade"', 'cards would have two rows named "Jade"'),
        ('cards.Ruby.name = ""', "cards.Ruby.name cannot be empty"),
        ("tokens.Cion.value = 3", 'Did you mean "Coin"? A new one needs: value, count.'),
    ],
)
def test_every_road_refuses_in_the_same_words(typed, message):
    said = set()
    for road in by_python, by_flags, by_file:
        with pytest.raises(wb.WorkbenchError) as caught:
            road([typed])
        said.add(str(caught.value))
    assert len(said) == 1 and message in said.pop()


def test_a_row_that_is_no_toml_is_refused_with_its_form():
    with pytest.raises(wb.WorkbenchError, match="each text in quotes"):
        RULES.tweak({"cards.Ace": "{ suit = red, value = 3 }"})


def test_a_mapping_adds_a_row_whose_columns_all_have_defaults():
    tokens = RULES.tweak({"tokens.Coins": {"value": 2}, "tokens.Spare": {}})["tokens"]
    assert list(tokens) == ["Coin", "Coins", "Spare"]


def test_values_that_name_a_row_follow_it_and_are_no_changes_of_their_own():
    assert RULES.tweak({"cards.Onyx.name": "Jet"})["first"] == "Jet"
    rules = wb.rules("event-system")
    units = {"Scout" if x == "Fighter" else x: row for x, row in rules["units"].items()}
    variant = rules.tweak({"units.Fighter.name": "Scout"})
    assert variant == rules.tweak({"units": units})
    assert variant["fleets.North 1.unit"] == variant["event_deck.TF fighter.unit"] == "Scout"
    assert described(variant.changes(), rules) == ["Fighter renamed to Scout"]


def test_a_renamed_and_changed_card_is_told_as_one_card():
    variant = DECK.tweak({"cards.Empire.name": "Imperium", "cards.Imperium.value": 7})
    changes = variant.changes()
    assert [(x.key, x.old, x.new) for x in changes] == [
        ("cards.Empire.name", "Empire", "Imperium"),
        ("cards.Empire.value", 10, 7),
    ]
    assert described(changes, DECK) == ["Empire renamed to Imperium", "Imperium's value: 10 → 7"]
    assert described(changes)[0] == "cards.Empire renamed to Imperium"
    assert changes_hint(variant) == "Empire renamed to Imperium; Imperium's value: 7"
    assert side_by_side([DECK, variant, DECK.tweak({"cards.Empire.value": 9})]) == {
        "cards.Empire.name": ["Empire", "Imperium", "Empire"],
        "cards.Empire.value": [10, 7, 9],
    }
    printed = [block.text for block in listings.changes(variant, DECK)[1:]]
    assert printed == ["Empire's name | Empire | Imperium", "Imperium's value | 10 | 7"]
    assert baselines.fitted(variant, DECK)[0] == DECK.tweak({"cards.Empire.value": 7})


def sheet(swaps, order=list):
    rows = [swaps.get(name, (name, row)) for name, row in DECK["cards"].items()]
    changes = DECK.tweak({"cards": dict(order(rows))}).changes()
    return {x.old: x.new for x in changes if x.is_rename}


EMPIRE, SENSORS = DECK["cards.Empire"], "Long Ranger Sensors"


@pytest.mark.parametrize(
    ("was", "now", "row", "order", "is_one_card"),
    [
        ("Empire", "Realm", EMPIRE | {"value": 2, "count": 3}, list, True),
        ("Empire", "Realm", EMPIRE, sorted, True),
        (SENSORS, "Long Range Sensors", {"type": "C", "value": 1}, sorted, True),
        ("Empire", "Realm", EMPIRE | {"value": 2}, sorted, False),
        ("Empire", "Bazaar", {"type": "E", "value": 2}, list, False),
    ],
)
def test_a_sheet_renames_a_card_only_on_plain_evidence(was, now, row, order, is_one_card):
    assert sheet({was: (now, row)}, order) == ({was: now} if is_one_card else {})


def test_another_deck_is_no_rename_and_nor_is_a_twin_added_at_the_end():
    chance = random.Random(1)
    rows = [{"type": chance.choice("XMERC"), "value": chance.randint(1, 10)} for _ in range(63)]
    assert sheet({name: (f"New {n}", rows[n]) for n, name in enumerate(DECK["cards"])}) == {}
    variant = DECK.tweak({"cards.Empire": None, "cards.Realm": EMPIRE})
    assert described(variant.changes(), DECK)[1] == "Empire removed"


def test_swapped_values_are_no_swapped_names():
    swapped = RULES.tweak({"cards.Ruby": RULES["cards.Jade"], "cards.Jade": RULES["cards.Ruby"]})
    assert [x for x in swapped.changes() if x.is_rename] == []


@pytest.mark.parametrize("seed", range(5))
def test_any_table_is_saved_whole_and_is_reset_change_by_change(seed, tmp_path):
    chance = random.Random(seed)
    for _ in range(20):
        rows = [*RULES["cards"].values(), {"suit": "red", "value": 1}]
        rows = [x | {"value": 9} if chance.random() < 0.2 else x for x in rows]
        names = [
            x if chance.random() < 0.5 else chance.choice([*GEMS, "A.b"]) for x in [*GEMS, "Z"]
        ]
        variant = RULES.tweak({"cards": dict(zip(names, rows))})
        wb.save_variant(variant, tmp_path / "v.toml")
        assert wb.load_variant(tmp_path / "v.toml", RULES.game) == variant
        for _ in range(12):
            if changes := variant.changes():
                variant = baselines.reset(variant, RULES, chance.choice(changes).key)
        assert baselines.reset_order(variant, RULES, "cards") == RULES


def test_a_thousand_renamed_rows_are_all_told_as_renames():
    def table(word, more):
        rows = {f"{word} {n}": {"suit": "x", "value": n + more * (n % 9 == 0)} for n in range(1000)}
        return RULES.tweak({"cards": rows})

    old, new = table("Card", 0), table("Tile", 1000)
    assert sum(x.is_rename for x in new.changes(old)) == 1000


def test_a_file_adds_a_row_that_has_its_one_needed_cell_whatever_its_name():
    class Coin(Row):
        value: int = param("Value", 0, 9)
        count: int = param("Copies", 0, 9, default=1)

    class Purse(Parameters):
        cards: tuple[Coin, ...] = param("Cards", default=(Coin(name="Crown", value=5),))

    rules = wb.rules(Game("purse", Purse, State, play_game))
    assert list(applied(rules, {"cards": {"Crowns": {"value": 9}}}, {})["cards"]) == [
        "Crown", "Crowns",
    ]  # fmt: skip
