"""What is foreseen comes true: in positions from random games, and in every scenario."""

from functools import cache

import pytest

from rules.core.orders import Attack, EndPhase, Move, Pass
from rules.core.refusal import Refusal
from rules.core.steps import Phase
from rules.core.units import Side, ids
from rules.mechanics.combat import Attacking
from rules.mechanics.foresight import prospects, reaches, threats
from rules.mechanics.movement import Moving
from tests.random_play import RandomPlay
from tests.shipped import DOCUMENTS

FIRST_MOVES = ("movement", "operations")
"""The phases that the rulebooks list first among a turn's moves."""
TURNS = 4
ONE_OF_EACH_GAME = ("barbarossa-free", "korsun", "lost-victories", "moscow", "stalingrad-november")

every_game = pytest.mark.parametrize("scenario_id", ONE_OF_EACH_GAME)


@cache
def samples(scenario_id):
    """The player, and the last position of each kind of step in each of the first turns."""
    play, kept = RandomPlay(scenario_id, 2, ask=True), {}
    last = play.game.state.turn + TURNS
    while (side := play.game.state.active) and play.game.state.turn < last:
        kept[play.game.state.turn, side, play.game.step.id] = play.game
        play.give(side, play.choose(side))
    return play, list(kept.values())


def action(game, kind):
    return game.step.action(game.position, kind) if isinstance(game.step, Phase) else None


def idle_until(play, game, is_there):
    """Plays on with real dice and no move or attack. None if chance or a choice changes a unit."""
    while game.state.active and not is_there(game):
        side = game.state.active
        idle = [x.order for x in game.offers(side) if isinstance(x.order, EndPhase | Pass)]
        if not idle or game.step.focus(game.position):
            return None
        outcome = game.apply(side, idle[0], play.roll, play.secrets)
        if any(event.type == "surrender" for event in outcome.events):
            return None
        game = outcome.game
    return game if game.state.active else None


def next_move(play, game, side):
    """The side's next phase of movement, after the step that is under way."""

    def is_there(later):
        is_its = later.state.active is side and later.step.id in FIRST_MOVES
        return is_its and later is not game

    return idle_until(play, game, is_there)


def legal_moves(game, unit):
    orders = (offer.order for offer in game.offers(unit.side, unit.id))
    return {game.position.board.hex(order.to) for order in orders if isinstance(order, Move)}


@every_game
def test_the_odds_foreseen_are_those_of_the_attack_once_the_moves_are_over(scenario_id):
    play, games = samples(scenario_id)
    compared = 0
    for game in (x for x in games if action(x, Moving)):
        side, foreseen = game.state.active, prospects(game.position)
        later = idle_until(play, game, lambda x, y=side: x.step.side != y or action(x, Attacking))
        if later is None or later.state.active is not side:
            continue
        assert later.step.targets(later.position).keys() <= foreseen.keys()
        for hex, (units, assessment, warnings, objection) in foreseen.items():
            order = Attack(units=ids(units), hex=game.position.board.label(hex))
            if objection:
                with pytest.raises(Refusal) as refused:
                    later.preview(side, order)
                assert str(refused.value) == str(objection)
            else:
                assert later.preview(side, order)[:2] == (assessment, warnings)
                compared += 1
    assert compared >= 3


@every_game
def test_the_reach_foreseen_is_the_legal_moves_when_they_come(scenario_id):
    play, games = samples(scenario_id)
    compared = set()
    for game in games:
        for side in Side:
            later = next_move(play, game, side)
            for unit in play.random.sample(game.position.on_map(side), 2) if later else ():
                then = game if legal_moves(game, unit) else later
                by_weather = {
                    x.moment.position.state.weather: x for x in reaches(game.position, unit)
                }
                reach = by_weather[then.state.weather]
                assert reach.hexes == legal_moves(then, unit)
                assert reach.moment.position.state.turn == then.state.turn
                assert sum(x.moment.probability for x in by_weather.values()) == pytest.approx(1)
                compared.add((side is game.state.active, then.state.turn - game.state.turn))
    assert compared >= {(True, 0), (True, 1), (False, 0), (False, 1)}


@every_game
def test_whatever_a_unit_can_attack_after_its_move_was_foreseen(scenario_id):
    play, games = samples(scenario_id)
    compared = 0
    for game in (x for x in games if x.step.id in FIRST_MOVES):
        side = game.state.active.enemy
        if not (later := next_move(play, game, side)):
            continue
        foreseen = {x.moment.position.state.weather: x for x in threats(game.position, side)}
        attackers, label = foreseen[later.state.weather].attackers, later.position.board.label
        front = later.position.board.beside(later.position.occupied(side.enemy))
        moves = [(x, y) for x in later.position.on_map(side) for y in legal_moves(later, x) & front]
        for unit, hex in play.random.sample(moves, min(len(moves), 5)):
            moved = later.dry_run(side, Move(units=(unit.id,), to=label(hex))).game
            for target, prospect in prospects(moved.position).items():
                assert set(ids(prospect.units)) <= attackers[target]
                compared += 1
    assert compared >= 10


@pytest.mark.parametrize("scenario_id", DOCUMENTS)
def test_every_scenario_can_be_foreseen_from_its_first_decision(scenario_id):
    position = RandomPlay(scenario_id, 0, ask=False).game.position
    for side in Side:
        assert any(x.attackers for x in threats(position, side))
        assert any(x.hexes for unit in position.on_map(side) for x in reaches(position, unit))


@every_game
def test_looking_ahead_from_any_step_leaves_a_sound_position(scenario_id):
    _, games = samples(scenario_id)
    for game in games:
        for side in Side:
            found = reaches(game.position, game.position.on_map(side)[0])
            assert found
            for moment, *_ in found:
                faults = game.ruleset.faults(moment.position)
                assert [x for x in faults if "overstacked" not in x.cause] == []
