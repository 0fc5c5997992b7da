"""A scenario: immutable, validated data. Each game extends it with its own tables."""

from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.board import Board, Map
from rules.core.data import Data, require_distinct
from rules.core.hexes import Edge, Hex
from rules.core.prose import listing
from rules.core.units import Counter, Kind, Side


class Weather(StrEnum):
    GOOD = "good"
    MUD = "mud"
    FROST = "frost"
    SNOW = "snow"
    SUBARCTIC = "subarctic"

    @property
    def label(self) -> str:
        return "Hard Frost" if self is Weather.FROST else self.capitalize()


class CalendarTurn(Data):
    """`weather` is fixed, or lists what each roll from 1 to 6 brings."""

    turn: int
    date: str
    weather: Weather | tuple[Weather, Weather, Weather, Weather, Weather, Weather]

    @property
    def possible_weather(self) -> tuple[Weather, ...]:
        return (self.weather,) if isinstance(self.weather, Weather) else self.weather


class Option(Data):
    """A choice that is made when a game is opened."""

    id: str
    title: str
    choices: tuple[bool | str, ...]
    default: bool | str


class SetUp(Data):
    """The opening position. Units that it does not name wait for their arrival turn."""

    hexes: dict[str, tuple[str, ...]]
    off_map: tuple[str, ...] = ()
    eliminated: tuple[str, ...] = ()
    control: dict[Side, tuple[str, ...]] = Field(default_factory=dict)

    @property
    def units(self) -> list[str]:
        on_map = [unit for stack in self.hexes.values() for unit in stack]
        return [*on_map, *self.off_map, *self.eliminated]


class Scenario(Data):
    format: Literal[1]
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,63}$")
    game: str
    game_title: str
    title: str
    summary: str
    first_turn: int
    last_turn: int
    first_side: Side
    options: tuple[Option, ...] = ()
    chosen: dict[str, bool | str] = Field(default_factory=dict)
    """The options that one game was opened with. Only that game's copy of the scenario has any."""
    calendar: tuple[CalendarTurn, ...] = Field(min_length=1)
    map: Map
    counters: tuple[Counter, ...]
    setup: SetUp

    @cached_property
    def board(self) -> Board:
        return Board(self.map)

    @cached_property
    def counters_by_id(self) -> dict[str, Counter]:
        return {counter.id: counter for counter in self.counters}

    @cached_property
    def contested(self) -> frozenset[Hex]:
        """The hexes whose owner matters to the rules, and so is shown on the map."""
        return self.board.along(Edge).union(self.board.rail_links)

    @property
    def settings(self) -> dict[str, bool | str]:
        """The value of every option in this game."""
        return {option.id: self.chosen.get(option.id, option.default) for option in self.options}

    def on_calendar(self, turn: int) -> CalendarTurn:
        return self.calendar[turn - self.calendar[0].turn]

    def counter(self, unit_id: str) -> Counter:
        """The counter that a data file names. Raises ValueError if there is none."""
        if unit_id not in self.counters_by_id:
            raise ValueError(f"there is no unit {unit_id}")
        return self.counters_by_id[unit_id]

    @model_validator(mode="after")
    def _check_calendar(self) -> Self:
        turns = [entry.turn for entry in self.calendar]
        for turn, following in pairwise(turns):
            if following != turn + 1:
                raise ValueError(f"the calendar goes from turn {turn} to turn {following}")
        if not turns[0] <= self.first_turn <= self.last_turn <= turns[-1]:
            raise ValueError(f"turns {self.first_turn}-{self.last_turn} are not on the calendar")
        return self

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        offered = {option.id: option.choices for option in self.options}
        for name, value in (*self.settings.items(), *self.chosen.items()):
            if name not in offered:
                raise ValueError(f"the scenario {self.id} has no option {name}")
            if value not in offered[name]:
                choices = listing((str(choice).lower() for choice in offered[name]), "or")
                raise ValueError(f"the option {name} should be {choices}")
        return self

    @model_validator(mode="after")
    def _check_setup(self) -> Self:
        require_distinct((counter.id for counter in self.counters), "unit")
        require_distinct(self.setup.units, "in the set-up, unit")
        for labels in (self.setup.hexes, *self.setup.control.values()):
            for label in labels:
                self.board.find(label)
        placed = {self.counter(unit_id).id for unit_id in self.setup.units}
        for counter in self.counters:
            if counter.id not in placed and counter.arrives is None:
                raise ValueError(f"{counter.name} is not in the set-up and has no arrival turn")
        for counter in map(self.counter, self.setup.off_map):
            if counter.kind is not Kind.AIR:
                raise ValueError(f"{counter.name} is no air unit, so it cannot begin off the map")
        for label, stack in self.setup.hexes.items():
            if len({self.counter(unit_id).side for unit_id in stack}) > 1:
                raise ValueError(f"the set-up puts both sides in {label}")
        return self
