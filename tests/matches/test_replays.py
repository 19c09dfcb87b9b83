"""Time travel, export, import and branching."""

import json

import pytest

from cardhockey.engine import DECK, read_replay, verify
from tests.rig import ME, id_of

RULESETS = ["classic", "pub"]
POSITION = ("period", "turn", "played", "score", "last_play")


def played(me, ruleset="classic"):
    match = me.create(ruleset=ruleset, seed="a past match")
    me.finish(match)
    return match


def path_of(view):
    return f"/v1/matches/{view['id']}"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_past_view_equals_the_one_served_live(rig, ruleset):
    players = [rig.register() for _ in range(4)]
    match = players[0].create(ruleset=ruleset, seats=["me", *["open"] * 3], turn_seconds=30)
    live = []
    while True:
        live.append([user.get(match) for user in (*players, rig.anyone)])
        rig.time += 700
        if live[-1][0]["status"] == "waiting":
            players[len(live)].post(f"{match}/join")
        elif able := [
            (user, view)
            for user, view in zip(players, live[-1], strict=False)
            if view["legal_moves"]
        ]:
            user, view = able[len(live) % len(able)]
            user.post(f"{match}/moves", view["legal_moves"][0])
        else:
            break

    for step, views in enumerate(live):
        at = f"{match}?at={views[0]['version']}"
        assert [user.get(at) for user in (*players, rig.anyone)] == views
        if views[0]["status"] != "waiting":
            assert rig.anyone.get(f"{at}&seat={step % 4}") == views[step % 4]


def test_every_version_can_be_viewed_and_no_other(me):
    match = played(me, "pub")
    last = me.get(match)["version"]
    for at in range(1, last + 1):
        assert me.get(f"{match}?at={at}&seat=all")["version"] == at
    for at in (0, last + 1, "x"):
        me.get(f"{match}?at={at}", expect="invalid")


def test_hands_open_and_the_replay_is_given_only_when_the_match_is_over(rig, me):
    match = me.create()
    assert me.get(f"{match}?seat=0") == me.get(match)
    for path in ("?seat=all", "?seat=2&at=3", "/replay", "/analysis"):
        me.get(match + path, expect="match_not_over")
    me.post(f"{match}/forks", {"at": 3}, expect="match_not_over")
    me.resign(match)
    assert [len(seat["hand"]) for seat in rig.anyone.get(f"{match}?at=3&seat=ALL")["seats"]] == [
        13
    ] * 4


@pytest.mark.parametrize("ruleset", RULESETS)
def test_export_import_export_gives_the_same_moves_and_result(rig, me, ruleset):
    first = me.get(f"{played(me, ruleset)}/replay")
    importer = rig.register()
    view = importer.post("/v1/replays", json.dumps(first, indent=2).encode("utf-16"), expect=201)
    second = rig.anyone.send("GET", f"{path_of(view)}/replay").data
    assert json.loads(second)["events"][1:] == first["events"][1:]
    assert verify(read_replay(second))[-1].match.score == tuple(view["score"].values())
    assert (view["imported"], view["seats"][0]["guest"]) == (True, "Me")


def test_an_import_belongs_to_no_account_and_counts_for_nobody(rig, me):
    friend = rig.register("Friend")
    match = me.create(seats=["me", f"player:{friend.id}", "me", "bot:random"], visibility="public")
    friend.post(f"{match}/join")
    friend.resign(match)
    rig.work()
    pages = ["/v1/players/me/statistics", "/v1/players/me/matches", "/v1/matches"]
    before = [user.get(page) for user in (me, friend) for page in pages]
    view = me.post("/v1/replays", me.get(f"{match}/replay"), expect=201)
    rig.work()
    assert [(seat["player"], seat["guest"]) for seat in view["seats"][:2]] == [
        (None, "Me"),
        (None, "Friend"),
    ]
    assert [user.get(page) for user in (me, friend) for page in pages] == before
    assert friend.id not in me.send("GET", f"{path_of(view)}/replay").text


