import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.documents.html import as_html, render
from workbench.documents.markdown import parse
from workbench.errors import WorkbenchError
from workbench.teach.formulas import NamedRows
from workbench.teach.templates import fill, fill_data, literal

NAMES = {
    "goal": 100,
    "on": True,
    "prizes": [10, 6, 1],
    "long": list(range(300)),
    "cards": NamedRows(
        {"Dr. No": {"name": "Dr. No", "value": 3}, "Ace": {"name": "Ace", "value": 8}}
    ),
}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ goal - 2 * 3 }} {{ goal // 7 }} {{ goal / 8 }}", "94 14 12.5"),
        ("{{ prizes }}; {{ prizes[1] }}; {{ listed(prizes, 'or') }}", "10, 6, 1; 10; 10, 6 or 1"),
        ('{{ cards["Dr. No"].value }} {{ cards.Ace.value }}', "3 8"),
        ("{{ sum(card.value for card in cards if card.value > 3) }}", "8"),
        ("{{ on }} {{ not on }} {{ 1 < goal <= 100 and true }}", "on off on"),
        ("{{ plural(1, 'colony', 'colonies') }}, {{ ordinal(12) }}", "1 colony, 12th"),
        ("{% if goal < 9 %}a{% elif on %}b{% else %}c{% endif %}", "b"),
        ("{% for card in cards %}\n- {{ card.name }}\n{% endfor %}\n", "- Dr. No\n- Ace\n"),
    ],
)
def test_a_formula_gives_its_value(source, text):
    assert fill(source, NAMES) == text


def test_a_text_that_is_one_formula_becomes_a_number():
    data = {"scores": ["{{ goal - 6 }}", 2], "name": "to {{ goal }}"}
    assert fill_data(data, NAMES) == {"scores": [94, 2], "name": "to 100"}


@pytest.mark.parametrize(
    "formula",
    [
        "goal.__class__", "cards.keys()", "__import__('os')", "open('x')", "(lambda: 1)()",
        "len.__self__", "f'{goal}'", "(x := 1)", "9 ** 9 ** 9", "'a' * 999999999", "prizes[0]",
        "'%999999999d' % 1", "1e308 * 10", "goal / 0", "(" * 400 + "1" + ")" * 400,
    ],
)  # fmt: skip
def test_a_formula_cannot_reach_python_or_blow_up(formula):
    with pytest.raises(WorkbenchError):
        fill(f"{{{{ {formula} }}}}", NAMES)


@pytest.mark.parametrize(
    "source",
    [
        "{{ sum(1 for a in long for b in long for c in long for d in long) }}",
        "{% for a in long %}" * 5 + "{% endfor %}" * 5,
    ],
)
def test_loops_inside_loops_are_stopped(source):
    with pytest.raises(WorkbenchError, match="too much work"):
        fill(source, NAMES)


def test_a_mistake_names_its_line_and_suggests_the_name():
    problems = []
    assert fill("one\n{{ gaol }}", NAMES, problems=problems) == "one\n?"
    assert problems == ['line 2: In `gaol`: There is no "gaol". Did you mean "goal"?']
    with pytest.raises(WorkbenchError, match="line 2: this `if` needs an `endif`"):
        fill("\n{% if on %} open", NAMES)


@pytest.mark.parametrize("name", ["<b>Ace</b>", "*x* _y_ `z`", "[a](http://b)", "a | b", "&amp;"])
def test_a_name_stays_text(name):
    page = render(as_html(parse(fill("| a |\n|---|\n| {{ name }} |", {"name": name}))))
    expected = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f"<td>{expected}</td>" in page


def test_html_and_script_links_in_a_source_stay_text():
    page = render(as_html(parse("<script>x</script> [a](javascript:x) ![b](http://c/d.png)")))
    assert "<script" not in page and "<a" not in page and "<img" not in page


PIECES = [
    *"{}%()[].,+-*'1 \n", "{{", "}}", "{%", "%}", "if ", "for a in ", "endif", "endfor", "else",
    "goal", "cards", "prizes", "sum", "max",
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_template_gives_a_text_or_a_refusal(source):
    assert fill(literal(source), NAMES, escape=str) == source
    try:
        assert isinstance(fill(source, NAMES), str)
    except WorkbenchError as error:
        assert str(error)
