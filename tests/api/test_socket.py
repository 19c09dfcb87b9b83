"""What the socket brings and takes."""

import threading
from itertools import groupby

import pytest

from cardhockey.accounts.rules.tokens import SOCKET_TICKET
from cardhockey.accounts.use_cases import presence, tokens
from cardhockey.store.pubsub import LINGER_MS
from tests.processes import wait_for
from tests.rig import ME, id_of
from tests.sockets import Socket, first_move

OPEN = ["me", "open", "open", "open"]


def versions(events):
    return [event["version"] for event in events]


def organise(me, entrants, **terms):
    body = {"entrants": entrants, **terms}
    return f"/v1/tournaments/{me.post('/v1/tournaments', body, expect=201)['id']}"


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_bot_that_answers_each_turn_once_plays_a_whole_match(rig, me, ruleset):
    with Socket(me) as socket:
        match = me.create(ruleset=ruleset, seats=ME, seed="socket")
        while True:
            version = socket.play(socket.turn())["version"]
            if socket.events(id_of(match), version)[-1]["type"] == "match_finished":
                break
        assert socket.events(id_of(match)) == me.events(match)
        assert len(socket.of("turn")) == len(socket.of("accepted"))
        socket.take("notice", kind="match_ended", match_id=id_of(match))


def test_waiting_turns_come_at_connection_and_past_events_do_not(either_rig):
    me = either_rig.register()
    matches = [me.create(seats=ME) for _ in range(3)]
    me.resign(matches.pop(), seat=0)
    with Socket(me) as socket:
        turns = {view["id"]: view for view in (socket.turn(), socket.turn())}
        assert turns == {id_of(match): me.get(match) for match in matches}
        me.move(matches[0])
        assert socket.turn() == me.get(matches[0])
        assert [m["type"] for m in socket.heard] == ["turn", "turn", "events", "turn"]
        assert versions(socket.events(id_of(matches[0]))) == [4]


def test_a_turn_is_not_announced_again_by_an_event_that_leaves_it_standing(rig, me):
    match = me.create(seats=ME, turn_seconds=10)
    with Socket(me) as socket:
        view = socket.turn()
        rig.time += 8_000
        rig.service.hub.heartbeat.beat(stalled_since=rig.time - 4_000)
        rig.wait(2)
        assert socket.events(id_of(match), 4)[-1]["type"] == "clock_restarted"
        socket.ask("ping")
        assert len(socket.of("turn")) == 1
        socket.play(view)


def test_a_match_that_is_joined_later_comes_from_the_time_of_connecting(rig, me):
    host, other = rig.register(), rig.register()
    match = host.create(seats=OPEN)
    rig.time += 1
    with Socket(me) as socket:
        for player in (other, me, rig.register()):
            player.post(f"{match}/join")
        assert socket.events(id_of(match), me.get(match)["version"]) == me.events(match)[1:]


def test_a_match_that_ends_before_the_socket_looks_still_comes(rig, me, monkeypatch):
    with Socket(me) as socket:
        wait_for(rig.service.hub.listening.is_set)
        with monkeypatch.context() as deaf:
            deaf.setattr(rig.service.hub, "_followers", {})
            matches = [me.create(seats=ME) for _ in range(2)]
            ends = [me.resign(match, seat=0)["version"] for match in matches]
        me.create()
        for match, end in zip(matches, ends, strict=True):
            assert socket.events(id_of(match), end) == me.events(match)


def test_a_tournaments_matches_arrive_by_themselves_and_its_events_on_request(rig, me):
    cup = organise(me, ["me", "bot:random"])
    with Socket(me) as socket:
        socket.ask("follow", tournament_id=id_of(cup))
        me.post(f"{cup}/start")
        rig.work()
        view = socket.turn()
        assert view["tournament"] == id_of(cup)
        socket.play(view)
        events = me.events(cup)
        assert socket.events(id_of(cup), events[-1]["version"]) == events


