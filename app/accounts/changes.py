"""What members can do to their own accounts. A `checked` user has just given their password."""

from app.accounts import admins, game_logs, passwords, tickets
from app.accounts.models import User
from app.accounts.schemas import FORMER_MEMBER, Account, Member
from app.accounts.signin import lock_unchanged, revoke_all
from app.accounts.signup import give_name
from app.accounts.tickets import Purpose
from app.chat.service import forget_member
from app.club import Club
from app.database import Database, now
from app.games.seats import leave_games, show_new_name
from app.notices import channels
from app.site.rates import Rate


def account(database: Database, member: Member) -> Account:
    with database.reading() as session:
        return Account.model_validate(session.get_one(User, member.id))


def rename(club: Club, member: Member, name: str) -> None:
    club.rates.spend(Rate.ACCOUNT, member.id)
    with club.database.writing() as session:
        user = session.get_one(User, member.id, with_for_update={"key_share": True})
        if name != user.name and not user.deleted_at:
            game_logs.lock_games(session, user)
            give_name(session, user, name)
            show_new_name(session, member, f"{member.name} is now called {name}.")


def change_address(database: Database, checked: User, email: str | None) -> None:
    with database.writing() as session:
        user = lock_unchanged(session, checked)
        user.email = email
        channels.follow_address(session, user)
        tickets.void(session, user.id, Purpose.RESET)


def change_password(database: Database, checked: User, password: str, current_token: str) -> None:
    """Whoever else was signed in, or held a reset link, is now out."""
    password_hash = passwords.hashed(password)
    with database.writing() as session:
        user = lock_unchanged(session, checked)
        user.password_hash = password_hash
        revoke_all(session, user.id, but=current_token)
        tickets.void(session, user.id, Purpose.RESET)


def delete_account(database: Database, checked: User) -> None:
    """The row stays, emptied, and the games stay for the opponents. Those under way are lost."""
    with database.writing() as session:
        admins.require_another_admin(session, checked.id)
        user = lock_unchanged(session, checked)
        game_logs.lock_games(session, user)
        # No name folds to a key that starts with a space.
        user.name, user.name_key = FORMER_MEMBER, f" {user.id}"
        user.email, user.password_hash = None, passwords.NO_PASSWORD
        user.admin, user.deleted_at = False, now()
        former = Member.of(user)
        show_new_name(session, former, "A player has deleted their account.")
        leave_games(session, former)
        forget_member(session, user.id)
        revoke_all(session, user.id)
        tickets.void(session, user.id, *Purpose)
        channels.remove_all(session, user.id)
