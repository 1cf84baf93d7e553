import pytest

from workbench import Match, WorkbenchError
from workbench.engine import views
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.positions import load_position, position_from_dict, position_of, save_position

CORNERS = 'game = "corners"\nplayers = 3\n'


@pytest.mark.parametrize("game", SHIPPED)
def test_a_position_from_play_comes_back_with_the_same_scores(game, tmp_path):
    match = Match(RuleSet.default(game), seed=2, bots="random")
    while match.turns < 5 and not match.over:
        match.play_bot()
    position = position_of(match.rules, match.state)
    save_position(match.rules, position, tmp_path / "here.toml")
    rules, back = load_position(tmp_path / "here.toml")
    assert (rules, back) == (match.rules, position)
    assert Match(rules, position=back).scores == match.scores


def test_a_typed_position_scores_as_the_rules_say(write):
    typed = """
        game = "Sector Control"
        players = 2
        map = ["XECMSR", "LTHXEC", "MSRLTH", "XECMSR", "LTHXEC", "MSHLTR"]
        colonies = [{ player = 1, at = [1, 1], count = 3 }]
    """
    rules, position = load_position(write(typed))
    standing = views.standing(rules, Match(rules, position=position).state)
    # 1 for each colony, 2 for occupying the sector and 1 for controlling it.
    assert [value for value, _ in standing] == [3 + 2 + 1, 0]


def test_a_position_keeps_the_tweaks_that_it_needs(rules, tmp_path):
    small = rules.tweak({"map_size": 3, "players": 2})
    position = position_from_dict(small, {"map": ["XEC", "MSR", "LTX"]})
    save_position(small, position, tmp_path / "small.toml")
    assert load_position(tmp_path / "small.toml") == (small, position)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cornrs = []", 'no key "cornrs". Did you mean "corners"'),
        ("corners = [{ player = 1, at = [5, 5], facng = 'SE' }]", 'item 1. Did you mean "facing"'),
        ("corners = [{ player = 1, at = [5, 5], facing = 'S' }]", "item 1, facing cannot be 'S'"),
        ("targets = [{ at = [1, 1], colors = 'R:G' }]", "off the board"),
        ("targets = [{at = [8, 8], colors = 'R:G'}, {at = [8, 8], colors = 'G:R'}]", "overlaps"),
        ("scoring_round = 4\nscores = 'many'", "scoring_round cannot be 4.*\nscores cannot be"),
        ("format_version = 2", "newer release"),
    ],
)
def test_an_impossible_position_is_refused_with_the_file_and_the_reason(write, typed, message):
    with pytest.raises(WorkbenchError, match=f"(?s)photo.toml.*{message}"):
        load_position(write(CORNERS + typed, "photo.toml"))


def test_a_position_for_other_players_is_refused(rules):
    with pytest.raises(WorkbenchError, match="has 2 players, the rules 4"):
        position_from_dict(rules, {"players": 2})
