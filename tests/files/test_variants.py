import shutil
import tomllib
import warnings

import pytest

from tests.files.releases import release
from workbench import WorkbenchError
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.formats import FileWarning
from workbench.files.variants import load_variant, save_variant

GAME = 'game = "sector-control"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "variant.toml"


@pytest.mark.parametrize("game", SHIPPED)
def test_a_variant_of_each_game_comes_back_with_its_name_and_notes(game, path):
    rules = RuleSet.default(game)
    notes = 'Line one\n"Two" \\ \x1b <b>Ünï</b>'
    variant = rules.tweak({"players": rules.player_range[-1]}).named("=1+1", notes)
    save_variant(variant, path)
    with warnings.catch_warnings(action="error"):
        back = load_variant(path)
    assert (back, back.name, back.notes) == (variant, "=1+1", notes)


def test_the_file_holds_only_what_differs(rules, path):
    cards = {"Imperium" if n == "Empire" else n: row for n, row in rules["cards"].items()}
    variant = rules.tweak({
        "cards": cards, "cards.Hegemony": None, "cards.Psionics.value": 2, "tiles.hazard": 1,
        'cards."Dr. Ünï"': {"type": "M", "value": 3},
    })  # fmt: skip
    save_variant(variant, path)
    assert tomllib.loads(path.read_text(encoding="utf-8"))["changes"] == {
        "tiles": {"hazard": 1},
        "cards": {
            "Empire": {"name": "Imperium"},
            "Hegemony": "removed",
            "Psionics": {"value": 2},
            "Dr. Ünï": {"type": "M", "value": 3, "count": 1},
        },
    }
    assert path.stat().st_size < 700
    assert load_variant(path) == variant


def test_the_order_of_rows_is_kept_since_it_decides_the_shuffle(rules, path):
    variant = rules.tweak({"cards": dict(reversed(rules["cards"].items()))})
    save_variant(variant, path)
    assert list(load_variant(path)["cards"]) == list(rules["cards"])[::-1]


@pytest.mark.parametrize(
    "typed",
    [
        "vp_goal = 300\ncards.Empire.value = 7",
        '[changes]\nvp_goal = "300"\n"cards.Empire.value" = 7.0',
        "vp_goal\xa0=\xa0300\r\n[cards.Empire]\r\nvalue = 7",
    ],
)
def test_a_typed_variant_needs_only_its_game_and_changes(rules, write, typed):
    variant = load_variant(write(GAME + typed, "short.toml"))
    assert variant == rules.tweak({"vp_goal": 300, "cards.Empire.value": 7})
    assert variant.name == "short"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (GAME + "vp_gaol = 3", 'Did you mean "vp_goal"'),
        (GAME + 'nmae = "x"', 'Did you mean "name"'),
        (GAME + "[changes]\nvp_gaol = 3\nplayrs = 2", '"vp_goal"\\?\n.*"players"'),
        (GAME + "[changes]\ncards.Empier.value = 3", 'Did you mean "Empire"'),
        (GAME + "[changes]\ncards.Empire.vlaue = 3", 'Did you mean "cards.Empire.value"'),
        (GAME + 'cards.Empire.name = "Hegemony"', 'two rows named "Hegemony"'),
        (GAME + "vp_goal = 0", "vp_goal cannot be 0"),
        (GAME + "vp_goal = 1\n[changes]\nvp_goal = 2", "given twice"),
        (GAME + "name = “Mine”", "Line 2.*straight quotes"),
        (GAME + "format_version = 99", "newer release"),
        (GAME + "rules_version = 99", "newer release"),
        (GAME + 'format = "position"', "a variant is needed"),
        ('game = "sector-contrl"', 'Did you mean "sector-control"'),
        ("vp_goal = 3", "must name its game"),
    ],
)
def test_a_mistake_is_refused_with_the_file_and_the_way_out(write, typed, message):
    with pytest.raises(WorkbenchError, match=f"(?s)mine.toml.*{message}"):
        load_variant(write(typed, "mine.toml"))


def test_a_variant_of_another_game_is_refused(write):
    with pytest.raises(WorkbenchError, match="belongs to the game 'sector-control', not to pig"):
        load_variant(write(GAME), "pig")


def test_a_file_cannot_make_a_module_run(write, tmp_path):
    module = write(f"open({str(tmp_path / 'ran')!r}, 'w')", "trap.py")
    with pytest.raises(WorkbenchError, match="No game is named"):
        load_variant(write(f"game = '{module}'"))
    assert not (tmp_path / "ran").exists()


def test_a_changed_default_leaves_the_variant_as_it_was_and_says_so(path):
    save_variant(RuleSet.default(release(goal=12)).tweak({"stride": 2}), path)
    with pytest.warns(FileWarning, match="goal_at: 12 → 20"):
        variant = load_variant(path, release(goal=20))
    assert (variant["goal_at"], variant["stride"]) == (12, 2)


def test_on_another_computer_a_changed_default_is_named(path, tmp_path):
    save_variant(RuleSet.default(release(goal=12)), path)
    shutil.rmtree(tmp_path / "home")
    with pytest.warns(FileWarning, match=r"other defaults for goal_at\. "):
        assert load_variant(path, release(goal=20))["goal_at"] == 20


def test_a_changed_default_that_the_variant_overrides_needs_no_warning(path):
    save_variant(RuleSet.default(release(goal=12)).tweak({"goal_at": 30}), path)
    with warnings.catch_warnings(action="error"):
        assert load_variant(path, release(goal=20))["goal_at"] == 30


def test_corrected_rules_are_pointed_out(path):
    save_variant(RuleSet.default(release(1)), path)
    with pytest.warns(FileWarning, match="version 1 of the rules, and they are now at version 2"):
        load_variant(path, release(2))
