"""The four seats, their teams, and who sits in them."""

import reprlib
from typing import Annotated, Literal, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

Team: TypeAlias = Literal["home", "away"]
TEAMS: tuple[Team, Team] = ("home", "away")
SEATS = (0, 1, 2, 3)
OPEN = "open"


def check_seat(seat: int) -> int:
    if seat not in SEATS:
        raise ValueError(f"{reprlib.repr(seat)} is not a seat: they are numbered 0 to 3")
    return seat


def check_occupant(text: str) -> str:
    Place.of(text)
    return text


Seat: TypeAlias = Annotated[int, check_seat]
Occupant: TypeAlias = Annotated[str, check_occupant]


def team_of(seat: Seat) -> Team:
    return TEAMS[seat % 2]


def seat_after(seat: Seat, steps: int = 1) -> Seat:
    return (seat + steps) % 4


def partner_of(seat: Seat) -> Seat:
    return seat_after(seat, 2)


def opponents_of(seat: Seat) -> tuple[Seat, Seat]:
    return (0, 2) if seat % 2 else (1, 3)


def at_seat(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    """A copy of four per-seat values with one of them changed."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


class Score(NamedTuple):
    home: int = 0
    away: int = 0

    def of(self, team: Team) -> int:
        return self.home if team == "home" else self.away

    def with_goal(self, team: Team) -> "Score":
        return Score(self.home + (team == "home"), self.away + (team == "away"))

    @property
    def leader(self) -> Team | None:
        if self.home == self.away:
            return None
        return "home" if self.home > self.away else "away"


class Countries(NamedTuple):
    home: str = "CA"
    away: str = "US"


class Place(NamedTuple):
    """Who has a seat. At most one of the first four fields is set; none means an open seat."""

    player: str | None = None
    bot: str | None = None
    guest: str | None = None  # the name of someone with no account here
    invited: str | None = None  # the player for whom the seat is kept
    stand_in: str | None = None  # the bot that plays while the owner is absent
    misses: int = 0  # substituted moves in a row
    faults: int = 0  # substituted moves in the whole match

    @classmethod
    def of(cls, occupant: str) -> "Place":
        match occupant.partition(":"):
            case ("open", "", ""):
                return cls()
            case ("player", _, player) if player:
                return cls(player=player)
            case ("bot", _, bot) if bot:
                return cls(bot=bot)
            case ("guest", _, guest) if guest:
                return cls(guest=guest)
            case ("invited", _, player) if player:
                return cls(invited=player)
        raise ValueError(
            f"{reprlib.repr(occupant)} is not one of open, player:ID, bot:NAME, guest:NAME"
            " and invited:ID"
        )

    @property
    def occupant(self) -> Occupant:
        kinds = zip(self._fields[:4], self, strict=False)
        return next((f"{kind}:{who}" for kind, who in kinds if who), OPEN)

    @property
    def taken(self) -> bool:
        return bool(self.player or self.bot or self.guest)

    @property
    def playing_bot(self) -> str | None:
        """The bot that makes this seat's moves now, if one does."""
        return self.bot or self.stand_in
