"""No hidden card or seed goes over a socket, though all of a process's sockets share their work."""

import json
from contextlib import ExitStack
from functools import cache

import pytest

from cardhockey.matches.routes import present
from tests.api.test_secrets import CARD, table
from tests.rig import id_of
from tests.sockets import Socket


def watch(rig, ruleset, moves=None):
    """The match, and the sockets of each seat and a spectator, who all follow it from its start."""
    match, users = table(rig, ruleset)
    users.append(rig.register("Spectator"))
    with ExitStack() as stack:
        sockets = [stack.enter_context(Socket(user, "?events=false")) for user in users]
        for socket in sockets:
            socket.ask("follow", match_id=id_of(match))
        state = rig.service.matches.get(id_of(match)).match
        for _ in range(moves or 1_000):
            if state.over:
                break
            socket = sockets[state.turn]
            while (view := socket.turn())["version"] < state.version:
                pass
            socket.ask("move", "invalid", match_id=view["id"], move={"type": "play"})
            sockets[-1].send("move", match_id=view["id"], move={"type": "resign"})
            socket.play(view)
            state = rig.service.matches.get(id_of(match)).match
            for each in sockets:
                each.events(id_of(match), state.version)
    return match, dict(zip(users, sockets, strict=True))


def leaks(rig, match, sockets):
    history = rig.service.matches.get(id_of(match))
    state_at = cache(lambda version: history.as_of(version).match)
    found = set()
    for user, socket in sockets.items():
        own = history.match.seats_of(user.id)
        others = [m for m in socket.heard if m["type"] not in ("events", "turn")]
        if CARD.search(text := json.dumps(others)) or history.match.setup.seed in text:
            found.add("an answer")
        for part in (*socket.events(history.id), *(m["match"] for m in socket.of("turn"))):
            state, text = state_at(part["version"]), json.dumps(part)
            hidden = {c for seat, hand in enumerate(state.hands) if seat not in own for c in hand}
            if state.last_play:  # it may be from the deal before
                hidden.discard(state.last_play.card)
            if hidden & set(CARD.findall(text)):
                found.add("a card")
            if state.setup.seed in text and not state.over:
                found.add("the seed")
    return found


@pytest.fixture
def rig(make_rig):
    return make_rig(rate_limits=False)


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_each_socket_gets_what_its_seat_may_see_and_no_more(rig, ruleset):
    match, sockets = watch(rig, ruleset)
    assert rig.anyone.get(match)["status"] == "finished"
    assert leaks(rig, match, sockets) == set()
    for user, socket in sockets.items():
        assert socket.events(id_of(match)) == user.events(match)
    assert [bool(socket.of("turn")) for socket in sockets.values()] == [True] * 4 + [False]


def test_the_check_would_catch_a_leak(rig, monkeypatch):
    monkeypatch.setattr(present, "redact", lambda event, seats: event)
    assert leaks(rig, *watch(rig, "classic", moves=1)) == {"a card", "the seed"}
