"""Any game as a PettingZoo environment, for training agents."""

import enum
from collections import Counter
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from workbench.compiler.values.tokens import token
from workbench.errors import IllegalChoiceError, WorkbenchError
from workbench.kit import NONE, Dice, GameState, Pile, Player, PlayingCard, Record, Tabletop
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.derived.writing import zones_of
from workbench.kit.records import fields
from workbench.kit.secrets import sees

from ..rulesets.ruleset import RuleSet
from .choices import allowed
from .match import Match

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    raise WorkbenchError("This needs the pettingzoo extra, or: pip install pettingzoo") from None

UNSEEN = -2
_LIMIT = 2**62
_SAMPLED_DECISIONS = 200


def pettingzoo_env(rules: RuleSet, actions: int | None = None) -> "GameEnv":
    """An AEC environment. Action `n` is the `n`th option, and `actions` is the most there can be.

    By default that is the number of options, if a sample game always had as many, and else 4,096.
    """
    if actions is None:
        sample, counts = Match(rules, bots="random"), set[int]()
        while len(counts) < 2 and not sample.over and sample.now.decisions < _SAMPLED_DECISIONS:
            counts.add(len(sample.now.options))
            sample.play_bot()
        actions = counts.pop() if len(counts) == 1 else MAX_CHOICES
    return GameEnv(rules, actions)


class GameEnv(AECEnv):  # type: ignore[misc]
    """An observation is the state's numbers as a seat sees them, then each option's value.

    What the seat cannot see is -2, and so is the empty part of a pile. The sides that win share a
    reward of 1, a draw gives nothing, and a loss for all gives -1. `infos[agent]["choices"]` names
    the deciding agent's actions.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "workbench",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }
    render_mode = "ansi"

    def __init__(self, rules: RuleSet, actions: int) -> None:
        super().__init__()
        self.rules, self._actions = rules, actions
        self.match = Match(rules)
        self._seed, self._number = 0, 0
        self.possible_agents = [f"player_{seat + 1}" for seat in range(rules.players)]
        size = len(self.observe(self.possible_agents[0])["observation"])
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LIMIT, _LIMIT, (size,), np.int64),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Without a seed, deal the next game of the last one."""
        self._seed, self._number = (self._seed, self._number + 1) if seed is None else (seed, 0)
        self.match = Match(self.rules, self._seed, number=self._number)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_stock()

    def step(self, action: int | None) -> None:
        if self.match.over:
            self._was_dead_step(action)
            return
        options = self.match.now.options
        if action is None or not 0 <= action < len(options):
            raise IllegalChoiceError(f"The actions are now 0 to {len(options) - 1}, not {action}.")
        self.match.play(allowed(options[action], self.match.names))
        self.match.now.parent = None  # Training has no use for undo, and plays very many moves.
        self.match.root = self.match.now
        self._take_stock()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        deciding = seat == self.match.player - 1 and not self.match.over
        options = self.match.now.options if deciding else ()
        if len(options) > self._actions:
            raise WorkbenchError(f"A step has {len(options)} options: pass that many `actions`.")
        mask, values = np.zeros(self._actions, np.int8), np.full(self._actions, UNSEEN)
        mask[: len(options)] = [not option.refusal for option in options]
        values[: len(options)] = [option.value for option in options]
        seen = np.concatenate([[seat, *_seen(self.match.state, seat)], values])
        return {"observation": seen.clip(-_LIMIT, _LIMIT).astype(np.int64), "action_mask": mask}

    def render(self) -> str:
        return repr(self.match)

    def close(self) -> None:
        """There is nothing to release."""

    def _take_stock(self) -> None:
        match, agents = self.match, self.agents
        self.agent_selection = agents[match.player - 1]
        sides = {self.rules.sides.of_seat[seat - 1] for seat in match.winners}
        self.rewards = {
            agent: -1.0 if match.lost else (seat in match.winners) / max(1, len(sides))
            for seat, agent in enumerate(agents, 1)
        }
        self.terminations = dict.fromkeys(agents, match.over and not match.unfinished)
        self.truncations = dict.fromkeys(agents, match.unfinished)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.infos[self.agent_selection]["choices"] = [option.name for option in match.now.options]
        self._accumulate_rewards()


def _seen(state: GameState, viewer: int) -> Iterator[int]:
    for name, field in fields(type(state)).items():
        the_kits = name.startswith("_") and name in (*fields(Tabletop), "_zones", "_stacks")
        if the_kits or _holds_a_card(state, name):
            continue
        value, is_open = getattr(state, name), field.declared.secrecy is None
        for index, item in enumerate(value if field.declared.lengths else [value]):
            if is_open and type(item) is int:
                yield item
            else:
                yield from _numbers(item, is_open or sees(state, viewer, name, index))
    if isinstance(state, Tabletop):
        yield from _cards_seen(state, state.seats[viewer])


def _holds_a_card(state: Any, name: str) -> bool:
    """A card's own number would tell its face."""
    return any(x.field == name and x.link is PlayingCard for x in getattr(state, "_fields", ()))


def _cards_seen(state: Tabletop, viewer: Player) -> Iterator[int]:
    """For each zone: its size, and how many of each of the sheet's rows are known to lie there."""
    for zone in zones_of(state).values():
        known = Counter(card.name for card in zone if card.is_known_to(viewer))
        yield len(zone)
        yield from (known[row.name] for row in viewer.rules.cards)


def _numbers(value: Any, shown: bool) -> Iterator[int]:
    """Dice are left out, as their seeds foretell every roll."""
    if isinstance(value, Pile):
        yield len(value)
        yield from value if shown else ()
        yield from [UNSEEN] * (value.capacity - len(value) * shown)
    elif isinstance(value, list | Record):
        parts = value if isinstance(value, list) else vars(value).values()
        for part in () if isinstance(value, Dice) else parts:
            yield from _numbers(part, shown)
    elif not shown and value != NONE:
        yield UNSEEN
    elif isinstance(value, enum.Enum) and not isinstance(value, int):
        yield list(type(value)).index(value)
    else:
        yield int(value) if isinstance(value, int) else token(value) % 2**24
