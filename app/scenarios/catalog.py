"""The scenarios from which a new game can be opened."""

from http import HTTPStatus
from pathlib import Path

from app.problems import Problem, cause_of
from app.scenarios.files import ScenarioFileError, read_scenario, scenario_files
from rules.core.game import Game
from rules.core.prose import listing
from rules.registry import set_up


def load_scenario(path: Path) -> Game:
    """The set-up that a scenario file describes. Raises ScenarioFileError if it has a mistake."""
    document = read_scenario(path)
    try:
        return set_up(document)
    except ValueError as error:
        raise ScenarioFileError(path, cause_of(error)) from error


class Catalog:
    def __init__(self, root: Path, club_folder: Path | None = None) -> None:
        loaded = [(path, load_scenario(path)) for path in scenario_files(root)]
        loaded.sort(key=lambda pair: _listing_order(pair[1]))
        self.set_ups = {game.scenario.id: game for _, game in loaded}
        self.scenarios = [game.scenario for _, game in loaded]
        self._rulebooks = {game.scenario.game: path.parent / "rulebook.md" for path, game in loaded}

    def find(self, scenario_id: str, missing: HTTPStatus) -> Game:
        if scenario_id not in self.set_ups:
            known = listing(self.set_ups, "or")
            raise Problem(missing, f"There is no scenario {scenario_id}; use {known}.")
        return self.set_ups[scenario_id]

    def rulebook(self, game_id: str) -> str:
        return self._rulebooks[game_id].read_text(encoding="utf-8")


def _listing_order(game: Game) -> tuple[str, int, int]:
    """By game, with the short scenarios in the order of history and the campaigns after them."""
    scenario = game.scenario
    return scenario.game_title, scenario.last_turn, -scenario.first_turn
