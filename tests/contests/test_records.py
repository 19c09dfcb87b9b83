"""Names, labels and sources: who sees them, how long they stay, and that they can really go."""

import gzip
from io import BytesIO
from zipfile import ZipFile

import pytest

from cardhockey.ladders.rules.events import Faults, Pair, PairsPlayed
from cardhockey.operations import backups
from cardhockey.runners.uploads import SWITCHED_OFF
from cardhockey.store.repository import Request
from cardhockey.submissions.jobs import run_check
from tests.ladders.test_course import HOUR, SMALL, create, enter, grades, settle, time_to_json
from tests.rig import User, id_of
from tests.submissions.handing import CHATTY, PLAIN, cup, path_of, upload

CLASS = "Email,Name\nlw@example.edu,Left Winger\ngk@example.edu,Goal Keeper\n"
LATE = "Email,Name,Bot name\nbl@example.edu,Blue Liner,Icing\n"
SOURCE = PLAIN + b"# the winger's own work"
PRIVATE = (b"lw@example.edu", b"Left Winger", b"the winger's own work")


@pytest.fixture
def rig(make_rig):
    return make_rig(**SMALL)


@pytest.fixture(params=[create, cup])
def contest(request, me):
    return request.param(me)


def enrol(teacher, contest, roster=CLASS, query=""):
    rows = teacher.post(f"{contest}/roster?{query}", roster, expect=201)["items"]
    return [User(teacher.rig, row["token"], row["id"]) for row in rows]


def shown(user, contest):
    rows = user.get(f"{contest}/entries")["items"]
    return [(row["name"], row["label"], row["real_name"]) for row in rows]


def in_a_backup(rig, folder):
    backups.back_up(rig.service, path := folder / "backup")
    saved = gzip.decompress(path.read_bytes())
    return [each in saved for each in PRIVATE]


def play_out(teacher, contest, **roster):
    """The winger, whose bot has played for a grade."""
    winger, keeper = enrol(teacher, contest, **roster)
    enter(winger, contest, SOURCE)
    enter(keeper, contest, CHATTY)
    settle(teacher.rig)
    teacher.post(f"{contest}/{'close' if 'ladders' in contest else 'start'}")
    settle(teacher.rig)
    return winger


def test_real_names_are_for_the_staff_and_their_owners(rig, me, contest):
    winger = play_out(me, contest)
    assert {row[0] for row in shown(me, contest)} == {"Entrant 1", "Entrant 2"}
    assert shown(me, contest)[0][1:] == ("lw@example.edu", "Left Winger")
    assert {row["real_name"] for row in winger.get(contest)["standings"]} == {None, "Left Winger"}
    view = rig.anyone.get(contest)
    final = f"/v1/tournaments/{view.get('final') or view['id']}"
    public = [contest, final, f"/v1/players/{winger.id}"]
    public += [f"{final}/{part}" for part in ("standings.csv", "results.csv", "replays.ndjson")]
    public += [f"/v1/submissions/{each['submission']}" for each in me.get(final)["standings"]]
    for path in public:
        reply = rig.anyone.send("GET", path, buffered=True)
        assert (reply.status_code, [each in reply.data for each in PRIVATE]) == (200, [False] * 3)
    assert "Left Winger" in me.get(f"{final}/standings.csv")


@pytest.mark.parametrize(
    ("first", "query", "late_name"),
    [
        (CLASS, "", "Entrant 3"),
        (CLASS, "name=Name", "Blue Liner"),
        ("Email,Bot name\na@example.edu,A\nb@example.edu,B", "", "Icing"),
        ("Email,Bot name\na@example.edu,A\nb@example.edu,B", "anonymous=true", "Entrant 3"),
    ],
)
def test_a_late_student_is_named_as_the_class_was(me, contest, first, query, late_name):
    enrol(me, contest, first, query)
    enrol(me, contest, LATE)
    assert shown(me, contest)[2] == (late_name, "bl@example.edu", "Blue Liner")


