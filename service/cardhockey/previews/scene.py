"""All that a preview shows. It is made from a spectator's view, so it can hold no secret."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

from cardhockey import __version__
from cardhockey.engine.cards import Cards
from cardhockey.engine.plain import Json
from cardhockey.engine.rulesets import RULESETS
from cardhockey.engine.seats import TEAMS

_PERIODS = 3
_PILE_SHOWN = 4
_ENDINGS = {"resignation": "By resignation", "forfeit": "By forfeit"}  # the score may mislead
_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}


class Side(NamedTuple):
    country: str
    name: str
    goals: int


class Sitter(NamedTuple):
    name: str
    avatar: str
    cards: int
    role: str  # in the pub game
    played_last: bool


class Scene(NamedTuple):
    game: str
    stage: str  # such as "Round 2" or "Final"
    news: str  # such as "Goal!" or "Canada wins"
    home: Side
    away: Side
    seats: tuple[Sitter, ...]
    pile: Cards  # face up, the top one last

    @classmethod
    def of(cls, view: Json, country_names: Mapping[str, str]) -> "Scene":
        """`view` is a match as the API gives it to someone without a token."""
        sides = {
            team: Side(country, country_names[country], view["score"][team])
            for team, country in view["countries"].items()
        }
        last = view["last_play"] if view["played"] else None
        # In the classic game a goal clears the table, but its two cards are the story.
        pile = view.get("ice") or view.get("table") or view["played"][-2:]
        return cls(
            RULESETS[view["ruleset"]].name,
            _stage(view),
            _news(view, sides, last),
            sides["home"],
            sides["away"],
            tuple(_sitter(view, seat, last) for seat in view["seats"]),
            tuple(pile[-_PILE_SHOWN:]),
        )

    @property
    def title(self) -> str:
        return f"{self.home.name} {self.home.goals}\u2013{self.away.goals} {self.away.name}"

    @property
    def description(self) -> str:
        home, away = (
            " and ".join(dict.fromkeys(_isolated(each.name) for each in self.seats[first::2]))
            for first in range(len(TEAMS))
        )
        news = self.news if self.news.endswith("!") else f"{self.news}."
        return f"{self.game} rules. {self.stage}: {news} {home} against {away}."

    @property
    def digest(self) -> str:
        """It changes whenever the picture may."""
        return blake2b(repr((__version__, self)).encode(), digest_size=8).hexdigest()


def _stage(view: Json) -> str:
    if view["reason"]:
        return _ENDINGS.get(view["reason"], "Final")
    if not view["period"]:
        return "Warm-up"
    if view["period"] > _PERIODS:
        return "Sudden death"
    return f"{'Round' if view['ruleset'] == 'classic' else 'Period'} {view['period']}"


def _news(view: Json, sides: Mapping[str, Side], last: Json | None) -> str:
    if view["reason"]:
        winner = sides.get(view["winner"])
        return f"{winner.name} wins" if winner else "A draw" if view["winner"] else "Abandoned"
    if view["status"] == "waiting":
        return "Waiting for players"
    if last is None:
        return "Face-off"
    if last["call"]:
        return f"{last['call'].capitalize()}!"
    if "puck" in view:
        holder = sides.get(view["puck"])
        return f"Puck to {holder.name}" if holder else "Loose puck"
    rank = last["card"][0]
    return f"Match the {_RANKS.get(rank, rank)}"


def _sitter(view: Json, seat: Json, last: Json | None) -> Sitter:
    number = seat["seat"]
    who = seat["player"] or seat["bot"] or {"name": seat["guest"] or "Open seat"}
    role = next((role for role in ("dealer", "skippy") if view.get(role) == number), "")
    played_last = last is not None and last["seat"] == number
    return Sitter(who["name"], who.get("avatar", "goalie"), seat["cards"], role, played_last)


def _isolated(name: str) -> str:
    """A name that is written from right to left must not reorder the words around it."""
    return name if name.isascii() else f"\u2068{name}\u2069"
