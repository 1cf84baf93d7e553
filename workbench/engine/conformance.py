"""The checks that every game must pass, each reported in plain words."""

import dataclasses
import random
from collections.abc import Callable, Iterator
from typing import Any

from workbench.draw import Look
from workbench.errors import WorkbenchError
from workbench.kit import Dice, Game, redeal
from workbench.kit.records import clone

from . import looking
from .guard import guarded
from .history import Moment
from .job import Job
from .keys import join_key
from .match import Match
from .rules import RuleSet
from .seats import styles
from .settings import Setting

_LONGEST = 2_500
"""Decisions after which a check stops stepping one game."""
_SAMPLES = 25
"""Moments of a game at which the slower checks look."""


@dataclasses.dataclass(frozen=True)
class Finding:
    title: str
    problem: str = ""
    """Empty if the check passed."""
    fatal: bool = True


class _Failure(WorkbenchError):
    pass


def check(rules: RuleSet, variants: int = 4, seed: int = 0) -> Iterator[Finding]:
    """Check these rules at each player count, then as many random variants of them."""
    chance = random.Random(seed)
    job = Job(rules)
    yield Finding("The rules compile", job.note, fatal=False)
    counts = [rules.tweak({"players": players}) for players in rules.player_range]
    tried = counts + [random_variant(chance.choice(counts), chance) for _ in range(variants)]
    names = ["heuristic", "random", *styles(rules.game)]
    matches = [
        Match(
            each,
            seed + number,
            [names[(number + seat) % len(names)] for seat in range(each.players)],
        )
        for number, each in enumerate(tried)
    ]
    playing = _tried("Bots play whole games", _play, matches)
    yield playing
    if playing.problem:
        return
    for title, test in CHECKS.items():
        if (job.compiled or test is not ends_alike) and _applies(test, rules.game):
            yield (found := _tried(title, test, matches))
            if found.problem and test is repeats:
                return  # The remaining checks compare games, and would only mislead.


def _applies(test: Callable[[Match], None], game: Game) -> bool:
    needs: dict[object, object] = {conserves: game.audit, positions_round_trip: game.position}
    return bool(needs.get(test, True))


def _tried(title: str, test: Callable[[Match], None], matches: list[Match]) -> Finding:
    for match in matches:
        try:
            with guarded(seconds=600):
                test(match)
        except WorkbenchError as error:
            where = f"seed {match.seed}, bots {','.join(match.bots)}, {repr(match.rules)[1:-1]}"
            return Finding(title, f"{error} ({where})")
    return Finding(title)


def random_variant(rules: RuleSet, chance: random.Random) -> RuleSet:
    """The rules with about half of their switches, and some numbers, set at random."""
    for key, setting in rules.controls().items():
        if key == "players":
            continue
        if setting.kind == "table" and rules[key] and setting.parts:
            column = chance.choice(list(setting.parts))
            key = f"{key}.{join_key([chance.choice(list(rules[key])), column])}"
            setting = setting.parts[column]
        if chance.random() < (0.5 if setting.kind in ("bool", "choice") else 0.3):
            try:
                rules = rules.tweak({key: _random_value(setting, rules[key], chance)})
            except WorkbenchError:
                continue  # It does not fit the other values.
    return rules


def _random_value(setting: Setting, value: Any, chance: random.Random) -> Any:
    if setting.kind in ("bool", "choice"):
        return chance.choice(setting.options or (False, True))
    if setting.item:
        return [_random_value(setting.item, item, chance) for item in value]
    if setting.kind not in ("int", "float"):
        return value
    low, high = setting.about.low, setting.about.high
    reach = abs(value) / 2 + 2
    number = chance.uniform(value - reach, value + reach)
    number = min(number if high is None else high, max(number if low is None else low, number))
    return round(number) if setting.kind == "int" else number


def _play(match: Match) -> None:
    while not match.over and match.now.decisions < _LONGEST:
        match.play_bot()


def _samples(match: Match) -> list[Moment]:
    past = match.now.past()
    return random.Random(match.seed).sample(past[:-1], min(_SAMPLES, len(past) - 1)) + past[-1:]


def ends_alike(match: Match) -> None:
    job = Job(match.rules, match.bots, match.seed, detailed=True)
    if difference := job.difference(match.number, match.state, match.now.decisions):
        raise _Failure(f"Stepped and compiled play differ: {difference}.")


def conserves(match: Match) -> None:
    audit = match.rules.game.audit
    for moment in match.now.past():
        if audit and (problems := audit(moment.state, moment.rules.values)):
            raise _Failure(f"After {moment.decisions} decisions: {' '.join(problems)}")


def repeats(match: Match) -> None:
    """Playing the recorded choices again gives every snapshot again, so undo restores it."""
    again = Match(match.rules, match.seed)
    for moment in match.now.past():
        if moment.decision:
            again.play(moment.decision.choice.name)
        if repr(again.state) != repr(moment.state):
            raise _Failure(
                f"After {moment.decisions} decisions, the same choices gave another state. Does a "
                "rule use `random` or a global, or does a bot or a label change the state?"
            )


def does_not_peek(match: Match) -> None:
    end = match.now
    try:
        for moment in _samples(match)[:-1]:
            other = dataclasses.replace(moment, state=clone(moment.state))
            redeal(
                other.state, moment.rules.values, moment.state.player, Dice(seed=moment.decisions)
            )
            answers = []
            for match.now in (moment, other):
                legal = sorted(choice.value for choice in match.choices)
                answers.append((legal, match.think().value, match.think("heuristic").value))
            if answers[0] != answers[1]:
                what = "The legal choices" if answers[0][0] != answers[1][0] else "A bot's choices"
                raise _Failure(
                    f"{what} at {moment.state.step.__name__} depend on what the player cannot see."
                )
    finally:
        match.now = end


def draws(match: Match) -> None:
    layers = looking.layers(match.rules) or [""]
    for number, moment in enumerate(_samples(match)):
        before = repr(moment.state)
        viewers = None if number % 2 else [moment.state.player]
        scene = looking.scene(
            moment.rules, moment.state, Look(layers[number % len(layers)], viewers)
        )
        if not moment.state.over:
            moment.state.step().prompt(moment.state, moment.rules.values)
        if repr(moment.state) != before:
            raise _Failure("Drawing the board or working out the score changed the state.")
        for choice in moment.options:
            if choice.square >= 0 and choice.square not in scene.board.cells:
                raise _Failure(f'"{choice}" lies on cell {choice.square}, which the board lacks.')
            if choice.refusal and not choice.refusal.text:
                raise _Failure(f'"{choice}" is refused without a reason.')


def positions_round_trip(match: Match) -> None:
    kind, values = match.rules.game.position, match.rules.values
    for moment in _samples(match)[:5]:
        if kind and not moment.state.over:
            position = kind.of(moment.state, values)
            staged = Match(
                match.rules, position=kind.model_validate(position.model_dump(mode="json"))
            )
            if not staged.over:
                staged.play_bot()


CHECKS: dict[str, Callable[[Match], None]] = {
    "Stepped and compiled games end identically": ends_alike,
    "No piece or card is lost or made": conserves,
    "The same choices give the same game, and undo restores it": repeats,
    "No bot depends on what it cannot see": does_not_peek,
    "Every view draws, and every refusal has a reason": draws,
    "A position from a game can be set up and played on": positions_round_trip,
}
