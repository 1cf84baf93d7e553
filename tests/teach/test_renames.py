"""Rulebooks and lessons under a variant that renames cards."""

import pytest

import workbench as wb
from workbench.documents.markdown import parse
from workbench.documents.text import as_text
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.registry import SHIPPED
from workbench.teach import checks
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import add_lesson, course_of, load_course, titled
from workbench.teach.lessons.demonstration import EXACT, Demonstration
from workbench.teach.rulebook.book import rulebook
from workbench.teach.templates import fill, values_of

TOWN = wb.rules("guild-town")


def renamed(rules, **names):
    return rules.tweak({f"cards.{was}.name": now for was, now in names.items()})


def all_renamed(rules):
    """With awkward names, in the opposite alphabetical order to their places."""
    tables = [key for key, setting in rules.controls().items() if setting.kind == "table"]
    return {
        join_key([key, name, "name"]): f'{{{{x}}}} *"{key[0]}{99 - place}" <b>|'
        for key in tables
        for place, name in enumerate(rules[key])
    }


@pytest.mark.parametrize("name", [x for x in SHIPPED if x not in ("pig", "connect-four")])
def test_with_every_row_renamed_all_is_still_taught_and_the_games_are_the_same(name):
    rules = wb.rules(name)
    variant = rules.tweak(tweak := all_renamed(rules))
    assert {x.key: x.new for x in variant.changes()} == tweak
    assert checks.problems(variant) == []
    matches = wb.Match(rules, 1), wb.Match(variant, 1)
    for _ in range(8):
        old, new = ([x.value for x in it.choices].index(it.think().value) for it in matches)
        assert old == new
        for match in matches:
            match.play(match.choices[old])


@pytest.mark.parametrize(
    "names",
    [
        {"Tavern": "Scribe", "Scribe": "Tavern", "Penny": "Manor", "Manor": "Penny"},
        {"Shilling": "Buy", "Crown": "Buy Crown", "Watchman": "No"},
    ],
)
def test_swapped_names_and_those_that_are_words_of_a_choice_break_nothing(names):
    assert checks.problems(renamed(TOWN, **names)) == []


@pytest.mark.parametrize(
    ("names", "written", "shown"),
    [
        ({"Manor": "Abbey"}, "Buy a Manor, or two Manors.", "Buy an Abbey, or two Abbeys."),
        ({"Manor": "Hall"}, "{{ cards['Manor'] }} {{ cards.Hall.vp }}", "Hall 6"),
        ({"Farm": "Manor", "Manor": "Farm"}, "Farm: {{ cards.Farm.vp }}", "Manor: 3"),
        ({"Farm": "Old Farm"}, "A Farm, the Old Farm, Farmer", "An Old Farm, the Old Farm, Farmer"),
        ({"Fair": "Fete"}, "Fair play is fair. Buy the Fair.", "Fair play is fair. Buy the Fete."),
        ({"Fair": "Fete"}, "Fair is good. {{ 'Fair' }} play.", "Fete is good. Fair play."),
        ({"Fair": "*{{ 1 }}* <b>"}, "The **Fair** wins.", "The *{{ 1 }}* <b> wins."),
        ({"Fair": "Fete"}, "{{ sum(x.cost for x in cards if x.name in ['Fair']) }}", "5"),
    ],
)
def test_a_text_shows_the_new_name(names, written, shown):
    blocks = parse(fill(written, values_of(renamed(TOWN, **names))))
    assert [block.text for block in blocks] == [shown]


def test_a_name_within_a_longer_one_stays():
    values = values_of(renamed(wb.rules("night-market"), Lantern="Lamp"))
    assert fill("A Lantern, a Lantern\nPair.", values) == "A Lamp, a Lantern\nPair."


def test_a_rule_that_is_named_after_a_card_keeps_its_place_in_the_rulebook():
    variant = renamed(wb.rules("harbour-whispers"), Widow="Duchess")
    section = as_text(rulebook(variant, variant).section("The Widow"))
    assert section.startswith("The Duchess") and "holds the Duchess and the Ferryman" in section
    assert titled(course_of(variant.game), variant).lessons[2].title == "The Duchess goes first"


@pytest.mark.parametrize("keep", [True, False])
def test_a_lesson_that_is_made_under_new_names_works_under_any(keep, tmp_path):
    variant = renamed(TOWN, Penny="Cottage", Cottage="Penny")
    match = wb.Match(variant, 1)
    match.play("No action")
    start = match.now
    match.play("Buy Cottage")
    made = Demonstration(match, start).lesson("A", "Buy the Cottage.", [EXACT], keep_values=keep)
    add_lesson(TOWN.game, made, tmp_path / "mine.toml")
    (lesson,) = load_course(tmp_path / "mine.toml")[1].lessons
    for rules, name in (variant, "Cottage"), (TOWN, "Penny"), (renamed(TOWN, Penny="Sou"), "Sou"):
        attempt, name = Attempt(lesson, rules), "Cottage" if keep else name
        assert attempt.task == f"Buy the {name}."
        assert attempt.choose(f"Buy {name}").outcome == "solved"
        assert attempt.follow(lesson.solution).outcome == "solved"