def test_the_staff_rename_a_member_and_hide_a_class(rig, me, contest):
    winger, _ = enrol(me, contest, query="name=Name")
    made, guest = upload(winger), rig.register("Rude")
    me.post(f"{contest}/entrants", {"entrants": [f"player:{guest.id}"]})
    for action, body in (("hide-names", {}), ("rename", {"entrant": "x", "name": "y"})):
        winger.post(f"{contest}/{action}", body, expect="not_the_organiser")
    me.post(f"{contest}/rename", {"entrant": "nobody", "name": "y"}, expect="not_an_entrant")

    me.post(f"{contest}/hide-names", expect=204)
    me.post(f"{contest}/rename", {"entrant": "GK@example.edu", "name": " Wall "}, expect=204)
    me.post(f"{contest}/rename", {"entrant": f"player:{guest.id}", "name": "Guest"}, expect=204)
    enrol(me, contest, LATE)
    hidden = winger.get("/v1/me")["name"]
    assert (hidden[:8], rig.anyone.get(path_of(made))["name"]) == ("Entrant ", f"{hidden}'s bot")
    winger.patch("/v1/me/settings", {"name": "Rude"})
    assert [row[0] for row in shown(me, contest)] == [hidden, "Wall", "Entrant 3", "Guest"]
    assert guest.get("/v1/me")["name"] == "Rude"


@pytest.mark.parametrize("deletes_account", [True, False])
def test_records_and_graded_work_stay_until_the_member_is_erased(
    rig, me, contest, tmp_path, deletes_account
):
    winger = play_out(me, contest, query="name=Name")
    [made] = winger.get("/v1/me/submissions")["items"]
    results = [(row["entrant"], row["rank"]) for row in me.get(contest)["standings"]]
    winger.delete(path_of(made), expect="submission_in_use")
    if deletes_account:
        winger.delete("/v1/me")
        assert rig.anyone.get(path_of(made))["name"] == "Deleted bot"
    assert me.send("GET", f"{path_of(made)}/source").data == SOURCE
    assert in_a_backup(rig, tmp_path) == [True] * 3

    me.post(f"{contest}/erase", {"entrant": "lw@example.edu"}, expect=204)
    settle(rig)
    assert in_a_backup(rig, tmp_path) == [False] * 3
    assert shown(me, contest)[0] == ("Deleted player", None, None)
    me.get(f"{path_of(made)}/source", expect=404)
    assert [(row["entrant"], row["rank"]) for row in me.get(contest)["standings"]] == results


def test_deleting_the_contest_takes_its_records_and_what_it_kept(rig, me, contest, tmp_path):
    play_out(me, contest).delete("/v1/me")
    me.delete(contest)
    settle(rig)
    assert (in_a_backup(rig, tmp_path), rig.keys("records")) == ([False] * 3, [])


def test_erasing_leaves_an_account_that_another_contest_has(rig, me, contest):
    winger, _ = enrol(me, contest)
    later = cup(me, accounts_from=id_of(contest))
    me.post(f"{contest}/erase", {"entrant": "lw@example.edu"}, expect=204)
    assert [row[1:] for row in shown(winger, later)] == [("lw@example.edu", "Left Winger")]
    me.post(f"{later}/erase", {"entrant": "lw@example.edu"}, expect=204)
    winger.get("/v1/me", expect=401)


def test_nothing_but_deleting_its_ladder_changes_a_final(rig, me):
    ladder = create(me)
    winger, keeper = enrol(me, ladder)
    made = enter(winger, ladder, SOURCE)
    enter(keeper, ladder)
    settle(rig)
    assistant = rig.register()
    me.post(f"{ladder}/assistants", {"assistants": [f"player:{assistant.id}"]})
    final = f"/v1/tournaments/{me.post(f'{ladder}/close')['final']}"
    assert len(assistant.get(f"{final}/presence")["entrants"]) == 2  # it has its ladder's staff
    winger.post(f"{final}/withdraw", expect="final_is_fixed")
    me.post(f"{final}/withdraw", {"entrant": f"player:{keeper.id}"}, expect="final_is_fixed")
    me.post(f"{final}/cancel", expect="final_is_fixed")
    me.post(f"{final}/erase", {"entrant": "lw@example.edu"}, expect="final_is_fixed")
    me.post(f"{ladder}/erase", {"entrant": "lw@example.edu"}, expect="ladder_closed")
    me.delete(final, expect="final_is_fixed")
    winger.delete("/v1/me")
    settle(rig)

    row = grades(me, ladder)["lw@example.edu"]
    assert (row["submission"], row["real_name"], row["rank"]) == (made["id"], "Left Winger", "1")
    assert (row["result_from"], row["final_matches"], row["final_forfeits"]) == ("final", "2", "0")
    with ZipFile(BytesIO(me.send("GET", f"{ladder}/sources.zip", buffered=True).data)) as got:
        assert SOURCE in map(got.read, got.namelist())
    me.delete(final, expect="final_is_fixed")
    me.delete(ladder)
    assert {row["label"] for row in me.get(final)["standings"]} == {None}
    me.delete(final)


