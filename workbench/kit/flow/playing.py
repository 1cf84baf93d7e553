"""The rules in order, as the one Step that the engine sees."""

from typing import Any

from ..lists import Pile, scratch_pile
from ..parts.handles import rules_of
from ..parts.tabletop import Tabletop
from ..steps import Step
from .frames import frames_of, put_away, taken_out
from .questions import Offer, Question
from .running import resumable
from .visits import Errand, Luggage, Steward, Trail, Visit


def begin(play: Any, state: Any) -> None:
    """Run the rules up to their first decision."""
    state.step = InOrder
    follow(state, play)
    run(new_visit(state, Trail(resuming=False), scratch_pile(0)))


def follow(state: Any, play: Any) -> None:
    """Compiled code has only one game, so its states do not hold this."""
    vars(state)["_play"] = play


def play_of(state: Any) -> Any:
    return vars(state)["_play"]


def luggage_for(state: Any) -> Luggage:
    return Luggage(taken_out(state))


def any_guide(guide: Any) -> Any:
    """To the compiler, any of the game's guides, so that one translation serves every errand."""
    return guide


def new_visit(state: Any, trail: Trail, choices: Pile, guide: Any = None) -> Visit:
    return Visit(state, choices, any_guide(guide), trail, luggage_for(state))


def run(visit: Visit) -> None:
    state = visit.state
    resumable(play_of(state))(state, rules_of(state), _visit_=visit)
    if not visit.trail.resuming:
        if not (visit.trail.paused or state.over):
            raise ValueError(
                f"{play_of(state).__name__} has ended, and the game has no result. End it with "
                "`state.win(me)`, `highest_wins`, `all_win`, `all_lose` or `end_in_draw`."
            )
        store(visit)


def store(visit: Visit) -> None:
    """Compiled code has written its frames on the way out."""
    stop = visit.luggage.question
    put_away(visit.state, visit.luggage.left, stop.where if visit.luggage.left else "")


def _visited(state: Any, trail: Trail) -> Trail:
    run(new_visit(state, trail, scratch_pile(0)))
    return trail


def question_of(state: Any) -> Question:
    run(visit := new_visit(state, Trail(errand=Errand.DESCRIBE), scratch_pile(0)))
    question: Question = visit.luggage.question
    return question


def play_described(state: Any, choice: int) -> Offer | None:
    """Play a choice, and give its offer unless only the whole question can tell its name."""
    visit = new_visit(state, Trail(choice=choice), scratch_pile(0))
    visit.luggage.wants_offer = True
    run(visit)
    offer: Offer | None = visit.luggage.offer
    return offer


def asked_about(state: Any) -> tuple[Any, ...]:
    """What the open decision gives as its `about`, for a view or a position to read."""
    return () if state.over else question_of(state).about


def offers(state: Any) -> list[Offer]:
    """The legal choices of the open decision, for a view that draws them."""
    return [] if state.over else [x for x in question_of(state).offers if not x.refusal]


def advice_of(bot: Any, state: Any, rules: Any, choices: Pile) -> int:
    """A bot's method for the open decision goes before its `choose`."""
    if isinstance(state, Tabletop) and state.step is InOrder:
        run(visit := new_visit(state, Trail(errand=Errand.ADVISE), choices, bot))
        if visit.trail.advised:
            return visit.trail.advice
    return int(bot.choose(state, rules, choices))


def decide_at_once(state: Any, choices: Pile, steward: Steward, trail: Trail) -> None:
    """Have a bot's own method, or with no bot the dice, answer the open decision, and play on.

    The trail is left `resuming` if nothing was played, as when the bot has no such method.
    """
    if isinstance(state, Tabletop) and state.step is InOrder:
        trail.errand = Errand.DECIDE
        run(new_visit(state, trail, choices, steward))


class InOrder(Step):
    def list_legal(self, state: Any, rules: Any, choices: Pile) -> None:
        run(new_visit(state, Trail(errand=Errand.LIST), choices))

    def apply(self, state: Any, rules: Any, choice: int) -> None:
        _visited(state, Trail(choice=choice))

    def square(self, state: Any, rules: Any, choice: int) -> int:
        return _visited(state, Trail(errand=Errand.INSPECT, choice=choice)).square

    def action(self, state: Any, rules: Any, choice: int) -> str:
        return _visited(state, Trail(errand=Errand.INSPECT, choice=choice)).action

    def prompt(self, state: Any, rules: Any) -> str:
        return question_of(state).prompt


def decision_name(state: Any) -> str:
    """The open decision, in a game of either kind."""
    return str(state.asked if state.step is InOrder else state.step.__name__)


def no_legal_choice(state: Any) -> str:
    if state.step is not InOrder:
        return f"The step {decision_name(state)} leaves the player no legal choice."
    return (
        f"{frames_of(state).where}: the player has no legal choice. Use `choose_if_able` to go on "
        "without one, or `may_choose` to let them pass."
    )
