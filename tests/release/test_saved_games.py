"""The release's saved games play again, move for move."""

import pytest

import workbench as wb
from tests.release import transcripts
from tests.release.recordings import GAMES, RELEASE, check_whole, recorded, source_of, text_of

SAVED = sorted(path.name.removesuffix(".json.xz") for path in (RELEASE / "saved").iterdir())


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_opens_whole(name, tmp_path):
    record = recorded(f"saved/{name}.json.xz")
    path = tmp_path / "game.json"
    path.write_text(text_of(RELEASE / f"saved/{name}.json.xz"), encoding="utf-8")
    check_whole(wb.load_match(path, source_of(record["game"])), record)


def test_a_game_that_todays_rules_do_not_reach_is_noticed(tmp_path):
    path = tmp_path / "game.json"
    text = text_of(RELEASE / "saved/pig-1.json.xz")
    path.write_text(text.replace('"goal":50', '"goal":5'), encoding="utf-8")
    with pytest.raises(AssertionError, match="the record is shown"):
        check_whole(wb.load_match(path), recorded("saved/pig-1.json.xz"))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_narrated_as_its_transcript(game):
    kept = (transcripts.FOLDER / f"{game}.txt").read_text(encoding="utf-8")
    assert transcripts.transcript(game).splitlines() == kept.splitlines(), (
        f"If the new wording is meant, run: python -m tests.release.transcripts {game}"
    )
