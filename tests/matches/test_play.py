import pytest

from cardhockey.engine import DECK, commitment_of
from tests.engine.games import RULINGS, facts
from tests.rig import ME, id_of


@pytest.mark.parametrize("case", RULINGS["cases"], ids=lambda case: case["name"])
def test_ruling(me, case):
    match = me.create(
        ruleset=case["ruleset"], options=case["options"], decks=[case["deck"].split()], seats=ME
    )
    for step in case["steps"]:
        reply = me.post(f"{match}/moves", step["move"])
        if "call" in step:
            assert reply["events"][0]["call"] == step["call"], step
    seen = facts(me.get(match))
    assert {name: seen[name] for name in case["then"]} == case["then"]
    assert seen["scripted"]


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
@pytest.mark.parametrize("bot", ["random", "greedy", "counter"])
def test_a_whole_match_against_three_bots(me, ruleset, bot):
    match = me.create(ruleset=ruleset, seats=["me", *[f"bot:{bot}"] * 3])
    first, last = me.get(match), me.finish(match)
    events = me.events(match)
    assert (first["seed"], first["scripted"], last["status"]) == (None, False, "finished")
    assert commitment_of(last["seed"]) == first["commitment"]
    assert len(last["seed"]) == 64
    assert [event["version"] for event in events] == list(range(1, last["version"] + 1))
    assert (events[-1]["type"], events[-1]["score"]) == ("match_finished", last["score"])


def test_no_bot_moves_in_a_request(rig, me):
    match = me.create()
    assert me.get(match)["turn"] == 2
    rig.work()
    assert me.get(match)["turn"] == 0


def test_a_seed_reproduces_a_match_of_bots(rig, me):
    one, two = (me.create(seed="again", seats=["bot:random"] * 4, ruleset="pub") for _ in range(2))
    rig.work()
    assert me.events(one) == me.events(two)
    assert me.get(one)["status"] == "finished"


@pytest.mark.parametrize(
    ("move", "status", "code"),
    [
        ({"type": "play", "card": "2H"}, 422, "card_not_in_hand"),
        ({"type": "play", "card": "3H", "seat": 0}, 409, "not_your_turn"),
        ({"type": "play", "card": "2H", "seat": 3}, 403, "not_your_seat"),
        ({"type": "play", "card": "AH", "version": 2}, 409, "stale_version"),
        ({"type": "play", "card": "AH", "version": 0}, 409, "stale_version"),
        ({"type": "play", "card": "AH", "version": 99}, 409, "stale_version"),
        ({"type": "play", "card": "AH", "size": 4}, 422, "invalid"),
        ({"type": "play", "card": "AH", "seat": True}, 422, "invalid"),
        ({"type": "play", "card": "1H"}, 422, "invalid"),
        ({"type": "play"}, 422, "invalid"),
        ({"type": ["play"]}, 422, "invalid"),
        ({"type": "deal", "size": 4}, 422, "move_not_in_ruleset"),
    ],
    ids=str,
)
def test_a_refused_move_appends_nothing(rig, me, move, status, code):
    match = me.create(decks=[DECK], seats=["me", "bot:random", "me", "bot:random"])
    before = rig.stream(id_of(match))
    assert me.post(f"{match}/moves", move, expect=status)["code"] == code
    assert rig.stream(id_of(match)) == before


def test_the_token_is_checked_first_then_the_seat_then_the_rules(rig, me):
    match = me.create()
    me.resign(match)
    move = {"type": "play", "card": "AH"}
    rig.anyone.post(f"{match}/moves", move, expect="unauthorized")
    rig.register().post(f"{match}/moves", move, expect="not_your_seat")
    me.post(f"{match}/moves", move, expect="match_over")


def test_a_seat_must_be_named_only_when_several_could_make_the_move(me):
    match = me.create(seats=ME, ruleset="pub", decks=[DECK])
    me.post(f"{match}/moves", {"type": "Deal", "size": 4})
    assert me.post(f"{match}/moves", {"type": " PLAY", "card": "a♥"})["events"][0]["seat"] == 0
    for kind in ("resign", "clean_ice"):
        assert "seat" in me.post(f"{match}/moves", {"type": kind}, expect="invalid")["errors"]
    assert me.resign(me.create(seats=["me", "bot:random"] * 2))["winner"] == "away"


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"seats": ["me"]}, "seats"),
        ({"seats": ["me", "bot:gretzky", "open", "open"]}, "seats.1"),
        ({"seats": ["me", "open", "player:nobody", "open"]}, "seats.2"),
        ({"seats": ["me", "open", "open", "guest:x"]}, "seats.3"),
        ({"decks": [[*DECK[:51], "AH"]]}, "decks.0"),
        ({"countries": {"home": "CA", "away": "canada"}}, "countries"),
        ({"options": {"puck_lapses": True}}, "options.puck_lapses"),
        ({"options": {"icing": True}}, "options.icing"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"seed": "x" * 257}, "seed"),
        ({"rules": "pub"}, "rules"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_terms_are_named_and_nothing_is_stored(rig, me, terms, field):
    refused = me.post("/v1/matches", terms, expect="invalid")
    assert list(refused["errors"]) == [field]
    assert field in refused["detail"]
    assert rig.keys("match") == []


def until_skippy(rig, me, match):
    while (view := me.get(match))["seats"][1]["cards"] or not view["played"]:
        rig.work() if not view["legal_moves"] else me.move(match)
    rig.work()


def test_a_bot_dealer_gives_skippy_five_seconds(rig, me):
    match = me.create(ruleset="pub", seats=["bot:random", "me", "bot:random", "bot:random"])
    until_skippy(rig, me, match)
    rig.wait(4.9)
    assert me.get(match)["legal_moves"] == [{"type": "clean_ice", "seat": 1}]
    rig.wait(0.1)
    assert [event["seat"] for event in me.events(match, "ice_left_dirty")] == [1]


def test_a_bot_dealer_deals_as_soon_as_the_ice_is_clean(rig, me):
    match = me.create(ruleset="pub", seats=["bot:random", "me", "bot:random", "bot:random"])
    until_skippy(rig, me, match)
    me.post(f"{match}/moves", {"type": "clean_ice", "cards": me.get(match)["ice"][:3]})
    rig.work()
    assert len(me.get(match)["hand_sizes"]) == 1
    me.move(match)
    rig.work()
    assert len(me.get(match)["hand_sizes"]) == 2
    assert me.events(match, "ice_left_dirty") == []


def test_a_bot_as_skippy_cleans_at_once_which_leaves_the_dealers_version_good(rig, me):
    match = me.create(ruleset="pub", seats=["bot:random", "bot:random", "bot:random", "me"])
    for _ in range(5):
        rig.work()
        seen = me.move(match)["match"]
    rig.work()
    assert len(me.get(match)["ice"]) == 1
    assert me.get(match)["version"] > seen["version"]
    me.post(f"{match}/moves", {**seen["legal_moves"][0], "version": seen["version"]})


def test_a_match_moves_on_after_its_worker_dies_holding_the_job(either_rig):
    rig, me = either_rig, either_rig.register()
    match = me.create()
    assert rig.worker.service.due.begin(rig.take_job())
    rig.wait(2)
    assert me.get(match)["turn"] == 2
    rig.wait(1)
    assert me.get(match)["turn"] == 0


def test_a_match_of_bots_alone_stays_off_the_live_queue(rig, me):
    match = me.create(seats=["bot:random"] * 4)
    assert rig.take_job("live") is None
    rig.work()
    assert me.get(match)["status"] == "finished"
    assert rig.keys("due") == []
