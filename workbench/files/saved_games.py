"""Saved games. Opening one plays its moves again, and shows the record where they differ."""

import contextlib
import dataclasses
from collections.abc import Sequence
from typing import Any

from workbench.draw import Fact, Look, Scene
from workbench.engine.bots.seats import lineup
from workbench.engine.play import choices, history
from workbench.engine.play.choices import Choice
from workbench.engine.play.gift import GivenCard
from workbench.engine.play.history import Decision, Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import ALLOWED, NONE, Game, GameState, Position, play, who
from workbench.kit.narration import Event
from workbench.kit.records import clone

from . import recording
from .atomic import FilePath
from .formats import Format, game_of, read_document, reading, write_text
from .positions import position_class
from .recording import Entry, RecordedOutcome, Recording
from .text import MEGABYTE
from .validation import validated

SAVED_GAME = Format("saved game", syntax="json", limit=32 * MEGABYTE)


def save_match(match: Match, path: FilePath) -> None:
    """Write a match with all of its history: branches, tweaks, edits and notes."""
    if not isinstance(match, Match):
        raise WorkbenchError(f"This needs a Match, not {match!r:.60}.")
    write_text(path, SAVED_GAME, recording.match_json(match, SAVED_GAME.header))


def load_match(path: FilePath, game: GameSource | None = None) -> "SavedMatch":
    """Open a saved game where it stood. Its `differences` say where today's rules part from it."""
    with reading(path), recording.uncollected():
        return match_from_dict(read_document(path, SAVED_GAME), game)


@recording.uncollected()
def match_from_dict(data: dict[str, Any], game: GameSource | None = None) -> "SavedMatch":
    if "moments" not in data:
        raise WorkbenchError("This is no saved game: it holds no moves.")
    found = game_of(data, game)
    return SavedMatch(found, validated(Recording, data))


