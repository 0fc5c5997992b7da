"""Every kind of order in every game can be given by clicking."""

import pytest

from rules.core.orders import CORE_ORDERS
from rules.registry import rulesets
from tests.browser.drills import DRILLS, UNUSED
from tests.clients import unit_in


def find_offer(member, game, step):
    """An order of a type, and its caption. "place:G9" asks for one that is aimed at a hex."""
    order_type, _, aim = step.partition(":")
    general = member.legal(game)
    for unit in [None, *general["units"]]:
        legal = member.legal(game, unit) if unit else general
        offers = [
            (order, caption)
            for order, caption in zip(legal["orders"], legal["captions"], strict=True)
            if order["type"] == order_type and aim in ("", order.get("to"))
        ]
        if offers:
            return unit, *max(offers, key=lambda offer: len(offer[0].get("units", ())))
    pytest.fail(f"{step} is not on offer")


def click_in(player, unit, order, caption):
    aim = order.get("to") or order.get("hex")
    if player.page.locator(".legs").count():
        player.press("One by one")
    if order["type"] == "attack":
        player.click_hex(aim)
    elif unit is None:
        player.press(caption)
    else:
        if player.picked() != {unit["id"]}:
            player.choose(unit["id"], unit["hex"])
        if order["type"] == "rail" and player.page.locator("[data-way=move]").count():
            player.click("[data-way=rail]")
        if aim:
            player.click_hex(aim)
        if not aim or player.page.get_by_text("more than one way").count():
            player.press(caption)
    player.confirm_if_asked()


@pytest.mark.parametrize("game_id", rulesets())
def test_the_drills_cover_every_kind_of_order(game_id):
    kinds = (*CORE_ORDERS, *rulesets()[game_id].order_types)
    steps = [step for drill in DRILLS[game_id]() for step in drill.orders.split()]
    drilled = {step.partition(":")[0] for step in steps}
    assert {x.model_fields["type"].default for x in kinds} - drilled == UNUSED.get(game_id, set())


@pytest.mark.parametrize("game_id", rulesets())
def test_every_kind_of_order_can_be_clicked(open_browser, axis, load_dice, game_id):
    player = open_browser().sign_in(axis)
    for scripted, steps, face in DRILLS[game_id]():
        load_dice(face)
        game = player.take_over(axis, scripted)
        for step in steps.split():
            unit_id, order, caption = find_offer(axis, game, step)
            before = axis.view(game)
            click_in(player, unit_id and unit_in(before, unit_id), order, caption)

            given = axis.export(game)["history"][-1]
            for each in (given["order"], order):
                each.get("units", []).sort()
            assert (given["revision"], given["order"]) == (before["revision"] + 1, order)
