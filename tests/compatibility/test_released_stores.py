"""Each release's data folders and backup serve what they served, and play on.

The README beside each release's fixtures says what they hold.
"""

import base64
import csv
import gzip
import io
import json
import re
import tarfile
from contextlib import ExitStack, nullcontext
from copy import deepcopy
from functools import partial
from itertools import product
from random import Random
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from cardhockey.accounts.rules.tokens import SCOPES
from cardhockey.accounts.use_cases import players
from cardhockey.cli import main, stores
from cardhockey.config import variable_of
from cardhockey.engine import read_replay, verify
from cardhockey.matches.jobs import past_matches
from cardhockey.operations import administration, backups, rebuilding
from cardhockey.store.database import Database
from cardhockey.store.due import BACKGROUND_LANES
from cardhockey.store.outages import mark_interruption
from tests.compatibility import corrections
from tests.compatibility.history import unpack
from tests.engine.games import FIXTURES
from tests.needs import need_redis
from tests.processes import RedisServer, serve, wait_for
from tests.rig import User, id_of
from tests.runners.uploads import bot


class Release:
    """What a release left behind. `settings` are those that it ran with."""

    def __init__(self, name, **settings):
        self.folder, self.settings = FIXTURES / f"{name}-release", settings
        then = json.loads(gzip.decompress((self.folder / "served.json.gz").read_bytes()))
        self.time, self.tokens, self.paths = then["time"], then["tokens"], then["paths"]
        self.resends, self.ids = then["resends"], then.get("ids")
        self.later = then.get("later", [])
        # A class's tokens are no longer worked out again, but those that were given out must work.
        lists = [it for it in then["pages"] if re.search(r"(ladder|ament)s/\w+/tokens", it["path"])]
        self.pages = [it for it in then["pages"] if it not in lists]
        self.given_out = [
            row for it in lists if it["status"] == 200 for row in it["reply"]["items"]
        ]

    def unpack_data_folder(self, kind, folder):
        with tarfile.open(self.folder / f"data-{kind}.tar.gz") as archive:
            unpack(archive, folder)

    def user(self, rig, name):
        return User(rig, self.tokens.get(name))


FIRST = Release("first")
SECOND = Release("second", ladder_pairs_to_settle=3, ladder_final_matches=8)
THIRD = Release("third", ladder_pairs_to_settle=2, ladder_final_matches=4)
RELEASES = {"first": FIRST, "second": SECOND, "third": THIRD}
WRONG_RECORDS = {
    # A stand-in's win was counted as the player's.
    FIRST: ("leaver", {"matches": 1, "wins": 0, "left": 1}, {"win": 0, "loss": 0, "left": 1}),
    # Two forfeits were counted beside the matches that took their place.
    SECOND: ("forfeited", {"matches": 2, "wins": 1, "losses": 1}, {"win": 1, "loss": 1, "left": 0}),
}
FORMS = ["data folder", "rebuilt data folder", "backup", "backup of today"]


def parsed(path, content):
    """A download as its rows or files, so that it too may gain fields."""
    if not isinstance(content, bytes):
        return content
    if path.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    if path.endswith(".ndjson"):
        return [json.loads(line) for line in content.splitlines()]
    if path.endswith(".zip"):
        with ZipFile(io.BytesIO(content)) as archive:
            return [(name, archive.read(name)) for name in sorted(archive.namelist())]
    return content


def served_then(page):
    reply = base64.b64decode(page["base64"]) if "base64" in page else page["reply"]
    return parsed(page["path"], reply.encode() if isinstance(reply, str) else deepcopy(reply))


