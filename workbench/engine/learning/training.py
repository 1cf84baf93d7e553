"""Teaching one bot, a batch of games at a time.

Several batches are under way at once, each played by the weights as they stood a fixed number of
steps before. The work is counted and never timed. So the seed alone decides the bot.
"""

import collections
import contextvars
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from workbench.errors import RuleError

from ..bots.learnt.net import Net
from .batches import TAPE_WORDS, Assignment, Company, Experience, Homework, carry_out, descent_code
from .pupil import Pupil

RATE = 0.0015
"""It falls to nothing over the second half."""
ENOUGH_STEPS = 2600
"""A training with time for fewer takes longer ones, up to twice the rate."""
CURIOSITY, LAST_CURIOSITY = 0.05, 0.01
"""How much a bot is rewarded for keeping its options open, at first and in the end."""
BATCH = 700
"""Decisions, or a whole game if that has more."""
REMEMBERED = 5
"""Earlier batches that are learnt from again."""
UNDER_WAY = 3
"""The most cores that training can use."""
_DECISION_WORK, _STEP_WORK = 50, 20_000
"""What a decision and a step cost, where a word of tape costs 1."""
_PATIENCE = 20
"""Steps, after which a game whose batches mostly fail, or offer no choice, is given up."""


def taught(
    start: Net, others: Sequence[Net], companies: Sequence[Company], seed: int, work: int,
    cores: int, watch: Callable[[int, int], None],
) -> Net:  # fmt: skip
    """`start` after so much work, in each of the companies in turn."""
    watch(0, work)
    companies[0].native.code.prepare()
    descent_code().prepare()
    pupil = Pupil(start, others, np.random.default_rng(seed))
    under_way, earlier = collections.deque[Future[Homework]](), collections.deque[Experience]()
    done = set_so_far = steps = failures = choices = 0
    enough, centre, spread = 20 * BATCH, 0.0, 1.0
    with ThreadPoolExecutor(cores, "workbench-games") as pool:
        while done < work and (choices or steps < _PATIENCE):
            while len(under_way) < UNDER_WAY:
                task = Assignment(
                    set_so_far, companies[set_so_far % len(companies)], pupil.laid(), pupil.rows,
                    list(earlier), enough, CURIOSITY + (LAST_CURIOSITY - CURIOSITY) * done / work,
                    (centre, max(spread, 0.5)),
                )  # fmt: skip
                under_way.append(pool.submit(contextvars.copy_context().run, carry_out, task))
                set_so_far += 1
            found, steps = under_way.popleft().result(), steps + 1
            failures += bool(found.failure)
            if found.failure and failures > max(_PATIENCE, 0.9 * steps) - 1:
                raise RuleError(
                    f"The games that a bot plays to learn keep failing. {found.failure}."
                )
            tape, count = found.experience.tape, len(found.experience.starts)
            done += len(tape) + _DECISION_WORK * found.decisions + _STEP_WORK
            if count:
                choices, enough = choices + count, min(TAPE_WORDS // 4, BATCH * len(tape) // count)
                centre += (found.leads.mean() - centre) * max(0.02, 1 / steps)
                spread += (np.abs(found.leads - centre).mean() - spread) * max(0.02, 1 / steps)
                earlier.append(found.experience)
                if len(earlier) > REMEMBERED:
                    earlier.popleft()
                pupil.improve(found.gradient, found.inputs, _rate(steps, done / work))
                pupil.meet(found.strangers)
            watch(min(done, work - 1), work)
    watch(work, work)
    return pupil.net()


def _rate(steps: int, share_done: float) -> float:
    haste = np.clip(np.sqrt(ENOUGH_STEPS * share_done / steps), 1, 2)
    return float(RATE * haste * np.clip(2 * (1 - share_done), 0, 1))
