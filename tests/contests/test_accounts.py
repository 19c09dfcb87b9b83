"""What a roster does to accounts: previews, returning students, earlier contests and the quota."""

from pathlib import Path

import pytest

from cardhockey.store.streams import Conflict
from tests.rig import User
from tests.tournaments.playing import organise, rows_of

CLASS = "id,name\ns1,Ann\ns2,Bo\ns3,Cy\n"
CANVAS = (Path(__file__).parent / "exports" / "canvas_gradebook.csv").read_bytes()


def enrol(user, cup, roster=CLASS, query="", **options):
    return user.post(f"{cup}/roster?{query}", roster, expect=201, **options)["items"]


def again_of(*rows):
    """As a later list gives them: a token is shown only once."""
    return [row | {"token": None} for row in rows]


def id_of(cup):
    return cup.rpartition("/")[2]


def carry(user, earlier, roster=b""):
    cup = organise(user, [])
    return cup, enrol(user, cup, roster, f"accounts_from={id_of(earlier)}")


def test_a_preview_reports_what_the_roster_then_does_and_changes_nothing(make_rig):
    rig = make_rig(roster_accounts_per_hour=2)
    me, key = rig.register(), {"Idempotency-Key": "class"}
    cup = organise(me, [])
    preview = me.post(f"{cup}/roster?preview=true", CANVAS, headers=key, expect=200)
    assert (rig.keys("player"), me.get(cup)["version"]) == ([me.id], 1)
    assert sorted(row.pop("name") for row in preview["items"]) == ["Entrant 1", "Entrant 2"]
    assert preview["items"] == [
        {"label": "4101", "account": "new", "real_name": "Quillfeather, Ana", "team": None},
        {"label": "4102", "account": "new", "real_name": "Marrowby, Tev", "team": None},
    ]
    assert (preview["label_column"], preview["name_column"]) == ("ID", None)
    assert [(row["line"], row["reason"]) for row in preview["skipped"]] == [
        (2, "it is about the whole class"),
        (5, "it is the platform's test student"),
    ]
    done = me.post(f"{cup}/roster", CANVAS, headers=key, expect=201)
    assert done | {"items": None} == preview | {"items": None}
    again = me.post(f"{cup}/roster?preview=true", CANVAS, headers=key, expect=200)
    assert [each["account"] for each in again["items"]] == ["entered", "entered"]


def test_a_preview_is_refused_where_the_roster_would_be(me):
    cup = organise(me, [], max_entrants=2)
    me.post(f"{cup}/roster?preview=true", CLASS, expect="tournament_full")


def test_a_student_who_is_listed_again_keeps_their_account_and_token(me):
    cup = organise(me, [])
    first = enrol(me, cup)
    me.post(f"{cup}/withdraw", {"entrant": first[0]["entrant"]})
    again = enrol(me, cup, "id,name\ns4,Di\nS1,Ann\ns5,Ed\n")
    assert again[1] == first[0] | {"label": "S1", "token": None}
    assert len({each["token"] for each in first + again} - {None}) == 5
    assert me.get(cup)["entrant_count"] == 4  # the one whom the organiser withdrew stays out


def test_after_the_start_a_withdrawal_stands(me):
    cup = organise(me, [])
    first = enrol(me, cup)
    me.post(f"{cup}/start")
    me.post(f"{cup}/withdraw", {"entrant": first[0]["entrant"]})
    again = me.post(f"{cup}/roster", CLASS, expect=201)
    assert again["items"] == again_of(*first)
    [note] = again["notes"]
    assert note == f"'s1' ({first[0]['entrant']}) was withdrawn, and a list does not undo that."


def test_a_better_column_in_a_later_export_enters_nobody_twice(me):
    cup = organise(me, [])
    first = enrol(me, cup, "Student ID,Username\n,alee\n,bray")
    assert enrol(me, cup, "Student ID,Username\n1,alee\n2,bray") == again_of(*first)


