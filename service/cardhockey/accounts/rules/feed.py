"""The kinds of notice. A notice holds only ids, so it cannot show what its reader may not see."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Literal, NamedTuple, TypeAlias

Subject: TypeAlias = Literal["match", "tournament", "ladder", "submission"]

_SUBJECTS: dict[str, Subject] = {"m": "match", "t": "tournament", "l": "ladder", "s": "submission"}

OLDEST = 0  # in place of a cursor: from the oldest notice that is kept


class Kind(Enum):
    """Each has the code under which it is stored, which must never change, and its meaning."""

    invited = "mi", "A seat in this match is kept for you."
    rematch_offered = "mr", "A seat in this rematch is kept for you.", "rematch_of"
    invitation_closed = "mc", "The seat is no longer kept for you, and you did not take it."
    invitation_declined = "md", "A player declined a seat in your match.", "player_id"
    match_started = "ms", "Play began in a match that you sit in or created."
    seat_taken_over = "mh", "A stand-in has your seat, which you did not ask for."
    match_ended = "me", "A match that you sit in or created was finished or abandoned."

    tournament_invited = "ti", "A place in this tournament is kept for you."
    tournament_invitation_closed = "tc", "The place is no longer kept, and you did not take it."
    tournament_started = "ts", "A tournament that you entered or organise began."
    tournament_ended = "te", "It was finished, cancelled or deleted."
    tournament_reopened = "tr", "It had ended, but its forfeits are being played again."
    tournament_link_used = "tk", "Someone signed in as you with a link from its staff.", "player_id"

    ladder_invited = "li", "A place on this ladder is kept for you."
    ladder_invitation_closed = "lc", "The place is no longer kept, and you did not take it."
    ladder_started = "ls", "You opened this ladder, or became a member of it."
    ladder_ended = "le", "A ladder that you belong to or organise was closed or deleted."
    rating_settled = "lr", "The rating of your version is no longer provisional.", "submission_id"
    ladder_link_used = "lk", "Someone signed in as you with a link from its staff.", "player_id"

    submission_accepted = "sa", "Your upload passed its check."
    submission_rejected = "sr", "Your upload failed its check. Its report says why."

    def __init__(self, code: str, meaning: str, also: str = "") -> None:
        self.code = code
        self.subject = _SUBJECTS[code[0]]
        self.meaning = meaning
        self.fields = (f"{self.subject}_id", also) if also else (f"{self.subject}_id",)


class Notice(NamedTuple):
    kind: Kind
    ids: tuple[str, ...]  # one for each of the kind's fields
    reader: str


class Entry(NamedTuple):
    """A notice in its place in a feed."""

    cursor: int
    at: int
    kind: Kind
    ids: tuple[str, ...]
    version: int  # of the commit that caused it


class FeedPage(NamedTuple):
    entries: list[Entry]
    cursor: int  # where to read on from
    latest: int  # the cursor of now

    @property
    def more(self) -> bool:
        return self.cursor != self.latest


NOBODY: frozenset[str] = frozenset()


def feed_topic(player: str) -> str:
    """What to subscribe to, to be woken by a new notice."""
    return f"feed:{player}"


def tell(readers: Iterable[str], kind: Kind, *ids: str) -> Iterator[Notice]:
    return (Notice(kind, ids, reader) for reader in readers)
