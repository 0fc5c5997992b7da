"""A scenario: immutable, validated data. Each game extends it with its own tables."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.board import Board, Map
from rules.core.data import Data, Flaw, Place, closest, did_you_mean, require_flawless
from rules.core.hexes import Edge, Hex
from rules.core.prose import listing
from rules.core.units import Counter, Kind, Side, Status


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
    unformed: tuple[str, ...] = ()
    control: dict[Side, tuple[str, ...]] = Field(default_factory=dict)

    @property
    def units(self) -> list[str]:
        return [unit_id for _, unit_id in self.entries()]

    @property
    def absent(self) -> dict[Status, tuple[str, ...]]:
        """The units that it names but does not put on the map, by their status."""
        return {
            Status.ACTIVE: self.off_map,
            Status.ELIMINATED: self.eliminated,
            Status.UNFORMED: self.unformed,
        }

    def entries(self) -> Iterator[tuple[Place, str]]:
        """Each unit's id, with its place in the scenario's document."""
        lists: dict[Place, tuple[str, ...]] = {("hexes", x): y for x, y in self.hexes.items()}
        lists |= {(key,): getattr(self, key) for key in ("off_map", "eliminated", "unformed")}
        for place, listed in lists.items():
            for index, unit_id in enumerate(listed):
                yield ("setup", *place, index), unit_id


class Scenario(Data):
    format: Literal[1]
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,63}$")
    game: str
    game_title: str
    title: str = Field(min_length=1)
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
    def usual_last_turn(self) -> int:
        """Where the players may agree to go on, `last_turn` is the furthest that they can go."""
        return self.last_turn

    @property
    def usual_length(self) -> int:
        """In turns."""
        return self.usual_last_turn - self.first_turn + 1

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
        require_flawless(self._calendar_flaws())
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
    def _check_units(self) -> Self:
        require_flawless(self._unit_flaws())
        return self

    @model_validator(mode="after")
    def _check_setup(self) -> Self:
        require_flawless(self._hex_flaws())
        return self

    def _calendar_flaws(self) -> Iterator[Flaw]:
        turns = [entry.turn for entry in self.calendar]
        for index, (turn, following) in enumerate(pairwise(turns), 1):
            if following != turn + 1:
                cause = f"the calendar goes from turn {turn} to turn {following}"
                yield Flaw(cause, ("calendar", index))
        if self.first_turn > self.last_turn:
            cause = f"the last turn, {self.last_turn}, is before the first, {self.first_turn}"
            yield Flaw(cause, ("last_turn",), ("first_turn",))
        elif self.first_turn < turns[0] or self.last_turn > turns[-1]:
            cause = f"turns {self.first_turn}-{self.last_turn} are not on the calendar"
            key = "last_turn" if self.first_turn in turns else "first_turn"
            yield Flaw(cause, (key,), ("calendar",))

    def _unit_flaws(self) -> Iterator[Flaw]:
        known = self.counters_by_id
        seen: set[str] = set()
        for index, counter in enumerate(self.counters):
            if counter.id in seen:
                yield Flaw(f"unit {counter.id} is listed more than once", ("counters", index))
            seen.add(counter.id)
        unplaced = known.keys() - set(self.setup.units)
        missing = {x for x in unplaced if known[x].arrives is None}
        placed: set[str] = set()
        for place, unit_id in self.setup.entries():
            if unit_id not in known:
                likely = missing if closest(unit_id, missing) else unplaced
                yield Flaw(f"there is no unit {unit_id}{did_you_mean(unit_id, likely)}", place)
                missing -= {closest(unit_id, missing)}
            elif unit_id in placed:
                yield Flaw(f"in the set-up, unit {unit_id} is listed more than once", place)
            elif place[1] == "off_map" and known[unit_id].kind is not Kind.AIR:
                name = known[unit_id].name
                yield Flaw(f"{name} is no air unit, so it cannot begin off the map", place)
            placed.add(unit_id)
        for index, counter in enumerate(self.counters):
            if counter.id in missing:
                cause = f"{counter.name} is not in the set-up and has no arrival turn"
                yield Flaw(cause, ("counters", index), ("setup", "hexes"))

    def _hex_flaws(self) -> Iterator[Flaw]:
        board, known = self.board, self.counters_by_id
        for label, stack in self.setup.hexes.items():
            if not board.is_land(label):
                yield self._no_land(label, ("setup", "hexes", label))
            if len({known[x].side for x in stack if x in known}) > 1:
                yield Flaw(f"the set-up puts both sides in {label}", ("setup", "hexes", label))
        for side, labels in self.setup.control.items():
            for index, label in enumerate(labels):
                if not board.is_land(label):
                    yield self._no_land(label, ("setup", "control", side, index))

    def _no_land(self, label: str, place: Place) -> Flaw:
        sea = label in self.map.sea
        return Flaw(f"{label} is sea" if sea else f"there is no hex {label} on this map", place)
