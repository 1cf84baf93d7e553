"""The checks that every game must pass, each reported in plain words."""

import dataclasses
import inspect
import random
from collections.abc import Callable, Iterator

from workbench.compiler import CannotCompileError
from workbench.draw import Look
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import Dice, Game, play, redeal
from workbench.kit.flow.playing import decision_name
from workbench.kit.parts.handles import drop_handles
from workbench.kit.records import clone
from workbench.kit.secrets import ANY_PLAYER, hidden_fields

from . import views
from .batch.job import Job
from .bots.seats import styles
from .checks import soundness
from .checks.random_variants import random_variant
from .play.history import Moment
from .play.match import Match
from .rulesets.ruleset import RuleSet

_LONGEST = 2_500
"""Decisions after which a check stops stepping one game."""
_SAMPLES = 25
"""Moments of a game at which the slower checks look."""
_SEARCH = "search:8"


@dataclasses.dataclass(frozen=True)
class CheckResult:
    title: str
    problem: str = ""
    """Empty if the check passed."""
    fatal: bool = True


class _Failure(WorkbenchError):
    pass


class _Remark(WorkbenchError):
    """It makes no figure wrong."""


def check(rules: RuleSet, variants: int = 4, seed: int = 0) -> Iterator[CheckResult]:
    """Check these rules at each player count, then as many random variants of them."""
    game, chance = rules.game, random.Random(seed)
    yield (declared := _declared(game))
    if declared.problem and declared.fatal:
        return
    job = Job(rules)
    job.prepare(fully=True)
    yield CheckResult("The rules compile", job.obstacle, fatal=False)
    counts = [rules.tweak({"players": players}) for players in rules.player_range]
    tried = counts + [random_variant(chance.choice(counts), chance) for _ in range(variants)]
    names = ["heuristic", "random", *styles(game)]
    matches = [
        Match(
            each,
            seed + number,
            [names[(number + seat) % len(names)] for seat in range(each.players)],
        )
        for number, each in enumerate(tried)
    ]
    searching = Match(rules, seed, [_SEARCH, *["heuristic"] * (rules.players - 1)])
    playing = _tried("Bots play whole games", _play, matches + [searching] * job.compiled)
    yield playing
    if playing.problem:
        return
    for title, test in CHECKS.items():
        if test is ends_alike and job.compiled:
            yield _tried(title, test, [*matches, searching])
        elif test is not ends_alike and _applies(test, game):
            yield (found := _tried(title, test, matches))
            if found.problem and test is repeats:
                return  # The remaining checks compare games, and would only mislead.


def _declared(game: Game) -> CheckResult:
    title = "The state's fields are declared soundly"
    try:
        with guarded():
            hidden_fields(game.state)
            # Released games may have such a field, so it is no failure.
            return CheckResult(title, soundness.shadowed(game), fatal=False)
    except WorkbenchError as error:
        return CheckResult(title, str(error))


def _applies(test: Callable[[Match], None], game: Game) -> bool:
    needs: dict[object, object] = {
        conserves: game.audit,
        positions_round_trip: game.position,
        keeps_totals: soundness.has_totals(game.state),
        lists_what_is_legal: not inspect.iscoroutinefunction(inspect.unwrap(game.setup)),
    }
    return bool(needs.get(test, True))


def _tried(title: str, test: Callable[[Match], None], matches: list[Match]) -> CheckResult:
    """The first failure, or else the first remark."""
    found = CheckResult(title)
    for match in matches:
        try:
            with guarded(seconds=600):
                test(match)
        except WorkbenchError as error:
            where = f"seed {match.seed}, bots {','.join(match.bots)}, {repr(match.rules)[1:-1]}"
            if not isinstance(error, _Remark):
                return CheckResult(title, f"{error} ({where})")
            found = (
                found if found.problem else CheckResult(title, f"{error} ({where})", fatal=False)
            )
    return found


def _play(match: Match) -> None:
    while not match.over and match.now.decisions < _LONGEST:
        match.play_bot()


def _samples(match: Match) -> list[Moment]:
    past = match.now.past()
    return random.Random(match.seed).sample(past[:-1], min(_SAMPLES, len(past) - 1)) + past[-1:]


def ends_alike(match: Match) -> None:
    job = Job(match.rules, match.bots, match.seed, detailed=True)
    try:
        difference = job.difference(match.number, match.state, match.now.decisions)
    except CannotCompileError as error:
        raise _Remark(f"A game has to be played in plain Python, which is slow. {error}.") from None
    if difference:
        raise _Failure(f"Stepped and compiled play differ: {difference}.")


