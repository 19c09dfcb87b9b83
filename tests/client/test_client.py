from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from cardhockey.client import ApiError, Tournament, connection, errors
from cardhockey.client.reading import read
from cardhockey.engine import CleanIce, Play, fold, redact, verify, view
from tests.client.playing import (
    ALL_MINE,
    CutsAfterEach,
    LosesEveryOtherReply,
    play_to_the_end,
    resigned,
)


def ids(matches):
    return [match.id for match in matches]


def test_an_account_is_kept_by_its_token(connect, client):
    me = client.me()
    assert (me.name, me.bot) == ("Zoë", False)
    assert connect(f" Bearer {client.token}\r\n").me() == me
    with pytest.raises(ApiError) as refused:
        connect("wrong").me()
    assert (refused.value.status, refused.value.code) == (401, "unauthorized")


def test_a_refusal_names_its_fields(client):
    with pytest.raises(ApiError, match="ruleset") as refused:
        client.matches.create(ruleset="bridge")
    assert (refused.value.code, list(refused.value.errors)) == ("invalid", ["ruleset"])


def test_turns_and_moves(client):
    match = client.matches.create(seats=ALL_MINE, turn_seconds=600)
    assert client.turns(wait=30) == [match]
    assert match.deadline - match.created_at == timedelta(seconds=600)
    first, second, *_ = match.view.legal_moves
    assert client.move(match, first).view.played == (first.card,)
    with pytest.raises(ApiError) as refused:
        client.move(match, second)
    assert refused.value.code == "stale_version"
    assert client.matches.get(match.id, at=match.version).view == match.view


def test_a_player_of_several_seats_gets_one_seats_view_to_move_skippy_first(client):
    match = client.matches.create(seats=ALL_MINE, ruleset="pub")
    while CleanIce(1) not in match.view.legal_moves:
        seen = match.view_to_move()
        assert [seat for seat in range(4) if seen.hands[seat] is not None] == [match.view.turn]
        match = client.move(match, seen.legal_moves[0])
    assert match.view_to_move().legal_moves == (CleanIce(1),) != match.view.legal_moves


def test_the_lobby(connect, client):
    guest = connect()
    seats = ["me", f"player:{guest.me().id}", "open", "open"]
    match = client.matches.create(seats=seats, visibility="public")
    assert ids(guest.matches.invitations()) == [match.id]
    assert match.id in ids(guest.matches.public(status="waiting"))
    assert guest.matches.decline(match.id).seats[1].invited is None
    assert guest.matches.join(match.id, 3).seats[3].player.name == "Zoë"
    assert guest.matches.leave(match.id).seats[3].player is None
    guest.matches.join(match.id, 2)
    assert client.matches.fill(match.id, "random").seats[1].bot.id == "random"
    assert client.matches.hand_over(match.id, 0).json["seats"][0]["stand_in"]["id"] == "greedy"
    assert client.matches.reclaim(match.id).json["seats"][0]["stand_in"] is None
    assert guest.matches.resign(match.id).winner == "away"
    rematch = client.matches.rematch(match.id)
    assert ids(client.matches.mine(status="waiting")) == [rematch.id]
    assert client.matches.cancel(rematch.id).status == "abandoned"


def test_lists_run_over_pages_and_take_filters(client, monkeypatch):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    made = ids(client.matches.create(seats=ALL_MINE) for _ in range(5))
    assert sorted(ids(client.turns())) == sorted(made)
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    assert sorted(ids(client.matches.mine(until=tomorrow))) == sorted(made)
    assert ids(client.matches.mine(since=tomorrow.date())) == []


def test_a_past_match_is_verified_imported_forked_and_analysed(client):
    match = client.matches.create(seats=ALL_MINE)
    for _ in range(3):
        match = client.move(match, match.view.legal_moves[0])
    client.matches.resign(match.id, seat=1)
    replay = client.matches.replay(match.id)
    assert verify(replay)[-1].match.winner == "home"
    for form in (replay, client.download(f"/v1/matches/{match.id}/replay")):
        assert client.matches.import_replay(form).view.played == match.view.played
    assert client.matches.fork(match.id, 4, seats=ALL_MINE).view.played == match.view.played[:1]
    assert tuple(play.card for play in client.matches.analysis(match.id).plays) == match.view.played


def test_any_route_can_be_called(client):
    assert client.request("PATCH", "/v1/me/settings", json={"avatar": "Owl"})["avatar"] == "owl"
    assert client.request("GET", "/v1/me/tokens?limit=1")["items"][0]["current"]
    assert client.request("DELETE", "/v1/me") is None


