import json

import pytest

from tests.rig import User
from tests.runners.uploads import bot
from tests.submissions.handing import CHATTY, PLAIN, checked, cup, matches_of, path_of, upload
from tests.tournaments.playing import lines_of, resign_all, row_of, rows_of

BROKEN = b"def choose(:\n"
LAST = bot("return view.legal_moves[-1]")


def enrol(organiser, tournament, size):
    roster = "id,bot name\n" + "".join(f"s{1001 + n},Bot {'ABCDEF'[n]}\n" for n in range(size))
    rows = organiser.post(f"{tournament}/roster", roster, expect=201)["items"]
    return [User(organiser.rig, row["token"], row["id"]) for row in rows]


def hand_in(user, tournament, submission, **options):
    return user.post(f"{tournament}/entries", {"submission": submission["id"]}, **options)


def sent(user, file=PLAIN):
    """A submission that is still being checked."""
    return upload(user, file, ruleset="classic")


def play(organiser, tournament):
    organiser.post(f"{tournament}/start")
    organiser.rig.work()
    return organiser.get(tournament)


def test_a_class_that_uploads_and_leaves_is_played_as_house_bots_are(rig, me):
    spring = cup(me, seed="spring")
    ann, bob, broken, idle = enrol(me, spring, 4)
    bots = [sent(ann, CHATTY), sent(bob, LAST), sent(broken, BROKEN)]
    for student, made in zip((ann, bob, broken), bots, strict=True):
        assert hand_in(student, spring, made)["plays"] == "checking"
    idle.get(spring)  # connected, but not to play

    assert me.post(f"{spring}/start")["status"] == "registering"
    hand_in(idle, spring, sent(idle), expect="tournament_started")
    ann.delete(f"{spring}/entries/me", expect="tournament_started")
    rig.wait(1)
    rig.wait(1)

    view = me.get(spring)
    assert (view["status"], view["played"]) == ("finished", 2)
    assert (view["mirrored"], view["partner"], view["seed"]) == (True, "self", "spring")
    assert [each["status"] for each in view["entrants"]] == ["entered"] * 2 + ["left_out"] * 2
    table = rows_of(me.get(f"{spring}/standings.csv"))
    assert {(row["label"], row["name"], row["submission"], row["sha256"]) for row in table[:2]} == {
        ("s1001", "Bot A", bots[0]["id"], bots[0]["sha256"]),
        ("s1002", "Bot B", bots[1]["id"], bots[1]["sha256"]),
    }
    last = [(row["label"], row["points"], row["matches"], row["submission"]) for row in table[2:]]
    assert sorted(last) == [("s1003", "0.0", "0", ""), ("s1004", "0.0", "0", "")]
    assert row_of(rig.anyone, spring, ann)["sha256"] is None

    [entry] = broken.get(f"{spring}/entries")["items"]
    assert (entry["plays"], entry["latest"]["status"]) == ("left_out", "rejected")
    assert entry["latest"]["problem"] == broken.get(path_of(bots[2]))["report"]["summary"]
    for student in (ann, idle):
        assert [each["id"] for each in student.get("/v1/me/tournaments")["items"]] == [view["id"]]
    assert len(ann.get(f"{spring}/entrants/me/report")["items"]) == 2
    assert idle.get(f"{spring}/entrants/me/report")["items"] == []
    match = matches_of(ann, spring)[0]
    assert "hand" in ann.get(f"{match}/logs")["items"][0]["turns"][0]["output"]
    assert bob.get(f"{match}/logs")["items"] == ann.get("/v1/me/matches")["items"] == []

    # The same bots, entered as the server's own, make the same moves.
    for student, made in zip((ann, bob), bots, strict=False):
        student.patch(path_of(made), {"public": True})
    bot_of = {"s1001": bots[0]["entrant"], "s1002": bots[1]["entrant"]}
    again = cup(me, *(bot_of[each["label"]] for each in view["entrants"][:2]), seed="spring")
    rig.work()
    assert cards_of(me, again) == cards_of(me, spring)


def cards_of(user, tournament):
    *replays, _ = lines_of(user.get(f"{tournament}/replays.ndjson"))
    return [[e["card"] for e in each["events"] if e["type"] == "card_played"] for each in replays]


def test_a_later_bot_replaces_the_earlier_unless_it_is_rejected(rig, me):
    spring = cup(me, "bot:random", uploads_only=True)
    [ann] = enrol(me, spring, 1)
    first, second = checked(ann), checked(ann, LAST)
    hand_in(ann, spring, first)
    assert hand_in(ann, spring, second)["submission"]["id"] == second["id"]
    version = me.get(spring)["version"]
    hand_in(ann, spring, second)
    assert me.get(spring)["version"] == version
    ann.delete(path_of(first))
    ann.delete(path_of(second), expect="submission_in_use")

    broken = sent(ann, BROKEN)
    entry = hand_in(ann, spring, broken)
    assert (entry["plays"], entry["submission"]["id"]) == ("checking", second["id"])
    rig.work()
    [entry] = me.get(f"{spring}/entries")["items"]
    assert (entry["plays"], entry["latest"]["status"]) == ("submission", "rejected")
    play(me, spring)
    assert row_of(me, spring, ann)["submission"] == second["id"]


def test_what_cannot_be_handed_in(rig, me):
    spring = cup(me)
    ann, bob = enrol(me, spring, 2)
    public, gone = checked(bob), checked(ann)
    bob.patch(path_of(public), {"public": True})
    ann.delete(path_of(gone))
    for made, why in [
        (public, "somebody else's"),
        (gone, "no submission has that id"),
        (checked(ann, BROKEN), "was rejected"),
        (upload(ann, LAST, ruleset="pub"), "not checked for classic"),
    ]:
        assert why in hand_in(ann, spring, made, expect=422)["detail"]
    stranger = rig.register()
    own = sent(stranger)
    hand_in(stranger, spring, own, expect="not_invited")
    for made in (public, own):
        me.get(f"{path_of(made)}/source", expect=403)


