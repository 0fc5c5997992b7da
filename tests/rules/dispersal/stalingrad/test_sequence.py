"""Rules 2.1 and 2.5: the order of play, and the published calendar."""

from rules.core.units import Side
from tests.rules.dispersal.positions import BARE, division, position
from tests.rules.positions import END_PHASE, ScriptedGame, move, place
from tests.shipped import shipped

CALENDAR = {
    1: ("21 July 1942", "good", ""),
    2: ("1 August 1942", "good", "su-57-army"),
    3: (
        "11 August 1942",
        "good",
        "ge-4-pz-army ge-11-corps ro-6-corps ge-14-pz ge-22-pz ge-16-pg ge-295-div "
        "su-chuikov su-1-gds-army",
    ),
    4: ("21 August 1942", "good", "ro-3-army ge-4-corps su-66-army su-26-tank"),
    5: ("1 September 1942", "good", "su-24-army su-16-air"),
    6: ("11 September 1942", "good", "su-13-gds su-39-gds"),
    7: ("21 September 1942", "good", ""),
    8: ("1 October 1942", "mud", ""),
    9: ("11 October 1942", "mud", "su-4-cav"),
    10: ("21 October 1942", "mud", "su-4-mech"),
    11: ("1 November 1942", "frost", "ro-4-army ro-1-cav su-5-tank-army"),
    12: ("11 November 1942", "frost", "ro-1-arm su-8-cav su-13-mech su-17-air"),
    13: ("19 November 1942", "snow", "su-2-air"),
    14: ("1 December 1942", "snow", "ge-48-pz-corps su-2-gds-army"),
    15: (
        "11 December 1942",
        "snow",
        "ge-57-pz-corps ge-6-pz ge-11-pz ge-23-pz su-2-gds-mech su-3-gds-army su-5-shock-army",
    ),
    16: ("21 December 1942", "snow", "ge-17-pz su-3-gds-mech su-6-mech su-7-tank"),
    17: ("1 January 1943", "snow", ""),
    18: ("11 January 1943", "snow", ""),
    19: ("21 January 1943", "snow", ""),
    20: ("1 February 1943", "snow", ""),
}


def test_the_campaign_follows_the_published_calendar():
    game = ScriptedGame(shipped("stalingrad-campaign")).start()
    seen, played = {unit["id"] for unit in game.view["units"] if unit["status"] == "active"}, {}
    for turn in CALENDAR:
        if turn > 12:
            # Left alone, the Soviets would win now by holding all of the city.
            game.put(game.state.units["su-10-nkvd"].standing_in(game.board.find("H10")))
        available = set()
        while game.state.turn == turn and not game.state.result:
            view = game.view
            available |= game.actors()
            game.skip()
        played[turn] = (view["date"], view["weather"], available - seen)
        seen |= available
    assert played == {turn: (*row[:2], set(row[2].split())) for turn, row in CALENDAR.items()}


def test_a_unit_cannot_enter_before_its_turn():
    game = position(BARE, "soviet replacements", soviet={"E5": division(1)}, waiting="su-24-army")
    assert str(game.refusal(place("su-24-army", "E5"))) == (
        "24th Army is not due until turn 5 (rule 2.5)."
    )


def test_the_phases_of_a_game_turn():
    game = position(
        BARE,
        "soviet operational_attacks",
        axis={"E4": division(2)},
        soviet={"E5": division(2)},
        air="ge-4-air su-8-air",
        waiting="ge-11-corps",
    )
    game.skip_to("soviet", "operational_attacks", turn=3)
    rest = ["air", "prepared_attacks", "movement", "operational_attacks"]
    assert [(event.side, event.phase) for event in game.events("phase")] == [
        *(("axis", phase) for phase in ["reinforcements", *rest]),
        *(("soviet", phase) for phase in ["replacements", *rest]),
    ]


def test_only_the_side_on_turn_gives_orders_and_only_those_of_the_phase():
    game = position(BARE, "axis air", axis={"E4": division(2)}, soviet={"K9": division(2)})
    assert game.refusal(move("E4", "E5")).rule == "2.1"
    assert str(game.refusal(END_PHASE, side=Side.SOVIET)) == "It is not your turn (rule 2.1)."
    game.give(END_PHASE)
    assert game.waiting_for == ("axis", "movement")
