"""The filters of every list, against a plain reading of the matches themselves."""

from functools import cache
from itertools import product
from random import Random

import pytest

from cardhockey.bots.house import HOUSE_BOTS
from cardhockey.bots.turns import play_out
from cardhockey.engine import Create, Resign, decide, fold
from cardhockey.ids import new_id
from cardhockey.matches.rules.highlights import highlights_of
from cardhockey.matches.rules.history import History
from cardhockey.matches.store.results import BEING_BUILT
from cardhockey.operations import rebuilding
from tests.rig import ME, id_of
from tests.tournaments.playing import lines_of, matches_of, organise, rows_of

HIGHLIGHTS = "comeback", "overtime", "rumble", "shutout"


def played(create):
    return list(play_out(create, [HOUSE_BOTS["greedy"].make() for _ in range(4)]))


def facts(events):
    """Read from a match's events as the API gives them."""
    end, score, behind = events[-1], {"home": 0, "away": 0}, {"home": 0, "away": 0, "draw": 0}
    plays = [each for each in events if each["type"] == "card_played"]
    for play in plays:
        score[("home", "away")[play["seat"] % 2]] += play["call"] == "goal"
        behind["home"] = max(behind["home"], score["away"] - score["home"])
        behind["away"] = max(behind["away"], score["home"] - score["away"])
    found = {
        "comeback": behind[end["winner"]] >= 3,
        "overtime": any(each.get("period", 0) > 3 for each in events),
        "rumble": any(each["call"] == "rumble" for each in plays),
        "shutout": end["winner"] != "draw" and 0 in score.values(),
    }
    return [name for name in HIGHLIGHTS if found[name]], behind[end["winner"]]


@cache
def rare_seeds():
    """Pub matches that have, between them, each highlight."""
    seeds = {}
    for seed in map(str, range(1000)):
        steps = played(Create(ruleset="pub", seed=seed))
        events = (event for step in steps for event in step.events)
        for name in highlights_of(steps[-1].match, events)[0]:
            seeds.setdefault(name, seed)
        if len(seeds) == len(HIGHLIGHTS):
            return list(seeds.values())
    raise AssertionError(seeds)


def every_page(user, path, **query):
    items, query = [], {"limit": 3, **query}
    while True:
        page = user.get(path, query_string=query)
        items += page["items"]
        if not page["next"]:
            return items
        assert len(page["items"]) == query["limit"]
        query["cursor"] = page["next"]


def margin(match):
    return abs(match["score"]["home"] - match["score"]["away"])


def teams_of(match, who):
    held = ((seat["team"], seat["player"] or seat["bot"]) for seat in match["seats"])
    return {team for team, holder in held if holder["id"] == who.partition(":")[2]}


def result_of(match, who):
    if len(teams := teams_of(match, who)) == 1:
        return (
            "draw" if match["winner"] == "draw" else "win" if match["winner"] in teams else "loss"
        )
    return None


def season(rig, me, rival):
    rng, sitters = Random(1), [f"player:{me.id}", f"player:{rival.id}", "bot:greedy", "bot:random"]
    games = [*product(["pub"], rare_seeds()), *product(["classic"], "abcdefghijkl")]
    for ruleset, seed in games:
        seats = rng.sample([sitters[0], *rng.choices(sitters, [1, 3, 3, 3], k=3)], 4)
        visibility = rng.choice(["public", "unlisted"])
        create = Create(ruleset=ruleset, seed=seed, seats=tuple(seats), visibility=visibility)
        rig.time += rng.choice([0, 1_000])
        history = History.played(new_id(), played(create), rig.service.now)
        rig.service.matches.add(history, history.commits)
    rig.work()


