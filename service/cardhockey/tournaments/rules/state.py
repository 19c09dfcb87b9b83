"""The state of a tournament."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from cardhockey.commits import Commit
from cardhockey.contests.rules.hand_ins import HandIn
from cardhockey.contests.rules.members import Enrolled, Staff
from cardhockey.contests.rules.numbers import NONE, Numbers
from cardhockey.contests.rules.results import NO_PAIRS, Outcome, PairCounts, Tally
from cardhockey.engine import Team
from cardhockey.ids import Entrant, bot_of, is_player, pair_of
from cardhockey.tournaments.rules.collections import Vector, pairs_among, union
from cardhockey.tournaments.rules.events import Cancellation, Ending, Event, PairsTested, Style
from cardhockey.tournaments.rules.terms import DEFAULT_PARTNER, SELF, Terms

Status: TypeAlias = Literal["registering", "running", "finished", "cancelled"]
EntryStatus: TypeAlias = Literal["invited", "entered", "withdrawn", "left_out"]
# A remote entrant that let a whole match pass is `absent`, and its matches are put last. Then it
# is `recalled`. If it lets another pass it is `gone`, and forfeits the rest of the round.
Absence: TypeAlias = Literal["absent", "recalled", "gone"]


SMALL_FIELD, FEW_MATCHES = 16, 1_000


class Pairing(NamedTuple):
    """Two entrants' matches in one round. `tally` and `pairs` are from the side of `first`."""

    round: int
    first: Entrant
    second: Entrant
    tally: Tally = Tally()
    pairs: PairCounts = NO_PAIRS
    annulled: bool = False


class Draw(NamedTuple):
    """Pairings that were made together, and the numbers of their matches.

    Each pairing plays one pair before any plays its next, so standings in progress are balanced.
    """

    round: int
    first_pairing: int
    pairings: int
    numbers: range
    byes: tuple[Entrant, ...]

    def matches_at(self, place: int) -> tuple[range, range]:
        return pairs_among(self.numbers, place, self.pairings)