def less_additions(new, old):
    """The new value, without the fields that it has gained."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: less_additions(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(less_additions, new, old))
    return new


def assert_as_it_was(page, reply, content):
    """`reply` is that of Flask or of httpx, and `content` is its body."""
    which = f"{page['path']} as {page['as']}"
    assert reply.status_code == page.get("status", 200), which
    is_json = reply.headers["Content-Type"].split(";")[0].endswith(("/json", "+json"))
    new, old = parsed(page["path"], json.loads(content) if is_json else content), served_then(page)
    new, old = corrections.apply(page["path"], new, old, FIRST, SECOND, THIRD)
    assert less_additions(new, old) == old, which


def assert_serves(rig, release, pages):
    for page in pages:
        reply = release.user(rig, page["as"]).send("GET", page["path"], buffered=True)
        assert_as_it_was(page, reply, reply.data)


def assert_answers_resends(rig, release):
    for sent in release.resends:
        key = {"Idempotency-Key": sent["key"]} if sent["key"] else {}
        again = release.user(rig, sent["as"]).send("POST", sent["path"], sent["body"], key)
        assert_as_it_was(sent, again, again.data)


def assert_takes_the_students_tokens(rig, release):
    held = [it for it in release.given_out if it["token"]]
    assert held
    for row in held:
        assert f"player:{User(rig, row['token']).get('/v1/me')['id']}" == row["entrant"]


def work_as_after_a_start(rig):
    rebuilding.begin_refresh(rig.service)
    for seconds in 0, 5, 5:
        rig.wait(seconds)


def is_put_right(release, get):
    """Whether the record that the release counted wrongly is as it should be."""
    who, record, results = WRONG_RECORDS[release]
    counted = get(who, "/v1/players/me/statistics")["classic"]
    listed = {
        result: len(get(who, f"/v1/players/me/matches?result={result}")["items"])
        for result in ("win", "loss", "left")
    }
    return counted.items() >= record.items() and listed == results


def migrate_with_kills(rig, monkeypatch):
    """Each worker dies after a few of its writes, and the next starts again."""

    def dying(db, *command):
        if command[0] in ("HINCRBY", "HSET", "DEL") and rng.random() < 0.3:
            raise SystemExit
        return call(db, *command)

    ids, rng, call, kills = rig.keys("match"), Random(1), Database.call, 0
    stages = rig.service.matches.stages(ids)
    with monkeypatch.context() as patch:
        patch.setattr(past_matches, "_PACKED_AT_ONCE", 3)
        patch.setattr(Database, "call", dying)
        while True:
            try:
                worker = rig.another_process()
                past_matches._start_search(worker.db)
                while past_matches.pack_old_matches(worker):
                    pass
                break
            except SystemExit:
                kills += 1
    assert kills > 1
    types = [rig.redis.type(f"cardhockey:match:{each}") for each in ids]
    assert types == [b"string" if stage == "over" else b"stream" for stage in stages]
    assert rig.redis.get("cardhockey:format") == b"4"


@pytest.fixture
def open_store(make_rig, tmp_path):
    """Today's code on an old store, with its clock at the moment when that was written."""

    def restored(release, backup):
        rig = make_rig(**release.settings)
        rig.time = release.time
        backups.restore(rig.service, backup)
        return rig

    def open_(release, form):
        if form == "backup":
            return restored(release, release.folder / "backup.ndjson.gz")
        release.unpack_data_folder("redis", tmp_path)
        flags = "--dir", tmp_path / "data/redis", "--appendfsync", "no"
        store = stack.enter_context(RedisServer(tmp_path, *flags))
        rig = make_rig(store.client(), key_prefix="cardhockey", **release.settings)
        stack.callback(rig.close)  # before its Redis stops
        rig.time = release.time
        rig.redis.delete("cardhockey:outages")  # the rig started on a later date
        mark_interruption(rig.service.db)
        if form == "rebuilt data folder":
            rebuilding.rebuild(rig.service)
        if form == "backup of today":
            backups.back_up(rig.service, tmp_path / "today.ndjson.gz")
            return restored(release, tmp_path / "today.ndjson.gz")
        return rig

    with ExitStack() as stack:
        yield open_


