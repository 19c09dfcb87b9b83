"""What the API says about tournaments. The schemas are made from these shapes."""

from dataclasses import dataclass
from typing import Literal

from marshmallow import Schema, fields

from cardhockey.contests.routes.schemas import Named
from cardhockey.contests.rules import hand_ins
from cardhockey.contests.rules.folders import SkippedFile
from cardhockey.contests.rules.results import PairCounts
from cardhockey.engine import Score
from cardhockey.engine.events import Finish, Winner
from cardhockey.http import derived
from cardhockey.http.derived import schema_for
from cardhockey.http.schemas import Either, Output, about, page_of
from cardhockey.matches.routes.views import Profile
from cardhockey.tournaments.rules import events as tournament_events
from cardhockey.tournaments.rules.entries import Part
from cardhockey.tournaments.rules.events import Cancellation, Ending, Verdict
from cardhockey.tournaments.rules.state import EntryStatus
from cardhockey.tournaments.rules.stored import Summary
from cardhockey.tournaments.use_cases.reading import Conduct


@dataclass(frozen=True, slots=True)
class Entrant(Named):
    """`label` and `real_name` are from the roster. Only the staff and that entrant get them.

    One that is `left_out` had no accepted bot at the start. It is placed last, and plays no match.
    """

    status: EntryStatus | Literal["absent"]


@dataclass(frozen=True, slots=True)
class Standing(Named):
    """`forfeits` are among the losses, and `forfeit_wins` among the wins.

    The rating is in Elo, with a 95% interval. It is null until the entrant has a complete pair.
    `submission` is what the server played for a member. Only the staff get its `sha256`.
    """

    rank: int
    points: float
    matches: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    forfeit_wins: int
    byes: int
    goals_for: int
    goals_against: int
    rating: float | None
    rating_low: float | None
    rating_high: float | None
    submission: str | None
    sha256: str | None


@dataclass(frozen=True, slots=True)
class SequentialTest:
    """It stops when `llr` leaves `lower` to `upper`. `pairs` counts scores of 0 to 2 points."""

    elo0: float
    elo1: float
    alpha: float
    beta: float
    lower: float
    upper: float
    llr: float
    pairs: PairCounts
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Cell:
    points: float
    matches: int
    wins: int
    draws: int
    losses: int
    goals_for: int
    goals_against: int


@dataclass(frozen=True, slots=True)
class Crosstable:
    """Row against column, both in the order of `entrants`. Null if they have not been paired."""

    entrants: list[str]
    cells: list[list[Cell | None]]


@dataclass(frozen=True, slots=True)
class Pairing:
    """With a bye the second entrant is null. A knockout's slot s feeds the next round's s // 2."""

    slot: int
    entrants: tuple[str | None, str | None]
    points: tuple[float, float]
    goals: tuple[int, int]
    played: int
    total: int
    winner: str | None


@dataclass(frozen=True, slots=True)
class Round:
    round: int
    pairings: list[Pairing]
    byes: list[str]


@dataclass(frozen=True, slots=True)
class TournamentMatch:
    """`home` and `away` are entrants. An `annulled` match no longer counts.

    A finished match with no `winner` was forfeited by both sides.
    """

    id: str
    number: int
    round: int
    home: str
    away: str
    status: Literal["playing", "finished"]
    winner: Winner | None
    reason: Finish | None
    score: Score | None
    walkover: bool
    annulled: bool


@dataclass(frozen=True, slots=True)
class EntrantPresence(Entrant):
    """`connected`: it has used its token in the last 90 seconds, or is a bot of the server's.

    `last_seen` is good to 20 seconds. It is null after a day, and until an invitation is accepted.
    """

    connected: bool
    last_seen: str | None


@dataclass(frozen=True, slots=True)
class Presence:
    """In seeding order."""

    entrants: list[EntrantPresence]


# These events are shown otherwise than they are stored: without secrets, and with matches' ids.
@dataclass(frozen=True, slots=True)
class TournamentCreated:
    """The tournament was created. Its terms are in its view."""

    organiser: str


@dataclass(frozen=True, slots=True)
class EntrantsEntered:
    """Bots were added, a player accepted or registered, or a roster was read."""

    entrants: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BotsHandedIn:
    """One or more bots were handed in. The entries say whose, to those who may know."""


@dataclass(frozen=True, slots=True)
class BotTakenBack:
    """A bot that was handed in was taken back."""


@dataclass(frozen=True, slots=True)
class StartMoved:
    """The time at which it starts by itself was set, changed or cleared."""

    starts_at: str | None


@dataclass(frozen=True, slots=True)
class MatchesFinished:
    """These matches now count."""

    results: list[TournamentMatch]
    played: int
    total: int


