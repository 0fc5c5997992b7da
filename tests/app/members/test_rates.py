import pytest
from pydantic import ValidationError

from app.platform.settings import Settings
from tests.clients import PASSWORD, Client, answer, problem
from tests.servers import threaded_server


def sign_in(client, name, password, address):
    """The server trusts a proxy on its own machine to say where a request came from."""
    body, headers = {"name": name, "password": password}, {"X-Forwarded-For": address}
    return client.post("/api/tokens", json=body, headers=headers)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    rates = {"sign_up": 2, "sign_in": 8, "wrong_password": 2, "guessing": 4}
    settings = {f"{name}_rate": f"{count}/hour" for name, count in rates.items()}
    with (
        threaded_server(tmp_path_factory.mktemp("rates") / "db", **settings) as url,
        Client(url) as client,
    ):
        for name in ("ann", "bob"):
            answer(client.post("/api/users", json={"name": name, "password": PASSWORD}), 201)
        yield client


def test_sign_ups_past_the_limit_are_told_how_long_to_wait(strict):
    refused = strict.post("/api/users", json={"name": "cy", "password": PASSWORD})
    assert "too many sign-ups from this address" in problem(refused, 429)["detail"]
    page = strict.submit("/signup", name="cy", password=PASSWORD)
    assert page.status_code == 429
    assert 3000 < int(page.headers["Retry-After"]) <= int(refused.headers["Retry-After"]) <= 3600


def test_a_stranger_who_guesses_locks_out_only_himself_but_many_together_are_stopped(strict):
    guesses = [sign_in(strict, "ANN", "guess", "stranger").status_code for _ in range(5)]
    assert guesses == [401, 401, 429, 429, 429]
    problem(sign_in(strict, "ann", PASSWORD, "stranger"), 429)
    answer(sign_in(strict, "ann", PASSWORD, "home"), 201)
    assert [sign_in(strict, "ann", "guess", x).status_code for x in "abc"] == [401, 401, 429]


def test_right_passwords_count_only_against_the_address(strict):
    statuses = [sign_in(strict, "bob", PASSWORD, "club room").status_code for _ in range(9)]
    assert statuses == [201] * 8 + [429]


def test_a_rate_that_cannot_be_read_is_refused():
    with pytest.raises(ValidationError, match="a rate looks like"):
        Settings(chat_rate="often")
