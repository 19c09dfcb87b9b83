"""Having forfeited matches played again."""

from cardhockey.app import accounts, catalog, hand_ins
from cardhockey.app.service import Service
from cardhockey.app.tournaments import organising
from cardhockey.ids import submission_of
from cardhockey.players import Caller
from cardhockey.tournaments import decisions
from cardhockey.tournaments.events import Events
from cardhockey.tournaments.state import Tournament
from cardhockey.tournaments.stored import Stored
from cardhockey.tournaments.terms import Entrant, is_player


def replay(
    service: Service,
    caller: Caller,
    tournament_id: str,
    entrant: str | None = None,
    turn_seconds: float | None = None,
    matches_at_once: int | None = None,
) -> Stored:
    """One entrant's forfeits or everyone's, at a new pace if one is given."""

    def decide(t: Tournament) -> Events:
        whose = entrant and organising.entrant_in(t, entrant, caller.player)
        gone = [who for who in t.active if not _can_play(service, t, who)]
        reopened = decisions.replay_forfeits(t, whose, gone)
        return *reopened, *decisions.change_pace(t, turn_seconds, matches_at_once)

    return organising.manage(service, caller, tournament_id, decide)


def _can_play(service: Service, t: Tournament, entrant: Entrant) -> bool:
    """Once a tournament is over, nothing keeps its accounts and bots from being deleted."""
    occupant = t.occupant_for(entrant)
    own_id = occupant.partition(":")[2]
    if is_player(occupant):
        return own_id in accounts.profiles(service, [own_id])
    if submission := submission_of(occupant):
        return hand_ins.verdicts_on(service, [submission], t.terms.ruleset)[submission] != "deleted"
    return own_id in catalog.bots(service)