def test_handing_in_joins_and_shows_the_bot_to_the_organiser_alone(rig, me):
    ann, bob = rig.register("Ann"), rig.register("Bob")
    invited, open_ = cup(me, f"player:{ann.id}"), cup(me, registration="open")
    made = sent(ann)
    for tournament in (invited, open_):
        hand_in(ann, tournament, made)
        assert [each["status"] for each in me.get(tournament)["entrants"]] == ["entered"]
    assert me.send("GET", f"{path_of(made)}/source").data == PLAIN

    bob.post(f"{open_}/join")
    assert [each["latest"] for each in bob.get(f"{open_}/entries")["items"]] == [None]
    assert len(me.get(f"{open_}/entries")["items"]) == 2
    bob.delete(f"{open_}/entries/player:{ann.id}", expect="not_the_organiser")
    for part in ("", "/events", "/standings.csv"):
        shown = json.dumps(bob.get(open_ + part))
        assert made["id"] not in shown
        assert made["sha256"] not in shown

    ann.delete(f"{open_}/entries/me")
    ann.post(f"{invited}/withdraw")
    assert ann.get(f"{open_}/entries")["items"][0]["latest"] is None
    ann.delete(path_of(made))


@pytest.mark.parametrize(
    ("uploads_only", "parts"),
    [
        (None, ["remote", "left_out", "left_out", "remote", "left_out"]),
        (True, ["left_out"] * 5),
        (False, ["remote"] * 5),
    ],
)
def test_who_plays_remotely_once_someone_has_handed_in(rig, me, uploads_only, parts):
    spring = cup(me, registration="open", uploads_only=uploads_only)
    polling, looking, tried = enrol(me, spring, 3)
    joined, gone = rig.register(), rig.register()
    for player in (joined, gone):
        player.post(f"{spring}/join")
    hand_in(tried, spring, sent(tried, BROKEN))
    rig.wait(100)
    for player in (polling, tried):
        player.get("/v1/me/turns")
    for player in (looking, joined):
        player.get(spring)
    assert [each["plays"] for each in me.get(f"{spring}/entries")["items"]] == parts


def test_a_mixed_event_has_clocks_for_its_remote_players_alone(rig, me):
    spring = cup(me, "me", turn_seconds=5)
    ann, late = enrol(me, spring, 2)
    hand_in(ann, spring, checked(ann))
    view = play(me, spring)
    assert (view["mirrored"], view["partner"], view["total"]) == (False, "bot:counter", 2)
    assert ann.get("/v1/me/turns")["items"] == []

    late.post(f"{spring}/join", expect="tournament_started")
    me.post(f"{spring}/entrants", {"entrants": [f"player:{late.id}"]})
    late.post(f"{spring}/join")
    rig.work()
    assert me.get(spring)["total"] == 6
    me.finish(matches_of(me, spring)[0])
    while resign_all(late) + resign_all(me):
        pass
    assert me.get(spring)["status"] == "finished"
    assert (row_of(me, spring, ann)["matches"], row_of(me, spring, ann)["forfeits"]) == (4, 0)


@pytest.mark.parametrize("format_", ["round_robin", "swiss", "knockout"])
def test_those_left_out_stay_out_and_keep_their_accounts(rig, me, format_):
    spring = cup(me, "bot:random", "bot:greedy", uploads_only=True, format=format_)
    idle, leaving = enrol(me, spring, 2)
    me.post(f"{spring}/start")
    assert [each.id for each in enrol(me, spring, 2)] == [idle.id, leaving.id]
    leaving.post(f"{spring}/withdraw")
    for query in ("", "?preview=true"):
        me.post(f"{spring}/roster{query}", "id\ns2000\n", expect="tournament_started")
    rig.work()
    view = me.get(spring)
    assert (view["status"], view["played"], view["winner"]) == ("finished", 2, "bot:greedy")
    assert [row["label"] for row in view["standings"]] == [None, None, "s1001"]
    assert me.get(cup(me, accounts_from=view["id"]))["entrants"][0]["label"] == "s1001"


def test_a_start_needs_two_who_can_play(me):
    spring = cup(me, "bot:random", uploads_only=True)
    enrol(me, spring, 2)
    assert "no accepted bot" in me.post(f"{spring}/start", expect="too_few_entrants")["detail"]


@pytest.mark.parametrize("named", ["player:{id}", "s1001"])
def test_the_organiser_can_end_the_wait_for_a_verdict(rig, me, named):
    spring = cup(me, "bot:random", "bot:greedy", uploads_only=True)
    [ann] = enrol(me, spring, 1)
    hand_in(ann, spring, sent(ann))
    me.post(f"{spring}/start")
    rig.work(["tournament"])
    assert me.get(spring)["status"] == "registering"
    me.delete(f"{spring}/entries/{named.format(id=ann.id)}")
    rig.work(["tournament"])
    assert me.get(spring)["status"] == "running"


def test_a_member_who_withdraws_or_is_deleted_forfeits_the_rest(rig, me):
    spring = cup(me, "bot:random", uploads_only=True)
    ann, bob = enrol(me, spring, 2)
    for student in (ann, bob):
        hand_in(student, spring, checked(student))
    me.post(f"{spring}/start")
    ann.post(f"{spring}/withdraw")
    bob.delete("/v1/me")
    rig.work()
    assert me.get(spring)["winner"] == "bot:random"
    assert [row_of(me, spring, each)["forfeits"] for each in (ann, bob)] == [4, 4]
