"""Entering versions on a ladder, seeing how they did, and grading them."""

from functools import partial

from flask import Response

from cardhockey.contests.routes.schemas import NewEntry
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited, NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.engine.plain import Json
from cardhockey.http import replies
from cardhockey.http.calls import Call
from cardhockey.http.derived import schema_for
from cardhockey.http.routing import Reply, route
from cardhockey.ladders.routes import grades, present
from cardhockey.ladders.routes import schemas as shapes
from cardhockey.ladders.routes.organising import LADDER, TAG, action
from cardhockey.ladders.rules.decisions import LadderClosed, LadderFull
from cardhockey.ladders.use_cases import organising, reading

_read = partial(route, "GET", tag=TAG, auth="required")


@action(
    f"{LADDER}/entries",
    gated_by=None,  # the time is taken on arrival, and not after a wait among the class
    body=NewEntry,
    example={"submission": "kq3m7xw2c5dnr4tb6yfa"},
    replies={200: schema_for(shapes.LadderEntry)},
    refuses=[NotInvited, LadderClosed, LadderFull],
)
def enter_ladder(call: Call, ladder_id: str) -> Json:
    """Make a submission your current version.

    This joins the ladder if need be, and lets its staff read the source. Do not wait for the check:
    an entry counts from when it is received. If it is rejected, your earlier version stands.
    """
    service, received = call.service, call.service.now()
    with call.site.throttle.gate(f"POST {ladder_id}"):
        ladder = organising.enter(
            service, call.caller, ladder_id, call.body["submission"], received
        )
    [entry] = present.entries(service, ladder, call.player, [f"player:{call.player}"])
    body: Json = plain.write(entry)
    return body


@_read(f"{LADDER}/entries", replies={200: shapes.EntryPage})
def list_ladder_entries(call: Call, ladder_id: str) -> Json:
    """List what the members have entered.

    The staff get every member, in one page. Anyone else gets only their own entry.
    """
    ladder, me = reading.find(call.service, ladder_id), call.player
    shown = [who for who in ladder.members if ladder.is_staff(me) or who == f"player:{me}"]
    return {"items": list(present.entries(call.service, ladder, me, shown)), "next": None}


@_read(
    f"{LADDER}/versions",
    query=shapes.MemberQuery,
    replies={200: shapes.VersionPage},
    refuses=[NotTheOrganiser, NotAnEntrant],
)
def list_versions(call: Call, ladder_id: str) -> Json:
    """List all of your versions and how they rated, latest first."""
    ladder = reading.find(call.service, ladder_id)
    member = ladder.members[
        reading.visible_member(call.service, ladder, call.player, call.query["entrant"])
    ]
    found = present.versions(call.service, ladder, member.versions)
    return {"items": list(found.values()), "next": None}


@_read(
    f"{LADDER}/losses",
    query=shapes.LossesQuery,
    replies={200: shapes.LossPage},
    refuses=[NotTheOrganiser, NotAnEntrant],
)
def list_losses(call: Call, ladder_id: str) -> Json:
    """List the first 20 matches that one of your versions lost. Each has a replay and logs."""
    ladder = reading.find(call.service, ladder_id)
    member = reading.visible_member(call.service, ladder, call.player, call.query["entrant"])
    found = reading.losses(call.service, ladder, member, call.query.get("submission"))
    return {"items": list(present.losses(call.service, ladder, found)), "next": None}


@_read(
    f"{LADDER}/grades.csv",
    replies={200: Reply("A row for each member.", {replies.CSV: None})},
    refuses=[NotTheOrganiser],
)
def export_grades(call: Call, ladder_id: str) -> Response:
    """Download the results for grading, as the organiser or an assistant."""
    ladder = reading.find_for_staff(call.service, call.player, ladder_id)
    rows = grades.rows(call.service, ladder)
    return replies.spreadsheet(call, grades.header(ladder), rows, "grades.csv")


@_read(
    f"{LADDER}/sources.zip",
    replies={200: Reply("A file for each member with a version.", {replies.ZIP: None})},
    refuses=[NotTheOrganiser],
)
def export_sources(call: Call, ladder_id: str) -> Response:
    """Download every member's current version, as the organiser or an assistant."""
    ladder = reading.find_for_staff(call.service, call.player, ladder_id)
    return replies.archive(call, reading.sources(call.service, ladder), "sources.zip")
