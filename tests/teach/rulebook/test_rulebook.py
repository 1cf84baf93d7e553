import pytest

import workbench as wb
from workbench.documents.html import as_html, render
from workbench.documents.text import as_text
from workbench.draw import Board, Scene
from workbench.engine.rulesets.wording import key_title
from workbench.teach import checks
from workbench.teach.__main__ import main
from workbench.teach.rulebook.book import reference, rulebook
from workbench.teach.rulebook.examples import cropped

PIG = wb.rules("pig")
RULES = "## Rolling\n## Rolling a 1\n## Winning\n"


def marked(book, change):
    runs = (run for block in book.blocks for cell in block.cells for run in cell)
    return [run.text for run in runs if run.change == change]


def test_the_default_rules_have_nothing_marked():
    assert marked(rulebook(PIG), "new") == []


def test_a_changed_number_is_marked_with_the_old_one_beside_it():
    page = render(as_html(rulebook(PIG.tweak({"goal": 60})).section("Winning")))
    assert "The first player to bank <del>100</del><mark>60</mark> points or more" in page


def test_changes_are_against_the_given_baseline():
    variant = PIG.tweak({"goal": 60})
    assert marked(rulebook(variant, variant), "new") == []
    assert "60" in marked(rulebook(PIG, variant), "old")


def test_a_passage_that_a_switch_replaces_is_marked_whole(pig_with):
    source = "{% if sides > 6 %}Use a special die.{% else %}Any ordinary cube will do.{% endif %}"
    book = rulebook(pig_with({"rulebook.md": source}).tweak({"sides": 8}))
    assert (marked(book, "new"), marked(book, "old")) == (
        ["Use a special die."],
        ["Any ordinary cube will do."],
    )


def test_the_engine_works_out_the_examples():
    # A quarter of 80 is banked, and the rolls are the highest face and a 2.
    text = as_text(rulebook(PIG.tweak({"goal": 80, "sides": 10})).section("Holding"))
    assert "Player 1 has 20, rolls twice and holds on 32." in text
    assert "+12 banked (Holding)" in text


def test_an_example_that_a_tweak_breaks_is_left_out_and_the_designer_is_told(pig_with):
    examples = '[examples.a]\ncaption = "Look."\nposition = { banked = [50] }\nplay = ["Roll"]'
    rules = pig_with({"rulebook.md": "Before.\n{% example a %}\nAfter.", "examples.toml": examples})
    assert rulebook(rules).problems == []
    book = rulebook(rules.tweak({"goal": 50}))
    assert [block.text for block in book.blocks[:3]] == ["Before.", "After.", "Credit"]
    assert marked(book, "old") == []
    assert book.problems[0].startswith('The rulebook leaves out the example "A". ')
    assert "game is over" in book.problems[0]


@pytest.mark.parametrize(
    "passage",
    [
        "Roll {{ 6 // (sides - 2) }} times.",
        "- Roll {% if 6 // (sides - 2) %}again{% else %}no more{% endif %}.",
        "{% if 6 // (sides - 2) %}\nRoll again.\n{% else %}\nStop.\n{% endif %}",
        "Roll {% for n in [6 // (sides - 2)] %}once{% endfor %}.",
        "a|{{ 6 // (sides - 2) }}\n-|-\nb|c",
    ],
)
def test_a_passage_whose_formula_fails_is_left_out_and_the_designer_is_told(pig_with, passage):
    rules = pig_with({"rulebook.md": f"Before.\n\n{passage}\n\nAfter."}).tweak({"sides": 2})
    book = rulebook(rules, rules)
    assert [block.text for block in book.blocks[:3]] == ["Before.", "After.", "Credit"]
    assert len(book.problems) == 1 and "rulebook.md, line 3" in book.problems[0]


def test_a_cropped_diagram_keeps_only_what_lies_on_its_cells():
    scene = Scene(Board.hexes([4, 4, 4], 4))
    for index, cell in scene.board.cells.items():
        scene.write(scene.at(index, 0.1), cell.name)
    part = cropped(scene, scene.at(0), scene.at(9))
    names = [cell.name for cell in part.board.cells.values()]
    assert [text.text for text in part.texts] == names and 0 < len(names) < 12


def test_an_edited_source_is_read_again(pig_with):
    rules = pig_with({"rulebook.md": "Old words"})
    assert rulebook(rules).blocks[0].text == "Old words"
    pig_with({"rulebook.md": "New words"})
    assert rulebook(rules).blocks[0].text == "New words"


@pytest.mark.parametrize(
    "place", ["## Holding\nBank it.", "- **Holding.** Bank it.", "a|b\n-|-\n**Holding**|Bank it."]
)
def test_a_rule_has_its_place_in_a_heading_or_a_bold_lead_in(pig_with, place):
    rules = pig_with({"rulebook.md": f"{place}\n\n{RULES}Elsewhere."})
    assert checks.problems(rules) == []
    section = as_text(rulebook(rules).section("Holding"))
    assert "Bank it." in section and "Elsewhere" not in section


def test_the_checker_finds_a_rule_without_a_place_and_a_dead_link(pig_with):
    found = checks.problems(pig_with({"rulebook.md": RULES + "See [this](#wining)."}))
    assert found == [
        'rulebook.md has no heading or bold lead-in for the rule "Holding".',
        'rulebook.md links to #wining. Did you mean "#winning"?',
    ]


def test_a_rulebook_from_a_newer_release_is_refused(pig_with):
    with pytest.raises(wb.WorkbenchError, match="newer release"):
        rulebook(pig_with({"rulebook.md": "<!-- format_version = 2 -->"}))


def test_a_game_without_a_text_gets_one_from_its_code(pig_with):
    book = rulebook(pig_with().tweak({"goal": 70}))
    text = as_text(book.blocks)
    assert "Roll the die, or hold" in text and "Points to win" in text
    assert book.anchor("Holding") and "70" in marked(book, "new")


def test_rulings_and_stand_ins_are_listed_from_the_parameters():
    rules = wb.rules("corners")
    text = as_text(rulebook(rules).blocks)
    ours = [key for key, x in rules.controls().items() if x.about.origin != "printed rule"]
    assert ours and [key for key in ours if key_title(rules, key) not in text] == []
    docs = as_text(reference(rules))
    assert [key for key in ours if key not in docs] == []
    assert "After each turn" in text and "Other choice: After each round." in text


def test_the_components_follow_the_variant():
    rules = wb.rules("sector-control").tweak({"cards.Empire.count": 3, "tiles.hazard": 2})
    text = " ".join(as_text(rulebook(rules, rules).section("Components")).split())
    assert "65 cards" in text and "sets of 34" in text and "2 Hazard" in text


def test_the_command_writes_the_page_and_drops_old_diagrams(tmp_path):
    (tmp_path / "pig").mkdir()
    (tmp_path / "pig" / "gone.svg").touch()
    assert main(["pig", "--docs", str(tmp_path)]) == 0
    assert "![Diagram: hold](pig/hold.svg)" in (tmp_path / "pig.md").read_text()
    assert [path.name for path in (tmp_path / "pig").iterdir()] == ["hold.svg"]
