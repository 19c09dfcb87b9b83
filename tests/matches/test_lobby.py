import pytest

from cardhockey.engine import Create
from cardhockey.store.outages import mark_interruption
from cardhockey.store.repository import Request
from tests.rig import ME, id_of

OPEN = ["me", "open", "open", "open"]


@pytest.fixture
def friend(rig):
    return rig.register("Friend")


def ids(page):
    return [f"/v1/matches/{item['id']}" for item in page["items"]]


def holders(view):
    return [seat["player"] and seat["player"]["name"] for seat in view["seats"]]


def test_joining_takes_the_first_open_seat_and_the_last_one_starts_play(rig, me, friend):
    match = me.create(seats=OPEN)
    assert holders(friend.post(f"{match}/join")) == ["Me", "Friend", None, None]
    for again in ({}, {"seat": 1}):
        assert friend.post(f"{match}/join", again)["version"] == 2
    friend.post(f"{match}/join", {"seat": 0}, expect="seat_taken")
    friend.post(f"{match}/moves", {"type": "resign"}, expect="match_not_started")
    friend.post(f"{match}/join", {"seat": 3})
    view = rig.register().post(f"{match}/join")
    assert view["status"] == "playing"
    assert [seat["hand"] is not None for seat in view["seats"]] == [False, False, True, False]
    rig.register().post(f"{match}/join", expect="seat_taken")


def test_a_kept_seat_is_only_for_the_invited_who_may_accept_or_decline(rig, me, friend):
    seats = ["me", f"player:{friend.id}", "me", f"player:{friend.id}"]
    accepted, declined = me.create(seats=seats), me.create(seats=seats)
    assert set(ids(friend.get("/v1/me/invitations"))) == {accepted, declined}
    for wish in ({}, {"seat": 1}):
        rig.register().post(f"{accepted}/join", wish, expect="seat_taken")
    assert holders(friend.post(f"{accepted}/join")) == ["Me", "Friend"] * 2
    friend.post(f"{declined}/decline")
    assert friend.get("/v1/me/invitations")["items"] == []
    assert ids(friend.get("/v1/me/matches")) == [accepted]
    assert holders(rig.register("Third").post(f"{declined}/join"))[1] == "Third"


def test_leaving_and_cancelling_are_for_before_the_start(me, friend):
    match = me.create(seats=OPEN)
    friend.post(f"{match}/join")
    assert holders(friend.post(f"{match}/leave")) == ["Me", None, None, None]
    friend.post(f"{match}/leave", expect="not_your_seat")
    friend.post(f"{match}/cancel", expect="not_the_creator")
    assert me.post(f"{match}/cancel")["status"] == "abandoned"
    friend.post(f"{match}/join", expect="match_over")
    for action in ("leave", "cancel", "fill"):
        me.post(f"{me.create()}/{action}", expect="match_started")


def test_the_creator_fills_the_empty_seats_with_bots(me, friend):
    match = me.create(seats=["me", "open", f"player:{friend.id}", "bot:random"])
    friend.post(f"{match}/fill", expect="not_the_creator")
    view = me.post(f"{match}/fill", {"bot": "Greedy"})
    assert [seat["bot"] and seat["bot"]["id"] for seat in view["seats"]] == [
        None,
        "greedy",
        "greedy",
        "random",
    ]
    assert me.finish(match)["status"] == "finished"


def test_everyone_who_asks_for_a_rematch_gets_the_same_one(rig, me, friend):
    match = me.create(ruleset="pub", seed="known", seats=["me", "open", "bot:random", "bot:greedy"])
    friend.post(f"{match}/join")
    me.post(f"{match}/rematch", expect="match_not_over")
    me.resign(match)
    rig.register().post(f"{match}/rematch", expect="not_your_seat")

    asked = friend.post(f"{match}/rematch")
    assert [item["rematch_of"] for item in me.get("/v1/me/invitations")["items"]] == [id_of(match)]
    joined = me.post(f"{match}/rematch")
    assert (joined["id"], joined["status"], joined["ruleset"]) == (asked["id"], "playing", "pub")
    assert holders(joined) == ["Me", "Friend", None, None]
    assert not joined["scripted"]
    assert joined["commitment"] != me.get(match)["commitment"]


