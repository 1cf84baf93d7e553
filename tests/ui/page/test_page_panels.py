import asyncio
import types
from concurrent.futures import ThreadPoolExecutor

import pytest

import workbench as wb
from tests.ui.driving import all_text, click, enabled, enter, plain, press
from tests.ui.page.visiting import SHORT_PIG, Visit
from workbench.ui.core.hub import Hub
from workbench.ui.page import sitting
from workbench.ui.page.reading import learn_tab
from workbench.ui.page.sitting import GENTLE

pytestmark = pytest.mark.usefixtures("no_pauses")
WHISPERS = wb.rules("harbour-whispers", players=2)


def test_a_reader_plays_the_game_that_the_desktop_deals_from_that_seed():
    desktop = wb.Match(SHORT_PIG, seed=7)
    visit = Visit().start("person", "heuristic", seed=7)
    while not desktop.over:
        if desktop.player == 1:
            visit.choose(choice := desktop.choices[-1] if desktop.state.turn_total > 4 else "Roll")
            desktop.play(choice)
        else:
            desktop.play_bot()
    assert visit.match.log == desktop.log


def test_a_gentle_bot_slips_where_the_standard_one_does_not():
    rules = wb.rules("pig")
    logs = [Visit(rules).start("person", x).finish().match.log for x in ("heuristic", GENTLE)]
    assert logs[0] != logs[1]


def test_only_the_values_on_offer_can_be_changed():
    assert Visit(changeable=("goal",)).start(goal=20).match.rules["goal"] == 20
    assert Visit().start(goal=20).match.rules["goal"] == 10
    assert Visit().start(players=3).match.rules.players == 3


@pytest.mark.parametrize(
    ("call", "value", "said"),
    [
        (("set", "goal"), "-4", "it must be from 1 to 500"),
        (("name", 0), "Player 2", "Another player is already called Player 2."),
        (("seat", 0), "random", "Give at least one seat to a person."),
        (("choose", "seed"), "²", "A deal's number is a whole number"),
    ],
)
def test_a_form_that_cannot_be_played_says_why(call, value, said):
    visit = Visit(changeable=("goal",))
    enter(visit.play.form, *call, value=value)
    if not visit.session.notice:
        visit.press("Start the game")
    assert said.casefold() in plain(visit.play.banner).casefold()
    assert not visit.sitting.begun


def test_undo_takes_back_a_persons_move_with_the_bots_replies_and_keeps_each_comment():
    visit = Visit(WHISPERS).start("person", "heuristic")
    start = visit.match.now
    assert not enabled(visit.play, "Undo")
    while not any(x.decision and x.decision.player for x in visit.match.now.past()):
        visit.choose()
    visit.comment("Harsh")
    start.note = "Nice hand"
    visit.press("Undo")
    assert (visit.match.now, start.note) == (start, "Nice hand")
    assert "(undone) Harsh" in plain(visit.feedback)


def test_a_comment_stays_on_the_move_that_was_chosen_in_the_log():
    visit = Visit(wb.rules("pig")).start("person", "person")
    visit.choose("Roll")
    first = visit.match.now
    visit.choose("Roll")
    log = next(part for part, html in visit.play.shown() if 'class="wb-log"' in html)
    click(log, "jump", 1)
    enter(visit.play.comment, "draft", value="<i>Lucky</i>")
    visit.press("Save the comment")
    assert (first.note, visit.match.now.note, visit.match.now.parent) == ("<i>Lucky</i>", "", first)
    assert "&lt;i&gt;Lucky" in log.html


def test_words_typed_before_the_move_is_picked_come_along():
    visit = Visit(wb.rules("pig")).start("person", "person")
    visit.choose("Roll")
    visit.press("Comment")
    enter(visit.play.comment, "draft", value="Who starts?")
    enter(visit.play.comment, "move", value="1")
    visit.press("Save the comment")
    assert [x.note for x in visit.match.now.past()] == ["Who starts?", ""]


def test_people_who_pass_the_device_round_see_no_hand_until_they_take_it():
    visit = Visit(WHISPERS).start("person", "person", seed=3)
    hands = [{card.name for card in seat.hand} for seat in visit.match.state.seats]
    assert hands[0].isdisjoint(hands[1])
    visit.press("Comment")
    shown = all_text(visit.play, visit.feedback)
    assert not any(name in shown for name in hands[0] | hands[1])
    visit.press("Show my hand")
    shown = all_text(visit.play, visit.feedback)
    assert all(name in shown for name in hands[0])
    assert not any(name in shown for name in hands[1])


def test_a_game_without_secrets_needs_no_handing_over():
    assert enabled(Visit(secrets=False).start("person", "person").play, "Roll")


