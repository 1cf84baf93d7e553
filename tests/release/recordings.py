"""Finds the release's recordings, and says what a later release may add to them."""

import json
import lzma
import re
from pathlib import Path

import workbench as wb

RELEASE = Path(__file__).parent / "0.1.0"
SALVAGE = RELEASE / "salvage"
GAMES = (
    "sector-control", "corners", "sector", "galactic-expansion", "event-system", "pig",
    "connect-four",
)  # fmt: skip


def text_of(path):
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode()


def recorded(name):
    return json.loads(text_of(RELEASE / name))


def source_of(game):
    return SALVAGE if game == "salvage" else game


def as_far_as(then, today):
    """Today's value without the keys that were added since, to compare with the recorded one."""
    if isinstance(then, dict) and isinstance(today, dict):
        return {key: as_far_as(then[key], today[key]) for key in then if key in today}
    if isinstance(then, list) and isinstance(today, list) and len(then) == len(today):
        return list(map(as_far_as, then, today))
    return today


def rows(values):
    """The names under each key, in order: a table's order decides its shuffles."""
    return {
        key: list(part)
        for key, part in values.items()
        if isinstance(part, dict) and all(isinstance(row, dict) for row in part.values())
    }


def check_values(rules, then):
    """`then` has a name, notes and values, as in a saved game."""
    today = {"name": rules.name, "notes": rules.notes, "values": rules.to_dict()}
    assert as_far_as(then, today) == then
    assert rows(then["values"]).items() <= rows(today["values"]).items()


def check_whole(match, record):
    """Today's rules reach every moment of a saved game by themselves, and nothing is lost."""
    assert (match.names, match.bots) == (record["names"], record["bots"])
    moments, entries = list(match.root.tree()), record["moments"]
    likenesses = [n for n, moment in enumerate(moments) if moment.recorded_scores is not None]
    assert not likenesses, match.differences
    # The log may be reworded, which the transcripts show.
    assert all("The moves are the same" in x or "by version" in x for x in match.differences)
    assert match.now is moments[record["now"]]
    for moment, entry in zip(moments, entries, strict=True):
        assert moment.parent is (moments[entry["parent"]] if "parent" in entry else None)
        assert (moment.kind, moment.note) == (entry.get("kind", "decision"), entry.get("note", ""))
        assert moment.scores == entry["then"]["scores"]
        assert [event.text for event in moment.events] == [x["text"] for x in entry.get("log", ())]
        if moment.children:
            assert moment.latest is moment.children[entry.get("redo", -1)]
        if moment.kind != "decision":
            check_values(moment.rules, record["rules"][entry.get("rules", 0)])
    end = entries[record["now"]]["then"]
    assert (match.scores, match.turns) == (end["scores"], end["turn"])
    assert (match.winners, match.over) == (end.get("winners", []), "to_decide" not in end)


def played_again(game, source=None):
    """A new match given the choices and dice of the game's first recording, and that recording."""
    record = recorded(f"saved/{game}-1.json.xz")
    rules = wb.rules(source or source_of(game)).tweak(record["rules"][0]["values"])
    start, *decisions = record["moments"]
    match = wb.Match(rules, record["seed"], chance=start.get("chance"))
    for entry in decisions:
        assert match.player == entry["player"]
        match.play(re.sub("⟦(.)⟧", r"Player \1", entry["choice"]), entry.get("chance"))
        assert match.scores == entry["then"]["scores"]
    return match, record