def test_a_ladder_is_followed_until_it_is_deleted(rig, me):
    ladder = f"/v1/ladders/{me.post('/v1/ladders', {'registration': 'open'}, expect=201)['id']}"
    with Socket(me) as socket:
        socket.ask("follow", ladder_id=id_of(ladder))
        rig.register().post(f"{ladder}/join")
        events = me.events(ladder)
        assert socket.events(id_of(ladder), events[-1]["version"]) == events
        me.send("DELETE", ladder)
        while not socket.of("refused"):
            socket.read()
        assert socket.of("refused")[0]["ladder_id"] == id_of(ladder)


def test_a_socket_is_presence_but_a_page_does_not_wait_for_turns(rig, me):
    page = rig.register()
    everyone = [f"player:{me.id}", f"player:{page.id}"]
    bearer = tokens.authenticate(rig.service, page.token)  # a request would count as presence
    ticket, _ = tokens.issue_ticket(rig.service, bearer, SOCKET_TICKET)
    with Socket(me), Socket(rig.anyone, f"?ticket={ticket}"):
        wait_for(lambda: presence.connected(rig.service, everyone) == set(everyone))
        assert wait_for(lambda: presence.awaiting_turns(rig.service, everyone)) == {everyone[0]}


def test_a_resend_is_accepted_again_and_a_refusal_is_the_routes(rig, me):
    match = me.create(seats=ME)
    with Socket(me) as socket:
        view = socket.turn()
        first, again = socket.play(view), socket.play(view)
        assert (first["match_id"], first["version"], again["version"]) == (view["id"], 4, 4)
        me.post(f"{match}/moves", first_move(view)["move"])
        assert me.get(match)["version"] == 4
        for move in (
            {**view["legal_moves"][1], "version": 3},
            {"type": "play", "card": "1X"},
            {"type": "play", "crad": "AH"},
            {"type": "dance"},
        ):
            theirs = me.send("POST", f"{match}/moves", move).json
            ours = socket.ask("move", theirs["code"], match_id=view["id"], move=move)["problem"]
            assert ours | {"request_id": ""} == theirs | {"request_id": ""}
        socket.ask("move", "not_found", match_id="nothing", move={"type": "resign"})


def test_a_key_is_the_routes_idempotency_key(rig, me):
    match, resign = me.create(seats=ME), {"type": "resign", "seat": 0}
    me.post(f"{match}/moves", resign, headers={"Idempotency-Key": "k"})
    with Socket(me) as socket:
        socket.ask("move", match_id=id_of(match), move=resign, key="k")
        socket.ask("move", "match_over", match_id=id_of(match), move=resign)


def test_a_slow_move_holds_up_only_its_own_match(rig, me, monkeypatch):
    slow, quick = (me.get(me.create(seats=ME)) for _ in range(2))
    released, matches = threading.Event(), rig.service.matches
    change, guess = matches.change, matches.guess

    def held(*order, **options):
        assert released.wait(60)
        return change(*order, **options)

    monkeypatch.setattr(matches, "change", held)
    monkeypatch.setattr(matches, "guess", lambda id_, *o: id_ == quick["id"] and guess(id_, *o))
    with Socket(me) as socket:
        first = socket.send("move", **first_move(slow))
        second = socket.send("move", match_id=slow["id"], move={"type": "resign", "seat": 0})
        socket.play(quick)
        assert socket.events(quick["id"], 4)
        assert len(socket.of("accepted")) == 1
        released.set()
        assert socket.answer(first)["version"] == 4 < socket.answer(second)["version"]


def test_following_a_match_from_a_cursor_and_no_longer(rig, me):
    host = rig.register()
    match, marker = host.create(seats=ME), host.create(seats=ME)
    with Socket(me) as socket:
        socket.ask("follow", match_id=id_of(match), after=1)
        host.move(match)
        assert socket.events(id_of(match), 4) == me.events(match)[1:]
        assert [kind for kind, _ in groupby(m["type"] for m in socket.heard)] == [
            "accepted",
            "events",
        ]
        socket.ask("follow", match_id=id_of(marker), after=3)
        socket.ask("unfollow", match_id=id_of(match))
        host.move(match)
        host.move(marker)
        socket.events(id_of(marker), 4)
        assert versions(socket.events(id_of(match))) == [2, 3, 4]
        socket.ask("follow", "not_found", tournament_id=id_of(match))


