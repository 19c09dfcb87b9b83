"""The state of a submission, and which lists it is in."""

from base64 import b32encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal, Protocol, TypeAlias

from cardhockey.accounts.rules.feed import Kind, Notice, tell
from cardhockey.commits import Commit
from cardhockey.ids import bot_of
from cardhockey.paging import Listing, position
from cardhockey.submissions.rules import events as e

Status: TypeAlias = Literal["checking", "accepted", "rejected"]

DELETED_BOT = "Deleted bot"


class Budgeted(Protocol):
    """The terms of a contest that give its uploaded bots their budget."""

    @property
    def move_fuel(self) -> int | None: ...
    @property
    def memory_mb(self) -> int | None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Submission:
    id: str
    created_at: int
    owner: str
    name: str
    sha256: str
    size: int
    move_fuel: int
    memory_mb: int
    alias: str = ""
    note: str = ""
    shown_as: str = ""
    revision: int = 1  # of the rules by which its file is read
    status: Status = "checking"
    requested: tuple[str, ...] = ()  # the games that it is checked for
    check_budget: tuple[int, int] = (0, 0)  # fuel and memory
    rulesets: tuple[str, ...] = ()  # those that it passed
    public: bool = False
    organisers: tuple[str, ...] = ()  # who may read its source
    deleted: bool = False

    @property
    def entrant(self) -> str:
        return f"bot:{bot_of(self.id)}"

    @property
    def public_name(self) -> str:
        """A file for a course is often called after its student, so a contest does not show it."""
        return self.shown_as or (self.alias if self.alias and self.organisers else self.name)

    @property
    def users(self) -> str:
        """The name of the lists of the matches and the contests that need it."""
        return users_of(self.id)

    @property
    def awaits_check(self) -> bool:
        return self.status == "checking" and not self.deleted

    def listings(self) -> set[Listing]:
        """The lists are `of:OWNER`, `public` and `deleted:OWNER`."""
        names = [f"deleted:{self.owner}" if self.deleted else f"of:{self.owner}"]
        names += ["public"] if self.public and self.rulesets and not self.deleted else []
        return {(name, position(self.created_at, self.id)) for name in names}


@dataclass(frozen=True, slots=True, kw_only=True)
class Stored(Submission):
    """With what only its stream tells, and a list leaves out."""

    last: Commit[e.Event]
    asker: str  # whose turn its check waits for: the organiser's, if it came in a class's folder


def fold(id_: str, commits: Sequence[Commit[e.Event]], before: Stored | None) -> Stored:
    state = before
    for commit in commits:
        asker = state.asker if state and state.awaits_check else commit.actor
        for event in commit.events:
            if isinstance(event, e.Uploaded):  # which may follow a deletion
                state = Stored(id=id_, created_at=commit.at, last=commit, asker="", **vars(event))
            elif state:
                state = _evolve(state, event)
        assert state
        state = replace(state, last=commit, asker=asker or state.owner)
    assert state
    return state


def users_of(submission_id: str) -> str:
    return f"needs:{bot_of(submission_id)}"


def id_for(owner: str, file_sha256: str) -> str:
    """The same file from the same owner is the same submission. Never change this formula."""
    return b32encode(sha256(f"{owner} {file_sha256}".encode()).digest())[:20].decode().lower()


def _evolve(state: Stored, event: e.Event) -> Stored:
    match event:
        case e.CheckRequested(rulesets, move_fuel, memory_mb, revision):
            games, budget = state.requested + rulesets, (move_fuel, memory_mb)
            return replace(
                state, status="checking", requested=games, check_budget=budget, revision=revision
            )
        case e.Checked(rulesets):
            return replace(state, status="accepted" if rulesets else "rejected", rulesets=rulesets)
        case e.PublicityChanged(public):
            return replace(state, public=public)
        case e.SourceShared(organiser):
            return replace(state, organisers=(*state.organisers, organiser))
        case e.Deleted():
            return replace(state, deleted=True)
    raise TypeError(event)


def notices_of(before: Submission | None, after: Submission) -> Iterator[Notice]:
    if before and before.awaits_check and after.status != "checking":
        kind = Kind.submission_accepted if after.status == "accepted" else Kind.submission_rejected
        yield from tell({after.owner}, kind, after.id)
