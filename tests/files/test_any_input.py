"""Whatever a file holds, each reader gives a valid result or a WorkbenchError that is no crash."""

import copy
import json
import re
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.files.sheets.books import ods, ods_row, unzipped, xlsx, zipped
from workbench import Match, WorkbenchError
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import RuleError
from workbench.files.autosave import Autosave, Work, offers
from workbench.files.positions import position_of, read_position, save_position
from workbench.files.saved_games import load_match, save_match
from workbench.files.sheets import read_cards, write_cards
from workbench.files.variants import read_variant, save_variant

ROWS = [["Name", "Type", "Value", "Qty"], ["Empire", "M", 7, 2], ["Zoë", "EM", 3, 1]]
PIECES = [b'"', b",", b"\n", b"=", b"[", b"]", b"-1", b"9" * 20, b"\xff", b"\0", b"#", b"<", b""]
ODD = [None, -1, 0, 9, 10**9, 2.5, True, "", "x", "removed", [], [[]], [0, 0], ["x"], {}, {"x": 1}]

splices = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 12), st.sampled_from(PIECES) | st.binary()),
    min_size=1,
    max_size=3,
)
grafts = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD)), min_size=1, max_size=2)


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None,
        suppress_health_check=list(HealthCheck),
    )  # fmt: skip


def spliced(data, changes):
    for at, length, piece in changes:
        at = at * 7919 % (len(data) + 1)
        data = data[:at] + piece + data[at + length :]
    return data


def grafted(document, changes):
    """The document as JSON, with some of its values replaced by odd ones."""

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    document = copy.deepcopy(document)
    for at, odd in changes:
        found = list(places(document))
        holder, key = found[at * 7919 % len(found)]
        holder[key] = copy.deepcopy(odd)
    return json.dumps(document)


def attempt(read):
    """The result, or None for a refusal. A RuleError would be a crash that was merely caught."""
    try:
        return read()
    except RuleError:
        raise
    except WorkbenchError as error:
        assert str(error)
        return None


def check_cards(rules, path):
    if result := attempt(lambda: read_cards(rules, path)):
        assert RuleSet.from_dict(rules.game, result.rules.to_dict()) == result.rules


@seeded(200)
@given(splices)
def test_any_text_sheet(rules, write, changes):
    clean = "".join(",".join(map(str, row)) + "\n" for row in ROWS).encode()
    check_cards(rules, write(spliced(clean, changes)))


@seeded(100)
@given(st.lists(st.lists(st.sampled_from([*ROWS[0], *ROWS[1], "", "#", "Total"]), max_size=5)))
def test_any_arrangement_of_cells(rules, write, rows):
    check_cards(rules, write("".join(",".join(map(str, row)) + "\n" for row in rows)))


@pytest.mark.parametrize(
    "book", [xlsx({"Deck": ROWS}), ods(*map(ods_row, ROWS))], ids=["xlsx", "ods"]
)
@seeded(80)
@given(splices, st.integers(0, 20))
def test_any_workbook(rules, write, book, changes, which):
    parts = unzipped(book)
    names = [name for name in parts if re.search("sheet1|workbook|Strings|styles|content", name)]
    name = names[which % len(names)]
    inside = zipped({**parts, name: spliced(parts[name], changes)})
    check_cards(rules, write(inside if which % 4 else spliced(book, changes)))


@seeded(40)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12))
def test_any_name_survives_a_sheet_and_a_variant(rules, tmp_path, name):
    variant = rules.tweak({join_key(["cards", name]): {"type": "M", "value": 1}})
    save_variant(variant, tmp_path / "out.toml")
    assert read_variant(tmp_path / "out.toml") == (variant, [])
    for sheet in ("out.csv", "out.xlsx"):
        write_cards(variant, tmp_path / sheet)
        assert read_cards(rules, tmp_path / sheet).rules == variant


@seeded(100)
@given(splices, grafts)
def test_any_variant(rules, write, changes, odd):
    cards = {**dict(list(rules["cards"].items())[1::-1]), "Ace": {"type": "M", "value": 1}}
    save_variant(rules.tweak({"vp_goal": 9, "tiles.hazard": 1, "cards": cards}), path := write(""))
    clean = re.sub(rb'.*"removed"\n', b"", path.read_bytes())
    for content in (spliced(clean, changes), grafted(tomllib.loads(clean.decode()), odd)):
        if result := attempt(lambda content=content: read_variant(write(content))):
            assert result[0].game is rules.game


@pytest.mark.parametrize("game", SHIPPED)
def test_any_position(game, write):
    match = Match(RuleSet.default(game), bots="random")
    for _ in range(6):
        match.play_bot()
    save_position(match.rules, position_of(match.rules, match.state), path := write(""))
    document = tomllib.loads(path.read_text(encoding="utf-8"))

    @seeded(50)
    @given(grafts)
    def check(odd):
        if result := attempt(lambda: read_position(write(grafted(document, odd)))):
            staged = Match(result[0], position=result[1])
            assert staged.over or staged.choices

    check()


@pytest.fixture
def played():
    match = Match(RuleSet.default("pig"), seed=1)
    for _ in range(3):
        match.play_bot()
    match.tweak({"goal": 20})
    match.edit(position_of(match.rules, match.state))
    match.play_bot()
    return match


@seeded(200)
@given(splices, grafts)
def test_any_saved_game(played, write, changes, odd):
    save_match(played, path := write(""))
    clean = path.read_bytes()
    for content in (spliced(clean, changes), grafted(json.loads(clean), odd)):
        if match := attempt(lambda content=content: load_match(write(content))):
            assert match.log
            assert match.prompt
            assert len(match.scores) == len(match.scene().facts[0].values) == match.rules.players
            save_match(match, path)


@seeded(60)
@given(splices)
def test_any_autosave(played, changes):
    saver = Autosave()
    saver.save(Work([played], {"baseline": played.rules}))
    saver.close()
    saver.path.write_bytes(spliced(saver.path.read_bytes(), changes))
    for offer in offers():
        if work := attempt(offer.open):
            assert work.matches[0].log
    saver.path.unlink()
