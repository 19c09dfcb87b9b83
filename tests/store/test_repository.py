"""The repository's contract, for every kind of aggregate, on fakeredis and on real Redis."""

from queue import SimpleQueue

import pytest

from cardhockey.accounts.use_cases.following import subscribe
from cardhockey.commits import Claim
from cardhockey.engine import Create, Refusal, legal_moves
from cardhockey.ladders.rules import decisions as ladders
from cardhockey.ladders.rules.terms import Terms as LadderTerms
from cardhockey.news import News
from cardhockey.refusals import KeyReused, NotFound, Unavailable
from cardhockey.store import repository
from cardhockey.store.batches import Batches, Order
from cardhockey.store.due import LANES
from cardhockey.store.repository import Request
from cardhockey.store.requirements import is_kvrocks
from cardhockey.store.streams import Conflict
from cardhockey.submissions.rules import events
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.terms import Terms
from tests.processes import wait_for

CLAIM = Claim("key", "fingerprint")


class MatchKind:
    name = "matches"
    first = (Create(seed="s", seats=("player:p",) * 4, turn_seconds=60, visibility="public"),)
    public_list = "all"

    @staticmethod
    def next(state, choice=0):
        return [legal_moves(state.match, state.match.turn)[choice]]


class TournamentKind:
    name = "tournaments"
    terms = Terms(visibility="public", starts_at=2 * 10**12)
    first = decisions.create(terms, [], "p", "secret", decisions.Limits(100, 10**5))
    public_list = "public"

    @staticmethod
    def next(state, choice=0):
        return decisions.add(state, [f"bot:{state.last.version}-{choice}"])


class SubmissionKind:
    name = "submissions"
    first = (
        events.Uploaded(owner="p", name="Bot", sha256="0", size=1, move_fuel=1, memory_mb=1),
        events.Checked(("classic",)),
        events.PublicityChanged(True),
        events.CheckRequested(("pub",), 1, 1),
    )
    public_list = "public"

    @staticmethod
    def next(state, choice=0):
        return [events.SourceShared(f"{state.last.version}-{choice}")]


class LadderKind:
    name = "ladders"
    first = ladders.create(LadderTerms(visibility="public"), "p", "secret")
    public_list = "public"

    @staticmethod
    def next(state, choice=0):
        return ladders.invite(state, [f"player:{state.last.version}-{choice}"])


def content(state):
    return getattr(state, "match", state)


@pytest.fixture(params=[MatchKind, TournamentKind, SubmissionKind, LadderKind])
def kind(request):
    return request.param


@pytest.fixture
def rig(either_rig):
    return either_rig


@pytest.fixture
def here(rig, kind):
    """A repository that has created the aggregate "a", and hears no notices."""
    made = getattr(rig.another_process(), kind.name)
    made.commit("a", None, Request(kind.first))
    return made


@pytest.fixture
def there(rig, kind):
    return getattr(rig.another_process(), kind.name)


@pytest.fixture
def step(kind):
    return lambda state: Request(kind.next(state), "p")


def refuse(state):
    raise Refusal("No.")


def test_what_one_process_stores_another_folds_the_same(kind, here, there, step, monkeypatch):
    monkeypatch.setattr(there, "commits_at_once", 2)
    for _ in range(5):
        change = here.change("a", step)
    assert content(there.get("a")) == content(change.state)
    assert there.get("a").last == change.state.last
    assert list(there.commits("a", change.since)) == [change.state.last]
    assert len(list(there.commits("a"))) == 6


def test_an_unknown_id_is_not_found(here, step):
    assert here.load("b") is here.load("no such:id") is None
    with pytest.raises(NotFound):
        here.change("b", step)


def test_an_id_is_created_once(kind, here, there):
    with pytest.raises(Conflict):
        there.commit("a", None, Request(kind.first))


def test_a_change_that_is_overtaken_is_planned_again(here, there, step):
    planned = []

    def overtaken_once(state):
        if not planned:
            there.change("a", step)
        planned.append(state.last.version)
        return step(state)

    change = here.change("a", overtaken_once)
    assert planned[0] < planned[1] == change.since
    assert len(here.streams.read("a")) == 3


def test_a_change_that_is_always_overtaken_gives_up(here, there, step, monkeypatch):
    monkeypatch.setattr(repository, "ATTEMPTS", 3)
    with pytest.raises(Unavailable):
        here.change("a", lambda state: there.change("a", step) and step(state))
    assert len(here.streams.read("a")) == 4


