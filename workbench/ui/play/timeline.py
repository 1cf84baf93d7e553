"""Stepping, and the game's moves on a slider under a chart of the scores."""

from functools import partial

import htpy as h
import ipywidgets as w

from workbench.documents.html import on_change
from workbench.draw.figure import PlotlyDict, plain
from workbench.draw.palette import CLEAR, GREY, css
from workbench.engine.play import history
from workbench.engine.play.history import Moment

from ..core.undo import difference
from ..widgets.boxes import button, on_value, row, set_quietly, show_if, styled
from ..widgets.live_html import LiveHtml
from ..widgets.plot import Plot
from .board import SIZE
from .controller import Play

_MOST_POINTS = 120
_DASHES = ("solid", "dash", "dot", "dashdot") * 2


class StepButtons(w.HBox):
    def __init__(self, play: Play) -> None:
        self.play, safely = play, play.session.safely
        self.undo = button("Undo", safely(play.undo))
        self.redo = button("Redo", safely(play.redo))
        self.steps = [
            button(unit.capitalize(), safely(partial(play.step, unit)), f"Bots play one {unit}")
            for unit in ("move", "turn", "round")
        ]  # fmt: skip
        self.steps += [
            button("Autoplay", safely(play.autoplay), "Watch the bots play on"),
            button("To the end", safely(play.finish), "Let the bots finish the game"),
            button("Hint", safely(play.hint), "Have the search bot rate the choices open now"),
        ]
        self.stop = button("Stop", self._stop, "Stop the bots, or a hint")
        super().__init__([self.undo, self.redo, *self.steps, self.stop])
        styled(self, "wb-row")
        play.session.watch(self.paint, "match", "rules", "action")

    def paint(self) -> None:
        session = self.play.session
        now, earlier, later = session.snapshot(), session.actions.earlier(), session.actions.later()
        self.undo.disabled, self.redo.disabled = not earlier, not later
        self.undo.tooltip = f"Take back {difference(earlier, now)}" if earlier else "Undo"
        self.redo.tooltip = f"Bring back {difference(now, later)}" if later else "Redo"
        for step in self.steps:
            step.disabled = bool(session.overlay) or session.match.over

    def _stop(self) -> None:
        self.play.stop(force=True)
        self.play.session.safely(self.play.session.changed)("match")


class Timeline(w.VBox):
    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        self._stops: list[Moment] = []
        self._ends: list[Moment] = []
        safely = self.session.safely
        self.chart = Plot()
        self.chart.on_click(safely(lambda point: self._scrub(point["x"])))
        # An ipywidgets slider sends its old value back when its range grows, which would rewind.
        self.slider = LiveHtml(scrub=safely(self._scrub))
        self.note = w.Text(
            placeholder="Note on this move", continuous_update=False, layout={"flex": "1"}
        )
        self.branches = w.Dropdown(tooltip="Lines of play", layout={"width": "50%"})
        on_value(self.note, safely(self._annotate))
        on_value(self.branches, safely(lambda place: play.go_to(self._ends[place])))
        super().__init__([self.chart, self.slider, row([self.note, self.branches])])
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        match = self.session.match
        moves = history.moves(match.now.line())
        self._stops = [move.moments[-1] for move in moves]
        place = next(number for number, move in enumerate(moves) if match.now in move.moments)
        slider = {"type": "range", "aria-label": "Move"}
        self.slider.html = h.input(
            ".wb-timeline", slider, on_change("scrub"), max=len(moves) - 1, value=place
        )
        set_quietly(self.note, value=match.now.note)
        self.chart.show(self._scores(place) if match.rules.game.score else None)

        self._ends = [moment for moment in match.root.tree() if not moment.children]
        show_if(self.branches, len(self._ends) > 1)
        lines = tuple((self._describe(number), number) for number in range(len(self._ends)))
        set_quietly(
            self.branches,
            options=lines,
            value=self._ends.index(self._stops[-1]) if self._stops[-1] in self._ends else 0,
        )

    def _describe(self, number: int) -> str:
        past = self._ends[number].past()
        forks = [x for x in past if x.parent and x is not x.parent.children[0]]
        if not forks:
            return "First line of play"
        title = self.session.match.named(history.Move(forks[-1:]).title(self.session.look.viewers))
        return f"Line {number + 1}, from turn {forks[-1].state.turns}: {title}"

    def _scores(self, place: int) -> PlotlyDict:
        last, match = len(self._stops) - 1, self.session.match
        # A stride that doubles keeps the same moves, whose scores are already worked out.
        shown = sorted({*range(0, last, 1 << (last // _MOST_POINTS).bit_length()), place, last})
        colors, sides = self.session.game.player_colors, match.rules.sides
        scores = [[self._stops[move].scores[x] for move in shown] for x in range(sides.players)]
        lines = dict(enumerate(match.names))
        # Partners who share one score would hide each other's lines.
        for name, (first, *partners) in zip(sides.names, sides.members):
            if partners and all(scores[seat] == scores[first] for seat in partners):
                lines = {x: it for x, it in lines.items() if x not in partners} | {first: name}
        traces = [
            {
                "type": "scatter", "mode": "lines", "name": plain(name), "x": shown,
                "y": scores[player],
                "line": {"color": colors[player], "width": 1.5, "dash": _DASHES[player]},
            }
            for player, name in lines.items()
        ]  # fmt: skip
        axis = {"fixedrange": True, "showgrid": False, "zeroline": False, "tickfont": {"size": 10}}
        marker = {"type": "line", "x0": place, "x1": place, "yref": "paper", "y0": 0, "y1": 1}
        caption = {
            "text": plain(f"{match.rules.game.score_title}, by move"), "showarrow": False,
            "xref": "paper", "yref": "paper", "x": 0, "y": 1, "font": {"size": 10}, "opacity": 0.7,
        }  # fmt: skip
        return {
            "data": traces,
            "layout": {
                "width": SIZE, "height": 78, "margin": {"l": 32, "r": 8, "t": 4, "b": 16},
                "xaxis": {**axis, "range": [0, max(1, last)], "dtick": 1 if last < 6 else None},
                "yaxis": {**axis, "rangemode": "tozero", "nticks": 3, "tickformat": "d"},
                "shapes": [{**marker, "line": {"color": GREY, "width": 1}}],
                "paper_bgcolor": css(CLEAR), "plot_bgcolor": css(GREY + "14"),
                "annotations": [caption], "showlegend": False, "hovermode": "x",
            },
        }  # fmt: skip

    def _scrub(self, place: int | str) -> None:
        with self.session.actions.one(drag=self.slider.drag):
            self.play.go_to(self._stops[min(int(place), len(self._stops) - 1)])

    def _annotate(self, note: str) -> None:
        self.session.match.now.note = note
        self.session.changed("match")