def test_a_client_cut_off_after_every_event_ends_like_one_never_cut_off(connect, client):
    match = client.matches.create(ruleset="pub")
    network = CutsAfterEach(b"}\n\n")
    followers = [connect(client.token), connect(client.token, transport=network)]
    with ThreadPoolExecutor() as threads:
        streams = [threads.submit(list, each.matches.follow(match.id)) for each in followers]
        last = play_to_the_end(client, match)
    steady, cut_off = (stream.result() for stream in streams)
    assert cut_off == steady == client.matches.events(match.id)
    assert [entry.version for entry in cut_off] == list(range(1, last.version + 1))
    assert network.cuts == last.version
    whole = [entry.event for entry in client.matches.replay(match.id).entries]
    assert [entry.event for entry in cut_off] == [redact(event, [0]) for event in whole]
    resumed = fold([*whole[:1], *with_all_hands(cut_off[1:], whole[1:])])
    assert view(resumed, [0]) == last.view == followers[1].matches.get(match.id).view


def with_all_hands(entries, whole):
    """A fold needs the other seats' deals, which only the replay has."""
    for entry, full in zip(entries, whole, strict=True):
        yield full if entry.event.type == "cards_dealt" else entry.event


def test_a_lost_reply_does_nothing_twice(connect, client, monkeypatch):
    monkeypatch.setattr(errors, "FIRST_PAUSE", 0)
    unlucky = connect(client.token, transport=LosesEveryOtherReply())
    match = unlucky.matches.create(seats=ALL_MINE)
    moves = []
    for _ in range(6):
        moves.append(match.view.legal_moves[0])
        match = unlucky.move(match, moves[-1])
    assert unlucky.matches.resign(match.id, seat=0).reason == "resignation"
    assert ids(client.matches.mine()) == [match.id]
    events = [entry.event for entry in client.matches.events(match.id)]
    assert [Play(each.seat, each.card) for each in events if each.type == "card_played"] == moves


def test_an_export_cut_off_after_every_match_has_each_once(connect, client):
    made = ids(resigned(client, seed="line\u2028break") for _ in range(4))
    network = CutsAfterEach(b"}\n")
    exported = list(connect(client.token, transport=network).matches.export())
    assert ids(row.match for row in exported) == ids(client.matches.past())
    assert sorted(row.replay.id for row in exported) == sorted(made)
    assert all(verify(row.replay) for row in exported)
    assert network.cuts == 5
    assert list(client.matches.export(cursor=exported[1].cursor)) == exported[2:]


def test_a_tournament_is_followed_to_its_end_and_exported_over_a_bad_network(connect, client):
    made = client.tournaments.create(entrants=["bot:random", "bot:counter"], matches_per_pairing=4)
    events = list(connect(transport=CutsAfterEach(b"}\n\n")).tournaments.follow(made.id))
    ended = client.tournaments.get(made.id)
    assert [event["version"] for event in events] == list(range(1, ended.version + 1))
    assert (ended.over, ended.winner, ended.standings[0].wins) == (True, "bot:counter", 4)
    matches = list(client.tournaments.matches(made.id))
    replays = list(connect(transport=CutsAfterEach(b"}\n")).tournaments.replays(made.id))
    assert ids(replays) == ids(matches)
    assert [verify(each)[-1].match.score for each in replays] == [each.score for each in matches]


def test_a_tournament_is_entered_and_managed(connect, client):
    guest = connect()
    terms = {"entrants": ["me", "bot:random"], "registration": "open", "visibility": "public"}
    cup = client.tournaments.create(**terms, matches_per_pairing=2, turn_seconds=600).id
    assert cup in ids(guest.tournaments.public(status="registering"))
    assert len(guest.tournaments.join(cup).entrants) == 3
    assert ids(guest.tournaments.mine()) == [cup]
    staying = [
        each for each in guest.tournaments.withdraw(cup).entrants if each.status == "entered"
    ]
    assert len(staying) == 2
    assert client.tournaments.start(cup).status == "running"
    assert client.tournaments.pause(cup).paused
    assert not client.tournaments.resume(cup).paused
    assert client.tournaments.cancel(cup).over


def test_a_later_releases_words_and_nested_fields_are_kept(client):
    sent = client.tournaments.create(entrants=["me", "bot:greedy"]).json
    sent["format"], sent["organiser"]["mood"] = "ladder_of_ladders", "glum"
    cup = read(Tournament, sent)
    assert (cup.format, cup.organiser.json["mood"]) == ("ladder_of_ladders", "glum")
    assert cup.created_at.utcoffset().total_seconds() == 0