def test_a_reload_keeps_the_game_its_seats_its_values_and_what_was_written():
    first = Visit(wb.rules("pig"), ("goal",)).start(GENTLE, "person", goal=60)
    first.choose()
    first.comment("Slow")
    enter(first.feedback, "sign", value="Ada")
    press(first.feedback, "Long")
    first.settle()
    again = Visit(wb.rules("pig"), ("goal",), first.kept)
    assert (again.match.log, again.match.rules["goal"]) == (first.match.log, 60)
    assert (again.session.people, again.sitting.feedback.gentle) == ({1}, [1])
    assert (again.match.now.note, again.sitting.sender) == ("Slow", "Ada")
    assert again.sitting.feedback.answers == first.sitting.feedback.answers != []


def test_a_reload_keeps_a_game_in_which_nobody_has_moved_yet():
    first = Visit().start("person", "person", seed=5)
    again = Visit(kept=first.kept)
    assert (again.sitting.choosing, again.match.seed) == (False, 5)


def test_answers_given_before_any_game_outlast_a_reload_and_go_with_the_first():
    first = Visit()
    enter(first.feedback, "answer", 0, value="The goal")
    first.settle()
    again = Visit(kept=first.kept)
    assert again.sitting.choosing
    assert [x.answer for x in again.start().sitting.feedback.answers] == ["The goal"]


def test_an_earlier_game_can_still_be_saved(tmp_path):
    visit = Visit().start().finish()
    played = visit.match.log
    visit.press("Play again")
    visit.start(seed=2)
    press(visit.feedback, "Save its file")
    (file := tmp_path / "earlier.json").write_bytes(visit.feedback.orders.pop()[1][0])
    assert wb.load_match(file).log == played


def test_the_clock_counts_a_long_pause_as_five_minutes_and_stops_with_the_game(monkeypatch):
    clock = types.SimpleNamespace(now=1000.0)
    monkeypatch.setattr(sitting, "time", types.SimpleNamespace(time=lambda: clock.now))
    visit = Visit(secrets=False).start("person", "person")
    for pause in (20, 7200):
        clock.now += pause
        visit.choose()
    visit.finish()
    clock.now += 100
    visit.comment("Done")
    assert visit.sitting.feedback.seconds == 20 + 300


def test_solved_lessons_outlast_a_reload_and_the_course_ends_at_play():
    visit = Visit(wb.rules("pig"))
    page = learn_tab(visit.guest)
    for choice in page.tutor.prepared(0).solution:
        page.tutor.choose(choice)
    again = learn_tab(visit.guest)
    assert (again.tutor.solved, again.tutor.place) == ({0}, 1)
    press(again, "Play a game")
    assert visit.posted[-1] == {"go": "Play"}


def test_without_threads_tasks_take_turns_and_a_cancelled_one_ends_at_its_pause(monkeypatch):
    monkeypatch.setattr("workbench.gamecode.guard.HAS_THREADS", False)
    heard = []

    def counting(name):
        def work(task):
            try:
                for step in range(3):
                    heard.append(f"{name}{step}")
                    if heard[-1] == "b1":
                        task.cancel()
                    yield 0
            finally:
                heard.append(f"{name} ended")

        return work

    async def run():
        hub = Hub()
        tasks = [hub.background(counting(name)) for name in "ab"]
        await hub.tasks.settled()
        return [task.thread.ident for task in tasks]

    with ThreadPoolExecutor(1) as apart:  # Another test's loop may be running in this thread.
        assert apart.submit(asyncio.run, run()).result() == [None, None]
    assert heard == ["a0", "b0", "a1", "b1", "a2", "b ended", "a ended"]


def test_a_comment_is_kept_as_it_is_typed_and_cancel_takes_it_back():
    visit = Visit(secrets=False).start("person", "person")
    visit.press("Comment")
    enter(visit.play.comment, "draft", value="Half a tho")
    visit.settle()
    assert Visit(kept=dict(visit.kept)).match.now.note == "Half a tho"
    visit.press("Cancel")
    assert Visit(kept=visit.kept).match.now.note == ""


def test_a_new_version_of_the_page_begins_afresh_and_tells_of_the_game_that_was_not_saved():
    kept = Visit().start().finish().kept
    visit = Visit(SHORT_PIG.tweak({"goal": 20}), kept=kept)
    assert visit.sitting.choosing
    assert "1 earlier game is not saved yet" in plain(visit.feedback)
    press(visit.feedback, "Save its file")
    assert "not saved yet" not in plain(visit.feedback)
    press(visit.feedback, "Remove")
    assert "Earlier games" not in plain(visit.feedback)


def test_one_who_looks_at_a_card_reads_it_before_passing_on_and_open_cards_stay_open():
    rules = wb.rules("harbour-whispers", players=3)
    seed = next(x for x in range(99) if "Lookout" in wb.Match(rules, x).choices)
    visit = Visit(rules).start("person", "person", "person", seed=seed)
    (seen,) = (card.name for card in visit.match.state.seats[1].hand)
    visit.choose("Lookout")
    visit.choose("Player 2")
    assert seen in visit.sitting.pause
    visit.press("Hide this")
    shown = all_text(visit.play)
    assert seen not in shown
    assert [x.title for tray in visit.session.scene.trays for x in tray.cards].count("Lookout") == 1
