"""A program starts on quick machine code, and gets optimised code once that pays."""

import dataclasses
import time

import pytest

import workbench as wb
from workbench.compiler.native import builds
from workbench.compiler.native.optimiser import OPTIMISED, QUICK
from workbench.engine.batch.job import Job
from workbench.engine.bots.compiled import Native, engine_for


@pytest.fixture
def fresh(module, monkeypatch, tmp_path):
    """A job of a program that neither this process nor the cache has met, and its build."""
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path / "home"))
    rules = wb.rules(module("return STRIDE", f"return min(STRIDE, {time.time_ns()})"))
    return Job(rules, "random"), engine_for(rules.game).code.build


def winners(job):
    return job.play(0, 20).winners.tolist()


def test_a_few_games_are_played_on_quick_code_and_optimised_code_plays_the_same(fresh):
    job, build = fresh
    quick = winners(job)
    assert not build.is_optimised(build.best())
    job.prepare(fully=True)
    assert build.is_optimised(build.best())
    assert winners(job) == quick


def test_it_is_optimised_as_soon_as_much_play_is_foreseen(fresh, monkeypatch):
    job, build = fresh
    asked = []
    monkeypatch.setattr(build, "optimise_behind", lambda: asked.append(True))
    build.note_play(0.001)
    assert not asked
    with builds.foreseeing(1_000_000):
        job.play(0, 20)
    assert asked


def test_optimised_code_that_plays_otherwise_is_never_used(fresh, monkeypatch):
    (job, build), play = fresh, Native.play_games

    def faulty(native, *given, engine=None):
        played = play(native, *given, engine=engine)
        wrong = build.is_optimised(engine or build.best())
        return dataclasses.replace(played, rows=played.rows + wrong)

    expected = winners(job)
    monkeypatch.setattr(Native, "play_games", faulty)
    job.prepare(fully=True)
    assert winners(job) == expected


def test_quick_code_serves_when_the_optimiser_fails(fresh, monkeypatch):
    (job, build), compiled = fresh, builds._compiled

    def failing(text, tier, path):
        if tier == OPTIMISED:
            raise RuntimeError("out of memory")
        return compiled(text, tier, path)

    monkeypatch.setattr(builds, "_compiled", failing)
    job.prepare(fully=True)
    assert job.compiled
    assert build.best() is build.engine(QUICK)
