"""Every game's position holds all that is on the table, and takes nothing that cannot be."""

import copy
import random
from dataclasses import replace

import pytest

import workbench as wb
from tests.games.moments import moments, sampled
from tests.slow import slow_but
from workbench.engine import views
from workbench.engine.play.choices import options
from workbench.engine.rulesets.registry import SHIPPED
from workbench.errors import RuleError
from workbench.files.position_editor import Editor, parts_of
from workbench.files.positions import misfits, position_from_dict, position_of, position_to_dict
from workbench.kit import Zone, copy_into, listening, play
from workbench.kit.records import clone

UNSEEN_ORDER = ("deck", "event_pile", "destiny", "spare_moons", "spare_aliens")
DICE = ("setup_dice", "card_dice", "dice")
every_game = pytest.mark.parametrize("game", SHIPPED)


def table(rules, state):
    scene, step = views.scene(rules, state), state.step()
    asked = () if state.over else (state.player, step.prompt(state, rules.values))
    offered = options(state, rules.values)
    choices = [(it, it.detail, it.refusal.text) for it in offered]
    # A card's key matters where a click on it is a choice. Elsewhere it is its place in a hand.
    keys = {key for it in offered for key in it.card_keys}
    scene.trays = [
        replace(tray, cards=[replace(x, key=x.key * (x.key in keys)) for x in tray.cards])
        for tray in scene.trays
    ]
    return vars(scene) | {"board": None}, asked, choices, state.turns, state.rounds, state.winners


def stack_decks_alike(staged, state):
    for name in (name for name in UNSEEN_ORDER if isinstance(getattr(state, name, None), Zone)):
        deck, order = getattr(staged, name), list(getattr(state, name))
        assert sorted(card.name for card in deck) == sorted(card.name for card in order)
        by_name = sorted(range(len(order)), key=lambda place: order[place].name)
        deck.sort(key=dict(zip(sorted(deck, key=lambda card: card.name), by_name)).get)


def check_round_trip(moment, ahead=25):
    """With the same shuffles and dice, the staged game also goes on as the first one does."""
    rules, state = moment.rules, clone(moment.state)
    position = position_of(rules, state)
    staged = clone(
        wb.Match(rules, position=position_from_dict(rules, position_to_dict(position))).state
    )
    assert position_of(rules, staged) == position
    assert position.misfits(staged, rules.values) == []
    assert table(rules, staged) == table(rules, state)
    for name in filter(vars(state).__contains__, UNSEEN_ORDER + DICE):
        if name in UNSEEN_ORDER:
            assert sorted(getattr(staged, name)) == sorted(getattr(state, name))
        copy_into(getattr(staged, name), getattr(state, name))
    stack_decks_alike(staged, state)
    chance = random.Random(moment.decisions)
    for _ in range(ahead):
        if legal := [it.value for it in options(state, rules.values) if not it.refusal]:
            choice, said = chance.choice(legal), []
            for each in (state, staged):
                with listening() as events:
                    play(each, rules.values, choice)
                said.append(events)
            assert said[0] == said[1]
    assert table(rules, staged) == table(rules, state)


@pytest.mark.parametrize("game", slow_but("connect-four", "harbour-whispers"))
def test_between_moves_a_position_gives_the_same_table_and_the_same_game(game):
    for moment in sampled([it for it in moments(game) if it.ends_move], 3):
        check_round_trip(moment)


@pytest.mark.parametrize("game", slow_but("sector-control", "harbour-whispers"))
def test_within_a_move_and_at_rest_a_position_loses_no_piece(game):
    for moment in sampled(moments(game), 1):
        rules, position = moment.rules, position_of(moment.rules, moment.state)
        for each in (position, position.at_rest()):
            match = wb.Match(rules, position=each)
            assert match.over or match.choices
            assert not (rules.game.audit and rules.game.audit(match.state, rules.values))


def damaged(record, chance):
    """A copy with one value, at any depth, left out or changed."""
    record = copy.deepcopy(record)
    holder, key = record, chance.choice(list(record))
    while isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.8:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if isinstance(holder[key], int) and chance.random() < 0.7:
        holder[key] = not holder[key] if isinstance(holder[key], bool) else chance.randrange(6)
    else:
        del holder[key]
    return record


