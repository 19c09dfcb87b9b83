"""What an owner does with a submission once it is uploaded."""

from contextlib import suppress

from cardhockey.app.service import Service
from cardhockey.app.tournaments import changes
from cardhockey.engine import Refusal
from cardhockey.ids import bot_of
from cardhockey.paging import id_at
from cardhockey.refusals import NotTheOwner, SubmissionInUse
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.events import Deleted, Event, PublicityChanged
from cardhockey.submissions.state import Stored, Submission
from cardhockey.tournaments import registration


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
        for users in (service.tournaments, service.matches):
            if places := users.lists.positions(_users_of(submission_id), 1):
                raise SubmissionInUse(
                    f"The {users.kind} {id_at(places[0])} needs this submission. Wait for its end."
                )
        if places := service.ladders.lists.positions(_users_of(submission_id), 1):
            raise SubmissionInUse(
                f"This is your entry on the ladder {id_at(places[0])}, which needs it until you"
                " replace it or withdraw. After the close, it is kept for grading."
            )
        return Request([Deleted()], player, writes=[service.submissions.emptying(submission_id)])

    service.submissions.change(submission_id, plan)


def erase_all(service: Service, owner: str) -> None:
    """For a deleted account. Its bots leave their tournaments, and fault in any other match."""
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, submission in service.submissions.lists.walk(name):
            _withdraw(service, submission)
            while stored := service.submissions.load(submission.id):
                with suppress(Conflict):
                    service.submissions.discard(stored)
    service.bot_logs.erase(owner)


def _withdraw(service: Service, submission: Submission) -> None:
    for place in service.tournaments.lists.positions(_users_of(submission.id)):
        with suppress(Refusal):
            changes.change(
                service,
                changes.SERVICE,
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