@pytest.mark.parametrize("form", [*FORMS, "packed data folder"])
def test_the_first_serves_what_it_served_and_plays_on(open_store, form, monkeypatch):
    """One test, because opening the store is most of its cost."""
    rig = open_store(FIRST, form)
    if form == "packed data folder":
        migrate_with_kills(rig, monkeypatch)
    assert_answers_resends(rig, FIRST)
    work_as_after_a_start(rig)  # which must change no page
    assert_serves(rig, FIRST, FIRST.pages)
    assert is_put_right(FIRST, lambda who, path: FIRST.user(rig, who).get(path))
    play_on(rig, FIRST)


def play_on(rig, release):
    home, away, timed = (release.user(rig, name) for name in ("home", "away", "timed"))
    assert away.post(f"{release.paths['waiting']}/join")["status"] == "playing"
    finish_the_live_match(home, release.paths["live"])
    finish_the_running_tournament(timed, release.paths["running"])
    let_the_clock_run_out(timed, release.paths["clocked"])


def finish_the_live_match(player, match):
    assert player.finish(match)["status"] == "finished"
    replay = player.get(f"{match}/replay")
    assert verify(read_replay(json.dumps(replay).encode()))[-1].match.over


def finish_the_running_tournament(player, path):
    for _ in "both", "rounds":
        for match in player.get("/v1/me/matches?status=playing")["items"]:
            if match["tournament"]:
                player.resign(f"/v1/matches/{match['id']}")
        player.rig.wait(seconds=5)
    cup = player.get(path)
    assert (cup["status"], cup["played"]) == ("finished", 8)


def let_the_clock_run_out(player, match):
    def timeouts():
        plays = player.events(match, "card_played")
        return [play["seat"] for play in plays if play["substitute"] == "timeout"]

    assert timeouts() == []
    player.rig.wait(seconds=3600)
    player.rig.wait(seconds=3600)  # the stop of the service may have earned the player more time
    assert timeouts()[:1] == [0]


@pytest.mark.parametrize("form", FORMS)
def test_the_second_serves_what_it_served_and_finishes_its_final(open_store, form, guest):
    rig = open_store(SECOND, form)
    assert_answers_resends(rig, SECOND)
    work_but_play_no_final(rig)
    assert_serves(rig, SECOND, SECOND.pages)
    work_as_after_a_start(rig)
    assert is_put_right(SECOND, lambda who, path: SECOND.user(rig, who).get(path))
    assert_serves(rig, SECOND, [page for page in SECOND.pages if not is_changed_by_the_final(page)])
    check_the_final(SECOND.user(rig, "teacher"))
    hand_in_on_the_open_ladder(SECOND.user(rig, "idle"), SECOND.user(rig, "teacher"))


def work_but_play_no_final(rig):
    """A worker has to fit a ladder's ratings again after a rebuild or a restore."""
    while sum(map(rig.service.due.sweep, BACKGROUND_LANES)):
        while task := rig.service.due.take(BACKGROUND_LANES):
            if task.kind == "batch":
                rig.service.due.settle(task, rig.service.due.begin(task), rig.time + 1000)
            else:
                rig.worker.perform(task)


def is_changed_by_the_final(page):
    ladder, final = SECOND.paths["ladder in its final"], SECOND.paths["running final"]
    told = page["as"] == "teacher" or "finalist" in (page["as"] or "")
    own = page["path"] in ("/v1/me/events", "/v1/me/tournaments")
    return page["path"].startswith((final, f"{ladder}/grades.csv")) or (told and own)


def check_the_final(teacher):
    path = SECOND.paths["running final"]
    final = teacher.get(path)
    assert (final["status"], final["played"]) == ("finished", 12)
    [before] = (p for p in SECOND.pages if (p["as"], p["path"]) == (None, f"{path}/matches"))
    now = {match["number"]: match for match in teacher.get(f"{path}/matches")["items"]}
    for match in before["reply"]["items"]:
        assert less_additions(now[match["number"]], match) == match
    grades = f"{SECOND.paths['ladder in its final']}/grades.csv"
    rows = parsed(grades, teacher.send("GET", grades).data)
    assert sorted((row["label"], row["result_from"], row["final_matches"]) for row in rows) == [
        (label, "final", "8") for label in ("def42", "fwd17", "gk30")
    ]