def test_an_absent_players_seat_goes_to_a_bot_and_back(rig, me, friend):
    match = me.create(seats=["me", "bot:random", "open", "bot:random"])
    friend.post(f"{match}/join")
    me.post(f"{match}/hand-over", {"seat": 2}, expect="seat_not_absent")
    rig.wait(30)
    friend.post(f"{match}/hand-over", {"seat": 0}, expect="not_the_creator")
    seat = me.post(f"{match}/hand-over", {"seat": 2})["seats"][2]
    assert (seat["hand"], seat["stand_in"]["id"], seat["player"]["id"]) == (
        None,
        "greedy",
        friend.id,
    )

    rig.work()
    assert me.events(match, "card_played")[0]["substitute"] == "stand_in"
    assert friend.post(f"{match}/reclaim")["seats"][2]["stand_in"] is None
    me.move(match)
    rig.work()
    assert me.get(match)["turn"] == 2


@pytest.mark.parametrize(
    "action", ["leave", "decline", "cancel", "fill", "hand-over", "reclaim", "rematch"]
)
def test_a_tournament_match_has_no_lobby(rig, me, action):
    seats = (f"player:{me.id}", "bot:random", "bot:random", "bot:random")
    rig.service.matches.commit(
        "cup", None, Request([Create(seed="s", seats=seats, tournament="t", creator=me.id)])
    )
    body = {"seat": 0} if action == "hand-over" else {}
    me.post(f"/v1/matches/cup/{action}", body, expect="tournament_match")


def test_lists_show_public_matches_and_my_own_with_filters(rig, me, friend):
    made = {}
    for name, terms in {
        "waiting": {"seats": OPEN, "visibility": "public"},
        "pub": {"ruleset": "pub", "visibility": "public"},
        "finished": {"visibility": "public"},
        "unlisted": {},
    }.items():
        rig.time += 1
        made[name] = me.create(**terms)
    me.resign(made["finished"])

    def listed(user, path):
        return [next(name for name in made if made[name] == each) for each in ids(user.get(path))]

    assert listed(rig.anyone, "/v1/matches") == ["finished", "pub", "waiting"]
    assert listed(rig.anyone, "/v1/matches?status=waiting") == ["waiting"]
    assert listed(rig.anyone, "/v1/matches?status=finished&cursor=") == ["finished"]
    assert listed(rig.anyone, "/v1/matches?ruleset=PUB") == ["pub"]
    assert listed(me, "/v1/me/matches?status=playing") == ["unlisted", "pub"]
    assert listed(friend, "/v1/me/matches") == []


def test_my_turns_are_the_matches_where_i_have_a_legal_move(rig, me):
    first = me.create(seats=ME)
    rig.time += 1
    second = me.create()
    me.create(seats=OPEN)
    assert me.get("/v1/me/turns") == {"items": [me.get(first)], "next": None}
    rig.work()
    page = me.get("/v1/me/turns?limit=1")
    assert ids(page) + ids(me.get(f"/v1/me/turns?cursor={page['next']}")) == [first, second]
    me.move(second)
    me.resign(first, seat=0)
    assert me.get("/v1/me/turns")["items"] == []


def test_a_player_on_a_clock_is_absent_only_after_missing_a_deadline(rig, me, friend):
    match = me.create(seats=["me", "bot:random", "open", "bot:random"], turn_seconds=100)
    friend.post(f"{match}/join")
    rig.wait(99)
    me.post(f"{match}/hand-over", {"seat": 2}, expect="seat_not_absent")
    rig.wait(1)
    me.post(f"{match}/hand-over", {"seat": 2, "bot": "random"}, expect="invalid")
    assert me.post(f"{match}/hand-over", {"seat": 2})["seats"][2]["stand_in"]


def test_downtime_does_not_make_a_player_absent(rig, me, friend):
    match = me.create(seats=["me", "bot:random", "open", "bot:random"])
    friend.post(f"{match}/join")
    rig.wait(600)
    mark_interruption(rig.service.db)
    me.post(f"{match}/hand-over", {"seat": 2}, expect="seat_not_absent")


def test_a_second_rematch_of_one_match_is_also_its_first_ones_rematch(me):
    match = me.create()
    me.resign(match)
    first = f"/v1/matches/{me.post(f'{match}/rematch')['id']}"
    me.resign(first)
    second = me.post(f"{match}/rematch")
    assert (second["rematch_of"], me.post(f"{first}/rematch")["id"]) == (id_of(match), second["id"])
