"""`measure` counts what really happens, compiled or not, and a name that is unfit is refused."""

from pathlib import Path

import numpy as np
import pytest

import workbench as wb
from tests.small_games import orchard
from workbench.engine.batch.job import Job
from workbench.engine.bots.own_counts import OwnCount, own_counts
from workbench.errors import RuleError

STEP = "        state.total += stride(state)\n"


@pytest.fixture(scope="module")
def rules():
    return wb.rules(Path(orchard.__file__))


def by_name(job, array):
    return dict(zip((count.name for count in job.own), array.tolist()))


def test_every_name_is_found_without_playing(rules):
    names = {count.name: count.by_seat for count in own_counts(rules.game)}
    assert names == {
        "dry_days": False, "frosts": False, "harvest": True, "pickers": False, "rests": True,
        "wet_days": False,
    }  # fmt: skip


@pytest.mark.parametrize("bots", ["heuristic", "search:20"])
def test_only_real_moves_count_in_all_by_seat_and_by_round(rules, bots):
    """Each picks an Apple, worth 3 times the round, and the first seat's harvest gains 100."""
    job = Job(rules.tweak({"wet": 0}), bots, detailed=True)
    games = job.play(0, 2)
    assert job.note == ""
    assert by_name(job, games.counts[1]) == {
        "dry_days": 6, "frosts": 0, "harvest": 136, "pickers": 2, "rests": 0, "wet_days": 0,
    }  # fmt: skip
    assert by_name(job, games.seat_counts[1].T)["harvest"] == [118, 18]
    assert by_name(job, games.round_counts[1, :, :4])["harvest"] == [6, 12, 118, 0]
    assert games.seat_cards[1].tolist() == [[0, 3, 0], [0, 3, 0]]
    assert games.cards[1].tolist() == [0, 6, 0]


def test_compiled_and_plain_games_count_the_same(rules):
    compiled, plain = (Job(rules, "random", detailed=True, plain=x).play(0, 20) for x in (0, 1))
    assert compiled.counts[:, 4].any() and len(set(compiled.course.tolist())) > 15
    for name in ("counts", "seat_counts", "round_counts", "course", "cards", "seat_cards", "rules"):
        assert np.array_equal(getattr(compiled, name), getattr(plain, name)), name


def test_a_seat_that_is_not_at_the_table_is_refused_with_its_line(rules):
    with pytest.raises(
        RuleError, match=r'(?s)orchard.py, line \d+.*"harvest" is counted for seat 2'
    ):
        Job(rules.tweak({"seat": 2})).play(0, 1)


@pytest.mark.parametrize("plain", [False, True])
def test_a_game_with_steps_counts_by_seat(module, plain):
    """The goal of 12 takes each player six steps, whatever the bots imagine."""
    path = module(STEP, STEP + '        measure("steps", 2, state.player)\n        used(0)\n')
    job = Job(wb.rules(path), "heuristic,search:10", plain=plain)
    assert (job.own, job.compiled) == ((OwnCount("steps", True),), not plain)
    games = job.play(0, 2)
    assert (games.counts.tolist(), games.seat_counts[1].tolist()) == ([[24], [24]], [[12], [12]])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('measure(f"step_{choice}")', "must be known before play"),
        ('measure("idle turns")', 'Write it like "idle_turns"'),
        ("measure(3)", "name is a word"),
        ('measure("turns")', 'already counts "turns"'),
        ('measure("score_2")', 'already counts "score_2"'),
        ('measure("win", player=0)', 'already counts "win"'),
        ('measure("a", 1, 0); measure("a_1")', 'already means the count "a" of player 1'),
        ('measure("half", 0.5)', "is a whole number, not 0.5"),
        ('measure("huge", 2**62)', "at most 1,000,000,000,000 fits"),
        ('measure("mine", player="me")', "a player or a seat"),
        ('count = measure; count("veiled")', "was not found before play"),
    ],
)
def test_a_count_that_cannot_be_kept_is_refused_with_its_line(module, line, message):
    rules = wb.rules(module(STEP, f"{STEP}        {line}\n"))
    with pytest.raises(RuleError, match=r"race.py, line 32") as error:
        Job(rules, plain=True).play(0, 1)
    assert message in str(error.value)