class SavedMatch(Match):
    """A match from a file. Its log, scores and result are the recorded ones, whatever has changed.

    Where today's rules would go another way, the boards from there on are staged from the recorded
    positions. Play can go on from any moment, under today's rules.
    """

    def __init__(self, game: Game, record: Recording) -> None:
        self.differences: list[str] = []
        """Where today's rules differ from those that the game was played by. Empty if nowhere."""
        self.rules_version = record.rules_version
        rule_sets = [self._rules_from(game, values) for values in record.rules]
        self._lost_values = bool(self.differences)
        check_links(record, rule_sets)
        super().__init__(
            rule_sets[record.moments[0].rules], record.seed, self._bots_from(record, rule_sets[0]),
            names=record.names, number=record.number,
        )  # fmt: skip
        self.gift = GivenCard(**dict(record.gift)) if record.gift else None
        texts = [values.model_dump_json() for values in record.rules]
        self._astray: set[Moment] = set()
        self._reworded = False
        moments: list[Moment] = []
        for entry in record.moments:
            parent = None if entry.parent is None else moments[entry.parent]
            before = recording.kept[parent].position if parent else {}
            position = recording.moved_on(before, entry.position)
            moment = self._restored(entry, parent, rule_sets[entry.rules], position)
            recording.kept[moment] = recording.Kept(entry, texts[entry.rules], position)
            moments.append(moment)
            if parent:
                self._enter(moment)
                vars(parent).pop("options", None)  # Most of a long game's memory.
        for entry, moment in zip(record.moments, moments):
            if entry.redo is not None and entry.redo < len(moment.children):
                moment.latest = moment.children[entry.redo]
        self.root, self.now = moments[0], moments[record.now]
        if self.differences and record.rules_version != game.version:
            self.differences.insert(
                0,
                f"It was played by version {record.rules_version} of the rules, and this release "
                f"has version {game.version}.",
            )

    @property
    def plays_the_same(self) -> bool:
        """Whether today's rules make the same game of it, in whatever words they tell it."""
        return not (self._astray or self._lost_values)

    def scene(self, look: Look | None = None) -> Scene:
        scene, title = super().scene(look), self.rules.game.score_title
        scene.facts = [Fact(title, self.scores) if f.title == title else f for f in scene.facts]
        return scene

    def _rules_from(self, game: Game, stored: recording.Values) -> RuleSet:
        rules, notices = stored.restored(game)
        self.differences += [notice for notice in notices if notice not in self.differences]
        return rules

    def _bots_from(self, record: Recording, rules: RuleSet) -> list[str]:
        bots = [*record.bots, *["heuristic"] * rules.players][: rules.players]
        for seat, name in enumerate(bots):
            try:
                lineup(rules.game, [name], [0])
            except WorkbenchError:
                self.differences.append(f'The bot "{name[:60]}" is gone, so "heuristic" sits in.')
                bots[seat] = "heuristic"
        return bots

    def _restored(
        self, entry: Entry, parent: Moment | None, rules: RuleSet, position: dict[str, Any]
    ) -> Moment:
        """The moment as today's rules reach it or, if they do not, as it was recorded."""
        today: Moment | None = None
        try:
            today = self._repeated(entry, parent, rules)
            difference = _difference(entry, position, today)
        except WorkbenchError as error:
            difference = str(error)
        events = [line.event() for line in entry.log]
        # Once a line has gone astray, all that follows differs for the same reason.
        astray = parent in self._astray and entry.kind != "edit"
        if today and not difference:
            moment = today
            if _words(events) == _words(today.events):
                events = list(today.events)  # Who may read a line is for today's rules to say.
            elif not (astray or self._reworded):
                self._reworded = True
                self._tell(entry, parent, _rewording(entry, today) + " The moves are the same.")
        else:
            moment = self._likeness(entry, parent, rules, position, today)
            if not astray:
                self._tell(entry, parent, f"{difference} From here on, the record is shown.")
        if astray or difference:
            self._astray.add(moment)
        moment.events, moment.note = events, entry.note
        return moment

    def _repeated(self, entry: Entry, parent: Moment | None, rules: RuleSet) -> Moment:
        if parent is None or entry.kind == "edit":
            placed = None if entry.placed is None else _position(rules, entry.placed)
            moment = self._laid_out(rules, placed, entry.chance)
            return dataclasses.replace(moment, kind=entry.kind, parent=parent)
        if entry.kind == "tweak":
            return self._after(
                parent, "tweak", rules, lambda state: state.refresh(rules.values), entry.chance
            )
        asked = parent.state
        if asked.over or asked.player + 1 != entry.player:
            raise WorkbenchError("Today's rules do not ask this player here.")
        choice = choices.by_name(parent.options, Choice(entry.choice), self.names)
        moment = self._after(
            parent, "decision", rules, lambda s: play(s, rules.values, choice.value), entry.chance
        )
        secret = entry.secret or history.is_secret(parent, choice, moment.state)
        moment.decision = Decision(asked.player, choice, secret)
        moment.decisions += 1
        return moment

    def _likeness(
        self,
        entry: Entry,
        parent: Moment | None,
        rules: RuleSet,
        position: dict[str, Any],
        today: Moment | None,
    ) -> Moment:
        """A moment that today's rules do not reach, as near to the record as they can show it."""
        nearest = today or parent or self.root
        state = clone(nearest.state)
        move_ended = parent is not None and parent.state.moves != entry.then.move
        if entry.position or (position and move_ended):
            with contextlib.suppress(WorkbenchError):
                state = self._laid_out(rules, _position(rules, position), {}).state
        _impose(state, entry.then)
        moment = Moment(entry.kind, rules, state, (), entry.chance, parent)
        moment.recorded_scores = entry.then.scores
        if entry.placed is not None:
            with contextlib.suppress(WorkbenchError):
                moment.position = _position(rules, entry.placed)
        if parent and entry.kind != "edit":
            moment.decisions = parent.decisions + (entry.kind == "decision")
        if entry.kind == "decision" and entry.player:
            moment.decision = Decision(entry.player - 1, _named_only(entry.choice), entry.secret)
        return moment

    def _tell(self, entry: Entry, parent: Moment | None, difference: str) -> None:
        where = "The set-up"
        if parent:
            what = (
                f"{who(entry.player - 1)}: {entry.choice}" if entry.player else f"the {entry.kind}"
            )
            where = f"Turn {parent.state.turns}, move {parent.state.moves} ({what})"
        self.differences.append(self.named(f"{where}: {difference}"))