def test_an_entry_stands_from_its_owners_deadline_while_others_have_longer(rig, me):
    ladder = create(me, closes_at=time_to_json(rig.time + HOUR))
    winger, _ = enrol(me, ladder)
    made = enter(winger, ladder, SOURCE)
    until = time_to_json(rig.time + 2 * HOUR)
    me.post(f"{ladder}/extensions", {"entrant": "gk@example.edu", "until": until})
    rig.wait(3600)
    winger.post(f"{ladder}/withdraw", expect="ladder_closed")
    winger.delete("/v1/me")
    assert grades(me, ladder)["lw@example.edu"]["submission"] == made["id"]


def test_with_uploads_off_a_contest_of_uploads_is_refused_or_says_why_it_waits(rig, me, make_rig):
    ladder, class_cup, of_house_bots = create(me), cup(me, uploads_only=True), cup(me)
    assert me.get(ladder)["held_up"] is None
    off = make_rig(rig.redis, key_prefix=rig.config.key_prefix, uploads=False)
    me = User(off, me.token)
    me.post("/v1/ladders", {}, expect="uploads_unavailable")
    me.post("/v1/tournaments", {"uploads_only": True}, expect="uploads_unavailable")
    reasons = [me.get(each)["held_up"] for each in (ladder, class_cup, of_house_bots)]
    assert reasons == [SWITCHED_OFF, SWITCHED_OFF, None]


def test_made_up_names_do_not_follow_the_class_list(me, contest):
    roster = "Student ID\n" + "\n".join(f"s{number:02}" for number in range(30))
    preview = me.post(f"{contest}/roster?preview=true", roster)["items"]
    enrol(me, contest, roster)
    in_order = [f"Entrant {number}" for number in range(1, 31)]
    assert [row[0] for row in shown(me, contest)] == [row["name"] for row in preview]
    for _ in "entered", "hidden":
        names = [row[0] for row in shown(me, contest)]
        assert names != in_order == sorted(names, key=lambda name: int(name[8:]))
        me.post(f"{contest}/hide-names", expect=204)


def test_no_public_list_follows_the_class_list(rig, me, contest):
    roster = "Student ID\n" + "\n".join(f"s{number:02}" for number in range(30))
    in_class = [f"player:{student.id}" for student in enrol(me, contest, roster)]
    public = rig.anyone.get(contest)
    for rows in public.get("entrants", []), public["standings"]:
        assert [row["entrant"] for row in rows] != in_class
    assert [row["entrant"] for row in me.get(f"{contest}/entries")["items"]] == in_class


def test_a_class_is_seeded_by_listing_its_accounts(me, contest):
    roster = "Student ID\n" + "\n".join(f"s{number:02}" for number in range(30))
    seeding = [f"player:{student.id}" for student in enrol(me, contest, roster)]
    terms = {"accounts_from": contest.rpartition("/")[2], "entrants": seeding}
    entrants = me.post("/v1/tournaments", terms, expect=201)["entrants"]
    assert [(each["entrant"], each["status"]) for each in entrants] == [
        (each, "entered") for each in seeding
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "Full name (as shown on your student card)",
        "Preferred name or nickname",
        "Nickname",
        "Your name (not your bot's)",
        "Team captain's name",
    ],
)
def test_a_heading_that_may_ask_for_a_persons_name_gives_no_public_one(me, heading):
    enrol(me, contest := cup(me), f"Email,{heading}\nlw@example.edu,Left Winger")
    assert shown(me, contest)[0][0] == "Entrant 1"


