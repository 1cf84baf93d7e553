"""The Rulebook sheet."""

import pytest

import workbench as wb
from tests.ui.driving import all_text, enter, plain, press
from workbench.ui.core.session import Session
from workbench.ui.teach.rulebook import RulebookPanel


def opened(rules, **more):
    panel = RulebookPanel(Session(wb.Match(rules)), **more)
    panel.session.tasks.wait()
    return panel


def test_the_rulebook_follows_a_tweak_and_turns_to_a_rule():
    panel = opened(wb.rules("pig"))
    panel.session.tweak({"goal": 77})
    panel.session.tasks.wait()
    panel.session.show_rule("Winning")
    wanted = panel.html.partition('role="note"')[2]
    assert "<mark>77</mark>" in wanted and "Holding" not in wanted
    assert "Changes are marked: Original rules Your tweak" in plain(panel)
    press(panel, "Done")
    assert 'role="note"' not in panel.html


@pytest.mark.parametrize(
    ("game", "sought", "found"),
    [
        ("pig", "HOLDING", "turn total"),
        ("sector-control", "fleet action", "Card: Military"),
        ("harbour-whispers", "inspec", "Card"),
        ("pig", "<b>(", "No rule or card mentions “<b>(”."),
    ],
)
def test_the_search_finds_rules_and_cards(game, sought, found):
    panel = opened(wb.rules(game))
    whole = plain(panel)
    enter(panel, "seek", value=sought)
    assert found in plain(panel) and "Credit" not in plain(panel).partition("mention")[2]
    enter(panel, "seek", value="")
    assert plain(panel) == whole


def test_only_the_designer_is_told_of_what_is_left_out(pig_with):
    example = '[examples.a]\nposition = { banked = [50] }\nplay = ["Roll"]'
    rules = pig_with({"rulebook.md": "{% example a %}", "examples.toml": example})
    rules = rules.tweak({"goal": 50})
    assert "The rulebook leaves out the example" in all_text(opened(rules))
    assert "leaves out" not in all_text(opened(rules, for_designer=False))
