"""Names, labels and sources: who sees them, how long they stay, and that they can really go."""

import gzip
from io import BytesIO
from zipfile import ZipFile

import pytest

from cardhockey.operations import backups
from cardhockey.runners.uploads import SWITCHED_OFF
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
    assert shown(me, contest)[0] == ("Entrant 1", "lw@example.edu", "Left Winger")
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
    assert [row[0] for row in shown(me, contest)] == ["Entrant 1", "Wall", "Guest", "Entrant 3"]
    assert rig.anyone.get(path_of(made))["name"] == "Entrant 1's bot"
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
    assert shown(winger, later) == [("Entrant 1", "lw@example.edu", "Left Winger")]
    me.post(f"{later}/erase", {"entrant": "lw@example.edu"}, expect=204)
    winger.get("/v1/me", expect=401)


def test_nothing_but_deleting_its_ladder_changes_a_final(rig, me):
    ladder = create(me)
    winger, keeper = enrol(me, ladder)
    made = enter(winger, ladder, SOURCE)
    enter(keeper, ladder)
    settle(rig)
    final = f"/v1/tournaments/{me.post(f'{ladder}/close')['final']}"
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
