"""Where the files lie that tests in several folders use."""

from pathlib import Path

SMALL_GAMES = Path(__file__).parent / "small_games"
FORMATS = Path(__file__).parent / "files" / "formats"