def test_following_ones_own_match_goes_back_and_unfollowing_it_loses_nothing(rig, me):
    match = me.create(seats=ME)
    with Socket(me) as socket:
        view = socket.turn()
        socket.ask("follow", match_id=id_of(match))
        socket.events(id_of(match), 3)
        socket.ask("unfollow", match_id=id_of(match))
        socket.play(view)
        assert socket.turn()["version"] == 4
        assert socket.events(id_of(match)) == me.events(match)


def test_a_followed_match_that_is_removed_is_reported(rig, me):
    match = id_of(rig.register().create(seats=OPEN))
    with Socket(me) as socket:
        socket.ask("follow", match_id=match)
        rig.service.matches.discard(rig.service.matches.get(match))
        assert socket.take("refused", id=None, match_id=match)["problem"]["code"] == "not_found"
        socket.ask("ping")


def test_a_process_subscribes_to_its_sockets_matches_and_to_no_others(rig, me):
    def subscribed():
        channels = rig.redis.pubsub_channels(f"{rig.config.key_prefix}:notices:*:match:*")
        return {channel.decode().rpartition(":")[2].partition("@")[0] for channel in channels}

    host = rig.register()
    own, followed, _ = (id_of(user.create(seats=ME)) for user in (me, host, host))
    with Socket(me) as socket:
        socket.ask("follow", match_id=followed)
        wait_for(lambda: subscribed() == {own, followed}, "the subscriptions")
    rig.time += LINGER_MS
    wait_for(lambda: not subscribed(), "the subscriptions to end")


def test_a_bot_can_do_without_events(rig, me):
    me.create(seats=ME)
    with Socket(me, "?events=false") as socket:
        socket.play(socket.turn())
        assert (socket.turn()["version"], socket.of("events")) == (4, [])


def test_notices_resume_from_a_cursor(rig, me):
    first, second = (id_of(me.create(seats=ME)) for _ in range(2))
    with Socket(me, "?after=") as socket:
        cursor = socket.take("notice", match_id=first)["cursor"]
    with Socket(me, f"?after={cursor}") as resumed, Socket(me) as fresh:
        third = id_of(me.create(seats=ME))
        for socket, expected in ((resumed, [second, third]), (fresh, [third])):
            last = socket.take("notice", match_id=third)
            assert [notice["match_id"] for notice in socket.of("notice")] == expected
            assert socket.ask("ping")["cursor"] == last["cursor"]
        assert [
            {"type": "notice", **each} for each in me.get(f"/v1/me/events?after={cursor}")["items"]
        ] == resumed.of("notice")


def test_a_page_hears_of_the_changes_that_have_no_event_and_a_program_does_not(rig, me):
    friend, fan = rig.register(), rig.register()
    match = me.create(seats=["me", "open", "bot:random", "bot:random"])
    friend.post(f"{match}/join")
    page, fans = Socket(friend, "?changes=true"), Socket(fan, "?changes=true")
    with page, fans, Socket(me) as program:
        fans.ask("follow", match_id=id_of(match))
        for socket in (page, fans):  # those that come at the start must not be taken for these
            socket.settle(rig)
        me.patch("/v1/me/settings", {"name": "Five Hole"})
        for socket in (page, fans):
            socket.take("changed", match_id=id_of(match))
        fan.patch("/v1/me/settings", {"sound": False})
        fans.take("changed", match_id=None)
        me.resign(match)
        me.post(f"{match}/rematch")
        page.take("changed", match_id=None)
        program.ask("ping")
        assert program.of("changed") == []
