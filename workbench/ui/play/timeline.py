"""Stepping, and the game's moves on a timeline with their notes and other lines of play."""

import htpy as h

from workbench.engine.play import history
from workbench.engine.play.history import Moment, Move
from workbench.screen.components import GAP, action, entry, field, labelled, menu
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.timeline import Landmark, Track, timeline

from ..core.undo import difference
from .controller import Play

_MOST_POINTS = 120
_STEPS = {
    "move": ("One move", "The next decision, or a few that belong together"),
    "turn": ("One turn", "To the end of this player's turn"),
    "round": ("One round", "Until play has come round the table"),
}


class StepButtons(LiveHtml):
    def __init__(self, play: Play) -> None:
        self.play, safely = play, play.session.safely
        super().__init__(
            undo=safely(play.undo), redo=safely(play.redo), step=safely(play.step),
            autoplay=safely(play.autoplay), finish=safely(play.finish), stop=self.stop,
        )  # fmt: skip
        self.classes = "wb-head wb-stepping"
        play.session.watch(self.paint, "match", "rules", "action")

    def stop(self) -> None:
        """It does not wait for the lock, which a rule that never returns would hold."""
        self.play.stop(force=True)
        self.play.session.safely(self.play.session.changed)("match")

    def paint(self) -> None:
        session = self.play.session
        now, earlier, later = session.snapshot(), session.actions.earlier(), session.actions.later()
        back = earlier and f"Take back {difference(earlier, now)}"
        on = later and f"Bring back {difference(now, later)}"
        idle = bool(session.overlay) or session.match.over
        steps = [entry(label, "step", unit, about=x) for unit, (label, x) in _STEPS.items()]
        steps.append(entry("To the end", "finish", about="Bots finish the game"))
        turn = action("Step", "step", "turn", disabled=idle, title="Bots play one turn")
        more = menu("", h.h4["Let the bots play"], steps, aria_label="More steps", disabled=idle)
        running = ("Stop", "stop") if self.play.busy else ("Autoplay", "autoplay")
        self.html = [
            action("Undo", "undo", disabled=not earlier, title=back),
            action("Redo", "redo", disabled=not later, title=on),
            GAP,
            h.span(".wb-split")[turn, more],
            action(*running, disabled=idle, style="min-width:78px"),
        ]


class Timeline(LiveHtml):
    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        self._stops: list[Moment] = []
        self._ends: list[Moment] = []
        safely = self.session.safely
        super().__init__(
            scrub=safely(self.scrub), hold=safely(self._hold), note=safely(self.annotate),
            branch=safely(lambda place: play.go_to(self._ends[place])),
        )  # fmt: skip
        self.session.watch(self.paint, "match")

    def scrub(self, place: int | str) -> None:
        with self.session.actions.one(drag=self.drag):
            self.play.go_to(self._stops[min(int(place), len(self._stops) - 1)])

    def annotate(self, note: str) -> None:
        self.session.match.now.note = note.strip()
        self.session.changed("match")

    def paint(self) -> None:
        match, game = self.session.match, self.session.game
        moves = history.moves(match.now.line())
        self._stops = [move.moments[-1] for move in moves]
        self._ends = [moment for moment in match.root.tree() if not moment.children]
        place = next(number for number, move in enumerate(moves) if match.now in move.moments)
        note = menu(
            "Edit note" if match.now.note else "Add a note",
            labelled("Note on this move", field(match.now.note, "note", size=36)),
            kind="wb-quiet", opened=("hold",),
        )  # fmt: skip
        lines = [
            entry(self._describe(number), "branch", number, chosen=end is self._stops[-1])
            for number, end in enumerate(self._ends)
        ]
        branches = len(lines) > 1 and menu(f"{len(lines)} lines", lines, kind="wb-quiet")
        title = f"{game.score_title} by move" if game.score else "Moves"
        self.html = h.div(".wb-course-of-play")[
            h.div(".wb-head.wb-small.wb-soft")[title, GAP, branches, note],
            timeline(self._track(moves, place)),
        ]

    def _hold(self) -> None:
        """Bots wait while a note is typed, so that it lands on the move that it is about."""
        self.play.stop()
        self.session.changed("match")

    def _track(self, moves: list[Move], place: int) -> Track:
        last, game = len(moves) - 1, self.session.game
        # A stride that doubles keeps the same moves, whose scores are already worked out.
        sampled = [*range(0, last, 1 << (last // _MOST_POINTS).bit_length()), last]
        scores = zip(*(self._stops[move].scores for move in sampled)) if game.score else ()
        marks = []
        for number, move in enumerate(moves):
            for moment in move.moments:
                if moment.note:
                    marks.append(Landmark(number, "note", f"Note: {moment.note}"))
                if len(moment.children) > 1:
                    said = f"Play branches here, in turn {moment.state.turns}"
                    marks.append(Landmark(number, "branch", said))
        return Track(last, place, sampled, list(zip(game.player_colors, scores)), marks)

    def _describe(self, number: int) -> str:
        past = self._ends[number].past()
        forks = [x for x in past if x.parent and x is not x.parent.children[0]]
        if not forks:
            return "First line of play"
        title = self.session.match.named(Move(forks[-1:]).title(self.session.look.viewers))
        return f"Line {number + 1}, from turn {forks[-1].state.turns}: {title}"
