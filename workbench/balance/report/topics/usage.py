"""What the players do with the game: its actions, its rules and its cards."""

import dataclasses
import functools
import math
from collections.abc import Callable

from workbench.balance.display import games_named
from workbench.balance.moments import Telling, citing, playing, taking
from workbench.balance.verdict import percent
from workbench.engine.rulesets.keys import join_key

from ..contents import Finding, ReportChart, Section, Statistic
from ..study.examples import listed
from ..study.layouts import SEAT_WINS
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study
from .citations import only_refusing
from .claims import absence_claim, change_claim, points
from .flips import Flip, ranking

_UNUSED_WEIGHT = 6
_MOST_REMOVED, _REMOVAL_PARTS = 16, 4
"""Unasked, the removals of a deck no larger share the games of so many parts."""
_TRAP_WEIGHT = 0.8
"""An action that loses may only be one that the bots misjudge."""


def _counted(
    part: Part, kind: str, labels: list[str], caption: str, telling: Callable[[str], Telling]
) -> list[Statistic]:
    """A census's figures of one kind, the rarest first."""
    measures = part.layout.measures
    names = {f"{kind}_{place}": label for place, label in enumerate(labels)}
    figures = [
        Statistic(
            label,
            measures[name],
            part.estimate(name),
            part.example(name, caption.format(label), telling(label)),
        )
        for name, label in names.items()
    ]
    figures = [it if it.example else dataclasses.replace(it, remark="never") for it in figures]
    return sorted(figures, key=lambda it: it.estimate.value)


def _absent(
    study: Study, name: str, figures: list[Statistic], one: str, many: str
) -> list[Finding]:
    """A finding for the figures that counted nothing at any player count."""
    parts = study.counts.values()
    absent = {
        it.measure.name: it.label
        for it in figures
        if not any(it.measure.name in part.seen.picks for part in parts)
    }
    if not absent:
        return []
    said = one if len(absent) == 1 else many.format(len(absent))
    games = games_named(sum(part.games for part in parts))
    where = " at any player count" * (len(parts) > 1)
    names = listed(f"“{name}”" for name in absent.values())
    text = f"Not seen once in {games}{where}: {names}."
    return [Finding(name, f"{said}.", text, _UNUSED_WEIGHT, claim=absence_claim(study, absent))]


class ActionsTopic:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._parts = {action: study.without(action, study.cast) for action in study.game.actions}

    def section(self) -> Section:
        study, section = self._study, Section("actions", "Actions")
        if not self._parts:
            section.notes.append("This game names no kinds of action.")
            return section
        played = {action: part for action, part in self._parts.items() if not part.failure}
        section.notes += [
            f"Without {action} the rules fail. {part.failure}"
            for action, part in self._parts.items()
            if part.failure
        ]
        worths = sorted(map(self._worth, played), key=lambda it: -it.estimate.value)
        uses = _counted(
            study.main, "action", list(self._parts), "{}: the game with the most of it.", taking
        )
        loser = "a seat loses when it alone"
        if study.sides.kind != "seat":
            loser = f"{study.sides.any_one} loses when one of its players"
        section.charts += [
            ReportChart(
                "action_worth",
                "What each action is worth",
                f"How much of its win rate {loser} may not take the action, "
                "unless nothing else is legal. Each seat takes a turn at it, on the same deals.",
                study.cast.named,
                max(part.games for part in self._parts.values()),
                worths,
                reference=0,
                words=("helps", "hurts"),
            ),
            ReportChart(
                "action_use",
                "How often each is taken",
                "The mean number of times in a game, by all players together.",
                study.cast.named,
                study.main.games,
                uses[::-1],
            ),
        ]
        section.findings += _absent(
            study, "unused_actions", uses, "One action is never taken", "{} actions are never taken"
        )
        if traps := [it for it in reversed(worths) if it.verdict == "lower"]:
            section.findings.append(self._trap(traps))
        return section

    def _worth(self, action: str) -> Statistic:
        part = self._parts[action]
        effect = part.effect(SEAT_WINS, TOPIC_RISK / len(self._parts))
        verdict = {"higher": "lower", "lower": "higher"}.get(effect.verdict, effect.verdict)
        wanted = "higher wins" if effect.difference > 0 else "lower wins"
        name = next(it for it in (wanted, "changed", "any") if it in part.seen.picks)
        seat = part.seat_of(name)
        caption = f"Player {seat + 1} may take the action {action}."
        example = part.example(name, caption, taking(action, seat))
        assert example is not None and example.other is not None
        # A match cannot forbid an action, so the game to open is the one that allows it.
        example = dataclasses.replace(
            example, outcome=example.other, other=example.outcome, other_named="When they may not"
        )
        return Statistic(
            action, SEAT_WINS, -effect.change, example, verdict, part.idle, change=True
        )

    def _trap(self, traps: list[Statistic]) -> Finding:
        worst, *others = traps
        gain = dataclasses.replace(worst, estimate=-worst.estimate)
        lead = f"The action {worst.label} is a trap, or else the bots misuse it."
        sides = self._study.sides
        effect = self._parts[worst.label].effect(SEAT_WINS)
        rates = f"{percent(effect.variant)}, up from {percent(effect.baseline)}"
        text = f"A seat that may not take it wins more often: {rates}."
        if sides.kind != "seat":
            text = f"When one player may not take it, their {sides.kind} wins more: {rates}."
        if others:
            names = listed(it.label for it in others)
            text += f" The same goes for {names}."
        order = functools.partial(self._study.without, worst.label)
        claim = change_claim(self._study, self._parts[worst.label], order, SEAT_WINS)
        weight = _TRAP_WEIGHT * points(worst.estimate.value) * max(2, len(sides)) / 2
        return Finding(
            "trap", lead, text, weight, worst.example, claim, intervals=f"A change of {gain.text}."
        )


class RulesTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section:
        study, section = self._study, Section("rules", "Rules")
        if study.game.named_rules is None:
            section.notes.append("This game does not name its rules.")
            return section
        titles, silent = list(map(str, study.game.named_rules)), only_refusing(study.game)
        figures = _counted(
            study.main, "rule", titles, "{}: a game in which this rule applies.", citing
        )
        if limits := [it.label for it in figures if it.label in silent and not it.example]:
            section.notes.append(
                "These rules only forbid or explain, so there is nothing of them to count: "
                f"{listed(limits, len(limits))}."
            )
        figures = [it for it in figures if it.label not in limits]
        section.charts.append(
            ReportChart(
                "rule_use",
                "How often each rule applies",
                "The share of games whose log cites the rule at least once. A rule that seldom "
                "applies still has to be taught.",
                study.cast.named,
                study.main.games,
                figures,
            )
        )
        section.findings += _absent(
            study, "unused_rules", figures, "One rule never applies", "{} rules never apply"
        )
        return section


class CardsTopic:
    def __init__(self, study: Study) -> None:
        self._study, key = study, study.game.cards
        self._rows: dict[str, dict[str, object]] = study.rules[key] if key else {}
        self._dealt = [name for name, row in self._rows.items() if row.get("count") != 0]
        count, games = len(self._dealt), study.cast.games
        if not study.removals:
            games = math.ceil(games * min(1, _REMOVAL_PARTS / max(1, count)))
        removed = self._dealt * (study.removals or count <= _MOST_REMOVED)
        self._removals = [self._removal(name, games) for name in removed]

    def _removal(self, name: str, games: int) -> Flip:
        """A count of 0 leaves the other cards where they are in the table."""
        path = [self._study.game.cards, name]
        tries: list[dict[str, int | None]] = [{join_key([*path, "count"]): 0}]
        tries *= "count" in self._rows[name]
        tries.append({join_key(path): None})
        return Flip.of(self._study, name, name, f"without {name}", *tries, games=games)

    def section(self) -> Section:
        study, section = self._study, Section("cards", "Cards")
        if not self._rows:
            section.notes.append("This game has no table of cards.")
            return section
        counted = _counted(
            study.main, "card", list(self._rows), "The game that uses {} most.", playing
        )
        uses = [self._with_copies(it) for it in counted if it.label in self._dealt]
        if any(it.example for it in uses):
            definition = "The mean number of uses in a game, of all the card's copies together."
            section.charts.append(
                ReportChart(
                    "card_use", "How often each card is used", definition, study.cast.named,
                    study.main.games, uses,
                )
            )  # fmt: skip
            section.findings += _absent(
                study, "unused_cards", uses, "One card is never used", "{} cards are never used"
            )
        else:
            section.notes.append(
                "No use of any card was counted. The rules do not say when one is used."
            )
        found = len(section.findings)
        ranking(
            study, section, self._removals, "card_removal", "The effect of removing each card",
            "All copies of one card leave the game, and the same seeds are played again.",
            "The card that matters most is {}.", {},
        )  # fmt: skip
        if not study.removals:
            # Some card always matters most, which is no flaw, so unasked it leads no report.
            section.notes += [finding.text for finding in section.findings[found:]]
            del section.findings[found:]
        if not self._removals:
            section.notes.append("A deck this large has each card removed only on request.")
        section.notes.append("To find a card that is too strong, measure what each is worth.")
        return section

    def _with_copies(self, figure: Statistic) -> Statistic:
        copies = self._rows[figure.label].get("count", 1)
        if figure.remark or copies == 1:
            return figure
        return dataclasses.replace(figure, remark=f"{copies} copies")
