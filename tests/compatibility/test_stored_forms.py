"""The ids, digests, keys and entries of format 1, as a client or Redis sees them.

Each value is what the first release, commit fdb27ca, gave. If one of these tests fails, change the
code and not the value.
"""

import json
import re
from hashlib import sha256

import pytest

from tests.rig import START, User, id_of

PLAYER, TOKEN = "annannannannannannan", "ch_" + "0123456789abcdef" * 3
TOKEN_DIGEST = "0c6c96e0105f190f7bdfe3b07ffede0305c6624ac8bcd058f42b8abb4c0e304b"
MATCH, CUP = "/v1/matches/matchmatchmatchmatch", "/v1/tournaments/cupcupcupcupcupcupcu"
BOTS = ["bot:counter", "bot:greedy", "bot:random"]


@pytest.fixture
def rig(make_rig):
    return make_rig(key_prefix="ch")


@pytest.fixture
def ann(rig):
    """A player whose id and token are the same in every run."""
    drawn = rig.register("Ann").id
    rig.redis.rename(f"ch:player:{drawn}", f"ch:player:{PLAYER}")
    rig.redis.hset("ch:token-owners", TOKEN_DIGEST, PLAYER)
    return User(rig, TOKEN, PLAYER)


def entries(rig, key):
    """A stream's entries, each as its id and then its fields."""
    return [
        {"id": entry_id.decode()} | {name.decode(): text.decode() for name, text in fields.items()}
        for entry_id, fields in rig.redis.xrange(key)
    ]


def copy_stream(rig, source, target):
    """Store a stream again under a known id, and with a known secret if it has one."""
    for entry in entries(rig, source):
        entry["e"] = re.sub(r'"secret":"[^"]*"', '"secret":"the secret"', entry["e"])
        entry_id = entry.pop("id")
        rig.redis.xadd(target, entry, entry_id)


def create_match(user, **terms):
    drawn = user.create(**{"seed": "face-off", "seats": ["me"] * 4, **terms})
    copy_stream(user.rig, f"ch:match:{id_of(drawn)}", f"ch:match:{id_of(MATCH)}")


def create_cup(user, **terms):
    terms = {"registration": "open", "matches_per_pairing": 2, **terms}
    drawn = user.post("/v1/tournaments", terms, expect=201)["id"]
    copy_stream(user.rig, f"ch:tournament:{drawn}", f"ch:tournament:{id_of(CUP)}")


def receipts(rig):
    return {key.decode(): rig.redis.get(key).decode() for key in rig.redis.keys("ch:receipt:*")}


def test_a_token_is_kept_as_its_sha_256(rig, ann):
    assert ann.get("/v1/me")["id"] == PLAYER
    bob = rig.register("Bob")
    digest = sha256(bob.token.encode()).hexdigest()
    assert re.fullmatch("ch_[0-9a-f]{48}", bob.token)
    assert rig.redis.hget("ch:token-owners", digest).decode().split()[0] == bob.id
    [(token_id, record)] = rig.redis.hgetall(f"ch:tokens:{bob.id}").items()
    kept = {"id": token_id.decode(), "name": "first", "created_at": START, "digest": digest}
    scopes = ["read", "play", "settings", "bots", "organise", "account"]
    assert json.loads(record) == kept | {"via": "opening", "scopes": scopes, "expires_at": None}