def check_links(record: Recording, rule_sets: list[RuleSet]) -> None:
    players = rule_sets[0].players
    if record.now >= len(record.moments) or any(r.players != players for r in rule_sets):
        raise WorkbenchError("The file is damaged: its parts do not belong together.")
    for place, entry in enumerate(record.moments):
        seats = [entry.player or 1, entry.then.to_decide or 1, *entry.then.winners]
        sound = (
            (entry.kind == "start") == (place == 0) == (entry.parent is None)
            and (entry.parent is None or entry.parent < place)
            and (entry.kind == "decision") == (entry.player is not None)
            and entry.rules < len(rule_sets)
            and max(seats) <= players == len(entry.then.scores)
        )
        if not sound:
            raise WorkbenchError(f"The file is damaged: moment {place} does not fit the others.")


def _position(rules: RuleSet, data: dict[str, Any]) -> Position:
    """A recorded position, without the parts that today's game lacks."""
    model = position_class(rules.game)
    known = {field.alias or name for name, field in model.model_fields.items()}
    return validated(model, {key: part for key, part in data.items() if key in known})


def _difference(entry: Entry, position: dict[str, Any], today: Moment) -> str:
    """The first way in which today's moment is not the recorded one."""
    then, now = entry.then, RecordedOutcome.of(today)
    for title, recorded, found in (
        ("the scores", then.scores, now.scores),
        ("the winners", then.winners, now.winners),
        ("the next player", then.to_decide, now.to_decide),
        ("the turn", then.turn, now.turn),
        ("the move", then.move, now.move),
    ):
        if recorded != found:
            return f"Today {title} would be {_listed(found)}, not {_listed(recorded)}."
    # A table without rivals has lost whether or not the rules say so.
    if then.lost != now.lost and not today.rules.sides.together:
        return "Today everyone would lose." if now.lost else "Today not everyone would lose."
    if entry.chance != {stream: list(outcomes) for stream, outcomes in today.chance.items()}:
        return "Today other dice or cards would be called for."
    board = recording.position_after(today)
    if parts := [key for key in board if key in position and not _agree(position[key], board[key])]:
        return f"Today the position would differ in: {', '.join(parts)}."
    return ""


def _agree(recorded: Any, today: Any) -> bool:
    """Equal, but for fields that one release has and the other lacks."""
    if recorded == today:
        return True
    if isinstance(recorded, dict) and isinstance(today, dict):
        return all(_agree(recorded[key], today[key]) for key in recorded.keys() & today.keys())
    lists = isinstance(recorded, list) and isinstance(today, list)
    return lists and len(recorded) == len(today) and all(map(_agree, recorded, today))


def _listed(value: Any) -> str:
    return (", ".join(map(str, value)) if isinstance(value, list) else str(value or "")) or "nobody"


def _words(events: Sequence[Event]) -> list[tuple[str, str, int | None]]:
    return [(event.rule, event.text, event.points) for event in events]


def _rewording(entry: Entry, today: Moment) -> str:
    recorded = [line.event() for line in entry.log]
    said = [history.told(event) for event in today.events if event not in recorded]
    return f'Today the log would read "{said[0]}".' if said else "Today the log would say less."


def _impose(state: GameState, then: RecordedOutcome) -> None:
    state.moves, state.turns, state.rounds = then.move, then.turn, then.round
    state.over, state.unfinished = then.to_decide is None, then.unfinished
    state._lost = then.lost
    state.player = (then.to_decide or state.player + 1) - 1
    for player in range(len(state.winners)):
        state.winners[player] = player + 1 in then.winners


def _named_only(label: str) -> Choice:
    """A choice of which only the name is known."""
    choice = Choice(label)
    choice.value, choice.square, choice.refusal = NONE, NONE, ALLOWED
    choice.detail = choice.card = choice.action = ""
    return choice
