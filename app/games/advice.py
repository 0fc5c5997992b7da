"""What a player may do, and what would come of it. Nothing here changes a game."""

from app.accounts.schemas import Member
from app.games.access import own_side, require_revision, require_turn, sides_of
from app.games.commands import require_undoable
from app.games.loaded import LoadedGame
from app.games.schemas import PreviewRequest
from rules.core.data import Json
from rules.core.orders import Undo
from rules.core.steps import Offer
from rules.core.units import ids


def legal_orders(loaded: LoadedGame, viewer: Member | None, unit_ids: list[str]) -> Json:
    stored = loaded.stored
    side = next((side for side in sides_of(stored, viewer) if side == stored.active), None)
    if side is None:
        return {"units": [], "orders": [], "captions": [], "targets": {}}
    game = loaded.load()
    if unit_ids:
        offers = game.joint_offers(side, unit_ids)
        units, targets = unit_ids if offers else [], {}
    else:
        offers, label = game.offers(side), game.position.board.label
        targets = {label(x): ids(near) for x, near in game.step.targets(game.position).items()}
        units = [unit.id for unit in game.actors(side)]
        if stored.view["undoable"]:
            offers.append(Offer(Undo(), "Undo"))
    return {
        "units": units,
        "orders": [offer.order.model_dump(mode="json", exclude_none=True) for offer in offers],
        "captions": [offer.caption for offer in offers],
        "targets": targets,
    }


def preview(loaded: LoadedGame, member: Member, request: PreviewRequest) -> Json:
    side = own_side(loaded.stored, member)
    if request.revision is not None:
        require_revision(loaded.stored, request.revision)
    require_turn(loaded.stored, side)
    if isinstance(request.order, Undo):
        require_undoable(loaded.stored)
        return {"warnings": [], "undoable": False}
    assessment, warnings, undoable = loaded.load().preview(side, request.order)
    assessed = assessment.model_dump(mode="json") if assessment else {}
    return {**assessed, "warnings": warnings, "undoable": undoable}
