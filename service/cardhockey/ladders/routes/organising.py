"""Creating, managing and grading ladders."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import get_args

from flask import Response
from marshmallow import fields, validate
from orjson import Fragment

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.contests.replies import Named
from cardhockey.contests.routes import results
from cardhockey.contests.routes.names import SEEING
from cardhockey.contests.routes.schemas import (
    Deadline,
    NewContest,
    NumberedPageQuery,
    earlier_event,
    member_field,
)
from cardhockey.contests.routes.shared import ContestRoutes
from cardhockey.contests.rules.refusals import NotAnEntrant, NotTheOrganiser
from cardhockey.contests.use_cases.terms import reschedule
from cardhockey.http import streaming
from cardhockey.http.calls import Call
from cardhockey.http.fields import Choice, Choices, PageQuery, Text, Whole, invitee_field
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Input, about
from cardhockey.ladders import replies
from cardhockey.ladders.routes import grades, present
from cardhockey.ladders.rules.decisions import LadderClosed, LadderFull
from cardhockey.ladders.rules.state import Ladder, Status
from cardhockey.ladders.rules.terms import MOST_BASELINES
from cardhockey.ladders.use_cases import changes, organising, reading
from cardhockey.matches.routes.history import PLAYER
from cardhockey.matches.routes.requests import search_in
from cardhockey.paging import Page
from cardhockey.refusals import LimitReached, RegistrationClosed, UploadsUnavailable


class FinalSize(Input):
    final_matches = Whole(
        2, 10_000, metadata=about("For each version in the final. The default is 400.")
    )
    baseline_pairs = Whole(
        1, 1_000, metadata=about("Against each baseline at the close. The default is 100.")
    )


class NewLadder(FinalSize, NewContest):
    closes_at = Deadline("It closes by itself at this time.")
    house_bots = fields.List(
        Choice([f"bot:{bot}" for bot in HOUSE_BOTS]),
        metadata=about("The default is all but the expert. `bot:greedy` always takes part."),
    )
    baselines = fields.List(
        Text(str.strip),
        validate=validate.Length(1, MOST_BASELINES, error="name {min} to {max}, or leave this out"),
        metadata=about(
            "What every entry is scored against: house bots, or the ids of your own"
            " uploads, whose source stays private. The default is the house bots."
        ),
    )
    accounts_from = earlier_event(
        "An earlier contest of yours, whose students, teams and assistants are carried over. A"
        " ladder's terms, such as its baselines, become the defaults, but for its name and close."
    )


class LadderInvitations(Input):
    entrants = fields.List(invitee_field("`player:ID` or `@HANDLE`."), required=True)


class NewClose(Input):
    closes_at = Deadline(
        "With null, it waits to be closed by hand.", required=True, allow_none=True
    )


class Extension(Input):
    entrant = member_field(required=True)
    until = Deadline("Null takes the extension back.", required=True, allow_none=True)


class LaddersQuery(PageQuery):
    status = Choices(get_args(Status))


class MemberQuery(Input):
    entrant = member_field(load_default="me")


class LossesQuery(MemberQuery, NumberedPageQuery):
    submission = Text(str.strip, metadata=about("Which version. The default is the current one."))


class GradesQuery(Input):
    columns = Text(
        lambda text: text.replace(",", " ").split(),
        metadata=about(
            "Headings, with commas between. The file then has only these and the roster's own"
            " columns, and only the roster's students, to be imported into a course platform."
        ),
    )


TAG = "Ladders"
_LATER = "2036-03-01T19:30:00Z"

SHARED = ContestRoutes(
    kind=changes.LADDER,
    word="ladder",
    tag=TAG,
    closed=[LadderClosed],
    full=LadderFull,
    operations={
        "list_public": "list_public_ladders",
        "list_own": "list_my_ladders",
        "get": "get_ladder",
        "delete": "delete_ladder",
        "invite": "invite_to_ladder",
        "join": "join_ladder",
        "withdraw": "withdraw_from_ladder",
        "name_assistants": "name_assistants",
        "enrol_roster": "enrol_ladder_roster",
        "hand_in": "enter_ladder",
        "list_entries": "list_ladder_entries",
        "list_matches": "list_ladder_matches",
        "get_crosstable": "get_ladder_crosstable",
        "get_events": "get_ladder_events",
        **{f"export_{it}": f"export_ladder_{it}" for it in ("results", "replays", "plays")},
    },
    view=replies.Ladder,
    summary=replies.LadderSummary,
    list_query=LaddersQuery,
    invitations=LadderInvitations,
    entry=replies.LadderEntry,
    folder_entry=replies.LadderFolderEntry,
    folder_report=replies.LadderFolderReport,
    events=replies.LadderEvents,
    names=present.names,
    show=present.view,
    show_page=present.summaries,
    show_entries=present.entries,
    show_event=present.event,
)
SHARED.declare()
results.declare(SHARED)
LADDER = SHARED.path

_read = partial(SHARED.route, "GET")


@SHARED.route(
    "POST",
    "/v1/ladders",
    resendable=True,
    body=NewLadder,
    example={"name": "Bots 101", "registration": "open"},
    replies={201: replies.Ladder},
    refuses=[LimitReached, NotTheOrganiser, RegistrationClosed, LadderFull, UploadsUnavailable],
    creates=LADDER,
)
def create_ladder(call: Call) -> Fragment:
    """Create a ladder, with you as its organiser."""
    given = {name: value for name, value in call.body.items() if value is not None}
    earlier = given.pop("accounts_from", None)
    return SHARED.shown(call, organising.create(call.service, call.caller, given, earlier))


@SHARED.action(
    "reschedule",
    body=NewClose,
    example={"closes_at": _LATER},
    refuses=[NotTheOrganiser, LadderClosed],
)
def reschedule_ladder(call: Call, ladder_id: str) -> Ladder:
    """Set, move or clear the time at which a ladder closes by itself."""
    at = call.body["closes_at"]
    return reschedule(call.service, changes.LADDER, call.caller, ladder_id, at)


@SHARED.action(
    "final-size",
    body=FinalSize,
    example={"final_matches": 200, "baseline_pairs": 50},
    refuses=[NotTheOrganiser, LadderClosed],
)
def size_final(call: Call, ladder_id: str) -> Ladder:
    """Choose how much is played at the close. The reply's `estimate` says what that buys."""
    return organising.size_final(call.service, call.caller, ladder_id, call.body)


