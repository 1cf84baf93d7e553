"""Decides what each column holds: by an answer, by its heading, or by its contents."""

import collections
from typing import Any

from workbench.kit import listed

from ..books.cells import words
from .parts import NAME, SheetPart
from .subject import Subject, Sure

IGNORE = "ignore"


def place_columns(subject: Subject[Any], part: SheetPart) -> None:
    part.fields = subject.fields(part)
    answers = {**part.fields, IGNORE: "Ignore"}
    answered = _by_answer(subject, part, answers)
    claims: dict[str, dict[int, Sure]] = collections.defaultdict(dict)
    for place in part.filled:
        if place not in answered and part.heading(place) and (said := subject.headed(part, place)):
            claims[said[0]][place] = said[1]
    beside = _beside_the_table(part, claims)
    doubts = _by_heading(part, claims, beside)
    if NAME in subject.required and NAME in part.places and (more := beside & {*claims[NAME]}):
        text = (
            f"A second table seems to begin at {part.called(min(more))}. To have it read, move its "
            "rows under the first."
        )
        part.inquiry.ask("second table", text, {IGNORE: "Leave it out"})
    _by_contents(subject, part, answered, doubts)
    held = {place: field for field, places in part.places.items() for place in places}
    for place in part.filled:
        likely = [] if place in held else [x for x in doubts if place in doubts[x]]
        # The likeliest column stands in for now, so that the preview has something to show.
        guess = next((x for x in likely if x not in part.places and place not in beside), IGNORE)
        options = dict.fromkeys([held.get(place, guess), *likely, IGNORE])
        titles = listed([f'"{part.fields[x]}"' for x in likely], "or")
        text = f"Does {part.called(place)} give {titles}?" if likely else part.called(place)
        key, alias = part.column_keys(place)
        part.inquiry.ask(key, text, {x: answers[x] for x in options}, not likely, answers, alias)
        part.columns[place] = part.inquiry.questions[key]
        if guess != IGNORE:
            part.places[guess] = [place]


def _by_answer(subject: Subject[Any], part: SheetPart, answers: dict[str, str]) -> set[int]:
    """Where two columns are given one field, the newer answer counts."""
    inquiry, answered = part.inquiry, set()
    age = {key: at for at, key in enumerate([*inquiry.recalled, *inquiry.given])}
    for place in sorted(
        part.filled, key=lambda x: max(age.get(k, -1) for k in part.column_keys(x))
    ):
        key, alias = part.column_keys(place)
        if field := inquiry.answer_to(key, answers, alias):
            answered.add(place)
            if field != IGNORE:
                others = part.places.get(field, []) if subject.spreads(field) else []
                part.places[field] = sorted([*others, place])
    return answered


def _by_heading(
    part: SheetPart, claims: dict[str, dict[int, Sure]], beside: set[int]
) -> dict[str, list[int]]:
    """Returns the fields that are in doubt, with their columns."""
    doubts = {}
    for field, rivals in claims.items():
        within = {place: sure for place, sure in rivals.items() if place not in beside}
        pieces = [place for place, sure in within.items() if sure == Sure.PART]
        best = [x for x, sure in within.items() if sure == max(within.values()) and x not in pieces]
        if field in part.places:
            part.places[field] = sorted(part.places[field] + pieces)
        elif not within or any(x[place] != x[best[0]] for x in part.sample for place in best):
            doubts[field] = best or list(rivals)
        else:
            part.places[field] = sorted(best[:1] + pieces)
    return doubts


def _beside_the_table(part: SheetPart, claims: dict[str, dict[int, Sure]]) -> set[int]:
    """The columns past an empty one that may be a table of their own, such as a tally."""
    runs: list[list[int]] = []
    for place in part.filled:
        if not runs or place > runs[-1][-1] + 1:
            runs.append([])
        runs[-1].append(place)
    claimed = {place for rivals in claims.values() for place in rivals}
    main = max(runs, key=lambda run: len(claimed.intersection(run)), default=[])

    def lines_of(run: list[int]) -> list[bool]:
        return [any(line[place].text for place in run) for line in part.sample]

    def stands_alone(run: list[int]) -> bool:
        rivals = any({*places} & {*run} and {*places} & {*main} for places in claims.values())
        adds_up = any(words(cell.text) == "total" for cell in part.cells(run[0]))
        return rivals or adds_up or run[0] not in claimed or lines_of(run) != lines_of(main)

    return {place for run in runs if run is not main and stands_alone(run) for place in run}


def _by_contents(
    subject: Subject[Any], part: SheetPart, answered: set[int], doubts: dict[str, list[int]]
) -> None:
    """Each column that is placed may leave only one for another field, so it goes round again."""
    spoken_for = answered.union(*doubts.values())
    past_headings = (part.header and part.header.width) or max(part.filled, default=0) + 1
    fields = sorted(part.fields, key=lambda field: (field != NAME, field not in subject.required))
    while True:
        free = [x for x in part.unused if x not in spoken_for and x < past_headings]
        found = {
            field: subject.candidates(part, field, free)
            for field in fields
            if field not in doubts and (field not in part.places or field in subject.open_ended)
        }
        sure = next((field for field in found if found[field].sure), None)
        if sure is None:
            doubts |= {field: list(each.places) for field, each in found.items() if each.places}
            return
        part.places[sure] = sorted([*part.places.get(sure, ()), *found[sure].places])
        part.inferred.add(sure)
