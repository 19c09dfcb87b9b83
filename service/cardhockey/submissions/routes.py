"""Uploading bots, and reading what became of them."""

from collections.abc import Sequence
from typing import get_args

from flask import Response
from marshmallow import fields

from cardhockey.engine import plain
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.http.calls import Call
from cardhockey.http.derived import one_word, schema_for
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
)
from cardhockey.http.routing import Reply, Upload, json_response, route
from cardhockey.http.schemas import Input, Output, about, page_of
from cardhockey.refusals import (
    NotTheOwner,
    StorageFull,
    SubmissionInUse,
    UploadsUnavailable,
)
from cardhockey.service import Service
from cardhockey.submissions.rules import state
from cardhockey.submissions.rules.packages import MAX_UPLOAD_BYTES, suffix_of
from cardhockey.submissions.rules.reports import CheckReport, SeatLog
from cardhockey.submissions.rules.state import Status
from cardhockey.submissions.use_cases import access, owning, uploading


class UploadQuery(Input):
    name = Text(metadata=about("What matches call it. The default is made from yours.") | NAME_FORM)
    ruleset = Choice(list(RULESETS), metadata=about("The one game to check it for. Or else all."))
    move_fuel = Digits(
        *MOVE_FUEL, metadata=about("To check it with a tournament's larger budget.") | FUEL_FORM
    )
    memory_mb = Digits(LEAST_MEMORY_MB, metadata=about("The same, for memory.") | MEMORY_FORM)


class SubmissionChange(Input):
    public = Switch(required=True, metadata=about("Whether anyone may enter it."))


class Submission(Output):
    """One uploaded version of a bot."""

    id = fields.Str()
    name = fields.Str()
    owner = fields.Str(metadata=about("A player's id."))
    sha256 = fields.Str(metadata=about("Of the file."))
    size = fields.Int(metadata=about("Of the file, in bytes."))
    status = one_word(get_args(Status))
    entrant = fields.Str(metadata=about("What to put in `seats` or `entrants`."))
    rulesets = fields.List(fields.Str(), metadata=about("The games that it is accepted for."))
    public = fields.Bool()
    created_at = fields.DateTime()
    report = fields.Nested(
        schema_for(CheckReport),
        allow_none=True,
        metadata=about("For the owner only. Null while it is being checked.")
        | {"x-optional": True},
    )


SubmissionPage = page_of("SubmissionPage", Submission)
SeatLogPage = page_of("SeatLogPage", schema_for(SeatLog))


_SHOWN = ("id", "name", "owner", "sha256", "size", "status", "entrant", "rulesets", "public")


def submissions(
    service: Service, some: Sequence[state.Submission], viewer: str | None
) -> list[Json]:
    reports = access.reports(service, viewer, some)
    return [
        {name: getattr(each, name) for name in _SHOWN}
        | {"created_at": time_to_json(each.created_at)}
        | ({"report": plain.write(reports.get(each.id))} if each.owner == viewer else {})
        for each in some
    ]


def submission(service: Service, one: state.Submission, viewer: str | None) -> Json:
    return submissions(service, [one], viewer)[0]


TAG = "Submissions"
SUBMISSION = "/v1/submissions/<submission_id>"
FILE = "application/octet-stream"

_EXAMPLE = """from cardhockey.bots import Bot


class First(Bot):
    def choose(self, view, rng):
        return view.legal_moves[0]
"""


@route(
    "POST",
    "/v1/me/submissions",
    tag=TAG,
    auth="required",
    query=UploadQuery,
    body=Upload(FILE, limit=MAX_UPLOAD_BYTES),
    example=_EXAMPLE,
    replies={
        201: Submission,
        200: Reply("You had uploaded this file before.", {"application/json": Submission}),
    },
    refuses=[UploadsUnavailable, StorageFull],
    creates=SUBMISSION,
)
def upload_submission(call: Call) -> Json | Response:
    """Upload a bot.

    The body is the file: Python source, a zip with a `bot.py`, or a WASI module. Its content
    decides which. It is `checking` for a few seconds, and then `accepted` or `rejected`. The same
    file is the same submission, so it is safe to send twice.
    """
    made, is_new = uploading.submit(call.service, call.player, call.body, **call.query)
    body = submission(call.service, made, call.player)
    return body if is_new else json_response(body)


@route(
    "GET",
    "/v1/me/submissions",
    tag=TAG,
    auth="required",
    query=PageQuery,
    replies={200: SubmissionPage},
)
def list_my_submissions(call: Call) -> Json:
    """List your submissions, newest first."""
    return _page(call, call.player)


@route("GET", "/v1/submissions", tag=TAG, query=PageQuery, replies={200: SubmissionPage})
def list_public_submissions(call: Call) -> Json:
    """List the submissions that anyone may enter, newest first."""
    return _page(call, None)


@route("GET", SUBMISSION, tag=TAG, replies={200: Submission})
def get_submission(call: Call, submission_id: str) -> Json:
    """Get a submission, with its report if it is yours."""
    return submission(call.service, access.find(call.service, submission_id), call.viewer)


@route(
    "PATCH",
    SUBMISSION,
    tag=TAG,
    auth="required",
    body=SubmissionChange,
    example={"public": True},
    replies={200: Submission},
    refuses=[NotTheOwner],
)
def change_submission(call: Call, submission_id: str) -> Json:
    """Make a submission public or private.

    Anyone may enter a public one. Its source, report and logs stay yours alone.
    """
    found = access.find(call.service, submission_id)
    changed = owning.set_public(call.service, call.player, found.id, **call.body)
    return submission(call.service, changed, call.player)


@route(
    "DELETE",
    SUBMISSION,
    tag=TAG,
    auth="required",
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
    replies={200: Reply("The file, as it was uploaded.", {FILE: None})},
    refuses=[NotTheOwner],
)
def get_submission_source(call: Call, submission_id: str) -> Response:
    """Download a submission's file.

    It is for its owner, and for the organiser of an event that the owner entered it in.
    """
    found = access.find(call.service, submission_id)
    file = access.source(call.service, call.player, found)
    headers = {
        "Cache-Control": "private, no-cache",
        "Content-Disposition": f'attachment; filename="{found.id}{suffix_of(file)}"',
    }
    return Response(file, headers=headers, content_type=FILE)


def _page(call: Call, owner: str | None) -> Json:
    page = access.listed(call.service, owner, call.query.get("cursor"), call.query["limit"])
    return {"items": submissions(call.service, page.items, call.viewer), "next": page.next}
