"""Recorded games, which show whether a change to the code has changed the play.

A recording holds a game's scenario, orders, rolls and standing orders, and for each order a digest
of all that a player could see of it. It carries its own scenario, so tuning leaves it valid.

    python -m tests.recordings record FOLDER GAMES [SCENARIO ...]
    python -m tests.recordings replay FOLDER
    python -m tests.recordings renew FOLDER PART ...

`renew` keeps the orders and the rolls, and takes today's digests of some parts, such as `events`
after a sentence has been reworded. The other parts must still replay as they were recorded.
"""

import json
import lzma
import sys
from hashlib import blake2b
from itertools import product
from pathlib import Path

from rules.core.saving import save
from rules.core.standing import StandingOrders
from rules.core.units import Side
from rules.core.view import public_view
from rules.registry import order_types, set_up
from tests.random_play import ComputerPlay, RandomPlay
from tests.shipped import DOCUMENTS

ORDER_TYPES = {x.model_fields["type"].default: x for x in order_types()}


def _plain(value):
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)


def seen(game, order, outcome, number):
    """The legal lists and the preview before an order, and the events and position after it."""
    side, label = game.state.active, game.position.board.label
    actors = [unit.id for unit in game.actors(side)]
    sample = [*getattr(order, "units", ())[:1], *actors[number % max(len(actors), 1) :][:1]]
    targets, state = game.step.targets(game.position), save(outcome.game)
    return {
        "legal lists": [
            actors,
            game.offers(side),
            [sorted(game.offers(side, unit_id), key=repr) for unit_id in sample],
            [[label(hex), [unit.id for unit in units]] for hex, units in targets.items()],
        ],
        "preview": game.preview(side, order),
        "events": [outcome.events, outcome.undoable],
        "state": state
        | {"agenda": [{x: y for x, y in step.items() if y} for step in state["agenda"]]},
        "view": public_view(outcome.game),
    }


def digests(sights):
    texts = {x: json.dumps(sight, default=_plain, sort_keys=True) for x, sight in sights.items()}
    return {x: blake2b(text.encode(), digest_size=2).hexdigest() for x, text in texts.items()}


def record(player, scenario_id, seed):
    entries, rolls = [], []

    class Recorder(player):
        audit_share = 0

        def roll(self):
            rolls.append(super().roll())
            return rolls[-1]

        def give(self, side, order):
            standing = {x: _plain(orders) for x, orders in self.standing.items()}
            entries.append({"order": _plain(order), "standing": standing})
            return super().give(side, order)

    recorder = Recorder(scenario_id, seed, ask=seed % 2 == 1)
    recorder.play_to_the_end()
    recording = {"scenario": DOCUMENTS[scenario_id], "rolls": rolls, "entries": entries}
    for entry, sights in zip(entries, play_back(recording), strict=True):
        entry["seen"] = "".join(digests(sights).values())
    return recording


def play_back(recording):
    """What is seen at each order."""
    dice, entry = iter(recording["rolls"]).__next__, recording["entries"][0]

    def secrets(side):
        return StandingOrders.model_validate(entry["standing"][Side(side)])

    game = set_up(recording["scenario"]).start(dice, secrets).game
    for number, entry in enumerate(recording["entries"]):
        order = ORDER_TYPES[entry["order"]["type"]].model_validate(entry["order"])
        outcome = game.apply(game.state.active, order, dice, secrets)
        yield seen(game, order, outcome, number)
        game = outcome.game


def first_difference(path):
    """Where today's rules first part from a recording, in words; None if they never do."""
    recording = json.loads(lzma.decompress(path.read_bytes()))
    pairs = zip(recording["entries"], play_back(recording), strict=True)
    for number, (entry, sights) in enumerate(pairs):
        for index, (name, digest) in enumerate(digests(sights).items()):
            if digest != entry["seen"][4 * index : 4 * index + 4]:
                return f"the {name} of order {number}, {entry['order']}"
    return None


def renew(path, parts):
    recording = json.loads(lzma.decompress(path.read_bytes()))
    for entry, sights in zip(recording["entries"], play_back(recording), strict=True):
        if unknown := set(parts) - sights.keys():
            sys.exit(f"There is no part '{min(unknown)}'; use {', '.join(sights)}.")
        entry["seen"] = "".join(
            digest if name in parts else entry["seen"][4 * index : 4 * index + 4]
            for index, (name, digest) in enumerate(digests(sights).items())
        )
    path.write_bytes(lzma.compress(json.dumps(recording).encode()))


if __name__ == "__main__":
    folder = Path(sys.argv[2])
    if sys.argv[1] == "record":
        folder.mkdir(parents=True, exist_ok=True)
        players = {"random": RandomPlay, "computer": ComputerPlay}
        for name, kind, seed in product(
            sys.argv[4:] or DOCUMENTS, players, range(int(sys.argv[3]))
        ):
            text = json.dumps(record(players[kind], name, seed + (kind == "random")))
            (folder / f"{name}-{kind}-{seed}.json.xz").write_bytes(lzma.compress(text.encode()))
    else:
        for path in sorted(folder.glob("*.json.xz")):
            if sys.argv[1] == "renew":
                renew(path, sys.argv[3:])
            sys.stdout.write(f"{path.name}: {first_difference(path) or 'the same'}\n")