def hand_in_on_the_open_ladder(student, teacher):
    ladder = SECOND.paths["open ladder"]
    made = student.post("/v1/me/submissions?ruleset=classic", bot("'new'"), expect=201)
    student.post(f"{ladder}/entries", {"submission": made["id"]})
    student.rig.work()
    student.rig.wait(seconds=5)
    [row] = (row for row in teacher.get(ladder)["standings"] if row["submission"] == made["id"])
    assert (row["label"], row["provisional"]) == ("s1006", False)
    [back] = (row for row in teacher.get(ladder)["standings"] if row["label"] == "s1004")
    assert back["submission"] == corrections.version_that_came_back(SECOND)


@pytest.mark.parametrize("form", ["data folder", "backup"])
def test_the_losses_that_the_second_kept_are_in_its_ladders_lists(open_store, form):
    rig = open_store(SECOND, form)
    teacher, ladder = SECOND.user(rig, "teacher"), SECOND.paths["closed ladder"]
    at_first = teacher.get(f"{ladder}/matches?limit=200")
    rebuilding.begin_refresh(rig.service)
    work_but_play_no_final(rig)
    assert teacher.get(f"{ladder}/matches?limit=200") == at_first

    kept, view = set(), teacher.get(ladder)
    for row in (row for row in view["standings"] if row["submission"]):
        lost = teacher.get(f"{ladder}/losses?entrant={row['entrant']}")["items"]
        on_its_page = teacher.get(f"/v1/submissions/{row['submission']}/matches?result=loss")
        outside_the_final = {each["id"] for each in on_its_page["items"] if not each["tournament"]}
        assert {each["id"] for each in lost} <= outside_the_final
        kept |= {each["id"] for each in lost}
        record = teacher.get(f"/v1/submissions/{row['submission']}/statistics")["classic"]
        assert record["losses"] == len(on_its_page["items"]) - len(outside_the_final)
    assert kept == {each["id"] for each in at_first["items"]} != set()
    assert {each["twin"] for each in at_first["items"]} == {None}
    assert max(each["ended_at"] for each in at_first["items"]) <= view["matches_kept_since"]


def test_the_seconds_names_can_be_hidden_and_its_labels_erased(open_store, tmp_path):
    def is_kept(text):
        backups.back_up(rig.service, tmp_path / "later")
        return text.encode() in gzip.decompress((tmp_path / "later").read_bytes())

    rig = open_store(SECOND, "data folder")
    teacher, ladder = SECOND.user(rig, "teacher"), SECOND.paths["open ladder"]
    before = {row["label"]: row["name"] for row in teacher.get(f"{ladder}/entries")["items"]}
    teacher.post(f"{ladder}/hide-names", expect=204)
    members = [row for row in teacher.get(f"{ladder}/entries")["items"] if row["submission"]]
    assert members
    for row in members:
        assert (row["real_name"], row["name"][:8]) == (before[row["label"]], "Entrant ")
        shown = rig.anyone.get(f"/v1/submissions/{row['submission']['id']}")
        assert row["real_name"] not in str([shown, rig.anyone.get(ladder)])

    closed = SECOND.paths["closed ladder"]
    first, second, *_ = (row["label"] for row in teacher.get(f"{closed}/entries")["items"])
    teacher.post(f"{closed}/erase", {"entrant": first}, expect=204)
    assert (is_kept(first), is_kept(second)) == (False, True)
    teacher.delete(closed)
    work_but_play_no_final(rig)
    assert not is_kept(second)