def _noted(kind: object, note: str) -> fields.Field[object]:
    return derived.field_for(kind, metadata=about(note))


def _summary() -> dict[str, fields.Field[object]]:
    return derived.fields_for(Summary) | {
        "paused": _noted(bool, "A paused tournament's status stays `running`."),
        "total": _noted(int, "How many matches there are, as far as can be told now."),
        "entrant_count": _noted(int, "Without those who are only invited."),
        "organiser": fields.Nested(Profile),
        "created_at": fields.DateTime(),
        "starts_at": fields.DateTime(allow_none=True),
    }


def _page(name: str, kind: type) -> type[Schema]:
    return page_of(name, derived.schema_for(kind))


Tournament = derived.make_schema(
    "Tournament",
    _summary()
    | {
        "version": _noted(int, "The number of events so far."),
        "reason": derived.field_for(Ending | Cancellation | None),
        "winner": _noted(str | None, "The only one in `winners`, or else null."),
        "winners": _noted(list[str], "At the end, the best placed who were there and have stayed."),
        "options": fields.Dict(fields.Str(), fields.Bool()),
        "matches_per_pairing": fields.Int(),
        "rounds": fields.Int(),
        "round": _noted(int, "From 1, and 0 before the start."),
        "mirrored": _noted(bool, "Whether each deal is played twice. Never with a remote player."),
        "seed": _noted(str | None, "Null unless it is mirrored, and over or yours."),
        "partner": _noted(str, "`self`, or the house bot that partners every entrant."),
        "turn_seconds": fields.Float(),
        "matches_at_once": fields.Int(),
        "max_entrants": fields.Int(),
        "uploads_only": fields.Bool(allow_none=True),
        "move_fuel": fields.Int(allow_none=True),
        "memory_mb": fields.Int(allow_none=True),
        "assistants": derived.field_for(list[str]),
        "ladder": _noted(str | None, "The ladder whose final this is, for as long as it exists."),
        "held_up": _noted(str | None, "Why its uploaded bots cannot play just now."),
        "tie_break": _noted(list[str], "What orders the standings, first things first."),
        "sprt": derived.field_for(SequentialTest | None),
        "entrants": _noted(list[Entrant], "In seeding order."),
        "standings": _noted(list[Standing], "Best first. Equal results share a rank."),
        "standings_played": _noted(
            int,
            "How many matches the standings count. While a large tournament runs, they can be a"
            " few seconds behind `played`.",
        ),
    },
)
TournamentPage = page_of("TournamentPage", derived.make_schema("TournamentSummary", _summary()))
RoundPage = _page("RoundPage", Round)
MatchPage = _page("TournamentMatchPage", TournamentMatch)
ConductPage = _page("ConductPage", Conduct)

_SHOWN = {
    tournament_events.TournamentCreated: TournamentCreated,
    tournament_events.EntrantsEntered: EntrantsEntered,
    tournament_events.BotsHandedIn: BotsHandedIn,
    tournament_events.BotTakenBack: BotTakenBack,
    tournament_events.StartMoved: StartMoved,
    tournament_events.MatchesFinished: MatchesFinished,
}
Event = derived.events_of(
    "TournamentEvent",
    {tag: _SHOWN.get(kind, kind) for tag, kind in tournament_events.EVENT_TYPES.items()},
)


class TournamentEvents(Output):
    events = fields.List(Either(Event))
    version = fields.Int(metadata=about("Pass it as `after`. A long history comes in parts."))


@dataclass(frozen=True, slots=True)
class HandedIn:
    """A submission. Its `status` is for this event's game, and `problem` says why it is rejected.

    `handed_in_by` is the member or one of the staff, as `player:ID`. Its owner finds the whole
    report at `/v1/submissions/ID`.
    """

    id: str
    sha256: str
    status: hand_ins.Verdict
    problem: str | None
    handed_in_at: str
    handed_in_by: str


@dataclass(frozen=True, slots=True)
class TournamentEntry(Named):
    """`plays` is how the member takes part or, before the start, would if it were now.

    `submission` is the bot that plays: the latest that is accepted. `latest` was handed in last.
    """

    plays: Part
    submission: HandedIn | None
    latest: HandedIn | None


EntryPage = page_of("TournamentEntryPage", schema_for(TournamentEntry))


@dataclass(frozen=True, slots=True)
class FolderEntry(TournamentEntry):
    """`file` is the member's in this folder, or null if it has none that is used.

    With `kept_own` it has one, but the bot that the member handed in was kept.
    """

    file: str | None
    kept_own: bool


@dataclass(frozen=True, slots=True)
class FolderReport:
    """Every member from a roster, and each file that was not handed in, with the reason."""

    items: list[FolderEntry]
    next: str | None
    skipped: list[SkippedFile]
