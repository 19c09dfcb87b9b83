"""Creating and managing tournaments."""

from collections.abc import Callable
from functools import partial

from cardhockey.contests.rules.refusals import NotAnEntrant, NotInvited, NotTheOrganiser
from cardhockey.engine.plain import Json
from cardhockey.http.calls import Call
from cardhockey.http.derived import schema_for
from cardhockey.http.routing import Reply, route
from cardhockey.http.schemas import Nothing
from cardhockey.refusals import LimitReached, RegistrationClosed, UploadsUnavailable
from cardhockey.tournaments.jobs.digesting import table_of
from cardhockey.tournaments.routes import present, requests, views
from cardhockey.tournaments.routes.present import Names
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.events import Events
from cardhockey.tournaments.rules.refusals import (
    FinalIsFixed,
    NoForfeits,
    TooFewEntrants,
    TournamentFull,
    TournamentNotStarted,
    TournamentOver,
    TournamentStarted,
)
from cardhockey.tournaments.rules.state import Tournament
from cardhockey.tournaments.rules.stored import Stored
from cardhockey.tournaments.rules.terms import Sprt, Terms
from cardhockey.tournaments.use_cases import entries, organising, reading

TAG = "Tournaments"
TOURNAMENT = "/v1/tournaments/<tournament_id>"

ENTERING = [TournamentStarted, TournamentOver, TournamentFull, FinalIsFixed]
_PAUSING = [NotTheOrganiser, TournamentNotStarted, TournamentOver]

_action = partial(
    route,
    "POST",
    tag=TAG,
    auth="required",
    resendable=True,
    gated_by="tournament_id",  # or a class that joins at once would conflict again and again
    body=Nothing,
    example={},
    replies={200: views.Tournament},
)


@route(
    "POST",
    "/v1/tournaments",
    tag=TAG,
    auth="required",
    resendable=True,
    body=requests.NewTournament,
    example={"name": "Cup", "entrants": ["bot:counter", "bot:greedy"], "matches_per_pairing": 2},
    replies={201: views.Tournament},
    refuses=[LimitReached, NotTheOrganiser, RegistrationClosed, UploadsUnavailable],
    creates=TOURNAMENT,
)
def create_tournament(call: Call) -> Json:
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
    stored = organising.create(call.service, call.caller, terms, entrants, earlier, call.token)
    return _view(call, stored)


@_action(
    f"{TOURNAMENT}/entrants",
    body=requests.MoreEntrants,
    example={"entrants": ["bot:random"]},
    refuses=[NotTheOrganiser, *ENTERING],
)
def add_entrants(call: Call, tournament_id: str) -> Json:
    """Enter more bots, or invite more players.

    A round robin takes them after the start too, and so does a Swiss until its last round.
    """
    entrants = call.body["entrants"]
    return _view(call, organising.add(call.service, call.caller, tournament_id, entrants))


@_action(f"{TOURNAMENT}/join", refuses=[NotInvited, *ENTERING])
def join_tournament(call: Call, tournament_id: str) -> Json:
    """Accept an invitation, or register for an open tournament.

    Once it starts, your matches come to you through `GET /v1/me/turns`.
    """
    return _view(call, organising.join(call.service, call.caller, tournament_id))


@_action(
    f"{TOURNAMENT}/withdraw",
    body=requests.Withdrawal,
    refuses=[NotTheOrganiser, NotAnEntrant, TournamentOver, FinalIsFixed],
)
def withdraw_from_tournament(call: Call, tournament_id: str) -> Json:
    """Decline an invitation or leave. The organiser can remove anyone.

    After the start the entrant's results stand, and it forfeits its matches that have not begun.
    """
    entrant = call.body.get("entrant") or "me"
    return _view(call, organising.withdraw(call.service, call.caller, tournament_id, entrant))


@_action(
    f"{TOURNAMENT}/reschedule",
    body=requests.NewStart,
    example={"starts_at": "2036-03-01T19:30:00Z"},
    refuses=[NotTheOrganiser, TournamentStarted, TournamentOver],
)
def reschedule_tournament(call: Call, tournament_id: str) -> Json:
    """Set, move or clear the time at which a tournament starts by itself."""
    at = call.body["starts_at"]
    return _view(call, organising.move_start(call.service, call.caller, tournament_id, at))


@route(
    "GET",
    f"{TOURNAMENT}/presence",
    tag=TAG,
    auth="required",
    replies={200: schema_for(views.Presence)},
    refuses=[NotTheOrganiser],
)
def get_presence(call: Call, tournament_id: str) -> Json:
    """See which entrants are connected. Only the organiser may."""
    stored = reading.find(call.service, tournament_id)
    t = stored.tournament
    sightings = reading.of_entrants(call.service, call.caller, t)
    return present.presence(t, Names(call.service, stored, call.player), sightings)


@_action(f"{TOURNAMENT}/start", refuses=[NotTheOrganiser, TooFewEntrants, TournamentOver])
def start_tournament(call: Call, tournament_id: str) -> Json:
    """Start a tournament. Invitations that were not accepted lapse.

    If a bot that was handed in is still being checked, `starts_at` is set to now, and the status
    stays `registering` until the verdict.
    """
    return _manage(call, tournament_id, partial(entries.start, call.service))


@_action(f"{TOURNAMENT}/pause", refuses=_PAUSING)
def pause_tournament(call: Call, tournament_id: str) -> Json:
    """Begin no more matches for now. Those under way are played out."""
    return _manage(call, tournament_id, decisions.pause)


@_action(f"{TOURNAMENT}/resume", refuses=_PAUSING)
def resume_tournament(call: Call, tournament_id: str) -> Json:
    """End a pause."""
    return _manage(call, tournament_id, decisions.resume)


@_action(f"{TOURNAMENT}/cancel", refuses=[NotTheOrganiser, TournamentOver, FinalIsFixed])
def cancel_tournament(call: Call, tournament_id: str) -> Json:
    """End a tournament for good. Matches under way are abandoned, and the results remain."""
    return _manage(call, tournament_id, decisions.cancel)


@_action(
    f"{TOURNAMENT}/replay-forfeits",
    body=requests.ForfeitChoice,
    refuses=[*_PAUSING, NotAnEntrant, NoForfeits, FinalIsFixed],
)
def replay_forfeits(call: Call, tournament_id: str) -> Json:
    """Have forfeited matches played again.

    They get new deals. A finished tournament runs again until they are over. In a knockout, later
    ties that a changed result undoes are annulled and drawn again.
    """
    return _view(call, organising.replay(call.service, call.caller, tournament_id, **call.body))


@route(
    "DELETE",
    TOURNAMENT,
    tag=TAG,
    auth="required",
    replies={204: Reply("It is gone.")},
    refuses=[NotTheOrganiser, FinalIsFixed],
)
def delete_tournament(call: Call, tournament_id: str) -> None:
    """Delete a tournament and its matches, except those that a player sat in."""
    organising.manage(call.service, call.caller, tournament_id, decisions.delete)


def _manage(call: Call, tournament_id: str, decide: Callable[[Tournament], Events]) -> Json:
    return _view(call, organising.manage(call.service, call.caller, tournament_id, decide))


def _view(call: Call, stored: Stored) -> Json:
    service, names = call.service, Names(call.service, stored, call.player)
    outside = reading.ladder_of(service, stored), reading.held_up(service, stored.tournament)
    return present.view(stored, table_of(service, stored), names, call.player, *outside)