@pytest.mark.parametrize("form", ["data folder", pytest.param("backup", marks=pytest.mark.slow)])
def test_the_third_serves_what_it_served_and_does_its_due_work(open_store, form, guest):
    rig = open_store(THIRD, form)
    assert_answers_resends(rig, THIRD)
    assert_serves(rig, THIRD, THIRD.pages)
    assert_takes_the_students_tokens(rig, THIRD)
    work_as_after_a_start(rig)
    assert_serves(rig, THIRD, [page for page in THIRD.pages if not page.get("clocked")])
    assert_serves(rig, THIRD, THIRD.later)
    check_the_rest_of_the_due_work(rig, THIRD.paths)
    analysis = THIRD.user(rig, "home").send("GET", f"{THIRD.paths['branch']}/analysis")
    assert analysis.status_code == (202 if form == "backup" else 200)  # a backup has no requests

    offer = THIRD.user(rig, "away").post(f"{THIRD.paths['first rematch']}/rematch")
    assert (offer["id"], offer["status"]) == (id_of(THIRD.paths["rematch on offer"]), "playing")
    play_on(rig, THIRD)


def check_the_rest_of_the_due_work(rig, paths):
    teacher = THIRD.user(rig, "teacher")
    rows = {row["label"]: row for row in teacher.get(paths["open ladder"])["standings"]}
    late = rows["s1006"]
    assert (late["submission"], late["provisional"]) == (id_of(paths["unchecked"]), False)
    record = teacher.get(f"{paths['unchecked']}/statistics")["classic"]  # from the new index
    assert record["matches"] == 2 * late["pairs"]
    assert THIRD.user(rig, "program").get(paths["bots to move"])["legal_moves"]
    assert {teacher.send("GET", path).status_code for path in paths["its losses"]} == {404}
    assert rig.redis.keys(f"*{id_of(paths['being deleted'])}*") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kind"),
    [*product(["first", "second"], ["redis", "embedded"]), ("third", "embedded")],
)
def test_serve_opens_a_data_folder(tmp_path, name, kind, request):
    """This runs on today's date, so it leaves out what has a clock, and lets nothing grow old."""

    def send(method, who, path, **options):
        bearer = {"Authorization": f"Bearer {release.tokens[who]}"} if who else {}
        headers = {"Host": "localhost", **bearer}  # the host is in the students' links
        return service.http.request(method, path, headers=headers, **options)

    def get(who, path):
        return send("GET", who, path).json()

    def is_rated(ladder):
        return get(None, ladder)["standings"][0]["rating"] is not None

    def is_finished(name):
        return get(None, release.paths[name])["status"] == "finished"

    if kind == "redis":
        need_redis()
    release = RELEASES[name]
    release.unpack_data_folder(kind, tmp_path)
    settings = dict.fromkeys(["idle_days", "feed_days", "bot_log_days"], 50_000) | release.settings
    if release is THIRD:  # whose pages say whether a contest is held up for want of uploads
        request.getfixturevalue("guest")
        settings["uploads"] = "on"
    env = {variable_of(setting): str(value) for setting, value in settings.items()}
    with serve(tmp_path, "--background-workers=1", env=env, embedded=kind == "embedded") as service:
        for path in (path for name, path in release.paths.items() if "ladder" in name):
            wait_for(partial(is_rated, path), "a worker to fit the ratings")
        if release in WRONG_RECORDS:
            wait_for(partial(is_put_right, release, get), "a worker to count the old matches again")
        if release.later:
            for each in "running final", "bots' tournament":
                wait_for(partial(is_finished, each), f"the end of the {each}")
        for page in release.pages + release.later:
            if not (page.get("clocked") or is_changed_by_the_final(page)):
                reply = send("GET", page["as"], page["path"])
                assert_as_it_was(page, reply, reply.content)

        if live := release.paths.get("live"):
            before = send("GET", "home", live).json()
            move = {**before["legal_moves"][-1], "version": before["version"]}
            send("POST", "home", f"{live}/moves", json=move).raise_for_status()
            wait_for(lambda: send("GET", "home", live).json()["legal_moves"], "the bots to answer")
            assert len(send("GET", "home", live).json()["played"]) == len(before["played"]) + 4


STUDENTS = "winger", "graded", "hands in", "finalist"


