"""Starting a game turn."""

from rules.core.events import TurnBegan
from rules.core.play import Play
from rules.core.position import Position
from rules.core.scenario import Weather


def begin_turn(play: Play[Position], turn: int, rule: str, fixed: Weather | None = None) -> None:
    """Turn the calendar's page, rolling for the weather unless it is fixed there or by a rule."""
    entry, roll = play.position.scenario.on_calendar(turn), None
    weather = fixed or entry.weather
    if not isinstance(weather, Weather):
        roll = play.roll()
        weather = weather[roll - 1]
    play.set_turn(turn, weather)
    text = f"Turn {turn}, {entry.date}: {weather.label}" + (f" (rolled {roll})" if roll else "")
    play.log(TurnBegan(text=text, rule=rule, weather=weather, roll=roll))
