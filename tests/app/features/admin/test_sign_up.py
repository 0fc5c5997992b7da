"""Who gets in, and how a club comes by its first admin and keeps its last."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from app.members.admins import first_admin_link
from app.platform.database import Database
from tests.clients import PASSWORD, Client, answer, problem
from tests.servers import threaded_server


def sign_up(client, name, invitation=None):
    body = {"name": name, "password": PASSWORD, "invitation": invitation}
    return client.post("/api/users", json=body)


def first_key(url):
    with closing(Database(url)) as database:
        path = first_admin_link(database)
    return path and path.split("=")[1]


def admin_path(client):
    return f"/api/admin/users/{answer(client.get('/api/account'))['id']}/admin"


def statuses_at_once(act, *arguments):
    with ThreadPoolExecutor() as pool:
        return sorted(response.status_code for response in pool.map(act, *arguments))


def test_a_closed_club_gets_exactly_one_first_admin_and_keeps_one(empty_database):
    with threaded_server(empty_database, sign_up="closed") as url, Client(url) as client:
        assert "no new members" in problem(sign_up(client, "eve"), 403)["detail"]
        problem(sign_up(client, "eve", "guess"), 403)
        keys = [first_key(empty_database) for _ in range(2)] * 2
        outcomes = statuses_at_once(lambda *x: sign_up(client, *x), "abcd", keys)
        assert outcomes == [201, 403, 403, 403]
        assert first_key(empty_database) is None

        tokens = [
            client.post("/api/tokens", json={"name": x, "password": PASSWORD}) for x in "abcd"
        ]
        client.sign_in("abcd"[[x.status_code for x in tokens].index(201)])
        problem(client.post("/api/admin/invitations"), 409)
        problem(client.delete(admin_path(client)), 409)
        problem(client.post("/api/account/deletion", json={"password": PASSWORD}), 409)


def test_an_invitation_admits_one_and_two_admins_cannot_both_step_down(empty_database):
    with (
        threaded_server(empty_database, sign_up="invitation") as url,
        Client(url) as ann,
        Client(url) as bob,
    ):
        answer(sign_up(ann, "ann", first_key(empty_database)), 201)
        ann.sign_in("ann")
        assert "by invitation" in problem(sign_up(bob, "bob"), 403)["detail"]
        assert "<form" not in bob.get("/signup").text
        kept, dropped = (answer(ann.post("/api/admin/invitations"), 201) for _ in range(2))
        assert ann.delete(f"/api/admin/invitations/{dropped['id']}").status_code == 204
        problem(sign_up(bob, "bob", dropped["invitation"]), 403)
        problem(sign_up(bob, "ann", kept["invitation"]), 409)
        assert not answer(sign_up(bob, "bob", kept["invitation"]), 201)["admin"]
        problem(sign_up(bob, "cy", kept["invitation"]), 403)
        assert answer(ann.get("/api/admin/invitations")) == {"invitations": []}

        answer(ann.put(admin_path(bob.sign_in("bob"))))
        assert statuses_at_once(lambda x: x.delete(admin_path(x)), [ann, bob]) == [200, 409]


def test_a_member_can_use_the_first_link_but_an_invitation_makes_no_admin(tmp_path):
    database = f"sqlite:///{tmp_path}/db"
    with threaded_server(database) as url, Client(url) as ann, Client(url) as bob:
        claim = {"invitation": first_key(database)}
        assert answer(ann.sign_up().post("/api/admin/claim", json=claim))["admin"]
        problem(bob.sign_up().post("/api/admin/claim", json=claim), 403)
        claim = {"invitation": answer(ann.post("/api/admin/invitations"), 201)["invitation"]}
        problem(bob.post("/api/admin/claim", json=claim), 403)
