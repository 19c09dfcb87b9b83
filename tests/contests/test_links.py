"""A class's tokens, and the one-time links that sign its students in."""

import pytest

from cardhockey.accounts.use_cases import provider
from cardhockey.refusals import Taken
from tests.accounts.test_signing_in import PASSWORD, secure
from tests.rig import User
from tests.tournaments.playing import rows_of

CLASS = "id,name,email\ns1,=Ann,s1@example.edu\ns2,Bo,\n"


@pytest.fixture(params=["tournament", "ladder"])
def contest(request, me):
    return f"/v1/{request.param}s/{me.post(f'/v1/{request.param}s', {}, expect=201)['id']}"


@pytest.fixture
def students(me, contest):
    return me.post(f"{contest}/roster", CLASS, expect=201)["items"]


def code_for(user, contest, label="s1"):
    [link] = user.post(f"{contest}/links", {"entrants": [label]}, expect=201)["items"]
    return link["code"]


def refusal_of(rig, code):
    return rig.anyone.post("/v1/sessions", {"code": code}, expect="unauthorized")["detail"]


def test_a_teacher_on_a_new_device_gives_a_link_that_works_once(rig, me, contest, students):
    secure(me, "coach")
    phone = rig.sign_in(handle="coach", password=PASSWORD)
    [link] = phone.post(f"{contest}/links", {"entrants": [" S1"]}, expect=201)["items"]
    kind, id_ = contest.removeprefix("/v1/").split("s/")
    assert link["link"] == f"http://localhost/#/link/{link['code']}?to={kind}/{id_}"

    student = rig.sign_in(code=f" {link['link']}\n")
    assert student.id == students[0]["id"]
    last = student.get("/v1/me/events")["items"][-1]
    assert (last["kind"], last[f"{kind}_id"], last["player_id"]) == (
        f"{kind}_link_used",
        id_,
        me.id,
    )
    assert "has been used" in refusal_of(rig, link["code"])
    User(rig, students[0]["token"]).get("/v1/me")


def test_a_mail_merge_has_all_who_are_still_entered(me, contest, students):
    sheet = rows_of(me.post(f"{contest}/links", expect=201, headers={"Accept": "text/csv"}))
    assert [(it["label"], it["real_name"], it["address"]) for it in sheet] == [
        ("s1", "'=Ann", "s1@example.edu"),
        ("s2", "Bo", ""),
    ]
    assert sheet[0]["expires_at"] == "2027-01-29T08:00:00.000Z"
    me.post(f"{contest}/withdraw", {"entrant": "s1"})
    assert [it["label"] for it in me.post(f"{contest}/links", expect=201)["items"]] == ["s2"]


def test_a_list_that_is_sent_again_corrects_an_address(me, contest, students):
    me.post(f"{contest}/roster", "id,email\ns1,\ns2,s2@example.edu\n", expect=201)
    links = me.post(f"{contest}/links", expect=201)["items"]
    assert [it["address"] for it in links] == ["s1@example.edu", "s2@example.edu"]


def test_only_the_staff_make_links_and_only_for_their_rosters(rig, me, contest, students):
    outsider = rig.register()
    me.post(f"{contest}/entrants", {"entrants": [f"player:{outsider.id}"]})
    outsider.post(f"{contest}/join")
    for who in outsider, User(rig, students[1]["token"]):
        who.post(f"{contest}/links", expect="not_the_organiser")
    for named in f"player:{outsider.id}", "me", "s9":
        me.post(f"{contest}/links", {"entrants": [named]}, expect="not_an_entrant")
    assert len(me.post(f"{contest}/links", expect=201)["items"]) == 2


def test_a_link_ends_with_its_makers_place_on_the_staff(rig, me, contest, students):
    assistant = rig.register()
    me.post(f"{contest}/assistants", {"assistants": [f"player:{assistant.id}"]})
    first, second = code_for(assistant, contest), code_for(assistant, contest)
    assert rig.sign_in(code=first).id == students[0]["id"]
    me.post(f"{contest}/assistants", {"assistants": []})
    assert "withdrawn" in refusal_of(rig, second)


def test_a_link_ends_with_the_token_that_made_it(rig, me, contest, students):
    thief = me.limited()
    stolen, own = code_for(thief, contest), code_for(me, contest)
    [leaked] = (it for it in thief.get("/v1/me/tokens")["items"] if it["current"])
    me.delete(f"/v1/me/tokens/{leaked['id']}")
    assert "signed out" in refusal_of(rig, stolen)
    assert rig.sign_in(code=own).id == students[0]["id"]


def test_a_link_ends_after_14_days_or_with_its_student(rig, me, contest, students):
    early, late, erased = (code_for(me, contest, label) for label in ("s1", "s1", "s2"))
    me.post(f"{contest}/erase", {"entrant": "s2"}, expect=204)
    assert "withdrawn" in refusal_of(rig, erased)
    rig.time += 14 * 86_400_000 - 1
    rig.sign_in(code=early)
    rig.time += 1
    assert "expired" in refusal_of(rig, late)


def test_a_token_is_shown_once_unless_its_reply_was_lost(rig, me, contest):
    key = {"Idempotency-Key": "class"}
    first, again = (me.post(f"{contest}/roster", CLASS, expect=201, headers=key) for _ in range(2))
    for row in (*first["items"], *again["items"]):
        assert User(rig, row["token"]).get("/v1/me")["id"] == row["id"]
    assert [it["id"] for it in first["items"]] == [it["id"] for it in again["items"]]
    longer = me.post(f"{contest}/roster", CLASS + "s3,Cy,\n", expect=201)["items"]
    assert [bool(it["token"]) for it in longer] == [False, False, True]


def test_a_claimed_row_is_not_opened_to_the_next_holder_of_its_address(rig, contest, students):
    def claim(person):
        who, id_ = provider.Identity(person, ["S1@example.edu"]), contest.rpartition("/")[2]
        return provider.sign_in(rig.service, who, id_, "Player", "local", "Phone")[0]

    assert claim("first") == claim("first") == students[0]["id"]
    with pytest.raises(Taken, match="Someone else's"):
        claim("second")
