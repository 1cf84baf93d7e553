"""The bot that learns. Its strength in real games is measured by benchmarks/learning.py."""

import dataclasses
import threading
from pathlib import Path

import numpy as np
import pytest

import workbench as wb
from tests.kit.parts.test_compiled_parts import KEYED
from tests.kit.parts.test_compiled_parts import game as written
from workbench.compiler import Program
from workbench.compiler.native.optimiser import UNOPTIMISED
from workbench.engine.batch.job import Job
from workbench.engine.bots.learnt.net import Net
from workbench.engine.bots.learnt.network import UNITS, row_of
from workbench.engine.bots.recipes import Recipe
from workbench.engine.bots.seats import bot_title
from workbench.engine.learning import keeping
from workbench.engine.learning.school import schooled
from workbench.errors import CancelledError, WorkbenchError
from workbench.kit import NONE, Dice, redeal
from workbench.kit.records import clone

GAMES = Path(__file__).parents[2] / "small_games"
pytestmark = pytest.mark.xdist_group("learnt")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(keeping, "WORK", keeping.WORK // 30)


@pytest.fixture(scope="module")
def harvest():
    return wb.rules(GAMES / "harvest.py")


@pytest.fixture(scope="module")
def picnic():
    return wb.rules(GAMES / "picnic.py")


@pytest.fixture
def trainings(monkeypatch):
    """How many keys the bot knew as each training began."""
    known, taught = [], keeping.taught
    monkeypatch.setattr(
        keeping,
        "taught",
        lambda start, *rest: known.append(len(start.keys)) or taught(start, *rest),
    )
    return known


def best_harvest(rounds, growth):
    return max((rounds - sown) * (1 + sown * growth) for sown in range(rounds))


def usual_score(rules, bots):
    return np.median(Job(rules, bots).play(0, 100).scores[:, 0])


def test_it_finds_the_best_plan_where_looking_ahead_is_a_trap(harvest):
    assert usual_score(harvest, "heuristic") == 7
    assert usual_score(harvest, "learnt") == best_harvest(7, 1) == 16


@pytest.mark.slow
def test_it_learns_a_card_game_written_with_steps(picnic):
    found = wb.train(picnic, 800)
    assert found.win_rate.low > 1.5 / 4 and found.verdict == "higher"
    assert found.to_dict()["against_random"]["win_rate"] > found.win_rate.value
    example = found.example()
    assert "learnt" in [example.bots[winner - 1] for winner in example.winners]


def test_the_seed_alone_decides_the_bot(harvest, monkeypatch, tmp_path):
    def learnt(folder, cores, seed):
        monkeypatch.setattr(keeping, "shelf", lambda: tmp_path / folder)
        with schooled(None, cores):
            return keeping.net_for(harvest, Recipe(effort=0.1, seed=seed)).to_bytes()

    one, three, other = learnt("a", 1, 0), learnt("b", 3, 0), learnt("c", 1, 1)
    assert weights(one) == weights(three) != weights(other)


SEASONS = """
import enum
from workbench.kit import *
class Season(enum.Enum):
    WET = "wet"
    DRY = "dry"
class Rules(Parameters):
    players: int = param("Players", 2, 2, default=2, new_game=True)
class State(GameState):
    season: Season
def set_up(state, rules):
    state.season = Season.WET if state.dice.roll(2) == 1 else Season.DRY
    state.begin_turn(0)
    state.ask(0, Sow)
class Sow(Step):
    def options(self, state, rules):
        return [0, 1]
    def apply(self, state, rules, seed):
        state.win(seed if state.season is Season.WET else 1 - seed)
GAME = Game("seasons", Rules, State, set_up)
"""


def test_neither_a_games_folder_nor_a_comment_changes_its_bot(tmp_path, unoptimised):
    def learnt(folder, text):
        (tmp_path / folder).mkdir()
        (file := tmp_path / folder / "seasons.py").write_text(text)
        net = keeping.net_for(wb.rules(file), Recipe(effort=0.03))
        return net.keys.tolist(), net.weights.tolist()

    assert learnt("here", SEASONS) == learnt("there", SEASONS + "# To do: a third season.\n")


def weights(stored):
    return Net.from_bytes(stored).weights.tolist()


def test_it_is_kept_and_after_a_tweak_goes_on_from_what_it_knew(harvest, trainings):
    barren = harvest.tweak({"growth": 0})
    assert usual_score(barren, "learnt:adapt=0") < 7
    assert usual_score(harvest, "learnt") == 16
    assert trainings == [0]
    assert usual_score(barren, "learnt:adapt=1") == best_harvest(7, 0) == 7
    Job(barren.named("Barren"), "learnt:adapt=1")
    assert len(trainings) == 2 and trainings[1] > 0


def test_a_damaged_bot_is_learnt_again(harvest, trainings):
    before = Job(harvest, "learnt:effort=0.06").fingerprint
    for file in keeping.shelf().iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert Job(harvest, "learnt:effort=0.06").fingerprint == before and trainings == [0, 0]


def test_two_bots_that_learnt_differently_are_not_one_job(harvest):
    names = "learnt:effort=0.03", "learnt:effort=0.03:seed=1"
    assert len({Job(harvest, name).fingerprint for name in names}) == 2


@pytest.mark.parametrize("game", ["harvest", "picnic"])
def test_a_stepped_game_is_the_simulated_one_whoever_else_has_learnt(game, request):
    rules = request.getfixturevalue(game).tweak({"players": 2})
    bots = ["learnt:effort=0.06", "search:12:learnt:effort=0.03"]
    job = Job(rules, bots, seed=3)
    assert job.compiled
    (match := wb.Match(rules, 3, bots)).finish()
    assert job.difference(0, match.state, match.now.decisions) == ""


@pytest.mark.parametrize("game", ["harvest", "picnic"])
def test_it_chooses_the_same_whatever_its_seat_cannot_see(game, request):
    rules = request.getfixturevalue(game)
    match, changed = wb.Match(rules, 1, "learnt:effort=0.03"), 0
    for _ in range(12):
        other = clone(match.state)
        redeal(other, rules.values, other.player, Dice(seed=match.now.decisions))
        changed += repr(other) != repr(match.state)
        elsewhere = dataclasses.replace(match.now, state=other)
        assert match.think(match.bots[0], elsewhere).value == match.think(match.bots[0]).value
        match.play_bot()
    assert changed == 12


@pytest.fixture
def unoptimised(monkeypatch):
    text = Program.text
    monkeypatch.setattr(Program, "text", lambda x: UNOPTIMISED * bool(x.game) + text(x))


DIGGING = """
class Field(State):
    board: Grid[Square] = square_grid(1, 4)
async def dig(state, rules):
    for me in state.each_turn(rounds=1):
        state.total = state.dice.roll(9999)
        square = await me.choose(state.board, name="square")
        depth = await me.choose(range(5), name="depth", same_move=True)
        me.points += (state.total + 5 * square.cell + depth) % 20
    state.highest_wins(lambda me: me.points)
GAME = Game("dig", Rules, Field, dig, score=points)
"""


@pytest.mark.slow
def test_on_a_board_it_tries_a_move_of_two_decisions_to_its_end(unoptimised):
    """One of the 20 moves finds 19 points, and nothing but trying them shows which."""
    rules, bot = written("dig", DIGGING), "learnt:effort=2"
    assert (Job(rules, bot).play(0, 100).scores == 19).mean() > 0.8
    (match := wb.Match(rules, 1, bot)).finish()
    assert Job(rules, bot, 1).difference(0, match.state, match.now.decisions) == ""


def test_it_takes_in_every_kind_of_field_the_same_stepped_and_compiled(unoptimised):
    rules, bot = written("town", KEYED), "learnt:effort=0.02"
    (match := wb.Match(rules, 1, bot)).finish()
    assert Job(rules, bot, 1).difference(0, match.state, match.now.decisions) == ""


@pytest.mark.slow
def test_it_weighs_cards(picnic):
    """The cake must be rare, as a second one in a hand only goes to the next player."""
    feast = picnic.tweak({"cards.Cake.points": 30, "cards.Cake.count": 2, "cards.Bread.count": 30})
    found = wb.worth(feast, 1000, "learnt:effort=0.3", progress=False)
    assert found["Cake"].low > found["Bread"].high


def test_it_can_learn_against_a_learnt_bot(harvest):
    assert usual_score(harvest, ["learnt:effort=0.3:against=learnt:effort=0.03", "random"]) >= 15


def test_training_shows_progress_and_a_cancelled_one_keeps_nothing(harvest):
    cancel, seen = threading.Event(), []

    def watch(done, total):
        seen.append(done / total)
        if done > total / 4:
            cancel.set()

    with pytest.raises(CancelledError), schooled(watch):
        wb.simulate(harvest, 10, "learnt", cancel=cancel, progress=False)
    assert seen == sorted(seen) and 0.25 < seen[-1] < 0.5
    assert not keeping.knows_the_game(harvest)


def test_rules_that_do_not_compile_are_refused_with_their_line(module):
    rules = wb.rules(module("return STRIDE", "try:\n        return 1\n    finally:\n        pass"))
    with pytest.raises(WorkbenchError, match=r"cannot learn .*race\.py, line \d+"):
        Job(rules, "learnt")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("learnt:efort=2", 'no setting "efort". Did you mean "effort"'),
        ("learnt:effort=0", "effort must be a number above 0"),
        ("learnt:seed=-1", "seed must be a whole number"),
        ("learnt:against=", "needs a bot to learn against"),
        ("learnt:against=nobody", 'No bot is named "nobody"'),
        ("search:0:learnt", "needs 1 to 1,000,000 simulations"),
        ("learned", 'Did you mean "learnt"'),
    ],
)
def test_a_wrong_name_says_what_would_work(name, cause):
    with pytest.raises(WorkbenchError, match=cause):
        wb.Match(wb.rules("pig"), bots=name)


