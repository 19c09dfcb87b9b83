"""Handing bots in to a tournament."""

from cardhockey.contests.routes import schemas as shapes
from cardhockey.contests.rules.archives import MAX_FOLDER_BYTES
from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited, NotTheOrganiser
from cardhockey.engine import plain
from cardhockey.engine.forms import time_to_json
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.derived import schema_for
from cardhockey.http.routing import Reply, Upload, route
from cardhockey.refusals import UploadsUnavailable
from cardhockey.submissions.routes import FILE
from cardhockey.tournaments.routes.organising import ENTERING, TAG, TOURNAMENT
from cardhockey.tournaments.routes.present import Names
from cardhockey.tournaments.rules.entries import Part
from cardhockey.tournaments.rules.refusals import TournamentOver, TournamentStarted
from cardhockey.tournaments.use_cases import entries, organising, reading

ENTRIES = f"{TOURNAMENT}/entries"


@route(
    "POST",
    ENTRIES,
    tag=TAG,
    auth="required",
    resendable=True,
    body=shapes.NewEntry,
    example={"submission": "kq3m7xw2c5dnr4tb6yfa"},
    replies={200: schema_for(shapes.TournamentEntry)},
    refuses=[NotInvited, *ENTERING],
)
def hand_in(call: Call, tournament_id: str) -> Json:
    """Hand in a submission, for the server to play in your place.

    This joins the tournament if need be, and lets its organiser read the source. Until the start a
    later one replaces an earlier. It may still be `checking`: the start waits for its verdict, and
    if that is `rejected`, your last accepted one plays.
    """
    service, me = call.service, f"player:{call.player}"
    stored = entries.hand_in(service, call.caller, tournament_id, call.body["submission"])
    entry = entries.entries_of(service, stored.tournament, [me])[me]
    named = Names(service, stored, call.player).of[me]
    body: Json = plain.write(shapes.TournamentEntry(*named, *_shown(entry)))
    return body


@route("GET", ENTRIES, tag=TAG, auth="required", replies={200: shapes.EntryPage})
def list_entries(call: Call, tournament_id: str) -> Json:
    """List what the members have handed in.

    The organiser gets every member, in one page. Anyone else gets only their own entry.
    """
    stored = reading.find(call.service, tournament_id)
    names = Names(call.service, stored, call.player)
    found = entries.listed(call.service, call.player, stored.tournament)
    items = [shapes.TournamentEntry(*names.of[who], *_shown(each)) for who, each in found.items()]
    return {"items": items, "next": None}


@route(
    "DELETE",
    f"{ENTRIES}/<entrant>",
    tag=TAG,
    auth="required",
    replies={204: Reply("The member has nothing handed in.")},
    refuses=[NotTheOrganiser, NotAnEntrant, TournamentStarted, TournamentOver],
)
def take_back(call: Call, tournament_id: str, entrant: str) -> None:
    """Take back all that a member has handed in. They stay entered.

    The entrant is `me` or, for the organiser, any `player:ID`.
    """
    t = reading.find(call.service, tournament_id).tournament
    member = organising.entrant_in(t, entrant, call.player)
    entries.take_back(call.service, call.caller, tournament_id, member)


@route(
    "POST",
    f"{TOURNAMENT}/folder",
    tag=TAG,
    auth="required",
    query=shapes.FolderQuery,
    body=Upload(FILE, limit=MAX_FOLDER_BYTES),
    replies={200: schema_for(shapes.FolderReport)},
    refuses=[NotTheOrganiser, TournamentStarted, TournamentOver, UploadsUnavailable],
)
def upload_folder(call: Call, tournament_id: str) -> Json:
    """Hand in a whole class's bots, as the organiser.

    The body is a zip of a folder. Each file, zip or subfolder in it becomes a submission of the
    member whose roster label is in its name. A `roster.csv` in it can give other names for the
    members. A bot that a member handed in is kept, unless you `replace` it. It is safe to send
    twice. The verdicts follow in the list of entries.
    """
    service = call.service
    stored, sent = entries.upload_folder(
        service, call.caller, tournament_id, call.body, **call.query
    )
    t, names = stored.tournament, Names(service, stored, call.player)
    found = entries.entries_of(service, t, list(filter(t.enrolled.has, t.entries)))
    items = [
        shapes.FolderEntry(*names.of[who], *_shown(entry), sent.files.get(who), who in sent.kept)
        for who, entry in found.items()
    ]
    return {"items": items, "next": None, "skipped": plain.write(sent.skipped)}


def _shown(entry: entries.Entry) -> tuple[Part, shapes.HandedIn | None, shapes.HandedIn | None]:
    return entry.part, _handed_in(entry.playing), _handed_in(entry.latest)


def _handed_in(judged: entries.Judged | None) -> shapes.HandedIn | None:
    if judged is None:
        return None
    bot, verdict, problem, by = judged
    return shapes.HandedIn(bot.submission, bot.sha256, verdict, problem, time_to_json(bot.at), by)
