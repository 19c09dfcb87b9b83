"""Nobody gets a card or a seed that their seat may not see, on any route.

The routes come from Flask's own table, so a new one is walked without being added here.
"""

import re
from functools import partial
from itertools import islice

import pytest

from cardhockey.engine import DECK, View
from cardhockey.http.routing import ROUTES
from cardhockey.matches.routes import present
from cardhockey.matches.use_cases import downloads
from cardhockey.tournaments.jobs import batches
from cardhockey.tournaments.rules import decisions
from cardhockey.tournaments.rules.fixtures import deal_of, deals_to_come
from tests.rig import User, id_of
from tests.sockets import Socket
from tests.submissions.handing import CHATTY, checked, cup, matches_of, path_of
from tests.tournaments.playing import lines_of, rows_of
from tests.tournaments.simulation import Sim, bots

pytestmark = pytest.mark.usefixtures("drawn")  # so that the cards in a picture can be read

CARD = re.compile(r"\b[A2-9TJQK][HSDC]\b")
FIXED = ("/openapi.yaml", "/openapi.json", "/starter_bot.py")  # these name cards, but of no match
PROBES = ["", "?at=3", "?seat=0", "?seat=all", "?at=3&seat=all", "?after=0", "?status=playing"]


@pytest.fixture
def make_rig(make_rig):
    """A stream with nothing to tell is read as far as its first heartbeat."""
    return partial(make_rig, heartbeat_seconds=0.05)


def table(rig, ruleset, bot="open"):
    """A public match in play, and who sits where. A bot that is given has the last seat."""
    players = [rig.register(f"Seat {seat}") for seat in range(4)]
    match = players[0].create(
        ruleset=ruleset, seats=["me", "open", "open", bot], visibility="public", turn_seconds=60
    )
    for player in players[1:] if bot == "open" else players[1:3]:
        player.post(f"{match}/join")
    for _ in range(6):
        players[rig.anyone.get(match)["turn"]].move(match)
        if bot != "open":
            rig.work()
    return match, players


def requests(rig, match, owner, **ids):
    """Every method of every rule, with the routes that end things last."""
    examples = {(route.method, route.path): route.example for route in ROUTES}
    values = {"match_id": id_of(match), "player_id": owner.id, **ids}
    rules = [
        (method, rule.rule) for rule in rig.app.url_map.iter_rules() for method in rule.methods
    ]
    for method, rule in sorted(rules, key=lambda each: (each[0] == "DELETE", each)):
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: values.get(found[1], id_of(match)), rule)
        if method == "GET":
            yield from (("GET", path + probe, None, {}) for probe in PROBES)
            yield "GET", path, None, {"Accept": "text/event-stream"}
        elif method not in ("HEAD", "OPTIONS"):
            yield from (
                (method, path, body, {}) for body in (examples.get((method, rule)), {"seat": 0})
            )


def leaks(rig, ruleset, viewer):
    match, players = table(rig, ruleset)
    user = {
        "nobody": rig.anyone,
        "stranger": rig.register(),
        "partner": players[2],
        "opponent": players[1],
    }[viewer]
    return walk(rig, match, players[0], user)


def walk(rig, match, creator, user, secret=None, **ids):
    found, walked = [], 0
    for method, path, body, headers in requests(rig, match, creator, **ids):
        if path.startswith(FIXED):
            continue
        with user.send(method, path, body, headers) as response:
            endless = response.mimetype == "text/event-stream"
            text = b"".join(islice(response.response, 2 if endless else None)).decode(
                errors="replace"
            )
            text += str(response.headers)
        if (
            method == "POST"
            and response.status_code == 201
            and "/v1/matches/" in response.headers.get("Location", "")
        ):
            user.resign(
                response.headers["Location"]
            )  # a match of the viewer's own, with its own cards
            rig.service.matches.discard(
                rig.service.matches.get(id_of(response.headers["Location"]))
            )
            continue
        state = rig.service.matches.get(id_of(match)).match
        assert state.status == "playing", path
        known = {
            *state.played,
            *(card for seat in state.seats_of(user.id) for card in state.hands[seat]),
        }
        echoed = set(CARD.findall(str(body)))
        if hidden := set(CARD.findall(text)) - known - echoed:
            found.append((method, path, sorted(hidden)))
        if state.setup.seed in text:
            found.append((method, path, "the seed"))
        if secret and secret in text:
            found.append((method, path, "the secret"))
        walked += response.status_code < 300
    assert walked > 30
    return found


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize("viewer", ["nobody", "stranger", "partner", "opponent"])
def test_no_route_shows_a_hidden_card_or_the_seed(rig, ruleset, viewer):
    assert leaks(rig, ruleset, viewer) == []