@SHARED.action(
    "extensions",
    body=Extension,
    example={"entrant": "me", "until": _LATER},
    refuses=[NotTheOrganiser, NotAnEntrant, LadderClosed],
)
def extend_deadline(call: Call, ladder_id: str) -> Ladder:
    """Give one member longer, as the organiser or an assistant. The final waits for them."""
    asked, until = call.body["entrant"], call.body["until"]
    return organising.extend(call.service, call.caller, ladder_id, asked, until)


@SHARED.action("close", refuses=[NotTheOrganiser])
def close_ladder(call: Call, ladder_id: str) -> Ladder:
    """Close a ladder now.

    The final begins at once, unless an extension is running or an entry is still being checked.
    """
    return organising.close(call.service, call.caller, ladder_id)


@_read(
    f"{LADDER}/versions", scopes=SEEING, query=MemberQuery, refuses=[NotTheOrganiser, NotAnEntrant]
)
def list_versions(call: Call, ladder_id: str) -> Page[replies.LadderVersion]:
    """List all of your versions and how they rated, latest first."""
    ladder = changes.LADDER.get(call.service, ladder_id)
    who = reading.visible_member(call.service, ladder, call.player, call.query["entrant"])
    found = present.versions(call.service, ladder, [(who, v) for v in ladder.members[who].versions])
    return Page(list(found.values()), None)


@_read(
    f"{LADDER}/losses", scopes=SEEING, query=LossesQuery, refuses=[NotTheOrganiser, NotAnEntrant]
)
def list_losses(call: Call, ladder_id: str) -> Page[replies.LadderLoss]:
    """List the matches that one of your versions lost, as `matches?result=loss` finds them."""
    ladder, query = changes.LADDER.get(call.service, ladder_id), call.query
    member = reading.visible_member(call.service, ladder, call.player, query["entrant"])
    if (version := reading.version_of(ladder, member, query.get("submission"))) is None:
        return Page([], None)
    search = replace(search_in(call), entrant=version.bot, result="loss")
    lost, cursor = results.page_of_matches(call, SHARED, ladder, search)
    named = present.names(call.service, ladder, None)
    return Page([present.loss(version, named, each) for each in lost], cursor)


@route("GET", f"{PLAYER}/ratings", tag=TAG, scopes=SEEING)
def list_ratings(call: Call, player_id: str) -> Page[replies.LadderRating]:
    """List how a player's versions rated, latest first.

    It covers the player's latest 20 ladders, of those that are public or that you are in.
    """
    player = call.player_named(player_id)
    ladders = reading.ladders_of(call.service, player, call.viewer)
    each = (present.ratings(call.service, ladder, f"player:{player}") for ladder in ladders)
    return Page(list(chain.from_iterable(each)), None)


@_read(f"{LADDER}/same-play", refuses=[NotTheOrganiser])
def list_same_play(call: Call, ladder_id: str) -> Page[replies.SamePlay]:
    """List the entries that played alike, as the organiser or an assistant.

    The list is empty until everything after the close is played.
    """
    ladder = changes.LADDER.get_for_staff(call.service, ladder_id, call.player)
    named = present.names(call.service, ladder, call.player).of
    found = [
        replies.SamePlay(tuple(Named(*named[who]) for who in entrants), house_bots)
        for entrants, house_bots in reading.same_play(call.service, ladder)
    ]
    return Page(found, None)


@_read(
    f"{LADDER}/grades.csv",
    query=GradesQuery,
    replies={200: Reply("A row for each student.", {streaming.CSV: None})},
    refuses=[NotTheOrganiser],
)
def export_grades(call: Call, ladder_id: str) -> Response:
    """Download the results for grading, as the organiser or an assistant."""
    ladder = changes.LADDER.get_for_staff(call.service, ladder_id, call.player)
    header, rows = grades.table(call.service, ladder, call.query.get("columns"))
    return streaming.spreadsheet(call, header, rows, "grades.csv")


@_read(
    f"{LADDER}/sources.zip",
    replies={200: Reply("A file for each member with a version.", {streaming.ZIP: None})},
    refuses=[NotTheOrganiser],
)
def export_sources(call: Call, ladder_id: str) -> Response:
    """Download every member's current version, as the organiser or an assistant."""
    ladder = changes.LADDER.get_for_staff(call.service, ladder_id, call.player)
    return streaming.archive(call, reading.sources(call.service, ladder), "sources.zip")
