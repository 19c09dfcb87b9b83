"""The one way in which an event-sourced aggregate, such as a match, is loaded and changed.

The repository recognises a request that is sent twice in two ways.

- A request with an `Idempotency-Key` stores a receipt together with its events. The second request
  finds the receipt, and gets the state that the first one led to.
- A move that carries a `version` gets a command id that is a digest of the match, the player, that
  version and the move. The second request finds the same id in the stream.

A cached state is never trusted by itself: a read compares its last entry with the stream's, and so
does an append.
"""

import logging
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, compress, filterfalse, takewhile
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, cast

import orjson

from cardhockey.caching import Memo
from cardhockey.commits import Change, Claim, Commit, Folded
from cardhockey.config import Config
from cardhockey.engine import Refusal, plain
from cardhockey.ids import ID, new_command_id
from cardhockey.news import News
from cardhockey.paging import batches
from cardhockey.refusals import KeyReused, Unavailable
from cardhockey.store.database import Database, Write
from cardhockey.store.due import Due, DueSet
from cardhockey.store.lists import Lists
from cardhockey.store.pubsub import Hub, Note
from cardhockey.store.quotas import Charge, spend_later
from cardhockey.store.streams import Append, Conflict, EncodedCommit, Posting, Streams

log = logging.getLogger(__name__)

S = TypeVar("S", bound=Folded)  # the state
C = TypeVar("C")  # a command
E = TypeVar("E")  # an event
T = TypeVar("T")
Progress: TypeAlias = Callable[[Collection[str]], Iterable[str]]

# Each conflict means that another request got through, so this is reached only in a stampede.
ATTEMPTS = 100
_REBUILT_AT_ONCE = 100


class Request(NamedTuple, Generic[C]):
    """Commands whose events are to be stored as one commit."""

    commands: Sequence[C]
    actor: str = ""
    command_id: int | None = None  # if it is the same each time that the request is sent
    writes: Sequence[Write] = ()  # these are made with the commit, or not at all


class Parts(NamedTuple):
    """What every repository works with."""

    db: Database
    due: DueSet
    hub: Hub
    config: Config
    posting: Callable[[Any, Commit[Any]], Posting]  # the line in a feed for a notice of a commit