def test_a_refusal_or_an_empty_request_writes_nothing(here):
    before = here.get("a")
    with pytest.raises(Refusal):
        here.change("a", refuse)
    assert here.change("a", lambda _: Request(())) == (before, before.last.version, False)
    assert len(here.streams.read("a")) == 1


@pytest.mark.parametrize("stale_answer", [refuse, lambda _: Request(()), None])
def test_a_stale_cache_never_gives_a_batch_its_answer(here, there, step, stale_answer):
    seen, outcomes = here.get("a").last.version, SimpleQueue()
    latest = there.change("a", step).state.last.version

    def plan(state):
        return (stale_answer or step)(state) if state.last.version == seen else step(state)

    Batches(here).submit(Order("a", plan, None, seen, outcomes.put))
    assert outcomes.get(timeout=60).since == latest


def test_a_claim_gets_its_first_answer_however_far_the_stream_has_gone(kind, here, there, step):
    first = here.change("a", step, CLAIM)
    here.change("a", step)
    again = there.change("a", refuse, CLAIM)
    assert (again.since, again.repeated) == (first.since, True)
    assert content(again.state) == content(first.state)
    with pytest.raises(KeyReused):
        there.change("a", step, CLAIM._replace(fingerprint="another"))


@pytest.mark.parametrize("refused", [False, True])
def test_twins_that_race_make_one_commit(here, there, step, refused):
    def beaten(state):
        there.change("a", step, CLAIM)
        return refuse(state) if refused else step(state)

    assert here.change("a", beaten, CLAIM).repeated
    assert len(here.streams.read("a")) == 2


def test_a_command_id_makes_a_resend_known(here, there, step):
    def same(state):
        return step(state)._replace(command_id=7)

    seen = here.get("a").last.version
    first = here.change("a", same, seen=seen)
    here.change("a", step)
    again = there.change("a", same, seen=seen)
    assert (again.state.last, again.repeated) == (first.state.last, True)
    assert len(here.streams.read("a")) == 3


def test_the_cache_is_dropped_when_a_restore_reuses_its_version(rig, kind, here, there, step):
    here.change("a", step)
    key = here.streams.key("a")
    (entry_id, fields), _ = rig.redis.xrange(key)
    rig.redis.delete(key)
    rig.redis.xadd(key, fields, id=entry_id)
    other = there.change("a", lambda state: Request(kind.next(state, 1))).state
    assert content(here.get("a")) == content(other)


def test_a_note_brings_followers_the_new_state(rig, kind, here, step, monkeypatch):
    if is_kvrocks(rig.redis):
        pytest.skip("its notes go out before their commits are saved, so they hold no events")
    listening = getattr(rig.service, kind.name)
    wait_for(rig.service.hub.listening.is_set, "the subscription")
    listening.get("a")
    with subscribe(rig.service, listening.streams.topic("a"), None) as follower:
        assert follower.wait(60) == News(), "the subscription has begun"
        monkeypatch.setattr(listening.streams, "read", None)
        latest = here.change("a", step).state
        assert content(follower.wait(60).state) == content(latest)


def test_many_are_brought_up_to_date_in_one_read(kind, here, there, step, monkeypatch):
    for id_ in "bc":
        here.commit(id_, None, Request(kind.first))
    there.remove(there.get("c"))
    latest = [there.change("a", step).state, here.get("b")]
    assert [state.last for state in here.load_each("abc")] == [state.last for state in latest]
    latest[1] = there.change("b", step).state
    monkeypatch.setattr(here.streams, "read", None)
    assert list(map(content, here.load_each("ab"))) == list(map(content, latest))


def test_time_never_runs_backwards_in_a_stream(rig, here, step):
    rig.time -= 5
    assert here.change("a", step).state.last.at == rig.time + 5


def test_a_removed_stream_is_gone_for_every_process(here, there, step):
    old = there.get("a")
    latest = here.change("a", step).state
    with pytest.raises(Conflict):
        here.remove(old)
    here.remove(latest)
    assert here.load("a") is there.load("a") is None


def test_a_rebuild_makes_lists_and_due_work_again(rig, kind, here, there, step):
    def projected():
        due = [rig.redis.zrange(rig.service.db.key("due", lane), 0, -1) for lane in LANES]
        return list(here.lists.walk(kind.public_list)), due

    here.change("a", step)
    before = projected()
    assert (len(before[0]), sum(map(len, before[1]))) == (1, 1)
    rig.redis.delete(*(rig.service.db.key("due", lane) for lane in LANES))
    rig.redis.zadd(here.lists.key(kind.public_list), {"0000000000001.phantom": 0})
    assert [state.id for state in there.rebuild()] == ["a"]
    assert (projected(), here.lists.size(kind.public_list)) == (before, 1)