def test_accounts_pass_down_a_chain_of_events_even_for_those_who_miss_one(me):
    a = organise(me, [])
    ann, bo, cy = enrol(me, a)
    b, (di, again) = carry(me, a, "id,name\ns4,Di\ns2,Bo")
    assert [again] == again_of(bo)
    c, everyone = carry(me, b)
    assert everyone == again_of(di, bo)
    assert enrol(me, c, "id\ns3\ns4") == again_of(cy, di)
    assert carry(me, c, "id\ns1")[1] == again_of(ann)
    me.delete(a)
    assert carry(me, c)[1] == again_of(di, bo, cy)
    assert all(each["token"] for each in (ann, bo, cy, di))
    assert id_of(b) not in str(me.rig.anyone.get(f"{c}/events"))


def test_a_new_tournament_can_begin_with_an_earlier_class(rig, me):
    earlier = organise(me, [])
    ann, bo, cy = enrol(me, earlier)
    me.post(f"{earlier}/withdraw", {"entrant": bo["entrant"]})
    User(rig, cy["token"]).delete("/v1/me")

    cup = organise(me, ["bot:random", "bot:greedy"], accounts_from=id_of(earlier))
    view = me.get(cup)
    assert view["status"] == "registering"
    labels = [each["label"] for each in view["entrants"]]
    assert (labels[:2], sorted(labels[2:])) == ([None, None], ["s1", "s3"])
    *kept, new = enrol(me, cup)
    assert kept == again_of(ann, bo)
    [link] = me.post(f"/v1/tournaments/{view['id']}/links", {"entrants": ["s3"]}, expect=201)[
        "items"
    ]
    assert rig.sign_in(code=link["code"]).id == new["id"] != cy["id"]


def test_a_student_who_deleted_their_account_gets_a_new_one(rig, me):
    cup = organise(me, [])
    gone = enrol(me, cup)[0]
    User(rig, gone["token"]).delete("/v1/me")
    new = enrol(me, cup)[0]
    assert User(rig, new["token"]).get("/v1/me")["id"] == new["id"] != gone["id"]
    assert carry(me, cup)[1][:1] == again_of(new)


@pytest.mark.parametrize("roster", [CLASS, b""])
def test_accounts_come_only_from_ones_own_events(rig, me, roster):
    theirs = organise(other := rig.register(), [])
    enrol(other, theirs)
    for earlier, refusal in ((id_of(theirs), "not_the_organiser"), ("nothing", 422)):
        me.post(f"{organise(me, [])}/roster?accounts_from={earlier}", roster, expect=refusal)
        me.post("/v1/tournaments", {"accounts_from": earlier}, expect=refusal)


def test_namesakes_are_told_apart_and_keep_their_tags(rig, me):
    cup = organise(me, ["bot:random"], registration="open")
    first, *others = enrol(me, cup, "id,bot\ns-1,Jo\ns-2,jo\ns-3,Jo\ns-4,Bo\ns-5,Random")
    me.post(f"{cup}/withdraw", {"entrant": first["entrant"]})
    tags = [each["id"][-4:] for each in others]
    names = ["Random", f"jo #{tags[0]}", f"Jo #{tags[1]}", "Bo", f"Random #{tags[3]}"]
    assert [each["name"] for each in others] == names[1:]
    assert sorted(each["name"] for each in rig.anyone.get(cup)["entrants"]) == sorted(names)
    assert {row["name"] for row in rows_of(rig.anyone.get(f"{cup}/standings.csv"))} == set(names)

    User(rig, others[2]["token"]).patch("/v1/me/settings", {"name": names[1]})
    assert len({each["name"] for each in me.get(cup)["standings"]}) == 5


def test_a_roster_is_charged_once_and_to_its_organiser(make_rig, monkeypatch):
    rig = make_rig(roster_accounts_per_hour=3, registrations_per_hour=2)
    me = rig.register()
    cup = organise(me, [])
    streams = rig.service.tournaments.streams

    def conflict_once(*_, **__):
        monkeypatch.undo()
        raise Conflict

    monkeypatch.setattr(streams, "append", conflict_once)
    first = enrol(me, cup)
    assert enrol(me, cup) == carry(me, cup)[1] == again_of(*first)
    me.post(f"{cup}/roster", "id\ns4", expect="rate_limited")
    other = rig.register()
    enrol(other, organise(other, []))
