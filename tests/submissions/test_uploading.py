from hashlib import sha256
from io import BytesIO

import pytest

from cardhockey.operations import backups, rebuilding
from cardhockey.runners.sandbox import build, verdict
from cardhockey.submissions.rules.packages import MAX_UPLOAD_BYTES
from cardhockey.submissions.rules.state import id_for
from cardhockey.submissions.use_cases import uploading
from tests.runners.uploads import STARTER, bot, zipped
from tests.submissions.handing import PLAIN, checked, path_of, upload

SMALL = {"max_move_fuel": 200_000_000}  # so that an endless loop ends soon


def test_the_starter_is_accepted_for_every_game(either_rig):
    me, stranger = either_rig.register("Ada"), either_rig.register()
    made = upload(me, STARTER)
    assert (made["status"], made["report"], made["name"]) == ("checking", None, "Ada's bot")
    assert made["sha256"] == sha256(STARTER).hexdigest()
    assert made["entrant"] == f"bot:upload.{made['id']}"
    either_rig.work()

    done = me.get(path_of(made))
    assert (done["status"], done["rulesets"]) == ("accepted", ["classic", "pub"])
    assert done["report"]["findings"] == []
    used = done["report"]["budget"]
    assert 0 < used["move_fuel_used"] < used["move_fuel"] == 2_500_000_000
    assert 0 < used["memory_mb_used"] < used["memory_mb"] == 128
    assert me.get("/v1/me/submissions")["items"] == [done]
    assert me.send("GET", f"{path_of(made)}/source").data == STARTER
    assert stranger.get(path_of(made)) == {
        key: done[key] for key in done if key not in ("note", "report")
    }
    stranger.get(f"{path_of(made)}/source", expect="not_the_owner")


def test_the_id_follows_from_the_owner_and_the_file():
    assert id_for("owner", "0" * 64) == "yzuxsw7uiiill63hcmjc"