def test_the_command_id_of_each_kind_of_move(rig, ann):
    def command_id(move):
        ann.post(f"{MATCH}/moves", {**move, "version": ann.get(MATCH)["version"]})
        return str(rig.another_process().matches.get(id_of(MATCH)).last.command)

    def play():
        moves = ann.get(MATCH)["legal_moves"]
        return command_id(next(move for move in moves if move["type"] == "play"))

    create_match(ann, ruleset="pub")
    ids = {"deal": command_id({"type": "deal", "size": 5}), "play": play()}
    for _ in range(19):  # the ice is cleaned between two hands
        play()
    skippy = ann.get(MATCH)["skippy"]
    sweep, (first, second, third, *_) = {"type": "clean_ice", "seat": skippy}, ann.get(MATCH)["ice"]
    ids["clean one card"] = command_id({**sweep, "cards": [first]})
    ids["clean two cards"] = command_id({**sweep, "cards": sorted([second, third], reverse=True)})
    ids["clean all"] = command_id(sweep)
    ids["resign"] = command_id({"type": "resign", "seat": 1})
    assert ids == {
        "deal": "2639327597000689671",
        "play": "3694454036588608874",
        "clean one card": "7671019662313542622",
        "clean two cards": "6935357425474070009",
        "clean all": "1229845257672431483",
        "resign": "4744341059472031802",
    }


def test_the_receipt_of_a_move(rig, ann):
    create_match(ann)
    move = {"type": "play", "card": "7s", "version": 3}
    ann.post(f"{MATCH}/moves", move, headers={"Idempotency-Key": "one"})
    receipt = "674a7e839cf7f2f6ba0e9b1496879fa7 matchmatchmatchmatch 3 4"
    assert receipts(rig) == {"ch:receipt:4f9e806c1294c9066408be4fa1c13ee0": receipt}
    assert 86_000 < rig.redis.ttl(*receipts(rig)) <= 86_400