@pytest.mark.parametrize("viewer", ["author", "opponent"])
def test_no_route_shows_the_hand_that_an_uploaded_bot_prints(rig, guest, viewer):
    author = rig.register()
    made = checked(author, CHATTY)
    author.patch(path_of(made), {"public": True})
    match, players = table(rig, "classic", made["entrant"])
    assert rig.keys("log")
    user = author if viewer == "author" else players[2]
    assert walk(rig, match, players[0], user, submission_id=made["id"]) == []


def test_no_route_shows_a_ladders_secret_or_a_hidden_card(rig):
    match, players = table(rig, "classic")
    user = rig.register()
    ladder = user.post("/v1/ladders", {}, expect=201)["id"]
    user.post(f"/v1/ladders/{ladder}/join")
    secret = rig.service.ladders.get(ladder).secret
    assert walk(rig, match, players[0], user, secret, ladder_id=ladder) == []


def test_no_route_shows_a_mirrored_deal_until_the_twin_has_ended(rig, guest, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SECONDS", 0)
    author, organiser = rig.register(), rig.register()
    made = checked(author, CHATTY)
    author.patch(path_of(made), {"public": True})
    tournament = cup(organiser, made["entrant"], "bot:greedy", visibility="public")
    while not (played := matches_of(author, tournament)):
        rig.worker.perform(rig.take_job("background"))
    [match] = played
    seed = rig.service.matches.get(id_of(match)).match.setup.seed

    def telling():
        found, ids = set(), {"tournament_id": id_of(tournament), "submission_id": made["id"]}
        for method, path, body, headers in requests(rig, match, author, **ids):
            if path.startswith((*FIXED, "/v1/me")) or path == "/v1/matches" or method == "DELETE":
                continue
            with author.send(method, path, body, headers) as response:
                text = b"".join(islice(response.response, 2)).decode(errors="replace")
            if seed in text or set(CARD.findall(text)) - set(CARD.findall(str(body))):
                found.add(path.partition("?")[0].replace(id_of(match), "ID"))
        return found

    assert telling() == set()
    assert lines_of(author.get(f"{tournament}/replays.ndjson")) == [{"end": True, "count": 0}]
    rig.work()
    assert len({row["match"] for row in rows_of(author.get(f"{tournament}/plays.csv"))}) == 2
    parts = "", "/events", "/replay", "/plays.csv", "/logs", "/forks"
    assert telling() >= {"/m/ID/table.png", *(f"/v1/matches/ID{part}" for part in parts)}


def test_a_forfeit_that_is_to_be_played_again_still_hides_its_twins_deal():
    sim = Sim(bots(2), matches_per_pairing=4)
    first = deal_of(sim.t, 1)
    sim.end(1, "home", "forfeit")
    sim.do(decisions.replay_forfeits)
    assert deals_to_come(sim.t) == {first}
    sim.end(2, "home")
    assert first not in deals_to_come(sim.t)


def test_the_walk_would_catch_a_leak(rig, monkeypatch):
    monkeypatch.setattr(present, "redact", lambda event, seats: event)
    assert {what == "the seed" for *_, what in leaks(rig, "classic", "nobody")} == {True, False}


def test_a_download_leaves_out_a_match_in_play_even_if_it_is_listed(rig, me):
    playing, resigned = me.create(), me.create()
    me.resign(resigned)
    listed = [(id_of(match), match) for match in (playing, resigned)]
    shown = downloads.rendered(rig.service, listed, lambda match, replay: replay and match)
    assert list(shown) == [None, resigned]


def test_a_bot_is_given_only_its_seats_view(rig, me, monkeypatch):
    given = []

    class Spy:
        def choose(self, view, rng):
            given.append(view)
            return view.legal_moves[0]

    monkeypatch.setattr(rig.worker.service.bots, "seat", lambda *_: Spy())
    me.create(decks=[DECK])
    rig.work()
    assert [type(view) for view in given] == [View, View]
    assert [set(CARD.findall(repr(view))) for view in given] == [
        set(DECK[0::4]),
        {"AH", *DECK[1::4]},
    ]
    assert [view.seed for view in given] == [None, None]


def test_events_are_the_same_after_the_match_as_during_it(rig, me):
    match = me.create()
    during = [user.events(match) for user in (me, rig.anyone)]
    me.resign(match)
    assert [user.events(match)[:3] for user in (me, rig.anyone)] == during


def _private_class(rig, word):
    """The teacher, a student, one who was withdrawn, the student's bot, and the contests' paths."""
    teacher, terms = rig.register(), {"name": "Hushed", "visibility": "private"}
    terms |= {"matches_per_pairing": 2} if word == "tournament" else {"baselines": ["greedy"]}
    contest = f"/v1/{word}s/{teacher.post(f'/v1/{word}s', terms, expect=201)['id']}"
    entered = teacher.post(f"{contest}/roster", "id\ns1001\ns1002\ns1003\ns1004", expect=201)
    *students, idle, gone = (User(rig, it["token"], it["id"]) for it in entered["items"])
    made = [checked(each, CHATTY) for each in students]
    for student, each in zip(students, made, strict=True):
        student.post(f"{contest}/entries", {"submission": each["id"]})
    teacher.post(f"{contest}/withdraw", {"entrant": "s1004"})
    view = teacher.post(f"{contest}/{'start' if word == 'tournament' else 'close'}")
    rig.work()
    last = filter(None, map(view.get, ("final", "baseline_tournament")))
    return teacher, idle, gone, made[0], [contest, *(f"/v1/tournaments/{it}" for it in last)]


@pytest.mark.parametrize("word", ["ladder", "tournament"])
def test_no_route_shows_a_private_contest_or_its_matches_to_an_outsider(make_rig, guest, word):
    rig = make_rig(rate_limits=False, ladder_pairs_to_settle=1, ladder_final_matches=2)
    teacher, member, gone, made, contests = _private_class(rig, word)
    assert len(contests) == (3 if word == "ladder" else 1)
    played = [matches_of(member, contest)[0] for contest in contests]
    secrets = ["Hushed", *map(id_of, contests + played)]
    author, missing = User(rig, None, made["owner"]), "a" * 20

    def answers(user, match, contest):
        ids = {"ladder_id": contest, "tournament_id": contest, "submission_id": made["id"]}
        for method, path, body, headers in requests(rig, match, author, **ids):
            about = contest in path or id_of(match) in path
            if (
                method == "GET"
                and not path.startswith((*FIXED, "/v1/me/events"))
                and "?at" not in path
            ):
                if about or "?" not in path:
                    yield about, path, user.send(method, path, body, headers)
            elif method != "GET" and about:
                yield about, path, user.send(method, path, body, headers)

    for user, match, contest in zip(
        [gone, rig.anyone, rig.register()], played, contests, strict=False
    ):
        unknown = answers(user, missing, "b" * 20)
        for (about, path, reply), (_, _, usual) in zip(
            answers(user, match, id_of(contest)), unknown, strict=True
        ):
            with reply, usual:
                text = b"".join(islice(reply.response, 1)).decode(errors="replace")
                assert reply.status_code == usual.status_code, path
                assert about or not any(each in text for each in secrets), path
        with Socket(gone) as socket:
            socket.ask("follow", "not_found", match_id=id_of(match))
            socket.ask("move", "not_found", match_id=id_of(match), move={"type": "resign"})
            socket.ask("follow", "not_found", **{f"{word}_id": id_of(contest)})
        rig.anyone.get(f"/oembed?url=/m/{id_of(match)}", expect=404)
        for insider in teacher, member.limited("play"):
            assert insider.get(contest)["visibility"] == "private"
            assert insider.get(f"{match}/replay")["events"]
        member.limited("settings").get(match, expect=404)

    counts = (it.get(f"{path_of(made)}/statistics")["classic"]["matches"] for it in (gone, member))
    assert list(map(bool, counts)) == [False, True]
    fork = member.post(f"{played[0]}/forks", {"at": 4}, expect=201)
    assert fork["visibility"] == "unlisted"
    member.post("/v1/matches", {"visibility": "private"}, expect=422)


def test_a_private_tournament_stops_telling_a_member_who_is_removed(rig, me):
    tournament = cup(me, visibility="private", registration="open")
    member = rig.register()
    member.get(tournament, expect=404)
    member.post(f"{tournament}/join")
    stream = member.send("GET", f"{tournament}/events", headers={"Accept": "text/event-stream"})
    me.post(f"{tournament}/withdraw", {"entrant": f"player:{member.id}"})
    assert b"withdrawn" not in b"".join(stream.response)  # which would wait for ever
