import pytest

from app.members import passwords
from app.members.models import User
from tests.clients import PASSWORD, answer, problem


def sign_in(client, name, password=PASSWORD, **more):
    return client.post("/api/tokens", json={"name": name, "password": password, **more})


def test_real_passwords_are_hashed_as_rfc_9106_advises(real_argon2, monkeypatch):
    monkeypatch.setattr(passwords, "ARGON2", real_argon2)
    stored = passwords.hashed(PASSWORD)
    assert stored.startswith("$argon2id$v=19$m=65536,t=3,p=4$")
    assert passwords.matches(PASSWORD, stored)


def test_a_new_name_shows_in_games_and_frees_the_old_one(game, axis, soviet, stranger):
    problem(axis.put("/api/account/name", json={"name": soviet.name.upper()}), 409)
    problem(axis.put("/api/account/name", json={"name": "former  MEMBER"}), 422)
    name = f"Жуков <b>{game}"
    assert answer(axis.put("/api/account/name", json={"name": name}))["name"] == name
    assert soviet.view(game)["seats"]["axis"]["name"] == name
    assert soviet.log(game)[-1]["text"] == f"{axis.name} is now called {name}."
    answer(sign_in(stranger, name), 201)
    stranger.sign_up(axis.name)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "email", {"email": "thief@club.example"}),
        ("PUT", "password", {"new_password": "battery staple"}),
        ("POST", "deletion", {}),
    ],
)
def test_a_grave_change_needs_the_password(axis, method, path, body):
    before = answer(axis.get("/api/account"))
    problem(axis.request(method, f"/api/account/{path}", json={**body, "password": "guess"}), 403)
    assert answer(axis.sign_in(axis.name).get("/api/account")) == before


@pytest.mark.parametrize("email", ["a@b.example,c@d.example", "<a@b.example>", "a@b\0", "a@b..c"])
def test_an_address_is_one_plain_address(axis, email):
    problem(axis.put("/api/account/email", json={"email": email, "password": PASSWORD}), 422)


def test_a_new_password_ends_every_other_token_and_session(axis, connect):
    script, browser = connect().sign_in(axis.name), connect()
    browser.submit("/signin", name=axis.name, password=PASSWORD)
    body = {"password": PASSWORD, "new_password": "battery staple"}
    assert axis.put("/api/account/password", json=body).status_code == 204
    assert [x.get("/api/account").status_code for x in (axis, script, browser)] == [200, 401, 401]
    problem(sign_in(script, axis.name), 401)
    answer(sign_in(script, axis.name, "battery staple"), 201)


def test_a_sign_in_that_is_overtaken_by_a_suspension_gets_no_token(axis, admin, monkeypatch):
    path, matches = f"/api/admin/users/{axis.id}/suspension", passwords.matches
    monkeypatch.setattr(passwords, "matches", lambda *x: answer(admin.put(path)) and matches(*x))
    problem(sign_in(axis, axis.name), 401)


def test_tokens_and_sessions_are_listed_and_revoked(axis, soviet, connect):
    browser = connect()
    browser.headers["User-Agent"] = "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/140.0"
    browser.submit("/signin", name=axis.name, password=PASSWORD)
    answer(sign_in(axis, axis.name, label="My bot"), 201)
    tokens = answer(axis.get("/api/tokens"))["tokens"]
    assert [(x["kind"], x["label"], x["current"]) for x in tokens] == [
        ("api", "My bot", False),
        ("session", "Firefox on Linux", False),
        ("api", "", True),
    ]
    problem(soviet.delete(f"/api/tokens/{tokens[1]['id']}"), 404)
    answer(browser.get("/api/account"))
    assert axis.delete(f"/api/tokens/{tokens[1]['id']}").status_code == 204
    problem(browser.get("/api/account"), 401)
    assert axis.delete("/api/tokens").status_code == 204
    assert answer(axis.get("/api/tokens"))["tokens"] == tokens[2:]


def test_a_deleted_account_is_emptied_and_its_opponent_keeps_the_game(
    game, axis, soviet, stranger, store
):
    answer(axis.put("/api/account/email", json={"email": "a@club.example", "password": PASSWORD}))
    answer(axis.post(f"/api/games/{game}/messages", json={"text": "I live in Kiel."}), 201)
    waiting, log = axis.open_game()["id"], soviet.log(game)
    assert axis.post("/api/account/deletion", json={"password": PASSWORD}).status_code == 204

    view = soviet.view(game)
    assert (view["seats"]["axis"]["name"], view["result"]["winner"]) == ("Former member", "soviet")
    assert axis.name not in str(view)
    assert "Kiel" not in str(answer(soviet.get(f"/api/games/{game}/messages")))
    forgotten = [x | {"text": x["text"].replace(axis.name, "Former member")} for x in log]
    assert soviet.log(game)[: len(log)] == forgotten
    assert soviet.export(game)["result"] == view["result"]
    assert soviet.view(waiting)["status"] == "finished"
    problem(axis.get("/api/account"), 401)
    problem(sign_in(stranger, axis.name), 401)
    problem(sign_in(stranger, "Former member", ""), 401)
    with store.reading() as session:
        user = session.get(User, axis.id)
        assert (user.email, user.password_hash, axis.name in user.name_key) == (None, "", False)
    assert answer(stranger.sign_up(axis.name).get("/api/games"))["games"] == []