def test_each_filter_finds_what_the_matches_themselves_say(either_rig):
    rig = either_rig
    me, rival = rig.register(), rig.register()
    own, other = f"player:{me.id}", f"player:{rival.id}"
    season(rig, me, rival)
    everything = every_page(me, "/v1/players/me/matches")
    for match in everything:
        events = me.get(f"/v1/matches/{match['id']}/replay")["events"]
        assert (match["highlights"], match["comeback"]) == facts(events)

    def faced(match, who):
        mine = teams_of(match, own)
        return len(mine) == 1 and bool(teams_of(match, who) - mine)

    wanted = [
        *(({"highlight": it}, lambda m, it=it: it in m["highlights"]) for it in HIGHLIGHTS),
        ({"result": "win"}, lambda m: result_of(m, own) == "win"),
        ({"min_margin": 3}, lambda m: margin(m) >= 3),
        ({"opponent": other}, lambda m: faced(m, other)),
        ({"entrant": "bot:random"}, lambda m: teams_of(m, "bot:random")),
        ({"entrant": other, "result": "loss"}, lambda m: result_of(m, other) == "loss"),
    ]
    public = [match for match in everything if match["visibility"] == "public"]
    past = f"/v1/players/{me.id}/matches"
    for query, passes in wanted:
        assert any(map(passes, everything)), query
        assert every_page(me, past, **query) == list(filter(passes, everything)), query
        assert every_page(me, "/v1/me/matches", **query) == list(filter(passes, everything)), query
        assert every_page(rival, past, **query) == list(filter(passes, public)), query
    by_margin = every_page(me, past, sort="margin")
    assert list(map(margin, by_margin)) == sorted(map(margin, everything), reverse=True)
    assert len({match["id"] for match in by_margin}) == len(everything)
    wins = every_page(rig.anyone, "/v1/matches", entrant=own, result="win")
    assert wins == [match for match in public if result_of(match, own) == "win"]
    shutouts = [m["id"] for m in everything if "shutout" in m["highlights"]]
    assert [row["id"] for row in rows_of(me.get(f"{past}.csv?highlight=shutout"))] == shutouts

    for viewer, seen in (me, everything), (rival, public):
        listed = viewer.get(f"/v1/players/{me.id}/opponents")["items"]
        for who in other, "bot:greedy", "bot:random":
            met = [result_of(m, own) for m in seen if m["counted"] and faced(m, who)]
            records = [(it["wins"], it["losses"]) for it in listed if it["opponent"] == who]
            assert records == [(met.count("win"), met.count("loss"))] * bool(met)


def test_a_match_that_is_given_up_is_no_comeback_and_no_shutout():
    steps = played(Create(seed="a"))
    match = next(it.match for it in steps if it.match.score.leader and 0 in it.match.score)
    events = [event for it in steps if it.match.version <= match.version for event in it.events]
    for seat in 0, 1:
        ending = decide(match, Resign(seat))
        assert highlights_of(fold(ending, match), [*events, *ending]) == ((), 0)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("highlight=upset", "comeback, overtime, rumble, shutout"),
        ("result=won", "win, draw, loss, left"),
        ("result=win", "give an entrant too"),
        ("min_margin=-1", "whole number"),
        ("sort=oldest", "newest, margin, comeback"),
    ],
)
def test_a_bad_filter_is_refused_with_the_choices(me, query, said):
    for path in "/v1/matches", f"{organise(me)}/matches":
        assert said in me.get(f"{path}?{query}", expect="invalid")["detail"]


def test_an_app_finds_its_matches_by_their_metadata(rig, me):
    many = {f"key{n}": n for n in range(20)}
    ended = me.create(metadata={"room": "a:b", **many, "zone": True}, visibility="public")
    hidden, waiting = (me.create(metadata={"room": "a:b"}) for _ in range(2))
    me.resign(ended), me.resign(hidden), me.resign(me.create(metadata={"room": "a"}))

    def found(user, path, pair):
        return {each["id"] for each in every_page(user, path, metadata=pair)}

    assert found(me, "/v1/me/matches", "room:a:b") == set(map(id_of, (ended, hidden, waiting)))
    for pair in "key19:19", "zone:true":
        assert found(me, "/v1/me/matches", pair) == {id_of(ended)}
    assert found(me, "/v1/me/matches", "key19:1") == set()
    assert found(rig.register(), f"/v1/players/{me.id}/matches", "room:a:b") == {id_of(ended)}
    assert len(every_page(me, "/v1/me/matches", result="loss")) == 3
    assert "KEY:VALUE" in me.get("/v1/me/matches?metadata=room", expect="invalid")["detail"]


