"""What the operator does about an account, in the test's own process."""

import json

import pytest
from click.testing import CliRunner

from cardhockey.cli.commands import admin
from cardhockey.operations import rebuilding
from tests.accounts.test_signing_in import PASSWORD, secure
from tests.processes import wait_for
from tests.rig import User
from tests.runners.uploads import STARTER
from tests.sockets import Socket


@pytest.fixture
def run(rig):
    def run(name, /, **parameters):
        """The command's own function, on the rig's store as another process sees it."""
        with CliRunner().isolation() as (printed, *_):
            admin.command.commands[name].callback.__wrapped__(rig.another_process(), **parameters)
            return [json.loads(line) for line in printed.getvalue().splitlines()]

    return run


def test_a_suspension_hides_and_shuts_out_until_it_is_ended(rig, me, run, guest):
    secure(me, "goon")
    bot = me.post("/v1/me/submissions", STARTER, expect=201)
    rig.work()
    me.patch(f"/v1/submissions/{bot['id']}", {"public": True})
    match = me.create(seats=["me", *["open"] * 3], visibility="public")
    for kind in "ladders", "tournaments":
        me.post(f"/v1/{kind}", {"visibility": "public"}, expect=201)
    lists = [f"/v1/{it}" for it in ("matches", "ladders", "tournaments", "submissions")]
    lists.append("/v1/players?handle=goon")
    pages = [f"/v1/players/{me.id}{it}" for it in ("", "/matches", "/statistics")]
    pages.append(f"/v1/submissions/{bot['id']}")
    before = [rig.anyone.get(it) for it in (*lists, *pages)]
    assert all(it["items"] for it in before[: len(lists)])

    with Socket(me) as socket:
        run("suspend", who="@Goon")
        assert socket.close_code() == 4401
    me.get("/v1/me", expect="account_suspended")
    rig.anyone.post(
        "/v1/sessions", {"handle": "goon", "password": PASSWORD}, expect="account_suspended"
    )
    assert [rig.anyone.get(it)["items"] for it in lists] == [[]] * len(lists)
    for page in pages:
        rig.anyone.get(page, expect=404)
    wait_for(lambda: rig.anyone.get(match)["seats"][0]["player"]["name"] == "Suspended player")
    for seat in "@goon", bot["entrant"]:
        rig.register().post("/v1/matches", {"seats": ["me", seat, "open", "open"]}, expect=422)

    run("restore", who=me.id)
    wait_for(lambda: [rig.anyone.get(it) for it in (*lists, *pages)] == before)
    me.get("/v1/me")


def test_a_forgotten_password_is_replaced_through_a_link(rig, me, run):
    secure(me, "coach")
    knew_it = rig.sign_in(handle="coach", password=PASSWORD)
    [printed] = run("reset-password", who="coach")
    knew_it.get("/v1/me", expect=401)
    secure(rig.sign_in(code=printed["link"]), "coach", "five hole, stick side")
    assert rig.sign_in(handle="coach", password="five hole, stick side").id == me.id


def test_the_cure_for_a_leak_ends_the_thiefs_password_too(rig, me, run):
    secure(me, "thief")
    [printed] = run("issue-token", who=me.id, revoke_others=True)
    me.get("/v1/me", expect=401)
    rig.anyone.post("/v1/sessions", {"handle": "thief", "password": PASSWORD}, expect=401)
    secure(User(rig, printed["token"]), "coach")


@pytest.mark.parametrize("kind", ["ladder", "tournament"])
def test_a_contests_old_name_is_gone_even_from_a_process_that_is_behind(rig, me, run, kind):
    id_ = me.post(f"/v1/{kind}s", {"name": "Rude", "registration": "open"}, expect=201)["id"]
    behind = getattr(rig.another_process(), f"{kind}s")
    behind.get(id_)
    me.post(f"/v1/{kind}s/{id_}/join")
    assert run("rename", id_=id_, name=" Cup ", handle=False) == [{"renamed": kind}]
    assert behind.get(id_).terms.name == me.get(f"/v1/{kind}s/{id_}")["name"] == "Cup"
    rebuilding.rebuild(rig.service)
    assert [it["name"] for it in me.get(f"/v1/me/{kind}s")["items"]] == ["Cup"]
    assert b"Rude" not in b"".join(rig.redis.dump(key) for key in rig.redis.scan_iter())


def test_a_player_their_handle_and_their_bot_can_be_renamed(rig, me, run):
    secure(me, "rude")
    bot = me.post("/v1/me/submissions?name=Rude", STARTER, expect=201)
    run("rename", id_=bot["id"], name="Bot", handle=False)
    run("rename", id_="@rude", name="Player", handle=False)
    run("rename", id_=me.id, name="polite", handle=True)
    now = rig.sign_in(handle="polite", password=PASSWORD).get("/v1/me")
    assert (now["name"], me.get(f"/v1/submissions/{bot['id']}")["name"]) == ("Player", "Bot")


def test_usage_names_who_stores_most_and_who_keeps_the_sandbox_busy(rig, me, run, guest):
    author, organiser = rig.register(), rig.register()
    bot = author.post("/v1/me/submissions", STARTER, expect=201)
    rig.work()
    author.patch(f"/v1/submissions/{bot['id']}", {"public": True})
    cup = {"entrants": [bot["entrant"], "bot:random"], "matches_per_pairing": 2}
    organiser.post("/v1/tournaments", cup, expect=201)
    rig.work()
    for _ in range(5):
        me.create(seats=["me"] * 4)
    assert [it["id"] for it in run("usage", by="storage", top=3)] == [
        me.id,
        organiser.id,
        author.id,
    ]
    busy = {it["id"]: it["sandbox_seconds"] > 0 for it in run("usage", by="sandbox", top=2)}
    assert busy == {author.id: True, organiser.id: True}