def test_its_titles_are_plain_words():
    game = wb.rules("pig").game
    assert [bot_title(game, x) for x in ("learnt", "learnt:against=bold", "search:9:learnt")] == [
        "Learnt bot",
        "Learnt bot (trained against the Bold bot)",
        "Thinking bot (9 tries, guided by the learnt bot)",
    ]


def test_a_games_own_bot_may_be_named_learnt(trainings):
    pig = wb.rules("pig").game
    own = wb.rules(dataclasses.replace(pig, bots={**pig.bots, "learnt": pig.bots["timid"]}))
    assert Job(own, "learnt").fingerprint == Job(own, "timid").fingerprint and not trainings


def test_every_key_finds_its_own_row():
    keys = np.random.default_rng(0).integers(1, 2**20, 500) << 8
    net = Net(np.unique(keys), np.zeros((len(np.unique(keys)), UNITS)))
    assert [row_of(net, key) for key in net.keys.tolist()] == list(range(len(net.keys)))
    assert row_of(net, 77) == NONE


@pytest.mark.slow
def test_a_report_trains_none_but_rechecks_with_one_that_is_strong_enough(harvest, monkeypatch):
    def second_bots(bots):
        found = wb.report(harvest, 200, bots, resume=False).to_dict()["findings"]
        return {finding["recheck"]["bots"] for finding in found if finding["recheck"]}

    assert "learnt" not in second_bots("heuristic") and not keeping.knows_the_game(harvest)
    Job(harvest, "learnt")
    assert second_bots("heuristic") == {"learnt"}
    monkeypatch.setattr(keeping, "WORK", 1)
    Job(harvest, "learnt")
    assert second_bots("search:200") - {"learnt"} == second_bots("search:200")
