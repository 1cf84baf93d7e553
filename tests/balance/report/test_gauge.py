"""Progress follows the work. Imagined decisions stand in for seconds, so that nothing is timed."""

import dataclasses

import pytest

import workbench as wb
from workbench.balance.report.study import parts
from workbench.balance.report.study.tasks import Rotation
from workbench.balance.run import dispatch


def cost(seen):
    return seen.tally.decisions + 10 * seen.tally.simulations


@pytest.mark.parametrize("thorough", [True, False], ids=["ladder", "rechecks by a search"])
def test_a_report_is_about_as_far_as_it_says(monkeypatch, thorough):
    work, told, play = [], [], Rotation.play

    def counted(*given):
        work.append(cost(seen := play(*given)))
        return seen

    def clocked(*given):
        for report in dispatch.run_all(*given):
            yield dataclasses.replace(report, seconds=cost(report.summary))

    monkeypatch.setattr(Rotation, "play", counted)
    monkeypatch.setattr(parts, "run_all", clocked)
    monkeypatch.setattr("workbench.balance.run.progress._REPAINT_SECONDS", 0)
    # One bot and no styles, in a game whose first seat wins so often that it is rechecked.
    pig = wb.rules("pig")
    game = dataclasses.replace(
        pig.game, name="lone-pig", bots={"heuristic": pig.game.bots["heuristic"]}
    )
    report = wb.report(
        wb.rules(game).tweak({"goal": 20}), 300, seed=77, thorough=thorough, jobs=1, resume=False,
        progress=lambda done, total: told.append((done, total, sum(work))),
    )  # fmt: skip
    assert report.findings[0].recheck.bots == "search:20"
    assert told[-1][:2] == (report.played, report.played)
    assert [done for done, *_ in told] == sorted(done for done, *_ in told)
    assert max(done / total - spent / sum(work) for done, total, spent in told) < 0.15
