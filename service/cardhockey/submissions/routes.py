"""Uploading bots, and reading what became of them."""

from collections.abc import Sequence

from flask import Response

from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.calls import Call
from cardhockey.http.fields import (
    FUEL_FORM,
    LEAST_MEMORY_MB,
    MEMORY_FORM,
    MOVE_FUEL,
    NAME_FORM,
    Choice,
    Digits,
    PageQuery,
    Switch,
    Text,
    WaitQuery,
)
from cardhockey.http.following import wait_for
from cardhockey.http.routing import Reply, Upload, json_response, route
from cardhockey.http.schemas import Input, about
from cardhockey.paging import Page
from cardhockey.refusals import (
    LimitReached,
    NotTheOwner,
    StorageFull,
    SubmissionInUse,
    UploadsUnavailable,
)
from cardhockey.replies import moment
from cardhockey.service import Service
from cardhockey.submissions.replies import OwnSubmission, Submission
from cardhockey.submissions.rules import state
from cardhockey.submissions.rules.packages import MAX_UPLOAD_BYTES, suffix_of
from cardhockey.submissions.use_cases import access, owning, uploading

_NOTE = about("A line for yourself, such as what has changed.") | {
    "maxLength": uploading.MAX_NOTE_LENGTH,
    "pattern": str(NAME_FORM["pattern"]).replace("+$", "*$"),
}


class UploadQuery(Input):
    name = Text(
        metadata=about("What matches call it. The default is its file's name, or made from yours.")
        | NAME_FORM
    )
    filename = Text(metadata=about("Its file's name, unless a form gives that."))
    note = Text(metadata=_NOTE)
    ruleset = Choice(list(RULESETS), metadata=about("The one game to check it for. Or else all."))
    move_fuel = Digits(
        *MOVE_FUEL, metadata=about("To check it with a tournament's larger budget.") | FUEL_FORM
    )
    memory_mb = Digits(LEAST_MEMORY_MB, metadata=about("The same, for memory.") | MEMORY_FORM)


class SubmissionChange(Input):
    name = Text(metadata=about("What matches call it.") | NAME_FORM)
    note = Text(metadata=_NOTE)
    public = Switch(metadata=about("Whether anyone may enter it."))


def submissions(
    service: Service, some: Sequence[state.Submission], viewer: str | None
) -> list[Submission]:
    reports = access.reports(service, viewer, some)
    return [
        (OwnSubmission if each.owner == viewer else Submission)(
            each.id,
            each.name if each.owner == viewer else each.public_name,
            each.owner,
            each.sha256,
            each.size,
            each.status,
            each.entrant,
            each.rulesets,
            each.public,
            moment(each.created_at),
            each.note if each.owner == viewer else None,
            reports.get(each.id),
        )
        for each in some
    ]


def submission(service: Service, one: state.Submission, viewer: str | None) -> Submission:
    return submissions(service, [one], viewer)[0]


TAG = "Submissions"
SUBMISSION = "/v1/submissions/<submission_id>"
FILE = "application/octet-stream"

_EXAMPLE = """from cardhockey.bots import Bot


class First(Bot):
    def choose(self, view, rng):
        return view.legal_moves[0]
"""


def _admit(call: Call) -> None:
    uploading.require_sandbox(call.service, call.query.get("ruleset"))


@route(
    "POST",
    "/v1/me/submissions",
    tag=TAG,
    auth="required",
    scopes=["bots"],
    query=UploadQuery,
    body=Upload(FILE, limit=MAX_UPLOAD_BYTES, admit=_admit),
    example=_EXAMPLE,
    replies={
        201: Submission,
        200: Reply("You had uploaded this file before.", {"application/json": Submission}),
    },
    refuses=[UploadsUnavailable, StorageFull],
    creates=SUBMISSION,
)
def upload_submission(call: Call) -> Submission | Response:
    """Upload a bot.

    The body is the file: Python, a notebook, JavaScript, TypeScript, a WASI module, or a zip or a
    tar that holds one. Its content decides which. It is `checking` for a few seconds, and then
    `accepted` or `rejected`. The same file is the same submission, so it is safe to send twice.
    """
    call.query.setdefault("filename", call.filename)
    made, is_new = uploading.submit(call.service, call.player, call.body, **call.query)
    body = submission(call.service, made, call.player)
    return body if is_new else json_response(body)


@route(
    "GET", "/v1/me/submissions", tag=TAG, auth="required", scopes=["read", "bots"], query=PageQuery
)
def list_my_submissions(call: Call) -> Page[Submission]:
    """List your submissions, newest first."""
    return _page(call, call.player)


@route("GET", "/v1/submissions", tag=TAG, scopes=["bots"], query=PageQuery)
def list_public_submissions(call: Call) -> Page[Submission]:
    """List the submissions that anyone may enter, newest first."""
    return _page(call, None)


@route("GET", SUBMISSION, tag=TAG, scopes=["bots"], query=WaitQuery, refuses=[LimitReached])
def get_submission(call: Call, submission_id: str) -> Submission:
    """Get a submission, with its report if it is yours or your team's.

    With `wait`, the answer waits for as long as it is `checking`.
    """
    found = wait_for(
        call,
        access.topic(call.service, submission_id),
        lambda _: access.find(call.service, submission_id),
        lambda it: not it.awaits_check,
    )
    return submission(call.service, found, call.viewer)


@route(
    "PATCH",
    SUBMISSION,
    tag=TAG,
    auth="required",
    scopes=["bots"],
    body=SubmissionChange,
    example={"public": True},
    refuses=[NotTheOwner],
)
def change_submission(call: Call, submission_id: str) -> Submission:
    """Rename a submission, change its note, or make it public or private.

    Anyone may enter a public one. Its source, note, report and logs stay yours alone.
    """
    found = access.find(call.service, submission_id)
    changed = owning.change(call.service, call.player, found.id, **call.body)
    return submission(call.service, changed, call.player)


@route(
    "DELETE",
    SUBMISSION,
    tag=TAG,
    auth="required",
    scopes=["bots"],
    replies={204: Reply("It is deleted.")},
    refuses=[NotTheOwner, SubmissionInUse],
)
def delete_submission(call: Call, submission_id: str) -> None:
    """Delete a submission, to free your storage.

    The matches that it played keep its name.
    """
    owning.delete(call.service, call.player, access.find(call.service, submission_id).id)


@route(
    "GET",
    f"{SUBMISSION}/source",
    tag=TAG,
    auth="required",
    scopes=["bots", "organise"],
    replies={200: Reply("The file, as it was uploaded.", {FILE: None})},
    refuses=[NotTheOwner],
)
def get_submission_source(call: Call, submission_id: str) -> Response:
    """Download a submission's file.

    It is for its owner and their team, and for the staff of a contest to which it was handed in,
    until they erase that member or delete the contest.
    """
    found = access.find(call.service, submission_id)
    call.require("bots" if access.own_among(call.service, call.player, [found]) else "organise")
    file = access.source(call.service, call.player, found)
    headers = {
        "Cache-Control": "private, no-cache",
        "Content-Disposition": f'attachment; filename="{found.id}{suffix_of(file)}"',
    }
    return Response(file, headers=headers, content_type=FILE)


def _page(call: Call, owner: str | None) -> Page[Submission]:
    page = access.listed(call.service, owner, call.query.get("cursor"), call.query["limit"])
    return Page(submissions(call.service, page.items, call.viewer_with("bots")), page.next)