class Tournament(NamedTuple):
    version: int
    terms: Terms
    organiser: str
    secret: str
    # These six come from the stream's commits, and not from its events.
    id: str = ""
    created_at: int = 0
    last: Commit[Event] = Commit(0, 0, 0, "", ())
    milestone: str = ""  # the head of the last commit that was more than play going on
    ladder: str | None = None  # the one whose final it is
    replayed_at: int = 0  # when its forfeits were last ordered to be played again
    status: Status = "registering"
    reason: Ending | Cancellation | None = None
    paused: bool = False
    deleted: bool = False
    assistants: tuple[str, ...] = ()

    entries: Mapping[Entrant, EntryStatus] = {}  # in seeding order
    enrolled: Enrolled = Enrolled()
    removed: frozenset[Entrant] = frozenset()  # not by their own choice, as the commits tell
    handed_in: Mapping[Entrant, tuple[HandIn, ...]] = {}  # latest first
    submissions: Mapping[Entrant, str] = {}  # what the server plays for members, from the start
    absences: Mapping[Entrant, Absence] = {}
    attended: frozenset[Entrant] = frozenset()  # those who have made a move
    defaulted: frozenset[Entrant] = frozenset()
    lost_byes: frozenset[tuple[int, Entrant]] = frozenset()  # each with its round
    eliminated: Mapping[Entrant, int] = {}  # the first round of a knockout that each cannot win
    passed_over: tuple[Entrant, ...] = ()
    shared_ranks: bool = True  # false while the result is one that an earlier release gave
    started: tuple[str, bool] | None = None  # the partner, and whether deals are mirrored

    draws: tuple[Draw, ...] = ()
    pairings: Vector[Pairing] = Vector()
    outcomes: Vector[Outcome | None] = Vector(((None,),))  # by number; there is no match 0
    attempts: Mapping[int, int] = {}  # by number, where it is not 0
    redeals: Mapping[int, int] = {}  # by number, the version at which it was last dealt anew
    revived: bool = False  # it ran again after an end, at which its entrants went home
    seed_shown: bool = False  # it ran again after an end, at which its seed became public
    test: PairsTested = PairsTested()
    styles: Mapping[Entrant, Style] = {}  # over all of each one's matches, if deals are common

    # Every match is in exactly one of these three sets.
    waiting: Numbers = NONE
    live: Numbers = NONE
    finished: Numbers = NONE
    annulled: Numbers = NONE
    forfeited: Numbers = NONE
    void: Numbers = NONE  # forfeited by both sides
    matches: Mapping[Entrant, Numbers] = {}
    walkovers: Mapping[Entrant, Numbers] = {}  # the matches that each is to forfeit unasked
    called_off: tuple[tuple[int, int], ...] = ()  # number and attempt of those live at an ending

    @property
    def staff(self) -> Staff:
        return Staff(self.organiser, self.assistants)

    @property
    def over(self) -> bool:
        return self.reason is not None

    @property
    def under_way(self) -> bool:
        return self.status == "running" and not self.paused

    @property
    def field(self) -> list[Entrant]:
        """Those who play or played, in seeding order."""
        return [who for who, status in self.entries.items() if status in ("entered", "withdrawn")]

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant, status in self.entries.items() if status == "entered"]

    @property
    def withdrawn(self) -> list[Entrant]:
        return [entrant for entrant, status in self.entries.items() if status == "withdrawn"]

    @property
    def left_out(self) -> list[Entrant]:
        """The members who had no bot at the start. They are listed, and play no match."""
        return [entrant for entrant, status in self.entries.items() if status == "left_out"]

    @property
    def panel(self) -> tuple[Entrant, ...]:
        """The opponents that take no place. Format 3 evened out a Swiss final with one."""
        first = next(iter(self.entries), "")
        is_filler = self.ladder and self.shared_ranks and not is_player(first)
        return self.terms.panel or ((first,) if is_filler else ())

    @property
    def occupants(self) -> set[str]:
        """Who takes the entrants' seats. Before the start, that is all who may."""
        offered = () if self.started else chain(*self.handed_in.values())
        return {*map(self.occupant_for, self.active), *(_as_bot(b.submission) for b in offered)}

    @property
    def no_shows(self) -> frozenset[Entrant]:
        """Those who were found not to be there, and have made no move before or since."""
        return self.defaulted - self.attended

    @property
    def size(self) -> int:
        """How many entrants to plan for. Until the start, that includes the invited."""
        return len(self.field if self.started else self.entries)

    @property
    def byes(self) -> list[tuple[int, Entrant]]:
        """The byes that count, each with its round."""
        given = ((draw.round, entrant) for draw in self.draws for entrant in draw.byes)
        return [bye for bye in given if bye not in self.lost_byes]

    @property
    def mirrored(self) -> bool:
        """Whether each deal is played twice. Before the start: if all who may enter do."""
        if self.started:
            return self.started[1]
        if self.terms.uploads_only:
            return True
        return self.terms.registration != "open" and not any(map(is_player, self.entries))

    @property
    def partner(self) -> str:
        return self.started[0] if self.started else partner_for(self.terms, self.mirrored)

    @property
    def round(self) -> int:
        return self.draws[-1].round if self.draws else 0

    @property
    def scheduled(self) -> int:
        """The highest number given to a match so far."""
        return len(self.outcomes) - 1

    @property
    def played(self) -> int:
        return len(self.finished - self.annulled)

    @property
    def walked_over(self) -> Numbers:
        return union(self.walkovers.values())

    @property
    def is_large(self) -> bool:
        """Whether it can take more than a few milliseconds to fold or to rank."""
        is_many = len(self.entries) > SMALL_FIELD or self.scheduled > FEW_MATCHES
        return bool(self.started) and is_many

    def includes(self, account: Entrant) -> bool:
        return account in self.entries or account in self.enrolled.teams

    def is_remote(self, entrant: Entrant) -> bool:
        """Whether this entrant sends its own moves."""
        return is_player(entrant) and entrant not in self.submissions

    def is_untried(self, entrant: Entrant) -> bool:
        """Whether nothing has shown yet that this remote entrant is there."""
        return self.is_remote(entrant) and entrant not in self.attended

    def occupant_for(self, entrant: Entrant) -> str:
        """Who takes this entrant's seats."""
        submission = self.submissions.get(entrant)
        return _as_bot(submission) if submission else entrant

    def bot_played_for(self, entrant: Entrant) -> HandIn | None:
        played = self.submissions.get(entrant)
        return next((b for b in self.handed_in.get(entrant, ()) if b.submission == played), None)

    def matches_of(self, entrants: Iterable[Entrant]) -> Numbers:
        return union(self.matches.get(entrant, NONE) for entrant in entrants)

    def matches_in(self, round_: int) -> Numbers:
        return union(Numbers(draw.numbers) for draw in self.draws if draw.round == round_)

    def matches_at(self, position: int) -> Numbers:
        """The matches of the pairing at this position."""
        draw = self.draws[bisect_right(self.draws, position, key=attrgetter("first_pairing")) - 1]
        return union(map(Numbers, draw.matches_at(position - draw.first_pairing)))

    def position_of(self, number: int) -> int:
        """Where a match's pairing is in `pairings`."""
        draw = self.draws[bisect_right(self.draws, number, key=attrgetter("numbers.start")) - 1]
        return draw.first_pairing + (number - draw.numbers.start) // 2 % draw.pairings

    def deal_at(self, number: int) -> int:
        """Which deal a match is played on, from 1."""
        if self.terms.common_deals:  # then there is one draw, whose pairings take a deal in turn
            return (pair_of(number) - 1) // len(self.pairings) + 1
        return pair_of(number)

    def sides_of(self, number: int) -> dict[Team, Entrant]:
        _, first, second, *_ = self.pairings[self.position_of(number)]
        return {"home": first, "away": second} if number % 2 else {"home": second, "away": first}

    def winner_of(self, number: int) -> Entrant | None:
        outcome = self.outcomes[number]
        if outcome is None or outcome.winner is None or outcome.winner == "draw":
            return None
        return self.sides_of(number)[outcome.winner]

    def forfeiters_of(self, number: int) -> set[Entrant]:
        if number not in self.forfeited:
            return set()
        winner = self.winner_of(number)
        return {entrant for entrant in self.sides_of(number).values() if entrant != winner}

    def pair_score(self, number: int) -> int | None:
        """The first entrant's half points from a match's pair, once both have a result."""
        odd = number - 1 + number % 2
        at_home, away = self.outcomes[odd], self.outcomes[odd + 1]
        if not (at_home and at_home.winner and away and away.winner):
            return None
        return at_home.half_points("home") + away.half_points("away")


def _as_bot(submission: str) -> str:
    return f"bot:{bot_of(submission)}"


def partner_for(terms: Terms, mirrored: bool) -> str:
    return terms.partner or (SELF if mirrored else DEFAULT_PARTNER)
