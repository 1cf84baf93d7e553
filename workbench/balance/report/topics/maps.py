"""The board over many games."""

from workbench.balance.moments import picking
from workbench.gamecode.guard import guarded

from ..contents import ReportChart, Section, Statistic
from ..study.layouts import SEAT_WINS
from ..study.study import Study, fair_share


class MapsTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section:
        study, game, section = self._study, self._study.game, Section("board", "Board")
        held = game.presence.title if game.presence else ""
        section.charts += self._map(
            "played", "Where play happens",
            "The mean number of decisions in a game that pick the cell.",
            "The game with the most play on {}.",
        )  # fmt: skip
        section.charts += self._map(
            "winners", "Where winners were",
            f"{held} of the winner on the cell as the game ends, on average.",
            "The game whose winner ends with the most on {}.",
        )  # fmt: skip
        section.charts += self._map(
            "holder", "How often a cell's holder wins",
            f"The win rate of whoever has the most on the cell ({held.lower()}) as the game ends. "
            "It is grey while its interval includes an even share. A cell may be a prize of "
            "winning as much as a cause.",
            "The holder of {} wins.", fair_share(study.main, SEAT_WINS),
        )  # fmt: skip
        if not section.charts:
            section.notes.append("This game has no board on which play could be followed.")
        return section

    def _map(
        self, kind: str, title: str, definition: str, caption: str, reference: float | None = None
    ) -> list[ReportChart]:
        study, main = self._study, self._study.main
        if study.game.board is None:
            return []
        with guarded():
            board = study.game.board(study.rules.values)
        measures = main.layout.measures
        figures = [
            Statistic(
                cell.name,
                measures[name],
                main.estimate(name),
                main.example(name, caption.format(cell.name), picking(index)),
                cell=index,
            )
            for index, cell in board.cells.items()
            if (name := f"{kind}_{index}") in measures
        ]
        if not any(figure.example for figure in figures):
            return []
        bots, games = study.cast.named, main.games
        return [
            ReportChart(
                f"map_{kind}",
                title,
                definition,
                bots,
                games,
                figures,
                "map",
                reference,
                board=board,
            )
        ]
