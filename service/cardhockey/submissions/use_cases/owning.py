"""What an owner does with a submission once it is uploaded."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardhockey.accounts.rules.players import clean_name
from cardhockey.refusals import NotTheOwner, SubmissionInUse
from cardhockey.service import Service
from cardhockey.store.repository import Request
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules.events import Deleted, Event, PublicityChanged, Uploaded
from cardhockey.submissions.rules.state import DELETED_BOT, Stored, Submission
from cardhockey.submissions.use_cases.access import own_among
from cardhockey.submissions.use_cases.uploading import clean_note, default_name


def change(
    service: Service,
    player: str,
    submission_id: str,
    name: str | None = None,
    note: str | None = None,
    public: bool | None = None,
) -> Submission:
    _require_owner(service, service.submissions.get(submission_id), player)
    words: dict[str, Any] = {} if note is None else {"note": clean_note(note)}
    if name is not None:
        words |= {"name": clean_name(name, service.config.max_name_length)}
    if public is not None:
        set_public(service, player, submission_id, public=public)
    _reword(service, submission_id, **words)
    return service.submissions.get(submission_id)


def set_public(service: Service, player: str, submission_id: str, *, public: bool) -> Submission:
    """Anyone may enter a public submission. Making it private takes it out of no match."""

    def plan(each: Stored) -> Request[Event]:
        _require_owner(service, each, player)
        changed = each.public != public
        return Request([PublicityChanged(public)] if changed else [], player)

    return service.submissions.change(submission_id, plan).state


def delete(service: Service, player: str, submission_id: str) -> None:
    def plan(each: Stored) -> Request[Event]:
        _require_owner(service, each, player)
        ask = service.reactions
        if reason := ask.why_kept(service, each) or ask.why_needed(service, each):
            raise SubmissionInUse(reason)
        return Request([Deleted()], player, writes=[service.submissions.emptying(submission_id)])

    service.submissions.change(submission_id, plan)
    _reword(service, submission_id, note="")


def erase_all(service: Service, owner: str) -> None:
    """For a deleted account. Its bots leave their tournaments, and fault in any other match.

    What a contest keeps for grading stays, with no name, until this is called again.
    """
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, submission in service.submissions.lists.walk(name):
            service.reactions.submission_orphaned(service, submission)
            if not submission.deleted and service.reactions.why_kept(service, submission):
                set_public(service, owner, submission.id, public=False)
                _reword(service, submission.id, name=DELETED_BOT, note="")
                continue
            while latest := service.submissions.load(submission.id):
                with suppress(Conflict):
                    service.submissions.discard(latest)


def follow_name(service: Service, owner: str, old: str, new: str) -> None:
    """Rename the submissions that may show the owner's old name, as a file's name often does."""
    mentions = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE).search
    for name in (f"of:{owner}", f"deleted:{owner}"):
        for _, each in service.submissions.lists.walk(name):
            if each.alias or each.name == default_name(service, old) or mentions(each.name):
                _reword(service, each.id, name=default_name(service, new))
            if each.shown_as == default_name(service, old):
                show_as(service, each.id, new)


def rename(service: Service, submission_id: str, name: str) -> None:
    _reword(service, submission_id, name=name, shown_as="")


def show_as(service: Service, submission_id: str, member: str) -> None:
    """Others see it under this member's name, whatever its owner calls it."""
    _reword(service, submission_id, shown_as=default_name(service, member))


def _reword(service: Service, submission_id: str, **words: Any) -> None:
    """The old words are taken out of its past, so that none of them is kept."""
    words |= {"alias": ""} if "name" in words else {}

    def reworded(event: Event) -> Event:
        return replace(event, **words) if isinstance(event, Uploaded) else event

    while (each := service.submissions.load(submission_id)) and replace(each, **words) != each:
        with suppress(Conflict):
            service.submissions.rewrite(each, reworded)


def _require_owner(service: Service, submission: Submission, player: str) -> None:
    if not own_among(service, player, [submission]):
        raise NotTheOwner("Only its owner can change or delete a submission.")