def still_work(rig, *names):
    return {SECOND.user(rig, it).send("GET", "/v1/me").status_code == 200 for it in names}


def test_revoking_an_organisers_old_token_ends_those_that_were_derived_from_it(open_store):
    rig = open_store(SECOND, "backup")
    leaked = SECOND.user(rig, "teacher")
    own_device = SECOND.user(rig, "winger").limited()
    teacher, spare = leaked.limited(), leaked.limited()
    old, _, unneeded = sorted(
        teacher.get("/v1/me/tokens")["items"], key=lambda it: (not it["derived"], not it["current"])
    )
    assert old["derived"] >= len(STUDENTS)
    assert old["scopes"] == list(SCOPES)

    spare.delete(f"/v1/me/tokens/{unneeded['id']}")
    assert still_work(rig, *STUDENTS) == {True}
    teacher.delete(f"/v1/me/tokens/{old['id']}")
    assert still_work(rig, *STUDENTS) == {False}
    assert still_work(rig, "assistant", "stranger") == {True}
    own_device.get("/v1/me")

    link, *_ = teacher.post(f"{SECOND.paths['closed ladder']}/links", expect=201)["items"]
    assert link["address"] == link["label"]
    assert f"player:{rig.sign_in(code=link['code']).id}" == link["entrant"]


def test_the_tokens_that_students_hold_keep_working(open_store):
    assert_takes_the_students_tokens(open_store(SECOND, "backup"), SECOND)


def test_the_operators_cure_ends_them_too(open_store):
    rig = open_store(SECOND, "backup")
    administration.issue_token(rig.service, SECOND.ids["teacher"], revoke_others=True)
    assert still_work(rig, "teacher", *STUDENTS) == {False}
    assert still_work(rig, "assistant", "stranger") == {True}


@pytest.mark.parametrize("revoked_by_an_old_release", [False, True])
def test_deleting_the_organisers_account_ends_them_too(open_store, revoked_by_an_old_release):
    rig = open_store(SECOND, "backup")
    teacher, own_device = (SECOND.user(rig, it).limited() for it in ("teacher", "winger"))
    if revoked_by_an_old_release:
        store, player = rig.service.players, SECOND.ids["teacher"]
        held = store.keys.read(player)
        assert store.set_keys(player, store.get(player), held, held.without(held.tokens[0]))
    teacher.delete("/v1/me")
    assert still_work(rig, *STUDENTS) == {False}
    assert still_work(rig, "assistant", "stranger") == {True}

    own_device.get("/v1/me")
    links = SECOND.user(rig, "assistant").post(f"{SECOND.paths['open ladder']}/links", expect=201)
    link, *_ = links["items"]
    assert f"player:{rig.sign_in(code=link['code']).id}" == link["entrant"]
    code = administration.reset_password(rig.service, SECOND.ids["graded"])
    assert rig.sign_in(code=code).id == SECOND.ids["graded"]


def test_they_end_however_the_old_token_goes_but_not_when_it_is_renamed(open_store):
    rig = open_store(SECOND, "backup")
    teacher = SECOND.user(rig, "teacher")
    [old] = teacher.get("/v1/me/tokens")["items"]
    teacher.patch(f"/v1/me/tokens/{old['id']}", {"name": "Laptop"})
    assert still_work(rig, *STUDENTS) == {True}
    players.drop_token(rig.service, SECOND.ids["teacher"], old["id"])
    assert still_work(rig, *STUDENTS) == {False}


def test_the_operator_is_told_before_a_removal_ends_them(open_store, monkeypatch):
    rig = open_store(SECOND, "backup")
    monkeypatch.setattr(stores, "opened_service", lambda *_, **__: nullcontext(rig.service))
    for answer, works in ("n", True), ("y", False):
        done = CliRunner().invoke(main, ["admin", "remove-player", SECOND.ids["teacher"]], answer)
        assert re.match(r"\d+ students' tokens end with it", done.stderr)
        assert still_work(rig, "teacher", *STUDENTS) == {works}
