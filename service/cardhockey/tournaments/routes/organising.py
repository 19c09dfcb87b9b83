"""Creating and managing tournaments."""

from collections.abc import Callable
from functools import partial

from orjson import Fragment

from cardhockey.contests.routes import results
from cardhockey.contests.routes.shared import ContestRoutes, scopes_over
from cardhockey.contests.rules.refusals import NotAnEntrant, NotTheOrganiser
from cardhockey.contests.use_cases.terms import reschedule
from cardhockey.http.calls import Call
from cardhockey.http.routing import Reply
from cardhockey.refusals import LimitReached, RegistrationClosed, UploadsUnavailable
from cardhockey.tournaments import replies
from cardhockey.tournaments.routes import cached, present, requests
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.decisions import (
    FinalIsFixed,
    NoForfeits,
    TooFewEntrants,
    TournamentFull,
    TournamentNotStarted,
    TournamentOver,
    TournamentStarted,
)
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.terms import Sprt, Terms
from cardhockey.tournaments.use_cases import changes, organising, reading

TAG = "Tournaments"

SHARED = ContestRoutes(
    kind=changes.TOURNAMENT,
    word="tournament",
    tag=TAG,
    closed=[TournamentStarted, TournamentOver, FinalIsFixed],
    full=TournamentFull,
    operations={
        "list_public": "list_tournaments",
        "list_own": "list_own_tournaments",
        "get": "get_tournament",
        "delete": "delete_tournament",
        "invite": "add_entrants",
        "join": "join_tournament",
        "withdraw": "withdraw_from_tournament",
        "list_matches": "list_tournament_matches",
        "get_crosstable": "get_crosstable",
        "get_events": "get_tournament_events",
        **{f"export_{it}": f"export_tournament_{it}" for it in ("results", "replays", "plays")},
        **{name: name for name in ("enrol_roster", "hand_in", "list_entries", "upload_folder")},
    },
    view=replies.Tournament,
    summary=replies.TournamentSummary,
    list_query=requests.TournamentsQuery,
    invitations=requests.MoreEntrants,
    entry=replies.TournamentEntry,
    folder_entry=replies.FolderEntry,
    folder_report=replies.FolderReport,
    events=replies.TournamentEvents,
    names=present.names_in,
    show=cached.view,
    show_page=present.summaries,
    show_entries=present.entries,
    show_event=present.event,
)
SHARED.declare()
results.declare(SHARED)
TOURNAMENT = SHARED.path

_PAUSING = [NotTheOrganiser, TournamentNotStarted, TournamentOver]


@SHARED.route(
    "POST",
    "/v1/tournaments",
    resendable=True,
    body=requests.NewTournament,
    example={"name": "Cup", "entrants": ["bot:counter", "bot:greedy"], "matches_per_pairing": 2},
    replies={201: replies.Tournament},
    refuses=[LimitReached, NotTheOrganiser, RegistrationClosed, UploadsUnavailable],
    creates=TOURNAMENT,
)
def create_tournament(call: Call) -> Fragment:
    """Create a tournament, with you as its organiser.

    One whose entrants are all bots starts at once, unless registration is open, or `starts_at` or
    `uploads_only` is set.
    """
    given = {name: value for name, value in call.body.items() if value is not None}
    entrants = given.pop("entrants", ())
    if "sprt" in given:
        given["sprt"] = Sprt(**given["sprt"])
    earlier = given.pop("accounts_from", None)
    terms = Terms(**given)
    t = organising.create(call.service, call.caller, terms, entrants, earlier)
    return SHARED.shown(call, t)


@SHARED.action(
    "reschedule",
    body=requests.NewStart,
    example={"starts_at": "2036-03-01T19:30:00Z"},
    refuses=[NotTheOrganiser, TournamentStarted, TournamentOver],
)
def reschedule_tournament(call: Call, tournament_id: str) -> Tournament:
    """Set, move or clear the time at which a tournament starts by itself."""
    at = call.body["starts_at"]
    return reschedule(call.service, SHARED.kind, call.caller, tournament_id, at)


@SHARED.route("GET", f"{TOURNAMENT}/presence", refuses=[NotTheOrganiser])
def get_presence(call: Call, tournament_id: str) -> replies.Presence:
    """See which entrants are connected. Only the staff may."""
    t = SHARED.kind.get_for_staff(call.service, tournament_id, call.player)
    sightings = reading.of_entrants(call.service, t)
    return present.presence(t, present.names_in(call.service, t, call.player), sightings)


@SHARED.action("start", refuses=[NotTheOrganiser, TooFewEntrants, TournamentOver])
def start_tournament(call: Call, tournament_id: str) -> Tournament:
    """Start a tournament. Invitations that were not accepted lapse.

    If a bot that was handed in is still being checked, `starts_at` is set to now, and the status
    stays `registering` until the verdict.
    """
    return _manage(call, tournament_id, partial(organising.start, call.service))


@SHARED.action("pause", refuses=_PAUSING)
def pause_tournament(call: Call, tournament_id: str) -> Tournament:
    """Begin no more matches for now. Those under way are played out."""
    return _manage(call, tournament_id, decisions.pause)


@SHARED.action("resume", refuses=_PAUSING)
def resume_tournament(call: Call, tournament_id: str) -> Tournament:
    """End a pause."""
    return _manage(call, tournament_id, decisions.resume)


@SHARED.action("cancel", refuses=[NotTheOrganiser, TournamentOver, FinalIsFixed])
def cancel_tournament(call: Call, tournament_id: str) -> Tournament:
    """End a tournament for good. Matches under way are abandoned, and the results remain."""
    return _manage(call, tournament_id, decisions.cancel)


@SHARED.action(
    "replay-forfeits",
    body=requests.ForfeitChoice,
    refuses=[*_PAUSING, NotAnEntrant, NoForfeits, FinalIsFixed],
)
def replay_forfeits(call: Call, tournament_id: str) -> Tournament:
    """Have forfeited matches played again.

    They get new deals, and each waits until both sides are connected. A finished tournament runs
    again until they are over. In a knockout, later ties that a changed result undoes are annulled
    and drawn again.
    """
    return organising.replay(call.service, call.caller, tournament_id, **call.body)


@SHARED.route(
    "DELETE",
    f"{TOURNAMENT}/entries/<entrant>",
    scopes=["bots", "organise"],
    replies={204: Reply("The member has nothing handed in.")},
    refuses=[NotTheOrganiser, NotAnEntrant, TournamentStarted, TournamentOver],
)
def take_back(call: Call, tournament_id: str, entrant: str) -> None:
    """Take back all that a member has handed in. They stay entered.

    The entrant is `me` or, for the staff, any `player:ID` or a roster's label.
    """
    call.require(*scopes_over(call, entrant, "bots"))
    organising.take_back(call.service, call.caller, tournament_id, entrant)


def _manage(call: Call, tournament_id: str, decide: Callable[[Tournament], Events]) -> Tournament:
    return SHARED.kind.manage(call.service, call.caller, tournament_id, decide)