def check_damage(moment, chance, tries=4):
    rules = moment.rules
    data = position_to_dict(position_of(rules, moment.state))
    for _ in range(tries if "under_way" in data else 0):
        typed = data | {"under_way": damaged(data["under_way"], chance)}
        try:
            match = wb.Match(rules, position=position_from_dict(rules, typed))
        except wb.WorkbenchError as error:
            assert not isinstance(error, RuleError), typed["under_way"]
            continue
        match.scene()
        for _ in range(12):
            if not match.over:
                match.play(chance.choice(match.choices))
        assert rules.game.audit(match.state, rules.values) == [], typed["under_way"]


@pytest.mark.parametrize("game", ["sector-control", "galactic-expansion", "event-system"])
def test_a_mistyped_move_under_way_is_refused_or_can_be_played(game):
    for moment in sampled(moments(game), 1):
        check_damage(moment, random.Random(moment.decisions))


@pytest.mark.parametrize("game", ["sector-control", "galactic-expansion", "event-system"])
def test_an_edit_takes_back_the_move_under_way(game):
    moment = next(it for it in moments(game) if position_of(it.rules, it.state).under_way)
    editor = Editor(wb.Match(moment.rules, position=position_of(moment.rules, moment.state)))
    parts = parts_of(moment.rules)
    assert "under_way" not in {part.name for part in parts}
    score = next(part for part in parts if part.name in ("scores", "lucre", "vp"))
    editor.set(score, 0, 3)
    assert editor.values(parts)[score][0] == 3
    assert editor.position.under_way is None


IMPOSSIBLE = [
    ("corners", "counter = 99", "cannot stand on 99: the track runs from 0 to 24"),
    # Each of the three cards takes an action and gives two.
    ("corners", "actions_left = 5", "a turn has 4 left at most"),
    ("event-system", "turn = 201", "no turn 201: the limit is 200"),
    ("event-system", "orders_given = 4", "A turn has 3 orders"),
    ("galactic-expansion", "challenges = 1001", "at most 1000 challenges"),
    ("sector-control", 'phase = "action"\nautomatic_made = { culture = 1 }', "Culture cannot"),
    ("pig", "banked = [100, 120]", "Only one player"),
    ("connect-four", 'board = ["2222", "1111"]', "Only one player"),
]


@pytest.mark.parametrize(("game", "typed", "reason"), IMPOSSIBLE)
def test_an_impossible_value_is_refused_when_typed(game, typed, reason, tmp_path):
    editor = Editor(match := wb.Match(wb.rules(game)))
    with pytest.raises(wb.WorkbenchError, match=reason):
        editor.retype(typed)
    assert match.now is match.root
    (tmp_path / "typed.toml").write_text(f'game = "{game}"\n{typed}')
    with pytest.raises(wb.WorkbenchError, match=reason):
        wb.load_position(tmp_path / "typed.toml")


def test_an_impossible_value_that_was_stored_still_opens_and_blocks_no_other_edit(tmp_path):
    rules = wb.rules("corners")
    wb.save_position(rules, rules.game.position(counter=99), tmp_path / "stored.toml")
    with pytest.warns(UserWarning, match="cannot stand on 99"):
        rules, position = wb.load_position(tmp_path / "stored.toml")
    editor = Editor(wb.Match(rules, position=position))
    editor.set(next(part for part in parts_of(rules) if part.name == "scores"), 0, 7)
    assert editor.match.scores[0] == 7


@every_game
def test_a_number_in_the_form_is_refused_or_is_what_the_table_then_holds(game):
    rules = wb.rules(game)
    for part in (part for part in parts_of(rules) if part.kind == "number"):
        for number in (-1, 0, 2, 99, 10**20):
            editor = Editor(match := wb.Match(rules))
            if part.name == "automatic_made":
                editor.retype('phase = "action"')
            try:
                editor.set(part, 0, number)
            except wb.WorkbenchError as error:
                assert not isinstance(error, RuleError), (part.title, number)
                continue
            assert misfits(rules, editor.position) == []
            held = Editor(wb.Match(rules, position=position_of(rules, match.state)))
            assert held.values([part])[part][0] == number, part.title
