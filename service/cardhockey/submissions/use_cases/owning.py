"""What an owner does with a submission once it is uploaded."""

import re
from contextlib import suppress
from dataclasses import replace

from cardhockey.refusals import NotTheOwner, SubmissionInUse
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules.events import Deleted, Event, PublicityChanged, Uploaded
from cardhockey.submissions.rules.state import DELETED_BOT, Stored, Submission
from cardhockey.submissions.use_cases.uploading import default_name


def set_public(service: Service, player: str, submission_id: str, *, public: bool) -> Submission:
    """Anyone may enter a public submission. Making it private takes it out of no match."""

    def plan(each: Stored) -> Request[Event]:
        _require_owner(each, player)
        changed = each.public != public
        return Request([PublicityChanged(public)] if changed else [], player)

    return service.submissions.change(submission_id, plan).state


def delete(service: Service, player: str, submission_id: str) -> None:
    def plan(each: Stored) -> Request[Event]:
        _require_owner(each, player)
        ask = service.reactions
        if reason := ask.why_kept(service, each) or ask.why_needed(service, each):
            raise SubmissionInUse(reason)
        return Request([Deleted()], player, writes=[service.submissions.emptying(submission_id)])

    service.submissions.change(submission_id, plan)


def erase_all(service: Service, owner: str) -> None:
    """For a deleted account. Its bots leave their tournaments, and fault in any other match.

    What a contest keeps for grading stays, with no name, until this is called again.
    """
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, submission in service.submissions.lists.walk(name):
            service.reactions.submission_orphaned(service, submission)
            if not submission.deleted and service.reactions.why_kept(service, submission):
                set_public(service, owner, submission.id, public=False)
                rename(service, submission.id, DELETED_BOT)
                continue
            while latest := service.submissions.load(submission.id):
                with suppress(Conflict):
                    service.submissions.discard(latest)


def follow_name(service: Service, owner: str, old: str, new: str) -> None:
    """Rename the submissions that are called after their owner, so that none shows the old name."""
    mentions = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE).search
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, each in service.submissions.lists.walk(name):
            if each.name == default_name(service, old) or mentions(each.name):
                rename(service, each.id, default_name(service, new))


def rename(service: Service, submission_id: str, name: str) -> None:
    def renamed(event: Event) -> Event:
        return replace(event, name=name) if isinstance(event, Uploaded) else event

    while (each := service.submissions.load(submission_id)) and each.name != name:
        with suppress(Conflict):
            service.submissions.rewrite(each, renamed)


def _require_owner(submission: Submission, player: str) -> None:
    if player != submission.owner:
        raise NotTheOwner("Only its owner can change or delete a submission.")
