import io
import json
from pathlib import Path

from cardhockey.refusals import KeyReused
from tests.rig import User
from tests.tournaments.playing import lines_of, organise, resign_all, rows_of

ROSTER = (Path(__file__).parent / "roster.csv").read_text(encoding="utf-8")


def enrol(user, cup, roster, **options):
    return user.post(f"{cup}/roster", roster, expect=201, **options)["items"]


def test_a_class_of_sixty_gets_a_working_bot_account_each(either_rig):
    me = either_rig.register()
    cup = organise(me, [])
    saved = "Student ID;Name\r\n" + "".join(f"{n:03};Zoë {n}\r\n" for n in range(60))
    accounts = enrol(me, cup, saved.encode("cp1252"))
    assert [account["label"] for account in accounts] == [f"{n:03}" for n in range(60)]
    for n, account in enumerate(accounts):
        own = User(either_rig, account["token"]).get("/v1/me")
        assert (own["id"], own["name"], own["bot"]) == (account["id"], account["name"], True)
        assert own["name"].startswith("Entrant ")
        assert account["real_name"] == f"Zoë {n}"
    assert me.get(cup)["entrant_count"] == 60


def test_a_resend_gives_no_token_for_a_student_who_revoked_the_first(rig, me):
    cup, key = organise(me, []), {"Idempotency-Key": "class"}
    student = User(rig, enrol(me, cup, ROSTER, headers=key)[0]["token"])
    (given,) = student.get("/v1/me/tokens")["items"]
    student.post("/v1/me/tokens", {"name": "mine alone"}, expect=201)
    student.delete(f"/v1/me/tokens/{given['id']}")
    again = enrol(me, cup, ROSTER, headers=key)
    assert [bool(each["token"]) for each in again] == [False, True, True, True]


def test_a_longer_roster_opens_only_the_new_account(rig, me):
    cup = organise(me, [])
    first = enrol(me, cup, ROSTER)
    again = enrol(me, cup, ROSTER + "00421,Late Comer,Icing,B,2026-03-01\n")
    assert again[:4] == [each | {"token": None} for each in first]
    assert (again[4]["name"], len(rig.keys("player"))) == ("Icing", 6)


def test_a_key_answers_its_own_roster_again_and_no_other(me):
    cup, key = organise(me, []), {"Idempotency-Key": "class"}
    first, again = (enrol(me, cup, ROSTER, headers=key) for _ in range(2))
    assert [each | {"token": ""} for each in first] == [each | {"token": ""} for each in again]
    for query, roster in (("", "name\nAnn"), ("?label=name", ROSTER)):
        me.post(f"{cup}/roster{query}", roster, headers=key, expect=KeyReused.code)
    assert me.get(cup)["entrant_count"] == 4


def test_a_removed_entrants_token_does_not_open_its_successors_account(rig, me):
    cup = organise(me, [])
    (removed,) = enrol(me, cup, "label\ns1")
    me.post(f"{cup}/withdraw", {"entrant": removed["entrant"]})
    (successor,) = enrol(me, cup, "label\ns2")
    assert User(rig, removed["token"]).get("/v1/me")["id"] == removed["id"] != successor["id"]


def test_a_roster_is_taken_whole_or_not_at_all(make_rig):
    rig = make_rig()
    me = rig.register()
    me.post(f"{organise(me, [], max_entrants=3)}/roster", ROSTER, expect="tournament_full")
    refused = me.post(f"{organise(me, [])}/roster", ROSTER + "00417,Twin", expect=422)
    assert "line 6 repeats '00417' from line 2" in refused["detail"]
    assert rig.keys("player") == [me.id]


def test_a_roster_is_no_way_round_closed_registration(make_rig):
    rig = make_rig()
    token = rig.register().token
    closed = make_rig(rig.redis, key_prefix=rig.config.key_prefix, open_registration=False)
    me = User(closed, token)
    me.post(f"{organise(me, [])}/roster", ROSTER, expect="registration_closed")


def test_a_roster_can_come_from_a_form_and_be_answered_in_csv(me):
    form = {"file": (io.BytesIO(ROSTER.encode()), "class.csv")}
    path = f"{organise(me, [])}/roster?label=name"
    rows = rows_of(me.post(path, data=form, headers={"Accept": "text/csv"}, expect=201))
    assert [(row["label"], row["name"].rstrip("1234")) for row in rows[2:]] == [
        ("René Côté", "Façon"),
        ("Sam O'Neil", "Entrant "),
    ]


def test_exports_carry_the_label_as_text_and_for_the_organiser_only(rig, me):
    cup = organise(me, ["bot:random"], registration="open")
    (account,) = enrol(me, cup, "label,bot name\n=s1042,Icing")
    student = User(rig, account["token"])
    me.post(f"{cup}/start")
    rig.work()
    resign_all(student)

    assert [row["label"] for row in rows_of(me.get(f"{cup}/standings.csv"))] == ["", "'=s1042"]
    assert [row["away_label"] for row in rows_of(me.get(f"{cup}/results.csv"))] == ["'=s1042", ""]
    assert lines_of(me.get(f"{cup}/replays.ndjson"))[0]["labels"]["away"] == "=s1042"
    assert student.get(cup)["entrants"][1]["label"] == "=s1042"
    for part in ("", "/events", "/standings.csv", "/results.csv", "/replays.ndjson", "/matches"):
        for stranger in (rig.anyone, rig.register()):
            assert "s1042" not in json.dumps(stranger.get(cup + part))
