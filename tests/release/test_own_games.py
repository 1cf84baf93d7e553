"""Games that designers wrote with Steps, or copied out, against the release."""

import collections
import re
import tarfile

import pytest

import workbench as wb
from tests.release.recordings import GAMES, RELEASE, SALVAGE, as_far_as, played_again, recorded
from workbench.cli import main
from workbench.documents.text import as_text
from workbench.teach.rulebook.book import player_aid, rulebook

HELD = recorded("held.json.xz")


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    """What `workbench new my-GAME --from GAME` wrote."""
    folder = tmp_path_factory.mktemp("copies")
    with tarfile.open(RELEASE / "copies.tar.xz") as archive:
        for member in archive:
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


def check_texts(rules, name):
    """Every number is the same. The few words that the workbench adds itself may change."""
    for book, then in zip((rulebook(rules), player_aid(rules)), HELD["texts"][name], strict=True):
        assert not book.problems
        today = as_text(book.blocks)
        assert re.findall(r"\d+|[{}]", today) == re.findall(r"\d+|[{}]", then)
        lost = collections.Counter(then.split()) - collections.Counter(today.split())
        assert lost.total() <= len(then.split()) // 20, lost


@pytest.mark.parametrize("run", HELD["simulations"], ids=lambda run: run["bots"])
def test_salvage_compiles_and_gives_the_recorded_figures(run):
    rules = wb.rules(SALVAGE).tweak(run["tweak"])
    result = wb.simulate(rules, 200, run["bots"], seed=1, jobs=1, progress=False)
    assert not result.note
    assert as_far_as(run["figures"], result.to_dict()) == pytest.approx(run["figures"])
    assert result.to_dict()["win_rate"] == pytest.approx(run["win_rate"])


def test_salvages_bot_steps_the_recorded_game():
    then, record = played_again("salvage")
    match = wb.Match(then.rules, record["seed"])
    match.finish()
    assert match.log == then.log == HELD["log"]


def test_salvage_passes_check(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["check", str(SALVAGE)])
    assert ended.value.code == 0, capsys.readouterr().out


def test_salvages_rulebook_example_and_lesson_open():
    check_texts(wb.rules(SALVAGE), "salvage")
    assert wb.learn(SALVAGE).contents().splitlines()[0] == "1. Stay shallow"


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_plays_the_recorded_game_and_draws_it(game, copies):
    match, record = played_again(game, copies / f"my-{game}")
    assert match.winners == record["moments"][-1]["then"].get("winners", [])
    assert "<svg" in match._repr_html_()


@pytest.mark.parametrize("game", GAMES)
def test_a_copys_rulebook_and_examples_read_as_they_did(game, copies):
    check_texts(wb.rules(copies / f"my-{game}"), game)


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_teaches_its_own_course(game, copies):
    assert wb.learn(copies / f"my-{game}").contents().splitlines()[:-1] == HELD["lessons"][game]


@pytest.mark.slow
def test_a_copy_whose_working_memory_goes_stale_still_passes_check(copies, capsys):
    with pytest.raises(SystemExit) as ended:
        main(["check", str(copies / "my-event-system")])
    assert ended.value.code == 0
    assert "state.reach is" in capsys.readouterr().out


@pytest.mark.parametrize("game", GAMES)
def test_a_released_course_can_be_solved_in_todays_game(game, copies):
    course = wb.learn(game, lessons=copies / f"my-{game}/data/lessons.toml")
    assert course.contents().splitlines()[:-1] == HELD["lessons"][game]
