"""`workbench check`, and a first simulation, on games that an edit has broken."""

import tarfile

import pytest

import workbench as wb
from tests.release.recordings import RELEASE
from tests.small_games.race import RACE
from workbench.cli.own_game import new
from workbench.engine.conformance import check

SECRET = "secret: int = hidden(among=range(2))"
GAME = "decision_cap=50"
LEFT = """left: int

    def refresh(self, rules):
        self.left = rules.goal - self.total
"""
POSITION = """class Setup(Position):
    total: int = 0
    player: int = 0

    @classmethod
    def of(cls, state, rules):
        return cls(total=state.total, player=state.player)

    def stage(self, state, rules):
        state.total = self.total
        state.begin_turn(self.player)
        state.ask(self.player, Walk)


GAME = """
WITH_POSITION = "GAME = ", POSITION, GAME, f"{GAME}, position=Setup"
WITH_TOTAL = (
    "total: int\n", f"total: int\n    {LEFT}\n",
    "state.begin_turn(0)", "state.refresh(rules)\n    state.begin_turn(0)",
    "state.total += stride(state)", "state.total += 1\n        state.left -= 1",
    "state.total >= rules.goal", "state.left <= 0",
)  # fmt: skip
LISTED = """def list_legal(self, state, rules, choices):
        choices.add(0)
        choices.add(1)

    def refusal(self, state, rules, choice):
        return ALLOWED

    def apply"""


def problems(path, fatal=True):
    found = check(wb.rules(path), variants=1)
    return " ".join(each.problem for each in found if each.problem and each.fatal == fatal)


def note(path):
    return wb.simulate(wb.rules(path), 4, jobs=1, progress=False).note


def copy_of(game, tmp_path, file, old, new_text):
    new(str(tmp_path / "copy"), game)
    path = tmp_path / "copy" / file
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new_text))
    return path.parent


def test_a_sound_total_list_and_position_raise_no_doubt(module):
    path = module(*WITH_TOTAL, *WITH_POSITION, "def apply", LISTED)
    assert (problems(path), problems(path, fatal=False), note(path)) == ("", "", "")


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (
            (*WITH_TOTAL, "state.total += 1", "state.total += 1 + choice"),
            ["state.left is", "`State.refresh` makes it"],
        ),
        (
            ("def apply", LISTED.replace("ALLOWED", 'refuse("R", "No.") if choice else ALLOWED')),
            ['`Walk.list_legal` lists "1", which `refusal` refuses'],
        ),
        (
            ("def apply", LISTED.replace("choices.add(1)", "pass")),
            ['`Walk.list_legal` leaves out "1"'],
        ),
        (
            ("def apply", LISTED.replace("add(1)", "add(1); choices.add(2)")),
            ["`Walk.list_legal` lists the choice 2, which is not among the `options`"],
        ),
        (
            (*WITH_POSITION, "state.total = self.total", "state.total = min(self.total, 4)"),
            ["Setup.total is", "after `stage` it is 4"],
        ),
        (
            (
                *WITH_POSITION, "total=state.total, ", "",
                GAME, f"{GAME}, score=lambda state, rules, player: state.total",
            ),
            ["The scores are", "`Setup.of` and `stage`, which change state.total"],
        ),
    ],
    ids=["total", "refused", "unlisted", "no-option", "staged", "left-out"],
)  # fmt: skip
def test_check_fails_and_a_first_simulation_warns_with_the_field_or_method(module, edits, words):
    path = module(*edits)
    for said in (problems(path), note(path)):
        assert all(word in said for word in words), said


def test_working_memory_that_is_written_before_it_is_read_is_only_noted(module):
    path = module(
        *WITH_TOTAL,
        "state.total += 1\n        state.left -= 1",
        "state.total += 1\n        state.refresh(rules)",
        "        state.begin_turn(state.after",
        "        state.left = 0\n        state.begin_turn(state.after",
    )
    assert (problems(path), note(path)) == ("", "")
    assert "state.left is 0" in problems(path, fatal=False)


def test_something_on_the_table_that_a_position_leaves_out_is_noted(module):
    path = module(*WITH_POSITION, "total=state.total, ", "")
    assert "which change state.total" in problems(path, fatal=False)


@pytest.mark.parametrize("name", ["active", "turns"])
def test_a_field_that_shadows_the_kits_own_is_a_warning(module, name):
    path = module("total: int\n", f"total: int\n    {name}: int\n")
    assert problems(path) == ""
    assert f"State.{name} is also the kit's own" in problems(path, fatal=False)
    assert f"State.{name} is also the kit's own" in note(path)


def test_a_hidden_field_inside_a_record_is_refused_with_its_line(module):
    record = f"class Hand(Record):\n    {SECRET}\n\n\nclass State"
    path = module("class State", record, "total: int\n", "total: int\n    hand: Hand\n")
    line = RACE[: RACE.index("class State")].count("\n") + 2
    assert f"race.py, line {line}" in problems(path)
    with pytest.raises(wb.WorkbenchError, match=f"race.py, line {line}.*Hand.secret"):
        note(path)


def test_after_redeal_is_only_ever_given_a_seat(module):
    mend = f"""{SECRET}
    seen: list[int] = array(2)

    def after_redeal(self, rules, viewer):
        assert 0 <= viewer < self.players
        self.seen[viewer] = 0
"""
    rules = wb.rules(module(SECRET, mend))
    assert wb.simulate(wb.Match(rules), 4, progress=False).mean_turns == 12
    assert "second seat wins 100% of games" in repr(wb.report(rules, games=20, progress=False))


def released_copy(game, folder, file, old, new):
    """The first release's games keep totals, and list their legal choices themselves."""
    with tarfile.open(RELEASE / "copies.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # From Python 3.11.4.
        archive.extractall(folder)
    path = folder / f"my-{game}" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return path.parent


@pytest.mark.slow
def test_a_colony_that_makes_its_sector_strategic_behind_the_totals_is_found(tmp_path):
    built = "        state.add_colonies(rules, square, state.active, rules.build_colonies)\n"
    edit = f"{built}        state.sectors[square].tile = Tile.STRATEGIC\n"
    path = released_copy("sector-control", tmp_path, "effects.py", built, edit)
    assert "`State.refresh` makes it" in problems(path)
    assert "may give wrong figures. state." in note(path)


def test_a_target_swap_that_only_refusal_forbids_is_found(tmp_path):
    allowed = "                return actions.swap_targets_refusal(state, rules)\n"
    refused = "                return actions.unless_own(state, subject, Rule.REMOVE)\n"
    path = released_copy("corners", tmp_path, "turn.py", allowed, refused)
    for said in (problems(path), note(path)):
        assert ".list_legal` lists" in said
        assert "which `refusal` refuses" in said
