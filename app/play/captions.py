"""An order in a few words, for a player who has not just given it."""

from rules.core.game import Game
from rules.core.orders import Order
from rules.core.units import names

_MOST_NAMED = 8
"""The most units that a caption lists."""


def caption_of(game: Game, order: Order) -> str:
    """The words of the listed order that is most like it, since attacks are listed by example."""
    side, unit_ids = game.step.side, getattr(order, "units", ())
    aim = order.model_dump(exclude={"units", "path"})
    listed = [*(game.offers(side, unit_ids[0]) if unit_ids else ()), *game.offers(side)]
    alike = [x for x in listed if x.order.model_dump(exclude={"units", "path"}) == aim]
    alike.sort(key=lambda offer: offer.order != order)
    words = alike[0].caption if alike else order.type.replace("_", " ").capitalize()
    is_named = 0 < len(unit_ids) <= _MOST_NAMED
    return f"{names(game.position.units(unit_ids))}: {words}" if is_named else words
