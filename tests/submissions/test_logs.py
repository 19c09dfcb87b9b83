import pytest

from cardhockey.matches.store import attachments
from cardhockey.tournaments.jobs import batches
from cardhockey.tournaments.use_cases import reading
from cardhockey_workers.runner import TaskExecutor
from tests.rig import id_of
from tests.runners.uploads import bot
from tests.submissions.handing import CHATTY, checked, cup, matches_of, moves_in, path_of


def public(user, file=CHATTY):
    made = checked(user, file, name="Chatty")
    user.patch(path_of(made), {"public": True})
    return made["entrant"]


def test_a_log_is_for_the_owner_alone_once_the_match_is_over(either_rig):
    owner, other = either_rig.register(), either_rig.register()
    entrant = public(owner)
    match = other.create(seats=["me", entrant, "bot:counter", "bot:counter"])
    for _ in range(3):
        either_rig.work()
        other.move(match)
    owner.get(f"{match}/logs", expect="match_not_over")
    either_rig.worker = TaskExecutor(either_rig.another_process())  # which has to catch up
    other.finish(match)

    (log,) = owner.get(f"{match}/logs")["items"]
    assert (log["seat"], log["name"], log["truncated"]) == (1, "Chatty", False)
    cards = [card for seat, card, _ in moves_in(owner, match) if seat == 1]
    assert [turn["output"].split()[1] for turn in log["turns"]] == cards
    assert {turn["output"].count("hand") for turn in log["turns"]} == {1}
    assert other.get(f"{match}/logs")["items"] == []
    either_rig.anyone.get(f"{match}/logs", expect=401)


def test_a_log_waits_for_the_mirrored_twin(rig, me, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    organiser = rig.register()
    tournament = cup(organiser, public(me), "bot:random", matches_per_pairing=4)
    while not matches_of(me, tournament):
        rig.worker.perform(rig.take_job("background"))
    (first,) = matches_of(me, tournament)
    assert "mirrored" in me.get(f"{first}/logs", expect="match_not_over")["detail"]
    rig.work()
    assert len(me.get(f"{first}/logs")["items"]) == 2
    assert organiser.get(f"{first}/logs")["items"] == []


def test_a_batch_that_is_played_again_logs_once(rig, me, monkeypatch):
    entrants = checked(me, CHATTY)["entrant"], "bot:random"
    once = cup(me, *entrants, seed="same")
    rig.work()
    twice = cup(me, *entrants, seed="same")
    with monkeypatch.context() as patched:
        patched.setattr(batches.decisions, "record", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rig.work()
    rig.wait(10)
    first, second = ([me.get(f"{m}/logs") for m in matches_of(me, t)] for t in (once, twice))
    assert first == second
    assert all(each["items"] for each in first)


def test_a_fault_reaches_the_owner_and_nobody_else(rig, me, caplog):
    file = bot("bytearray(30 << 20)")
    tournament = cup(me, checked(me, file)["entrant"], "bot:random", memory_mb=40)
    rig.work()
    match = matches_of(me, tournament)[0]
    fault = me.get(f"{match}/logs")["items"][0]["turns"][0]["fault"]
    assert (fault["reason"], fault["kind"]) == ("crash", "out_of_memory")
    assert 'File "bot.py"' in fault["detail"]
    assert "crash" in {substitute for *_, substitute in moves_in(me, match)}
    seen_by_operator = list(reading.hosted_faults(rig.service, id_of(tournament)))
    assert {each["detail"] for each in seen_by_operator} == {None}
    assert "bot.py" not in caplog.text


def test_a_silent_bot_stores_nothing(rig, me):
    match = me.create(seats=[checked(me)["entrant"]] * 4)
    rig.work()
    assert me.get(f"{match}/logs")["items"] == []
    assert rig.keys("log") == rig.keys("logs") == []


def test_logs_are_capped_for_a_seat_and_for_an_account(make_rig, any_redis):
    rig = make_rig(any_redis, max_bot_logs_mb=1)
    me = rig.register()
    entrant = checked(me, bot("print('é\\ud800' * 3000)"))["entrant"]
    oldest = me.create(seats=[entrant, "bot:random"] * 2)
    rig.work()
    assert [log["truncated"] for log in me.get(f"{oldest}/logs")["items"]] == [True, True]
    tournament = cup(me, entrant, "bot:random", matches_per_pairing=20)
    rig.wait(1)
    assert me.get(f"{oldest}/logs")["items"] == []
    logs = [me.get(f"{match}/logs")["items"] for match in matches_of(me, tournament)]
    sizes = [sum(len(t["output"].encode()) for t in log["turns"]) for each in logs for log in each]
    assert max(sizes) <= attachments.SEAT_BYTES
    assert 1 << 19 < sum(sizes) <= 1 << 20
    for name in rig.keys("log"):
        assert 0 < rig.redis.ttl(rig.service.db.key("log", name)) <= 30 * 86_400