@pytest.mark.parametrize(
    ("file", "kind", "words", "has_position"),
    [
        (b"def choose(:\n", "exception", 'File "bot.py", line 1', False),
        (b"x = 1\n", "exception", "Bot", False),
        (bot(top="import numpy"), "missing_module", "numpy", False),
        (bot("while True: pass"), "out_of_fuel", "fuel", True),
        (bot("import time; time.sleep(60)"), "out_of_fuel", "fuel", True),
        (bot("while True: print('x' * 999)"), "out_of_fuel", "It printed", True),
        (bot("self.choose(view, rng)"), "exception", "RecursionError", True),
        (bot("bytearray(10**9)"), "out_of_memory", "128 MB", True),
        (bot("raise SystemExit"), "exit", "SystemExit", True),
        (bot("return 'AS'"), "illegal_move", "'AS'", True),
        (bot("raise ValueError('\\ud800')"), "exception", "ValueError", True),
        (
            zipped({"my/bot.py": bot("aid.f()", "import aid"), "my/aid.py": "def f():\n 1 / 0"}),
            "exception",
            'File "aid.py", line 2',
            True,
        ),
        (zipped({"../bot.py": PLAIN}), "bad_package", "..", False),
        (b"\0asm\1\0\0\0junk", "bad_module", "module", False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_bot_is_told_why(make_rig, file, kind, words, has_position):
    made = checked(make_rig(**SMALL if kind == "out_of_fuel" else {}).register(), file)
    (finding,) = made["report"]["findings"]
    assert (made["status"], made["rulesets"], finding["kind"]) == ("rejected", [], kind)
    assert words in made["report"]["text"]
    assert bool(finding["position"]) == has_position


def test_a_bot_that_fails_in_one_game_plays_the_other(me):
    made = checked(me, bot("assert view.ruleset == 'classic'"), ruleset=None)
    assert (made["status"], made["rulesets"]) == ("accepted", ["classic"])
    assert made["report"]["summary"].startswith("Accepted for classic only.")
    seats = ["me", made["entrant"], "me", "me"]
    me.create(seats=seats)
    refusal = me.post("/v1/matches", {"ruleset": "pub", "seats": seats}, expect=422)
    assert "rejected for pub" in refusal["errors"]["seats.1"][0]


def test_a_bot_can_be_checked_with_the_larger_budget_of_a_tournament(me):
    hungry = bot(top="table = bytearray(120 << 20)")
    assert checked(me, hungry)["status"] == "rejected"
    assert "memory_mb" in upload(me, hungry, memory_mb=513, expect=422)["errors"]
    made = checked(me, hungry, memory_mb=200, expect=200)
    assert (made["status"], made["report"]["budget"]["memory_mb"]) == ("accepted", 200)
    assert upload(me, hungry, ruleset="classic", expect=200) == made


def test_a_slow_bot_has_a_short_check(me, monkeypatch):
    monkeypatch.setattr(verdict, "FUEL_PER_GAME", 10**9)
    report = checked(me, bot("import time; time.sleep(0.45)"))["report"]
    assert report["rulesets"] == ["classic"]
    assert "classic: 1 move in" in report["text"]
    assert "cut short" in report["text"]
    assert [each["title"] for each in report["findings"]] == ["Warning: close to the fuel limit"]


def test_the_same_file_again_is_the_same_submission(make_rig):
    rig = make_rig(uploads_per_hour=1)
    me = rig.register()
    first, keys = checked(me), rig.keys()
    assert upload(me, expect=200, ruleset="classic", name="Another") == first
    assert rig.take_job("checks") is None
    assert rig.keys() == keys
    assert upload(rig.register())["id"] != first["id"]

    assert upload(me, expect=200, ruleset="pub")["status"] == "checking"
    rig.work()
    assert me.get(path_of(first))["rulesets"] == ["classic", "pub"]


@pytest.mark.parametrize("content_type", ["application/json", "multipart/form-data", "text/plain"])
def test_the_content_type_does_not_matter(me, content_type):
    made = me.post("/v1/me/submissions", PLAIN, expect=201, content_type=content_type)
    assert made["sha256"] == sha256(PLAIN).hexdigest()


def test_a_file_of_the_largest_size_may_come_in_a_form(me):
    file = PLAIN.ljust(MAX_UPLOAD_BYTES, b"#")
    form = {"file": (BytesIO(file), "bot.py")}
    assert me.post("/v1/me/submissions", data=form, expect=201)["size"] == MAX_UPLOAD_BYTES


def test_what_is_no_bot_is_refused_and_not_kept(rig, me):
    assert "empty" in upload(me, b"", expect=422)["detail"]
    assert "not text" in upload(me, bytes(range(256)), expect=422)["detail"]
    upload(me, b"#" * (MAX_UPLOAD_BYTES + 1), expect="too_large")
    upload(me, zipped({"bot.py": PLAIN, "data": bytes(17 << 20)}), expect="too_large")
    upload(me, name="x" * 41, expect=422)
    upload(me, ruleset="chess", expect=422)
    assert rig.keys("submission") == rig.keys("source") == []


def test_uploads_are_limited_by_the_hour_and_by_storage(make_rig):
    rig = make_rig(uploads_per_hour=3, max_submissions_mb=1)
    me, large = rig.register(), PLAIN.ljust(600_000, b"#")
    first = upload(me, large)
    upload(me, large + b"#", expect="storage_full")
    me.delete(path_of(first))
    upload(me, large + b"#")
    upload(me)
    upload(me, PLAIN + b"#", expect="rate_limited")
    organiser = rig.register()
    assert uploading.submit(rig.service, me.id, PLAIN + b"#", charged_to=organiser.id)[1]


def test_uploads_get_a_clear_error_where_there_is_no_sandbox(make_rig, monkeypatch):
    refusal = upload(make_rig(uploads=False).register(), expect="uploads_unavailable")
    assert "switched" in refusal["detail"]
    monkeypatch.setattr(build, "why_unavailable", lambda: "wasmtime cannot run on this machine.")
    assert "wasmtime" in upload(make_rig().register(), expect="uploads_unavailable")["detail"]


def test_a_restore_and_a_rebuild_keep_submissions_and_finish_their_checks(make_rig, tmp_path):
    rig = make_rig()
    me = rig.register()
    done, waiting = checked(me), upload(me, STARTER, ruleset="classic")
    backups.back_up(rig.service, tmp_path / "backup")

    me.rig = other = make_rig()
    backups.restore(other.service, tmp_path / "backup")
    rebuilding.rebuild(other.service)
    other.wait(10)
    listed = {each["id"]: each for each in me.get("/v1/me/submissions")["items"]}
    assert listed[done["id"]] == done
    assert listed[waiting["id"]]["status"] == "accepted"
    assert me.send("GET", f"{path_of(waiting)}/source").data == STARTER
    assert other.redis.ttl(other.service.db.key("source", waiting["id"])) == -1


def test_asking_for_a_check_with_more_and_more_fuel_counts_as_uploading(make_rig):
    me = make_rig(uploads_per_hour=2).register()
    upload(me, move_fuel=100_000_000)
    upload(me, expect=200, move_fuel=100_000_001)
    upload(me, expect="rate_limited", move_fuel=100_000_002)