def test_hiding_keeps_the_hidden_name_in_each_contest_that_shares_the_account(me, contest):
    enrol(me, contest, "label,public name\ns1,Left Winger")
    later = cup(me, accounts_from=id_of(contest))
    me.post(f"{contest}/hide-names", expect=204)
    assert shown(me, contest) == shown(me, later) == [("Entrant 1", "s1", "Left Winger")]


def test_a_list_that_enters_nobody_still_settles_how_late_students_are_named(me, contest):
    for query in ("", "anonymous=true"):
        enrol(me, contest, "Email,Bot name\na@example.edu,A", query)
    enrol(me, contest, LATE)
    assert shown(me, contest)[1][0] == "Entrant 2"


def test_a_verdict_reaches_a_contest_whatever_its_owner_does_next(rig, me, contest):
    winger, keeper = enrol(me, contest)
    enter(keeper, contest)
    settle(rig)
    made = enter(winger, contest, SOURCE)
    me.post(f"{contest}/{'close' if 'ladders' in contest else 'start'}")
    winger.post(f"{contest}/withdraw", expect=409)
    rig.time += 5_000
    rig.work(["tournament"])
    rig.service.due.sweep("checks")
    while task := rig.service.due.take(["checks", "background"]):
        if task.kind != "check":
            rig.worker.perform(task)
    run_check(rig.worker.service, made["id"])
    winger.patch(path_of(made), {"public": True})
    rig.wait(60)
    assert me.get(contest)["status"] in ("closed", "finished")


def test_erasing_takes_a_versions_traceback_out_of_the_events(rig, me, tmp_path):
    winger, _ = enrol(me, ladder := create(me))
    bot = f"bot:upload.{enter(winger, ladder, SOURCE)['id']}"
    settle(rig)
    played = PairsPlayed((Pair(bot, "bot:greedy", 0),), {bot: Faults(1, 1, SOURCE.decode())})
    rig.service.ladders.change(id_of(ladder), lambda _: Request([played]))
    me.post(f"{ladder}/erase", {"entrant": "lw@example.edu"}, expect=204)
    assert in_a_backup(rig, tmp_path) == [False] * 3


def test_a_final_that_outlives_its_ladder_lets_go_of_sources_at_its_end(rig, me, tmp_path):
    winger, keeper = enrol(me, ladder := create(me))
    enter(winger, ladder, SOURCE)
    enter(keeper, ladder)
    settle(rig)
    final = f"/v1/tournaments/{me.post(f'{ladder}/close')['final']}"
    me.post(f"{final}/pause")
    winger.delete("/v1/me")
    me.delete(ladder)
    settle(rig)
    assert in_a_backup(rig, tmp_path) == [False, False, True]
    me.post(f"{final}/resume")
    settle(rig)
    assert in_a_backup(rig, tmp_path) == [False] * 3


def test_a_paused_final_goes_on_when_its_organiser_leaves(rig, me):
    for student in enrol(me, ladder := create(me)):
        enter(student, ladder)
    settle(rig)
    final = f"/v1/tournaments/{me.post(f'{ladder}/close')['final']}"
    me.post(f"{final}/pause")
    me.delete("/v1/me")
    settle(rig)
    assert rig.anyone.get(final)["status"] == "finished"


def test_the_staff_read_every_version_until_the_ladder_is_deleted(rig, me):
    student, assistant, ladder = rig.register(), rig.register(), create(me)
    me.post(f"{ladder}/assistants", {"assistants": [f"player:{assistant.id}"]})
    earlier = f"{path_of(enter(student, ladder, SOURCE))}/source"
    latest = enter(student, ladder)
    settle(rig)
    assert [each.send("GET", earlier).data for each in (me, assistant)] == [SOURCE] * 2
    me.post(f"{ladder}/withdraw", {"entrant": f"player:{student.id}"})
    back = me.post(f"{ladder}/entrants", {"entrants": [f"player:{student.id}"]})
    assert latest["id"] in [row["submission"] for row in back["standings"]]
    me.delete(ladder)
    me.get(earlier, expect="not_the_owner")
