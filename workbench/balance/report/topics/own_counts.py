"""The designer's own counts: in all, by seat and by round."""

from collections.abc import Iterator

from workbench.balance.charts.curves import curve
from workbench.balance.stats.measures import own_measure
from workbench.kit import plural

from ..contents import ReportChart, Section, Statistic
from ..study.parts import Part
from ..study.study import Study

_BY_ROUND = "The mean in each round, of the games that lasted so long."


class CountsTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section:
        section = Section("counts", "Own counts")
        for count in self._study.main.layout.own:
            section.charts += self._charts(count.name)
        if not section.charts:
            section.notes.append(
                "The rules keep no count of their own. One line in a rule adds one, as in "
                'measure("idle_turns").'
            )
        return section

    def _charts(self, name: str) -> Iterator[ReportChart]:
        study, main = self._study, self._study.main
        measure, players = own_measure(name), plural(main.rules.players, "player")

        def chart(kind: str, title: str, definition: str, figures: list[Statistic]) -> ReportChart:
            return ReportChart(
                f"count_{kind}_{name}", title, definition, study.cast.named, main.games, figures,
                "histogram" if kind == "by_round" else "bars",
            )  # fmt: skip

        counts = [
            _figure(part, name, None, plural(n, "player")) for n, part in study.counts.items()
        ]
        yield chart("by_players", measure.title, measure.definition, counts)
        if any(count.name == name for count in main.layout.seated):
            seats = [_figure(main, name, x, f"Player {x + 1}") for x in range(main.rules.players)]
            definition = own_measure(name, 0).definition.replace("this seat", "each seat")
            yield chart("by_seat", f"{measure.title} by seat, {players}", definition, seats)
        points = curve(main.layout, main.seen.tally.curves, name)
        if len(points) > 1 and any(point.value for point in points):
            example = _figure(main, name, None, "").example
            rounds = [Statistic(f"Round {n}", measure, x, example) for n, x in enumerate(points, 1)]
            yield chart("by_round", f"{measure.title} by round, {players}", _BY_ROUND, rounds)


def _figure(part: Part, name: str, seat: int | None, label: str) -> Statistic:
    measure = own_measure(name, seat)
    example = part.example(measure.name, f"{measure.title}: the game with the most.")
    found = part.estimate(measure.name)
    never = not (example or found.value)
    return Statistic(label, measure, found, example, remark="never" * never)
