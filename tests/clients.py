"""A member's script, speaking the HTTP API."""

import re
import ssl
import time
import uuid

import httpx

from rules.core.saving import save

PASSWORD = "correct horse"
END_PHASE = {"type": "end_phase"}
UNDO = {"type": "undo"}
_TLS = ssl.create_default_context()
# Uvicorn closes a connection after five idle seconds, which is just when httpx would stop using it.
_LIMITS = httpx.Limits(keepalive_expiry=2)


def move(unit, to):
    return {"type": "move", "units": [unit], "to": to}


def unit_in(view, unit_id):
    return next(unit for unit in view["units"] if unit["id"] == unit_id)


def caught_up(view, delta):
    changed = {unit["id"]: unit for unit in delta["units"]}
    fields = {key: value for key, value in delta.items() if key not in ("events", "full")}
    return view | fields | {"units": [changed.get(unit["id"], unit) for unit in view["units"]]}


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def problem(response, status):
    """The problem document of a refusal, which must say something."""
    document = answer(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert document["status"] == status
    assert document["detail"]
    return document


def eventually(condition, seconds=60):
    """Wait for background work, and return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def export_of(game):
    """A position as an export with no past, which is how a test gets it onto a server."""
    changes = {"revision": 0, "active": None, "result": None, "units": []}
    opening = {"revision": 0, "side": None, "time": "2000-01-01T00:00:00Z", "changes": changes}
    return {
        "kind": "hexpost-game",
        "format": 1,
        "players": {},
        "result": None,
        "dice": [{"first_roll": 1, "commitment": "0" * 64, "salts": [], "secret": None}],
        "standing_orders": {},
        "scenario": game.scenario.model_dump(mode="json", exclude_unset=True),
        "state": save(game),
        "history": [{**opening, "order": {"type": "open"}, "rolls": [], "events": []}],
    }


class Client(httpx.Client):
    """A stranger, until it signs up or in."""

    name = None

    def __init__(self, address):
        super().__init__(base_url=address, trust_env=False, timeout=60, verify=_TLS, limits=_LIMITS)

    def sign_up(self, name=None, **more):
        name = name or f"member-{uuid.uuid4().hex[:12]}"
        body = {"name": name, "password": PASSWORD, **more}
        self.id = answer(self.post("/api/users", json=body), 201)["id"]
        return self.sign_in(name)

    def sign_in(self, name):
        issued = answer(self.post("/api/tokens", json={"name": name, "password": PASSWORD}), 201)
        self.name, self.headers["Authorization"] = name, f"Bearer {issued['token']}"
        return self

    def csrf(self, path="/signin"):
        return re.search(r'name="csrf-token" content="(\w+)"', self.get(path).text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"csrf": self.csrf(), **fields})

    def profile(self):
        return answer(self.get("/api/profiles", params={"name": self.name}))

    def open_game(self, scenario="stalingrad-july", side="axis", **more):
        body = {"scenario": scenario, "side": side, **more}
        return answer(self.post("/api/games", json=body), 201)

    def join(self, game_id, **body):
        return self.post(f"/api/games/{game_id}/join", json=body)

    def plan(self, game_id, **body):
        return answer(self.post(f"/api/games/{game_id}/plans", json=body), 201)

    def view(self, game_id, **query):
        return answer(self.get(f"/api/games/{game_id}", params=query))

    def legal(self, game_id, *units):
        return answer(self.get(f"/api/games/{game_id}/legal", params={"unit": units}))

    def log(self, game_id):
        events, after = [], 0
        while after is not None:
            page = answer(self.get(f"/api/games/{game_id}/log", params={"after": after}))
            events, after = events + page["events"], page["next"]
        return events

    def export(self, game_id):
        return answer(self.get(f"/api/games/{game_id}/export"))

    def order(self, game_id, order, revision=None, key=None):
        revision = self.view(game_id)["revision"] if revision is None else revision
        body, headers = {"revision": revision, "order": order}, {"Idempotency-Key": key or ""}
        return self.post(f"/api/games/{game_id}/orders", json=body, headers=headers)

    def give(self, game_id, *orders):
        """Give orders that must be accepted, and return the last answer."""
        return [answer(self.order(game_id, order)) for order in orders][-1]

    def pick(self, game_id, chance, unit_share=0.75):
        """Anything but undo from the legal lists. The fewer units act, the shorter the game."""
        legal = self.legal(game_id)
        general = [order for order in legal["orders"] if order != UNDO]
        if legal["units"] and (not general or chance.random() < unit_share):
            return chance.choice(self.legal(game_id, chance.choice(legal["units"]))["orders"])
        return chance.choice(general)

    def end_turn(self, game_id):
        while (view := self.view(game_id))["active"] in view["you"]:
            self.give(game_id, END_PHASE)
