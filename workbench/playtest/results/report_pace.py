"""The table's own pace in the balance report."""

from workbench.balance.report import Report
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath

from ..forecast import Forecast
from .records import FOLDER, Playtests


def calibrated(report: Report, folder: FilePath = FOLDER) -> Report:
    """The report at the pace of the timed games in a folder, if there are any."""
    simulation = report.simulation
    moves_per_turn = simulation["mean_moves"].value / max(1.0, simulation.mean_turns)
    try:
        pace = Playtests(report.rules, folder).pace(Forecast(simulation, {}, moves_per_turn))
        if not (pace.games and moves_per_turn):
            return report
        seconds = float(f"{60 * pace.minutes_per_turn / moves_per_turn:.3g}")
        return report.at_pace(seconds, pace.basis)
    except WorkbenchError as error:
        return report.at_pace(report.seconds_per_move, f"Timed games were not used. {error}")