@pytest.mark.parametrize(
    ("spoil", "status", "said"),
    [
        (lambda text: text[:-40], 400, "stops short at line 1"),
        (
            lambda text: text.replace('"goal"', "null", 1),
            422,
            'its call is null, but the rules give "goal"',
        ),
        (lambda text: text.replace('"CA"', '"XX"'), 422, "unknown country"),
        (
            lambda text: text.replace('"turn_seconds":null', '"turn_seconds":1e300'),
            422,
            "clock is out of range",
        ),
        (lambda text: text.replace("2027-", "9999-"), 422, "in the future"),
        (lambda text: "{}", 422, "This is not a replay"),
    ],
)
def test_a_spoilt_replay_is_explained_and_nothing_is_stored(rig, me, spoil, status, said):
    match = played(me)
    assert (
        said
        in me.post("/v1/replays", spoil(me.send("GET", f"{match}/replay").text), expect=status)[
            "detail"
        ]
    )
    assert rig.keys("match") == [id_of(match)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_branch_plays_on_from_a_position_and_leaves_the_original_alone(rig, me, ruleset):
    match, other = played(me, ruleset), rig.register()
    original = me.get(f"{match}/replay")
    at = [event["version"] for event in original["events"] if event["type"] == "card_played"][
        70
    ] - 1
    seats = ["bot:random", "me", "bot:greedy", "bot:random"]
    view, then = (
        other.post(f"{match}/forks", {"at": at, "seats": seats}, expect=201),
        me.get(f"{match}?at={at}&seat=1"),
    )
    assert [view[name] for name in POSITION] == [then[name] for name in POSITION]
    assert [seat["hand"] for seat in view["seats"]] == [seat["hand"] for seat in then["seats"]]
    assert (view["scripted"], view["branched_from"], view["seed"]) == (True, id_of(match), None)
    me.post(f"{path_of(view)}/moves", {"type": "resign"}, expect="not_your_seat")

    other.finish(path_of(view))
    branch = other.get(f"{path_of(view)}/replay")
    assert branch["events"][:at] == original["events"][:at]
    assert me.post("/v1/replays", branch, expect=201)["imported"]
    assert me.get(f"{match}/replay") == original
    assert [item["id"] for item in me.get("/v1/players/me/matches")["items"]] == [id_of(match)]


def test_a_branch_starts_at_the_last_whole_move_with_something_left_to_play(me):
    match = played(me)
    ended, last = me.events(match, "period_ended")[0]["version"], me.get(match)["version"]
    for at, period, cards in [(1, 1, 0), (ended, 1, 51), (ended + 2, 2, 0), (last, 3, 51)]:
        view = me.post(f"{match}/forks", {"at": at, "seats": ME}, expect=201)
        assert (view["status"], view["period"], len(view["played"])) == ("playing", period, cards)
    me.post(f"{match}/forks", {"at": last + 1}, expect="invalid")


def test_a_branch_with_an_open_seat_waits_and_then_goes_on(rig, me):
    branch = path_of(
        me.post(f"{played(me)}/forks", {"at": 20, "seats": [*ME[:3], "open"]}, expect=201)
    )
    assert (me.get(branch)["status"], me.get(branch)["legal_moves"]) == ("waiting", [])
    view = rig.register().post(f"{branch}/join")
    assert (view["status"], len(view["played"]), len(view["seats"][3]["hand"])) == (
        "playing",
        17,
        9,
    )


def test_a_match_that_never_started_can_be_exported_and_branched(rig, me):
    match = me.create(seats=["me", *["open"] * 3])
    me.post(f"{match}/cancel")
    assert me.post(f"{match}/forks", {"at": 2}, expect=201)["period"] == 1
    replay = me.get(f"{match}/replay")
    rig.wait(days=31)
    imported = path_of(me.post("/v1/replays", replay, expect=201))
    rig.wait(1)
    assert me.get(imported)["status"] == "abandoned"


def test_an_import_cannot_bring_more_than_a_match_made_here_could_hold(me):
    match = me.create(decks=[DECK])
    me.post(f"{match}/hand-over", {"seat": 0})
    me.resign(match)
    replay = me.get(f"{match}/replay")
    replay["events"][3]["bot"] = "<b>" * 1000
    assert len(me.events(path_of(me.post("/v1/replays", replay, expect=201)))[3]["bot"]) == 64
    replay["events"][0]["decks"] *= 14
    assert "decks: give at most 13" in me.post("/v1/replays", replay, expect=422)["detail"]


def test_a_replay_is_imported_once_and_only_its_importer_removes_it(rig, me):
    played, other = me.create(seats=ME), rig.register()
    me.move(played)
    me.resign(played, seat=0)
    replay = me.get(f"{played}/replay")

    def imported(user):
        rig.wait(1)
        return user.post("/v1/replays", replay, expect=201)["id"]

    mine = imported(me)
    assert imported(me) == mine != imported(other)
    branch = me.post(f"/v1/matches/{mine}/forks", {"at": 3}, expect=201)["id"]
    other.delete(f"/v1/replays/{mine}", expect="not_the_creator")
    me.delete(played.replace("matches", "replays"), expect="not_the_creator")
    me.delete(f"/v1/replays/{mine}")
    me.get(f"/v1/matches/{mine}", expect="not_found")
    assert me.get("/v1/me/matches?imported=true")["items"] == []
    assert me.get(f"/v1/matches/{branch}")["status"] == "playing"
    assert imported(me) != mine
