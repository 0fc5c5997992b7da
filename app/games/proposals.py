"""What needs the opponent's consent: a draw, and taking back a turn. One stands at a time."""

from dataclasses import dataclass
from http import HTTPStatus

from app.accounts.schemas import Member
from app.games import checkpoints
from app.games.access import own_side, require_playing, sides_of
from app.games.announcements import tell_others
from app.games.history import Change
from app.games.loaded import LoadedGame
from app.games.models import Checkpoint, StoredGame
from app.games.schemas import Proposal, ProposalType
from app.notices.queue import Topic
from app.problems import Problem
from rules.core.events import Event
from rules.core.state import Result
from rules.core.units import Side

_NOUNS = {ProposalType.DRAW: "draw", ProposalType.TAKE_BACK: "take-back"}


@dataclass(frozen=True)
class _AboutProposal:
    type: ProposalType

    def admit(self, game: StoredGame, member: Member) -> Side:
        return own_side(game, member)

    def standing(self, game: StoredGame) -> Proposal:
        """Naming the type keeps a player from answering another proposal than the one they saw."""
        require_playing(game)
        proposal = game.view["proposal"]
        if not proposal or proposal["type"] != self.type:
            raise Problem(HTTPStatus.CONFLICT, f"No {_NOUNS[self.type]} is proposed.")
        return Proposal.model_validate(proposal)


class Propose(_AboutProposal):
    """A member who plays alone needs nobody's consent, but the computer agrees to no draw."""

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        game = loaded.stored
        require_playing(game)
        if standing := game.view["proposal"]:
            detail = f"A {_NOUNS[standing['type']]} is proposed already. Settle that first."
            raise Problem(HTTPStatus.CONFLICT, detail)
        if self.type is ProposalType.DRAW and game.seat(side.enemy).computer:
            raise Problem(HTTPStatus.CONFLICT, "The computer agrees to no draw.")
        proposal = self._proposal(loaded, member, side)
        if game.is_solitaire:
            return _carry_out(loaded, member, side, proposal)
        tell_others(loaded.session, game, member, Topic.PROPOSAL, "A proposal", proposal.text)
        return _logged("propose", side, proposal.text, proposal)

    def _proposal(self, loaded: LoadedGame, member: Member, side: Side) -> Proposal:
        if self.type is ProposalType.DRAW:
            return Proposal(type=self.type, side=side, text=f"{member.name} offers a draw.")
        point = checkpoints.last_turn_of(loaded, sides_of(loaded.stored, member))
        if point is None:
            raise Problem(HTTPStatus.CONFLICT, "You have played no turn that can be taken back.")
        text = f"{member.name} asks to go back to {point.title}."
        return Proposal(type=self.type, side=side, text=text, to=point.revision)


class Accept(_AboutProposal):
    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        proposal = self.standing(loaded.stored)
        if proposal.side is side:
            raise Problem(HTTPStatus.FORBIDDEN, "Only your opponent can accept your proposal.")
        return _carry_out(loaded, member, side, proposal)


class Dismiss(_AboutProposal):
    """Decline the opponent's proposal, or withdraw one's own."""

    def perform(self, loaded: LoadedGame, member: Member, side: Side) -> Change:
        verb = "withdrew" if self.standing(loaded.stored).side is side else "declined"
        text = f"{member.name} {verb} the proposed {_NOUNS[self.type]}."
        if verb == "declined":
            tell_others(loaded.session, loaded.stored, member, Topic.PROPOSAL, "Declined", text)
        return _logged("dismiss", side, text, None)


def _carry_out(loaded: LoadedGame, member: Member, side: Side, proposal: Proposal) -> Change:
    if proposal.type is ProposalType.DRAW:
        result = Result(winner=None, reason="The players agreed to a draw.")
        return Change.ending("draw", side, result)
    point = loaded.session.get_one(Checkpoint, (loaded.stored.id, proposal.to))
    verb = "chose" if loaded.stored.is_solitaire else "agreed"
    text = f"{member.name} {verb} to go back to {point.title}."
    return checkpoints.go_back(loaded, point, "take_back", side, text)


def _logged(order: str, side: Side, text: str, proposal: Proposal | None) -> Change:
    return Change(
        order={"type": order},
        side=side,
        events=[Event(type="proposal", text=text, side=side)],
        fields={"proposal": proposal and proposal.model_dump(mode="json")},
    )