class Repository(ABC, Generic[S, C, E]):
    """A subclass supplies its codec, rules, projections, notices, due work and costs.

    The cache is never the truth. A read compares it with the stream, and so does an append.
    """

    kind: ClassVar[str]
    cache_size: ClassVar[int]  # in the units of `weight`
    commits_at_once: ClassVar[int]  # a long fold lets other requests run between its reads
    lists: Lists[Any]

    def __init__(self, parts: Parts) -> None:
        self._db, due, hub, self._config, self._posting = parts
        self.streams = Streams(self._db, due, hub, self.kind)
        self._cache = Memo(self.cache_size)
        hub.folds[self.kind] = self._hear

    @abstractmethod
    def encode(self, events: tuple[E, ...]) -> str: ...

    @abstractmethod
    def decode(self, payload: str) -> tuple[E, ...]: ...

    @abstractmethod
    def decide(self, before: S | None, commands: Sequence[C]) -> tuple[E, ...]:
        """The events that follow from these commands. Raises a `Refusal` if the rules say no."""

    @abstractmethod
    def evolve(self, id_: str, commits: Sequence[Commit[E]], before: S | None) -> S: ...

    @abstractmethod
    def projections(self, before: S | None, after: S) -> list[Write]:
        """The writes that keep lists in step with an append."""

    @abstractmethod
    def notices(self, before: S | None, after: S) -> Iterable[object]:
        """What accounts' feeds are told of an append. A rebuild tells them nothing again."""

    @abstractmethod
    def due_work(self, after: S, events: Sequence[E], now: int) -> Due:
        """What workers must do after these events, and when. A rebuild gives no events."""

    @abstractmethod
    def charges(self, before: S | None, after: S, append: Append) -> Iterable[Charge]:
        """Whose quotas pay for an append, and for all that it will make the service store."""

    @abstractmethod
    def missing(self, id_: str) -> Refusal:
        """What to tell someone who asks for an id that is not there."""

    def is_deleted(self, state: S) -> bool:
        return False

    def renewals(self, state: S) -> list[Write]:
        """Those of a state's projections that can be written again and again."""
        return self.projections(None, state)

    def outlives_its_stream(self, id_: str) -> bool:
        """Whether an item is rightly listed, although it has no stream."""
        return False

    def is_ordinary(self, before: S, after: S) -> bool:
        """Whether an append has no notices or charges, and can leave its due work as it is."""
        return False

    def topics(self, before: S | None, after: S) -> list[str]:
        """Who is woken by an append, apart from its stream's followers. They are told its id."""
        return []

    def news(self, state: S) -> News:
        return News(state.id, state)

    def weight(self, state: S) -> int:
        return 1

    def compute(self, work: Callable[[], T]) -> T:
        """Decide or fold. A kind for which that can take long does it out of the way."""
        return work()

    def checkpoint(self, id_: str) -> S | None:
        """A past state to fold on from. Like the cache, it is compared with the stream."""
        return None

    def pack(self, state: S) -> bytes:
        """The whole stream as one value that starts with its head, if nothing can follow it."""
        return b""

    def unpack(self, id_: str, packed: bytes) -> list[Commit[E]]:
        raise NotImplementedError

    # Reading

    def get(self, id_: str, heard: S | None = None) -> S:
        """The latest state, or a refusal. One that a follower has just `heard` spares the read."""
        state = heard or self.load(id_)
        if state is None or self.is_deleted(state):
            raise self.missing(id_)
        return state

    def find(self, id_: str, *, keep: bool = True) -> S | None:
        """The latest state, unless there is none or it has been deleted."""
        state = self.load(id_, keep=keep)
        return None if state is None or self.is_deleted(state) else state

    def load(self, id_: str, *, keep: bool = True) -> S | None:
        """The state as Redis has it now. A bulk reader passes `keep=False` to spare the cache."""
        if not ID.fullmatch(id_):
            return None
        known = self._cached(id_)
        start = known or self.checkpoint(id_)
        state = self._fold_on(id_, start)
        if start and not state:  # it was removed or packed, or a restore gave it another past
            self._cache.forget(id_)
            state = self._fold_on(id_, None)
        if state and keep and state is not known:
            self._keep(state)
        return state

    def load_each(self, ids: Sequence[str]) -> Iterator[S]:
        """Those that exist. The cached ones are all brought up to date in one round trip."""
        known = {id_: state for id_ in ids if (state := self._cached(id_))}
        starts = {id_: state.last.version for id_, state in known.items()}
        tails = dict(zip(known, self.streams.tails(starts), strict=True))
        for id_ in ids:
            if not (tail := tails.get(id_)) or tail[0][:3] != known[id_].last[:3]:
                yield from filter(None, [self.load(id_)])
            elif len(tail) > 1:
                self._keep(state := self._fold(id_, tail[1:], known[id_]))
                yield state
            else:
                yield known[id_]

    def survey(self, ids: Sequence[str], *, strict: bool = False) -> list[S]:
        """Those that exist, as far as their projections need. If `strict`, damage is an error."""
        load = partial(self.load, keep=False) if strict else self.load_intact
        return list(filter(None, map(load, ids)))

    def load_intact(self, id_: str) -> S | None:
        """For upkeep, which one damaged stream must not stop."""
        try:
            return self.load(id_, keep=False)
        except (ValueError, LookupError, TypeError, Refusal, zlib.error) as error:
            # Its words may quote a seed.
            log.error(
                "%s is damaged, and is passed over: %s",
                self.streams.topic(id_),
                type(error).__name__,
            )
            return None

    def commits(self, id_: str, after: int = 0) -> Iterator[Commit[E]]:
        """The commits that have an event later than this version."""
        return (self._decoded(each) for part in self._parts(id_, after + 1) for each in part)

    # Writing

    def change(
        self,
        id_: str,
        plan: Callable[[S], Request[C]],
        claim: Claim | None = None,
        *,
        seen: int | None = None,
        dispatch: bool = True,
    ) -> Change[S]:
        """Commit what `plan` makes of the latest state, again and again until nobody gets in first.

        `seen` is the version that the sender last saw. A request with a `command_id` that was
        stored after that version is a resend, and gets its first answer.
        """

        def attempt() -> Change[S]:
            state = self.get(id_)
            request = plan(state)
            if request.command_id and seen is not None and seen < state.last.version:
                for earlier in self.commits(id_, seen):
                    if earlier.command == request.command_id:
                        return self._repeat(id_, earlier.since, earlier.version)
            if not request.commands:
                return Change(state, state.last.version)
            return self.commit(id_, state, request, claim, dispatch=dispatch)

        for _ in range(ATTEMPTS):
            with suppress(Conflict):
                return self.once(claim, attempt)
        raise Unavailable(
            f"Too many requests are changing this {self.kind} at once. Send it again."
        )

    def guess(
        self, id_: str, plan: Callable[[S], Request[C]], claim: Claim | None, seen: int | None
    ) -> Append | None:
        """What `change` would append, if the cache is current. Any other answer needs a read."""
        if (known := self._cached(id_)) is None or seen not in (None, known.last.version):
            return None
        try:
            request = plan(known)
            return self._prepare(id_, known, request, claim) if request.commands else None
        except Exception:  # `change` will meet it again, if it is real
            return None

    def accept(self, append: Append) -> Change[S]:
        """Once an append has been stored."""
        assert append.news
        after: S = append.news.state
        self._keep(after)
        return Change(after, after.last.since)

    def once(self, claim: Claim | None, act: Callable[[], Change[S]]) -> Change[S]:
        """Do `act`, which passes the claim to its append, unless it was done with this claim."""
        if first := self._recall(claim):
            return first
        try:
            return act()
        except (Refusal, Conflict):
            # Its twin may have got in first, and be the very reason for the refusal.
            if first := self._recall(claim):
                return first
            raise

    def commit(
        self,
        id_: str,
        before: S | None,
        request: Request[C],
        claim: Claim | None = None,
        *,
        dispatch: bool = True,
    ) -> Change[S]:
        """Decide and append, or raise `Conflict` if the stream no longer ends at `before`.

        A caller that goes on with the due work itself passes `dispatch=False`.
        """
        append = self._prepare(id_, before, request, claim)
        self.streams.append(append)
        change = self.accept(append)
        if dispatch:
            self.streams.dispatch(append.due)
        return change

    def create_each(self, requests: Mapping[str, Request[C]]) -> list[bool]:
        """Begin a stream under each of these ids that is free, with one fsync for all."""
        states = (self._after(id_, None, request) for id_, request in requests.items())
        return self.add_each([self.addition(state, [state.last]) for state in states])

    def add(self, state: S, commits: Sequence[Commit[E]], claim: Claim | None = None) -> Change[S]:
        """Store a stream that was made elsewhere. Raises `Conflict` if its id is taken."""
        self.streams.append(append := self._append_of(None, state, commits, claim=claim))
        self.streams.dispatch(append.due)
        return Change(state, 0)

    def addition(self, state: S, commits: Sequence[Commit[E]]) -> Append:
        """A stream that was made elsewhere, ready for `add_each`."""
        return self._append_of(None, state, commits)

    def add_each(self, additions: Sequence[Append]) -> list[bool]:
        """As `add`, with one fsync for all. Says of each whether its id was free."""
        made = self.streams.append_each(additions)
        for append in compress(additions, made):
            self.streams.dispatch(append.due)
        return made

    def dispatch(self, state: S) -> None:
        """Enqueue the work that the last commit made due."""
        self.streams.dispatch(self.due_work(state, state.last.events, self._db.now()))

    def remove(self, state: S, writes: Sequence[Write] = (), due: Due | None = None) -> None:
        """Delete a stream, or raise `Conflict` if it has moved on."""
        writes = [*writes, ("DEL", self.streams.key(state.id))]
        topics = [self.streams.topic(state.id)]
        self.streams.append(Append(state.id, state.last.head, (), writes, due or {}, topics=topics))
        self.streams.dispatch(due or {})
        self._cache.forget(state.id)

    def rewrite(self, state: S, edit: Callable[[E], E], writes: Sequence[Write] = ()) -> S:
        """Take something out of a stream's past. Raises `Conflict` if it has moved on.

        Each commit gets a new command id, so that no process trusts what it has cached.
        """
        commits = [c._replace(events=tuple(map(edit, c.events))) for c in self.commits(state.id)]
        if not commits or commits[-1].head != state.last.head:
            raise Conflict
        commits = [each._replace(command=new_command_id()) for each in commits]
        after = self._fold(state.id, commits, None)
        encoded = [EncodedCommit(*commit[:4], self.encode(commit.events)) for commit in commits]
        writes = [*writes, *self.projections(state, after)]
        self.streams.append(Append(state.id, state.last.head, encoded, writes, afresh=True))
        self._keep(after)
        return after

    def rebuild(self, progress: Progress = iter, *, strict: bool = False) -> Iterator[S]:
        """Put every projection and all due work right, and give each state as it is done.

        Nothing is cleared first, so a list that was whole stays whole even if this is cut short.
        """
        census, all_ids = self.lists.census(), self.streams.ids()
        for ids in batches(progress(all_ids), _REBUILT_AT_ONCE):
            while states := self.survey(ids, strict=strict):
                appends = [self._renewal(s, self.due_work(s, (), self._db.now())) for s in states]
                appends = [
                    a._replace(writes=census.mending(a.stream_id, a.writes)) for a in appends
                ]
                made = self.add_each(appends)
                yield from compress(states, made)
                ids = [state.id for state, is_made in zip(states, made, strict=True) if not is_made]
        strays = filterfalse(self.outlives_its_stream, census.ids() - all_ids)
        for ids in batches(strays, _REBUILT_AT_ONCE):
            self.streams.append_each([Append(id_, "", (), census.mending(id_, ())) for id_ in ids])

    def renew(self, states: Sequence[S]) -> None:
        """Store these as this release would have, except any that has changed meanwhile."""
        self.streams.append_each([self._renewal(state, {}) for state in states])

    def _hear(self, note: Note) -> News | None:
        """Fold another process's append into the cache, if it follows on."""
        known, entry = self._cached(note.about), EncodedCommit(*note.entry)
        if known and known.last.head == note.previous:
            self._keep(known := self.evolve(note.about, [self._decoded(entry)], known))
        return self.news(known) if known and known.last[:3] == entry[:3] else None

    def _prepare(
        self, id_: str, before: S | None, request: Request[C], claim: Claim | None
    ) -> Append:
        after = self.compute(lambda: self._after(id_, before, request))
        return self._append_of(before, after, [after.last], request.writes, claim)

    def _after(self, id_: str, before: S | None, request: Request[C]) -> S:
        events = self.decide(before, request.commands)
        since, latest = before.last[:2] if before else (0, 0)
        at = max(self._db.now(), latest)  # hosts' clocks may differ a little
        command_id = request.command_id or new_command_id()
        commit = Commit(since + len(events), at, command_id, request.actor, events)
        return self.evolve(id_, [commit], before)

    def _renewal(self, state: S, due: Due) -> Append:
        writes = self.renewals(state)
        return Append(state.id, state.last.head, (), writes, due, packed=self.pack(state))

    def _append_of(
        self,
        before: S | None,
        after: S,
        commits: Sequence[Commit[E]],
        writes: Sequence[Write] = (),
        claim: Claim | None = None,
    ) -> Append:
        if packed := self.pack(after):
            commits = commits[-1:]  # for the note and the receipt
        encoded = [EncodedCommit(*commit[:4], self.encode(commit.events)) for commit in commits]
        head, topics = before.last.head if before else "", self.topics(before, after)
        writes, news = [*writes, *self.projections(before, after)], self.news(after)
        if before and not claim and self.is_ordinary(before, after):
            return Append(after.id, head, encoded, writes, topics=topics, news=news)
        postings = [self._posting(each, after.last) for each in self.notices(before, after)]
        topics += [each.topic for each in postings]
        due = self.due_work(after, after.last.events, self._db.now())
        append = Append(
            after.id, head, encoded, writes, due, claim, packed, postings, False, topics, news
        )
        for charge in self.charges(before, after, append) if self._config.rate_limits else ():
            writes += spend_later(self._db, charge)
        return append

    def _recall(self, claim: Claim | None) -> Change[S] | None:
        if claim is None or (receipt := self.streams.receipt(claim)) is None:
            return None
        if receipt.fingerprint != claim.fingerprint:
            raise KeyReused("This Idempotency-Key was used for another request. Use a new key.")
        return self._repeat(receipt.id, receipt.since, receipt.version)

    def _repeat(self, id_: str, since: int, version: int) -> Change[S]:
        """The answer that the request which ended at this version got."""
        state = self.get(id_)
        if state.last.version > version:
            stream = chain.from_iterable(self._parts(id_, 1))
            past = takewhile(lambda commit: commit.version <= version, stream)
            state = self._fold(id_, list(past), None)
        return Change(state, since, repeated=True)

    def _fold_on(self, id_: str, state: S | None) -> S | None:
        """Fold what follows `state`. Gives None if the stream does not pass through it."""
        unchecked = state.last if state else None
        for part in self._parts(id_, unchecked.version if unchecked else 0):
            if unchecked and part[0].head != unchecked.head:
                return None
            if new := part[1:] if unchecked else part:
                state = self._fold(id_, new, state)
            unchecked = None
        return None if unchecked else state

    def _fold(self, id_: str, part: Sequence[EncodedCommit | Commit[E]], state: S | None) -> S:
        return self.compute(lambda: self.evolve(id_, list(map(self._decoded, part)), state))

    def _parts(self, id_: str, start: int) -> Iterator[Sequence[EncodedCommit | Commit[E]]]:
        while part := self.streams.read(id_, start, self.commits_at_once):
            if isinstance(part, bytes):
                if rest := [each for each in self.unpack(id_, part) if each.version >= start]:
                    yield rest
                return
            start, more = part[-1].version + 1, len(part) == self.commits_at_once
            yield part
            if not more:
                return

    def _decoded(self, commit: EncodedCommit | Commit[E]) -> Commit[E]:
        if not isinstance(commit, EncodedCommit):
            return commit
        version, at, command, actor, payload = commit
        return Commit(version, at, command, actor, self.decode(payload))

    def _cached(self, id_: str) -> S | None:
        return cast("S | None", self._cache.find(id_))

    def _keep(self, state: S) -> None:
        self._cache.keep(state.id, state, min(self.weight(state), self.cache_size))


class JsonEvents(Repository[S, E, E], Generic[S, E]):
    """A command is an event that a use case has decided, and a payload is a JSON list of them."""

    event_types: Mapping[str, type[E]]

    def encode(self, events: tuple[E, ...]) -> str:
        return orjson.dumps(list(map(plain.write_tagged, events))).decode()

    def decode(self, payload: str) -> tuple[E, ...]:
        listed = orjson.loads(payload)
        return tuple(plain.read_tagged(self.event_types, each, "event") for each in listed)

    def decide(self, before: S | None, commands: Sequence[E]) -> tuple[E, ...]:
        return tuple(commands)
