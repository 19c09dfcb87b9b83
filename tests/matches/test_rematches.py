"""Everyone who played sees one offer of a rematch, or none."""

import pytest

from cardhockey.matches.use_cases import lobby
from tests.rig import id_of


@pytest.fixture
def friend(rig):
    return rig.register("Friend")


@pytest.fixture
def played(me, friend):
    match = me.create(seats=["me", "open", "bot:random", "bot:random"])
    friend.post(f"{match}/join")
    me.resign(match)
    return match


def ask(user, match):
    return f"/v1/matches/{user.post(f'{match}/rematch')['id']}"


def offer(user, match):
    found = user.get(f"{match}/rematch")["match"]
    return found and f"/v1/matches/{found['id']}"


def test_an_offer_lasts_until_it_is_cancelled_and_only_the_players_see_it(rig, me, friend, played):
    assert offer(friend, played) is None
    again = ask(me, played)
    assert offer(me, played) == offer(friend, played) == again
    rig.register().get(f"{played}/rematch", expect="not_your_seat")
    me.post(f"{again}/cancel")
    assert offer(me, played) is offer(friend, played) is offer(friend, again) is None


def test_asking_from_a_cancelled_rematch_meets_whoever_asks_from_the_match(me, friend, played):
    cancelled = played
    for _ in range(2):
        cancelled = ask(me, cancelled)
        me.post(f"{cancelled}/cancel")
    again = ask(friend, played)
    assert offer(me, cancelled) == ask(me, cancelled) == again
    assert (me.get(again)["status"], me.get(again)["rematch_of"]) == ("playing", id_of(played))


def test_a_friend_who_declined_is_invited_to_the_next_offer(me, friend, played):
    cancelled = ask(me, played)
    friend.post(f"{cancelled}/decline")
    me.post(f"{cancelled}/cancel")
    assert me.get(ask(me, cancelled))["seats"][1]["invited"]["id"] == friend.id


def test_someone_who_came_for_the_cancelled_rematch_can_ask_too(rig, me, friend):
    played = me.create(seats=["me", "open", "open", "bot:random"])
    third, newcomer = rig.register(), rig.register()
    for each in (friend, third):
        each.post(f"{played}/join")
    me.resign(played)
    cancelled = ask(me, played)
    third.post(f"{cancelled}/decline")
    newcomer.post(f"{cancelled}/join")
    me.post(f"{cancelled}/cancel")

    again = ask(me, played)
    assert offer(newcomer, cancelled) == again
    third.post(f"{again}/decline")
    assert ask(newcomer, cancelled) == again


@pytest.mark.parametrize("returner_asks_first", [True, False])
def test_a_friend_who_sat_out_meets_the_others_at_one_table(rig, me, friend, returner_asks_first):
    played, returner = me.create(seats=["me", "open", "open", "bot:random"]), rig.register()
    for each in (friend, returner):
        each.post(f"{played}/join")
    me.resign(played)
    latest = ask(me, played)
    friend.post(f"{latest}/join")
    me.post(f"{latest}/fill")
    me.resign(latest)
    latest = ask(friend, ask_and_play(me, friend, latest))
    me.post(f"{latest}/join")
    me.resign(latest)

    askers = [(returner, played), (me, latest)][:: 1 if returner_asks_first else -1]
    [again] = {ask(*each) for each in askers}
    assert offer(friend, latest) == offer(returner, played) == ask(friend, latest) == again
    seated = [seat["player"] and seat["player"]["id"] for seat in me.get(again)["seats"]]
    assert seated == [me.id, friend.id, returner.id, None]


def ask_and_play(me, friend, match):
    again = ask(me, match)
    assert ask(friend, match) == again
    me.resign(again)
    return again


def overtaken(monkeypatch, owner, name, rival):
    """Let `rival` run just before the next call of a function."""
    original = getattr(owner, name)

    def late(*args, **options):
        monkeypatch.setattr(owner, name, original)
        rival()
        return original(*args, **options)

    monkeypatch.setattr(owner, name, late)


def test_two_who_ask_at_once_get_one_match(rig, monkeypatch, me, friend, played):
    theirs = []
    overtaken(
        monkeypatch, rig.service.matches, "commit", lambda: theirs.append(ask(friend, played))
    )
    assert [ask(me, played)] == theirs
    assert me.get(theirs[0])["status"] == "playing"


def test_an_offer_that_is_cancelled_as_it_is_accepted_becomes_a_new_one(
    monkeypatch, me, friend, played
):
    first = ask(me, played)
    overtaken(monkeypatch, lobby, "arrange", lambda: me.post(f"{first}/cancel"))
    assert ask(friend, played) == offer(me, played) != first
