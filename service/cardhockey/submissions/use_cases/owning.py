"""What an owner does with a submission once it is uploaded."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from cardhockey.accounts.rules import players as account_players
from cardhockey.contests.rules.members import Entrant, is_player
from cardhockey.engine import Refusal
from cardhockey.ids import bot_of
from cardhockey.paging import id_at
from cardhockey.refusals import NotTheOwner, SubmissionInUse
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules.events import Deleted, Event, PublicityChanged, Uploaded
from cardhockey.submissions.rules.state import DELETED_BOT, Stored, Submission
from cardhockey.submissions.use_cases.uploading import default_name
from cardhockey.tournaments.rules import registration
from cardhockey.tournaments.use_cases import changes


def set_public(service: Service, player: str, submission_id: str, *, public: bool) -> Submission:
    """Anyone may enter a public submission. Making it private takes it out of no match."""

    def plan(stored: Stored) -> Request[Event]:
        _require_owner(stored.submission, player)
        changed = stored.submission.public != public
        return Request([PublicityChanged(public)] if changed else [], player)

    return service.submissions.change(submission_id, plan).state.submission


def delete(service: Service, player: str, submission_id: str) -> None:
    def plan(stored: Stored) -> Request[Event]:
        _require_owner(stored.submission, player)
        if reason := _why_kept(service, stored.submission):
            raise SubmissionInUse(reason)
        if places := service.matches.lists.positions(_users_of(submission_id), 1):
            raise SubmissionInUse(
                f"The match {id_at(places[0])} needs this submission. Wait for its end."
            )
        return Request([Deleted()], player, writes=[service.submissions.emptying(submission_id)])

    service.submissions.change(submission_id, plan)


def erase_all(service: Service, owner: str) -> None:
    """For a deleted account. Its bots leave their tournaments, and fault in any other match.

    What a contest keeps for grading stays, with no name, until `erase_left_behind`.
    """
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, submission in service.submissions.lists.walk(name):
            _withdraw(service, submission)
            if not submission.deleted and _why_kept(service, submission):
                set_public(service, owner, submission.id, public=False)
                _rename(service, submission.id, DELETED_BOT)
                continue
            while stored := service.submissions.load(submission.id):
                with suppress(Conflict):
                    service.submissions.discard(stored)
    service.bot_logs.erase(owner)


def erase_left_behind(service: Service, entrants: Iterable[Entrant]) -> None:
    """A contest has let go of these, so the sources of those who have no account can go."""
    players = {who.removeprefix("player:") for who in filter(is_player, entrants)}
    for player in players - service.players.profiles(players).keys():
        erase_all(service, player)


def follow_name(service: Service, owner: str, old: str, new: str) -> None:
    """Rename the submissions that are called after their owner, so that none shows the old name."""
    mentions = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE).search
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, each in service.submissions.lists.walk(name):
            if each.name == default_name(service, old) or mentions(each.name):
                _rename(service, each.id, default_name(service, new))


def _rename(service: Service, submission_id: str, name: str) -> None:
    def renamed(event: Event) -> Event:
        return replace(event, name=name) if isinstance(event, Uploaded) else event

    while (stored := service.submissions.load(submission_id)) and stored.submission.name != name:
        with suppress(Conflict):
            service.submissions.rewrite(stored, renamed)


def _why_kept(service: Service, submission: Submission) -> str | None:
    """Which contest needs it, to play or to grade."""
    users, member = _users_of(submission.id), f"player:{submission.owner}"
    if places := service.tournaments.lists.positions(users, 1):
        return f"The tournament {id_at(places[0])} needs this submission. Wait for its end."
    if places := service.ladders.lists.positions(users, 1):
        return (
            f"This is your entry on the ladder {id_at(places[0])}, which needs it until you"
            " replace it or withdraw. After the close, it is kept for grading."
        )
    entered = service.tournaments.lists.positions(f"of:{submission.owner}")
    for place in entered if submission.organisers else ():
        stored = service.tournaments.load(id_at(place), keep=False)
        if stored and stored.tournament.submissions.get(member) == submission.id:
            record = service.tournaments.records(stored).of.get(member)
            if record and record.label:
                return f"This played in the tournament {stored.id}, and is kept for grading."
    return None


def _withdraw(service: Service, submission: Submission) -> None:
    for place in service.tournaments.lists.positions(_users_of(submission.id)):
        with suppress(Refusal):
            changes.change(
                service,
                account_players.SERVICE,
                id_at(place),
                lambda t: registration.withdraw(t, submission.entrant),
            )


def count_users(service: Service) -> int:
    """How many unfinished matches and tournaments need some uploaded bot."""
    return len(
        {
            place
            for submission_id in service.submissions.streams.ids()
            for users in (service.tournaments, service.matches)
            for place in users.lists.positions(_users_of(submission_id))
        }
    )


def _users_of(submission_id: str) -> str:
    return f"needs:{bot_of(submission_id)}"


def _require_owner(submission: Submission, player: str) -> None:
    if player != submission.owner:
        raise NotTheOwner("Only its owner can change or delete a submission.")