def _at_each_moment(match: Match, problem_at: Callable[[Moment], str]) -> None:
    for moment in match.now.past():
        if problem := problem_at(moment):
            raise _Failure(f"After {moment.decisions} decisions: {problem}")
        drop_handles(moment.state)


def keeps_totals(match: Match) -> None:
    remark = ""
    for moment in match.now.past():
        if problem := soundness.stale_total(moment.rules, moment.state):
            problem = f"After {moment.decisions} decisions: {problem}"
            if soundness.is_read_while_stale(moment.rules, moment.state):
                raise _Failure(problem)
            remark = remark or problem
    if remark:
        raise _Remark(f"{remark} No rule was seen to read it before it is written again.")


def lists_what_is_legal(match: Match) -> None:
    _at_each_moment(match, lambda now: soundness.bypassed_refusal(now.rules, now.state))


def only_talks(match: Match) -> None:
    """Bots look ahead with nobody listening, and must find the same rules."""

    def problem_at(moment: Moment) -> str:
        if not (moment.decision and moment.parent):
            return ""
        unheard = clone(moment.parent.state)
        play(unheard, moment.rules.values, moment.decision.choice.value)
        drop_handles(unheard)
        for name, heard, other in soundness.differences(moment.state, unheard, "state"):
            return f"{name} is {heard}, but {other} where `narrating()` is false."
        return ""

    _at_each_moment(match, problem_at)


def conserves(match: Match) -> None:
    audit = match.rules.game.audit
    assert audit is not None
    _at_each_moment(match, lambda now: " ".join(audit(now.state, now.rules.values)))


def repeats(match: Match) -> None:
    """Playing the recorded choices again gives every snapshot again, so undo restores it."""
    again = Match(match.rules, match.seed)
    for moment in match.now.past():
        if moment.decision:
            again.play(moment.decision.choice.name)
            again.root, again.now.parent = again.now, None  # One history fills enough memory.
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
            redeal(clone(moment.state), moment.rules.values, ANY_PLAYER, Dice())
            answers = []
            for match.now in (moment, other):
                legal = sorted(choice.value for choice in match.choices)
                answers.append((legal, match.think().value, match.think("heuristic").value))
            if answers[0] != answers[1]:
                what = "The legal choices" if answers[0][0] != answers[1][0] else "A bot's choices"
                raise _Failure(
                    f"{what} at {decision_name(moment.state)} depend on what the player cannot see."
                )
    finally:
        match.now = end


def draws(match: Match) -> None:
    layers = views.layers(match.rules) or [""]
    for number, moment in enumerate(_samples(match)):
        before = repr(moment.state)
        viewers = None if number % 2 else [moment.state.player]
        scene = views.scene(moment.rules, moment.state, Look(layers[number % len(layers)], viewers))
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
    kind, values, past = match.rules.game.position, match.rules.values, match.now.past()
    beginnings = [x for x in past if not x.parent or x.parent.state.turns != x.state.turns]
    looked_at = beginnings[:: 1 + len(beginnings) // _SAMPLES]
    again = {}
    for moment in dict.fromkeys([*looked_at, *_samples(match)]):
        again[moment] = soundness.restaged(match.rules, moment.state)
        if problem := soundness.changed_by_position(
            match.rules, moment.state, again[moment], moment in beginnings
        ):
            raise _Failure(f"After {moment.decisions} decisions: {problem}")
    for moment in _samples(match)[:5]:
        if kind and not moment.state.over:
            position = kind.of(moment.state, values)
            staged = Match(
                match.rules, position=kind.model_validate(position.model_dump(mode="json"))
            )
            if not staged.over:
                staged.play_bot()
    for moment in looked_at:
        if problem := soundness.left_out_of_position(match.rules, moment.state, again[moment]):
            raise _Remark(f"After {moment.decisions} decisions: {problem}")


CHECKS: dict[str, Callable[[Match], None]] = {
    "Stepped and compiled games end identically": ends_alike,
    "No piece or card is lost or made": conserves,
    "The same choices give the same game, and undo restores it": repeats,
    "Narration changes nothing": only_talks,
    "Every stored total is what `refresh` counts": keeps_totals,
    "`list_legal` agrees with `options` and `refusal`": lists_what_is_legal,
    "No bot depends on what it cannot see": does_not_peek,
    "Every view draws, and every refusal has a reason": draws,
    "A position from a game comes back the same, and can be played on": positions_round_trip,
}
