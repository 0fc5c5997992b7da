"""A member's channels, through the API."""

from tests.clients import answer, eventually


def channels_of(member):
    return answer(member.get("/api/channels"))["channels"]


def add_channel(member, url, **more):
    return answer(member.post("/api/channels", json={"url": url, **more}), 201)


def try_channel(member, channel):
    return answer(member.post(f"/api/channels/{channel['id']}/test"))


def settled(member):
    """The member's channels, once nothing waits for any of them."""
    eventually(lambda: not any(channel["waiting"] for channel in channels_of(member)))
    return channels_of(member)


def invite(inviter, member):
    """The cheapest cause for a notice. Returns the game's id."""
    return inviter.open_game(opponent=member.name)["id"]