REQUESTS = {
    "plain match": ("/v1/matches", {}),
    "match with terms": (
        "/v1/matches",
        {
            "ruleset": "pub",
            "options": {"puck_lapses": True},
            "seats": ["me", "open", "bot:greedy", "bot:random"],
            "countries": {"home": "czech republic", "away": "FI"},
            "turn_seconds": 30,
            "visibility": "public",
            "seed": "é",
        },
    ),
    "plain tournament": ("/v1/tournaments", {"entrants": BOTS}),
    "tournament with terms": (
        "/v1/tournaments",
        {
            "name": "Coupe d'été",
            "format": "head_to_head",
            "entrants": BOTS[:2],
            "sprt": {"elo1": 100},
            "starts_at": "2027-02-01T18:00:00Z",
        },
    ),
    "hand-over": (f"{MATCH}/hand-over", {"seat": 1}),
    "entrants": (f"{CUP}/entrants", {"entrants": BOTS}),
    "roster": (f"{CUP}/roster", b"id,name\ns1,Slapshot\n"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_the_fingerprint_of_a_request(rig, ann, name):
    """It covers the body as it was understood, so a new field's default must not enter it."""
    create_match(ann)
    create_cup(ann)
    reply = ann.send("POST", *REQUESTS[name], headers={"Idempotency-Key": "one"})
    assert reply.status_code in (200, 201), reply.text
    [receipt] = receipts(rig).values()
    expected = {
        "plain match": "9ddd4682909141f58549d1c1b83f8054",
        "match with terms": "49dad6ef5b3f47533d5224ea3ffefc56",
        "plain tournament": "980c7c6f7a77cbbd9c6e31a5d232f57b",
        "tournament with terms": "085502c3b04d48f6aa13dbeff66b6a2d",
        "hand-over": "8e8dc84f692bec681b68738928c6f93a",
        "entrants": "dddb25fe8f0c00b4a6a126785fca4d21",
        "roster": "56d0240b7c4ae2e7d0ac4ba576c34842",
    }
    assert receipt.split()[0] == expected[name]


@pytest.mark.parametrize("seed", ["spring", None])
def test_a_tournaments_match_numbers_ids_seats_and_seeds(rig, ann, seed):
    create_cup(ann, entrants=BOTS, **{"seed": seed} if seed else {})
    ann.post(f"{CUP}/start")
    rig.work()
    *replays, _ = map(json.loads, ann.get(f"{CUP}/replays.ndjson").splitlines())
    created = [replay["events"][0] for replay in replays]
    schedule = [
        (replay["number"], replay["id"], *event["seats"][:2])
        for replay, event in zip(replays, created, strict=True)
    ]
    assert schedule == [
        (1, "koxzmgiemjgypvpxtecm", "bot:greedy", "bot:random"),
        (2, "5afr2z7itnpboy7bfddf", "bot:random", "bot:greedy"),
        (3, "bqht2cskl7snnv55ua4f", "bot:counter", "bot:random"),
        (4, "yqgs2vxuqqxuvmeq6ivu", "bot:random", "bot:counter"),
        (5, "3ljgjhbjh4v7xf72traf", "bot:counter", "bot:greedy"),
        (6, "hqjzechk6m4oy27rth6n", "bot:greedy", "bot:counter"),
    ]
    seeds = [event["seed"] for event in created]
    expected = {
        "spring": [
            "f28d05886c8eb78138218b6460e883b3761c4ad5568fa82d718d4617bfd308de",
            "f5e8641995e6d28abddbcbddad1060a069ec75e808b27562ad683c934dcdeba5",
            "d7304c3d204a44fc5ab52195ca0e2ef33c7a0cccc4a7d3cf54119855efbb8884",
        ],
        None: [
            "7b19527176d0e6d3146c303332b82bdbbc5b262d1616b85bcc70aaa23ffbfc76",
            "fae865c5cbc7c6bc1c29b769ab4903a5a0a0cfb556c2906245e667c6f0607655",
            "118dad647b008b012b67972e4a356255af0afb42460d9230243af511af93d186",
        ],
    }
    assert seeds[::2] == seeds[1::2] == expected[seed]


def test_the_id_of_a_forfeit_that_is_played_again(rig, ann):
    create_cup(ann, entrants=["me", "bot:random"], turn_seconds=1)
    ann.post(f"{CUP}/start")
    while ann.get(CUP)["status"] == "running":
        rig.wait(seconds=2)
    ann.post(f"{CUP}/replay-forfeits")
    rig.work()
    assert sorted(match["id"] for match in ann.get(f"{CUP}/matches")["items"]) == [
        "uao2okrvvuxxw5sakykc",
        "z5mqdnjlxlynto7n42zj",
    ]


def test_a_matchs_entries(rig, ann):
    match = ann.create(ruleset="pub", seed="face-off", seats=["me"] * 4, turn_seconds=10)
    for _ in range(3):
        rig.wait(seconds=1)
        ann.move(match)
    stored = entries(rig, f"ch:match:{id_of(match)}")
    assert [list(entry) for entry in stored] == [["id", "c", "a", "e"]] * 4
    seats = ",".join([f'"player:{PLAYER}"'] * 4)
    pinned = [
        (
            "2-1800000000000",
            PLAYER,
            '{"type":"match_created","ruleset":"pub","options":{"puck_lapses":false},'
            f'"seed":"face-off","scripted":true,"seats":[{seats}],'
            '"countries":{"home":"CA","away":"US"},"turn_seconds":10,"visibility":"unlisted",'
            f'"creator":"{PLAYER}","revision":1,'
            '"commitment":"f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012"}',
            '{"type":"period_started","period":1,"leader":0}',
        ),
        (
            "4-1800000001000",
            "3",
            '{"type":"size_chosen","seat":3,"size":4}',
            '{"type":"cards_dealt","size":4,"hands":[["8H","7S","5D","7C"],["9D","3C","4C","KC"],'
            '["5S","JS","6D","TC"],["2S","8S","QS","AD"]]}',
        ),
        ("5-1800000002000", "0", "0 8H"),
        ("6-1800000003000", "1", "1 9D"),
        (
            "8-1800000003000",
            "0",
            '{"type":"team_resigned","seat":0}',
            '{"type":"match_finished","winner":"away","reason":"resignation",'
            '"score":{"home":0,"away":0}}',
        ),
    ]
    assert [(entry["id"], entry["a"], *entry["e"].split("\n")) for entry in stored] == pinned[:-1]

    # Since format 2 the last entry is only read: a match that ends is packed.
    ann.resign(match, seat=0)
    for entry_id, actor, *lines in pinned:
        rig.redis.xadd("ch:match:old", {"c": 1, "a": actor, "e": "\n".join(lines)}, entry_id)
    old, new = (ann.get(f"{path}/replay")["events"] for path in ("/v1/matches/old", match))
    assert old == new


def test_the_keys_and_their_types(rig, ann):
    finished = ann.create(seats=["me", *BOTS], visibility="public")
    ann.resign(finished)
    live = ann.create(seats=["me"] * 4)
    cup = ann.post("/v1/tournaments", {"entrants": BOTS[:2], "matches_per_pairing": 2}, expect=201)
    rig.work()
    assert (ann.get(live)["status"], cup["status"]) == ("playing", "running")
    kinds = {
        f"{re.sub('[a-z2-7]{20}', 'ID', key.decode())} {rig.redis.type(key).decode()}"
        for key in rig.redis.keys("ch:*")
    }
    assert kinds >= {
        "ch:due:live zset",
        "ch:due:live:state hash",
        "ch:format string",
        "ch:index:ended zset",
        "ch:index:list:all zset",
        "ch:index:list:all:ID zset",
        "ch:index:list:open:ID zset",
        "ch:index:list:past-public:ID zset",
        "ch:index:list:past:ID zset",
        "ch:index:list:turns:ID zset",
        "ch:index:stats:ID:classic:setbacks zset",
        "ch:index:stats:ID:classic:totals hash",
        "ch:index:summaries hash",
        "ch:index:tournaments:list:of:ID zset",
        "ch:index:tournaments:listings hash",
        "ch:match:ID stream",
        "ch:outages zset",
        "ch:match:ID string",  # since format 2
        "ch:player:ID hash",
        "ch:token-owners hash",
        "ch:tokens:ID hash",
        "ch:tournament:ID stream",
        "ch:up-since string",
    }
    assert rig.redis.get("ch:format") == b"4"


def test_a_cursor_is_a_time_and_an_id(rig, ann):
    older = id_of(ann.create(seats=["me"] * 4))
    rig.wait(seconds=1)
    newer = id_of(ann.create(seats=["me"] * 4))
    cursor = f"1800000001000.{newer}"
    assert ann.get("/v1/me/matches?limit=1")["next"] == cursor
    assert [each["id"] for each in ann.get(f"/v1/me/matches?cursor={cursor}")["items"]] == [older]


def test_the_due_tasks(rig, ann):
    ids = {
        id_of(ann.create(seats=["me"] * 4, turn_seconds=10)): "CLOCKED",
        id_of(ann.create(seats=["me"] * 4)): "IDLE",
        id_of(ann.create(seats=["bot:random"] * 4)): "BOTS",
        id_of(resigned := ann.create(seats=["me"] * 4)): "RESIGNED",
    }
    ann.resign(resigned, seat=0)
    for name, terms in ("LATER", {"starts_at": "2027-02-01T18:00:00Z"}), ("NOW", {}):
        ids[ann.post("/v1/tournaments", {"entrants": BOTS, **terms}, expect=201)["id"]] = name

    due = {}
    # Later releases added a lane, and an owner after the state. Without them, tasks still run.
    for lane in "live", "tournament", "background":
        for task, at in rig.redis.zrange(f"ch:due:{lane}", 0, -1, withscores=True):
            state = rig.redis.hget(f"ch:due:{lane}:state", task).decode()
            assert re.fullmatch(r"\d+ [0-9a-f]{8} 0( \w+)?", state)
            name = re.sub("[a-z2-7]{20}", lambda found: ids[found[0]], task.decode())
            due[f"{lane} {name}"] = at - START
    assert due == {
        "live match:RESIGNED": 3000,
        "live match:CLOCKED": 10000,
        "tournament tournament:LATER": 1504800000,
        "live match:IDLE": 2592000000,
        "background batch:NOW": 3000,  # a released store's `NOW/0/2` is read as this
        "background match:BOTS": 3000,
    }
