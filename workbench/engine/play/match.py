"""One game, stepped in plain Python, with all of its history."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import htpy as h

from workbench.documents.html import for_notebook
from workbench.draw import Look, Scene
from workbench.draw.svg import svg
from workbench.engine.rulesets.wording import new_game_words
from workbench.errors import IllegalChoiceError, RuleError, WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import GameState, Position, Step, listening, play, who
from workbench.kit.flow.playing import play_described
from workbench.kit.narration import with_names
from workbench.kit.parts.handles import drop_handles
from workbench.kit.records import clone, snapshot

from .. import views
from ..bots import driver, fortunes
from ..bots.seats import Bots, lineup
from ..bots.table import checked_seed
from ..rulesets.ruleset import RuleSet
from . import choices, history
from .bot_decision import think
from .choices import Choice
from .foresight import foreseen
from .gift import GivenCard
from .history import Chance, Decision, Moment, Thought


class Match:
    """Players count from 1. A refused call changes nothing.

    `number` picks which game of `simulate(rules, seed=seed)` this is, `position` starts it from
    a position, and `chance` forces outcomes of the set-up. An example of a card's worth has a
    `gift`.

    >>> match = Match(RuleSet.default("pig"), seed=1)
    >>> match.play("Roll")
    >>> match.undo()
    """

    def __init__(
        self,
        rules: RuleSet,
        seed: int = 0,
        bots: Bots = "heuristic",
        *,
        names: Sequence[str] = (),
        number: int = 0,
        position: Position | None = None,
        chance: Chance | None = None,
        gift: GivenCard | None = None,
    ) -> None:
        if not isinstance(rules, RuleSet):
            raise WorkbenchError(f'A match needs rules, as from wb.rules("pig"), not {rules!r}.')
        self.seed, self.number = checked_seed(seed), checked_seed(number)
        self.bots = list(lineup(rules.game, bots, rules.sides.of_seat))
        """Who decides for each seat in `play_bot`."""
        self.names = [*names, *map(with_names, map(who, range(len(names), rules.players)))]
        del self.names[rules.players :]
        self.gift = gift
        self.root = self.now = self._laid_out(rules, position, chance or {})

    @property
    def rules(self) -> RuleSet:
        return self.now.rules

    @property
    def state(self) -> Any:
        """The game's own state. Read it, and never change it."""
        return self.now.state

    @property
    def player(self) -> int:
        """Who decides now."""
        return self.now.state.player + 1

    @property
    def unfinished(self) -> bool:
        """Whether the game was stopped, by its own rules or at its decision cap."""
        state = self.now.state
        return (
            state.unfinished if state.over else self.now.decisions >= self.rules.game.decision_cap
        )

    @property
    def over(self) -> bool:
        return self.now.state.over or self.unfinished

    @property
    def winners(self) -> list[int]:
        """Every member of each side that has won."""
        return self.now.winners

    @property
    def lost(self) -> bool:
        """Whether everyone has lost, which is no draw."""
        with guarded():
            return fortunes.all_lost(self.rules.game, self.state, self.rules.values)

    @property
    def scores(self) -> list[int]:
        return list(self.now.scores)

    @property
    def turns(self) -> int:
        return self.now.state.turns

    @property
    def choices(self) -> list[Choice]:
        """The legal choices. Each is its own name."""
        return [] if self.over else [choice for choice in self.now.options if not choice.refusal]

    @property
    def prompt(self) -> str:
        """The question to the player, or the result."""
        if self.unfinished:
            return f"Unfinished: stopped after {self.now.decisions:,} decisions."
        if self.over:
            seats = [player - 1 for player in self.winners]
            return f"{self.rules.sides.ending(seats, self.lost, self.names)}."
        with guarded():
            return self.named(self.state.step().prompt(self.state, self.rules.values))

    @property
    def log(self) -> list[str]:
        """Each move so far, followed by its events, indented."""
        lines = []
        for move in history.moves(self.now.past()):
            mover = "" if move.player is None else f"{who(move.player)}: "
            lines.append(mover + move.title())
            lines += [f"  {text}" + f" [{rule}]" * bool(rule) for rule, text in move.lines()]
        return [self.named(line) for line in lines]

    def named(self, text: str) -> str:
        """A text from the rules, with the players' names filled in."""
        return with_names(text, self.names)

    def scene(self, look: Look | None = None) -> Scene:
        return views.scene(self.rules, self.state, look)

    def play(self, choice: str, chance: Chance | None = None) -> None:
        """Make one decision. `chance` forces what follows: `{"dice": [5]}` rolls a 6."""
        self.check_not_over()
        if not isinstance(choice, str):
            quoted = f' A name is a text, as "{choice}" is.' * (type(choice) is int)
            raise IllegalChoiceError(f"Play one of `choices`, or its name, not {choice!r}.{quoted}")
        self._decide(choices.by_name(self.now.options, choice, self.names), chance or {})

    def think(self, bot: str = "", moment: Moment | None = None) -> Thought:
        """What a bot, by default the seat's own, would choose now or at another moment."""
        if moment is None:
            self.check_not_over()
        moment, seed = moment or self.now, driver.game_seed(self.seed, self.number)
        return think(moment, bot or self.bots[moment.state.player], seed)

    def play_bot(self, thought: Thought | None = None) -> None:
        """Let this seat's bot make one decision, or play what `think` returned."""
        thought = thought or self.think()
        minds = {**self.now.minds, self.player - 1: thought}
        self._decide(next(c for c in self.choices if c.value == thought.value), {})
        self.now.minds = minds

    def finish(self) -> None:
        """Let the bots play to the end."""
        while not self.over:
            for play_one in self.hurried():
                play_one()
            if not self.over:
                self.play_bot()

    def hurried(self) -> Iterator[Callable[[], None]]:
        """Calls that each make the bots' next decision, and faster than `play_bot` would.

        They end early, or there are none, where compiled code cannot do the choosing.
        """
        if type(self).think is not Match.think:
            return
        reached, bots = self.now, list(self.bots)
        live: Any = None

        def play_one(thought: Thought) -> None:
            nonlocal reached
            before, offers = self.now, list[Any]()
            events, chance = history.observe(
                live, lambda: offers.append(play_described(live, thought.value)), {}
            )
            choice = (
                choices.choice_of(offers[0], offers[0].label)
                if offers[0]
                else next(x for x in self.choices if x.value == thought.value)
            )
            state, player = snapshot(live, before.state), before.state.player
            minds = {**before.minds, player: dataclasses.replace(thought, bot=bots[player])}
            moment = Moment("decision", before.rules, state, events, chance, before)
            moment.decisions = before.decisions
            self._record(moment, choice)
            reached, self.now.minds = self.now, minds

        for thought in foreseen(reached, bots, driver.game_seed(self.seed, self.number)):
            if self.now is not reached or self.bots != bots or self.over:
                return
            live = clone(reached.state) if live is None else live
            yield functools.partial(play_one, thought)

    def tweak(self, rules: RuleSet | Mapping[str, Any]) -> None:
        """Play on under other values. If they leave a half-made move no way on, it starts again."""
        new = rules if isinstance(rules, RuleSet) else self.rules.tweak(rules)
        if new.game is not self.rules.game:
            raise WorkbenchError(f"These are the rules of another game, {new.game.name}.")
        if keys := new.needing_new_game(self.rules):
            error = WorkbenchError(f"Changing {', '.join(keys[:5])} needs a new game.")
            raise error.worded(new_game_words(new, keys))
        if new == self.rules:
            return
        for before in reversed(self.now.past()):
            moment = self._after(before, "tweak", new, lambda state: state.refresh(new.values), {})
            if moment.state.over or any(not choice.refusal for choice in moment.options):
                self._enter(moment)
                return
        raise WorkbenchError("These values leave no legal choice anywhere in this game.")

    def retweak(self, rules: RuleSet) -> None:
        """`tweak`, in place of a tweak of the same keys just made, as when a slider is dragged."""
        last, before = self.now, self.now.parent
        if last.kind != "tweak" or before is None or last.children or last.note:
            self.tweak(rules)
            return
        earlier, newer = (
            {x.key for x in one.changes(two)}
            for one, two in [(last.rules, before.rules), (rules, last.rules)]
        )
        self.now = before if earlier == newer else last
        try:
            self.tweak(rules)
        except BaseException:
            self.now = last
            raise
        if earlier == newer:
            before.children.remove(last)
            if before.latest is last:
                before.latest = before.children[-1] if before.children else None

    def edit(self, position: Position, chance: Chance | None = None) -> None:
        """Put a position on the table. It can be undone like a move."""
        moment = self._laid_out(self.rules, position, chance or {})
        self._enter(dataclasses.replace(moment, kind="edit", parent=self.now))

    def undo(self) -> None:
        """Go one decision, tweak or edit back. Playing on from there keeps both lines."""
        if self.now.parent is None:
            raise WorkbenchError("There is nothing to undo.")
        self.now = self.now.parent

    def redo(self) -> None:
        if self.now.latest is None:
            raise WorkbenchError("There is nothing to redo.")
        self.now = self.now.latest

    def take_back(self, to: Moment) -> None:
        """Go back to an earlier moment, and leave no line of play behind but for a note's sake."""
        while self.now is not to and (parent := self.now.parent):
            if not (self.now.children or self.now.note):
                parent.children.remove(self.now)
                parent.latest = parent.children[-1] if parent.children else None
            self.now = parent

    def go_to(self, moment: Moment) -> None:
        """Stand at any moment of the tree, and make its line the one that redo follows.

        A tweak or an edit that a later one replaced comes back in place of that one.
        """
        line, left = moment.past(), self.now
        for earlier, later in zip(line, line[1:]):  # noqa: RUF007
            if later not in earlier.children:
                replaced = left in earlier.children and left.kind == later.kind
                if replaced and not (left.children or left.note):
                    earlier.children.remove(left)
                earlier.children.append(later)
            earlier.latest = later
        self.now = moment

    def check_not_over(self) -> None:
        if self.over:
            raise IllegalChoiceError(f"The game is over. {self.prompt}")

    def _laid_out(self, rules: RuleSet, position: Position | None, forced: Chance) -> Moment:
        with guarded():
            state = rules.game.state()
        seed = driver.game_seed(self.seed, self.number)

        def lay_out() -> None:
            if position is None:
                driver.set_up(rules.game, state, rules.values, seed)
                return
            with listening():
                driver.set_up(rules.game, state, rules.values, seed)
            position.stage(state, rules.values)
            state.refresh(rules.values)

        events, chance = history.observe(state, lay_out, forced)
        if state.step is Step and not state.over:
            raise RuleError("The set-up must end by asking a player: `state.ask(0, FirstStep)`.")
        owed = self.gift is not None and position is None
        start = Moment("start", rules, state, events, chance, position=position, owed=owed)
        return self._with_gift(start)

    def _with_gift(self, moment: Moment) -> Moment:
        if moment.owed and (gift := self.gift) and not moment.state.over:
            seed = driver.game_seed(self.seed, self.number)

            def give() -> None:
                moment.owed = not gift.made(moment.rules, moment.state, seed)

            moment.events = [*moment.events, *history.observe(moment.state, give, {})[0]]
        return moment

    def _decide(self, choice: Choice, forced: Chance) -> None:
        before, values = self.now, self.rules.values
        moment = self._after(
            before, "decision", self.rules, lambda state: play(state, values, choice.value), forced
        )
        self._record(moment, choice)

    def _record(self, moment: Moment, choice: Choice) -> None:
        before = self.now
        secret = history.is_secret(before, choice, moment.state)
        moment.decision = Decision(before.state.player, choice, secret)
        moment.decisions += 1
        for known in before.children:
            same = (known.decision, known.chance) == (moment.decision, moment.chance)
            if same and known.recorded_scores is None:
                self.now = before.latest = known
                return
        self._enter(moment)

    def _after(
        self,
        before: Moment,
        kind: Any,
        rules: RuleSet,
        change: Callable[[GameState], None],
        forced: Chance,
    ) -> Moment:
        state = clone(before.state)
        events, chance = history.observe(state, lambda: change(state), forced)
        drop_handles(state)
        moment = Moment(
            kind,
            rules,
            state,
            events,
            chance,
            before,
            decisions=before.decisions,
            minds=before.minds,
            owed=before.owed,
        )
        return self._with_gift(moment)

    def _enter(self, moment: Moment) -> None:
        assert moment.parent is not None
        moment.parent.children.append(moment)
        self.now = moment.parent.latest = moment

    def __repr__(self) -> str:
        asked = "" if self.over else f"{self.names[self.player - 1]}: "
        return f"<Match of {self.rules.game.name}, turn {self.turns}. {asked}{self.prompt}>"

    def _repr_html_(self) -> str:
        scene = self.scene()
        rows: list[list[Any]] = [
            ["", *self.names],
            *([fact.title, *fact.values] for fact in scene.facts),
        ]
        table = h.table[(h.tr[(h.td[self.named(str(x))] for x in row)] for row in rows)]
        board = svg(scene, named=self.named) if scene.board.cells else None
        beside = h.div(style="display:flex;gap:1em;align-items:start")[board, table]
        return for_notebook(h.p[repr(self)[1:-1]], beside)
