"""Uploading bots, and reading what became of them."""

from flask import Response

from cardhockey.api import present_submissions as present
from cardhockey.api.calls import Call
from cardhockey.api.routing import Reply, Upload, json_response, route
from cardhockey.api.schemas import submissions as shapes
from cardhockey.api.schemas.forgiving import PageQuery
from cardhockey.app.submissions import access, logs, owning, uploading
from cardhockey.engine import plain
from cardhockey.engine.plain import Json
from cardhockey.refusals import (
    MatchNotOver,
    NotTheOwner,
    StorageFull,
    SubmissionInUse,
    UploadsUnavailable,
)
from cardhockey.submissions.packages import MAX_UPLOAD_BYTES, suffix_of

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
    query=shapes.UploadQuery,
    body=Upload(FILE, limit=MAX_UPLOAD_BYTES),
    example=_EXAMPLE,
    replies={
        201: shapes.Submission,
        200: Reply("You had uploaded this file before.", {"application/json": shapes.Submission}),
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
    body = present.submission(call.service, made, call.player)
    return body if is_new else json_response(body)


@route(
    "GET",
    "/v1/me/submissions",
    tag=TAG,
    auth="required",
    query=PageQuery,
    replies={200: shapes.SubmissionPage},
)
def list_my_submissions(call: Call) -> Json:
    """List your submissions, newest first."""
    return _page(call, call.player)


@route("GET", "/v1/submissions", tag=TAG, query=PageQuery, replies={200: shapes.SubmissionPage})
def list_public_submissions(call: Call) -> Json:
    """List the submissions that anyone may enter, newest first."""
    return _page(call, None)


@route("GET", SUBMISSION, tag=TAG, replies={200: shapes.Submission})
def get_submission(call: Call, submission_id: str) -> Json:
    """Get a submission, with its report if it is yours."""
    return present.submission(call.service, access.find(call.service, submission_id), call.viewer)


@route(
    "PATCH",
    SUBMISSION,
    tag=TAG,
    auth="required",
    body=shapes.SubmissionChange,
    example={"public": True},
    replies={200: shapes.Submission},
    refuses=[NotTheOwner],
)
def change_submission(call: Call, submission_id: str) -> Json:
    """Make a submission public or private.

    Anyone may enter a public one. Its source, report and logs stay yours alone.
    """
    found = access.find(call.service, submission_id)
    changed = owning.set_public(call.service, call.player, found.id, **call.body)
    return present.submission(call.service, changed, call.player)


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


@route(
    "GET",
    "/v1/matches/<match_id>/logs",
    tag=TAG,
    auth="required",
    replies={200: shapes.SeatLogPage},
    refuses=[MatchNotOver],
)
def get_logs(call: Call, match_id: str) -> Json:
    """Get what your own uploaded bots printed in a match, with their faults.

    It waits until the match has ended, and its mirrored twin if it has one. A seat with nothing to
    show is left out.
    """
    return {"items": plain.write(logs.logs_of(call.service, call.player, match_id)), "next": None}


def _page(call: Call, owner: str | None) -> Json:
    page = access.listed(call.service, owner, call.query.get("cursor"), call.query["limit"])
    return {"items": present.submissions(call.service, page.items, call.viewer), "next": page.next}