def test_a_tournaments_filters_twins_and_downloads(rig, me):
    cup = organise(me, matches_per_pairing=4, partner="bot:counter", seed="fixed")
    rig.work()
    everything = matches_of(me, cup)
    for match in everything:
        events = me.get(f"/v1/matches/{match['id']}/replay")["events"]
        assert (match["highlights"], match["comeback"]) == facts(events)
    # Counter also partners everyone, which is not to be one of the entrants of a match.
    won = [m for m in everything if m.get(m["winner"]) == "bot:counter"]
    query = {"entrant": "bot:counter", "result": "win"}
    assert every_page(me, f"{cup}/matches", **query) == won != []
    assert every_page(me, f"{cup}/matches", opponent="bot:counter", result="loss") == won
    assert every_page(me, f"{cup}/matches", sort="newest") == everything[::-1]
    comebacks = [m["comeback"] for m in every_page(me, f"{cup}/matches", sort="comeback")]
    assert comebacks == sorted(filter(None, (m["comeback"] for m in everything)), reverse=True)
    *lines, _ = lines_of(me.get(f"{cup}/replays.ndjson", query_string=query))
    assert [line["match"] for line in lines] == won
    for name, column in ("plays", "match"), ("results", "id"):
        rows = rows_of(me.get(f"{cup}/{name}.csv", query_string=query))
        assert {row[column] for row in rows} == {m["id"] for m in won}

    first, second, *_ = everything
    twin = me.get(f"/v1/matches/{first['id']}/twin")["twin"]
    assert (first["twin"], second["twin"], twin["id"]) == (second["id"], first["id"], second["id"])
    plays = (me.events(f"/v1/matches/{m['id']}", "card_played") for m in (first, second))
    one, two = next((a, b) for a, b in zip(*plays, strict=True) if a["card"] != b["card"])
    assert (twin["version"], twin["twin_version"]) == (one["version"], two["version"])
    me.resign(alone := me.create())
    assert me.get(f"{alone}/twin") == {"twin": None}


PAGES = "/v1/me/matches", "/v1/players/me/matches?result=loss", "/v1/players/me/statistics"


def test_lists_are_whole_at_each_step_of_a_rebuild_while_matches_end(rig, me):
    def end_one():
        if playing:
            me.resign(playing.pop())
            rig.work()
            listed, lost, records = seen[:] = list(map(me.get, PAGES))
            assert len(listed["items"]) == 18
            assert len(lost["items"]) == records["classic"]["losses"] == 18 - len(playing)
        return True

    playing, seen = [me.create() for _ in range(18)], []
    assert rebuilding.Rebuild(rig.another_process()).run(end_one) == 18
    assert not playing
    assert list(map(me.get, PAGES)) == seen


def test_lists_that_were_lost_are_refused_until_they_are_whole(rig, me):
    me.resign(me.create()), me.create(seats=ME)
    rig.work()
    before = list(map(me.get, PAGES))
    rig.redis.delete(*(rig.service.db.key("index", name) for name in rig.keys("index")))
    assert rebuilding.Rebuild(rig.another_process()).run(lambda: False) is None  # and it is killed
    assert rig.service.results.revision() == BEING_BUILT
    for page in PAGES:
        me.get(page, expect="unavailable")
    rebuilding.begin_refresh(rig.service)
    rig.work()
    assert list(map(me.get, PAGES)) == before


def test_a_store_without_sheets_gets_them_in_the_background(rig, me):
    me.resign(me.create())
    cup = organise(me)
    rig.work()
    pages = *PAGES, f"{cup}/matches?min_margin=1"
    before = list(map(me.get, pages))
    rig.redis.delete(*(rig.service.db.key("index", "sheet", n) for n in rig.keys("index", "sheet")))
    rig.service.results.note_revision(1)
    assert list(map(me.get, pages)) == before
    me.get("/v1/me/matches?highlight=comeback", expect="unavailable")
    rebuilding.begin_refresh(rig.service)
    rig.work()
    assert list(map(me.get, pages)) == before
    assert me.get("/v1/me/matches?highlight=comeback")["items"] == []
