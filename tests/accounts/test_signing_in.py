"""Handles and passwords."""

import gzip
import logging

import pytest

from cardhockey.accounts.use_cases import signing_in
from cardhockey.operations.backups import back_up, restore
from tests.rig import User

PASSWORD = "top shelf, glove side"


def secure(user, handle, password=PASSWORD, **more):
    return user.put("/v1/me/credentials", {"handle": handle, "password": password}, **more)


def guess(rig, address, handle="coach", password="not the password"):
    proof, at = {"handle": handle, "password": password}, {"REMOTE_ADDR": address}
    return rig.anyone.send("POST", "/v1/sessions", proof, environ_base=at).status_code


def test_an_account_can_be_entered_from_any_device(either_rig):
    me = either_rig.register()
    assert (me.get("/v1/me")["handle"], me.get("/v1/me")["has_password"]) == (None, False)
    assert secure(me, " @Coach ", "glove side caf\u00e9")["handle"] == "Coach"
    either_rig.restart()
    phone = either_rig.sign_in(
        handle="\uff43oach ", password="glove side cafe\u0301", device="Phone"
    )
    assert phone.get("/v1/me") == me.get("/v1/me")
    assert {it["name"] for it in me.get("/v1/me/tokens")["items"]} == {"first", "Phone"}
    assert guess(either_rig, "10.0.0.1") == guess(either_rig, "10.0.0.1", "nobody") == 401


@pytest.mark.parametrize(
    ("handle", "code", "cause"),
    [
        ("GOALIE_TOM", "taken", "is taken"),
        ("g0alie_tom", "taken", "looks too much like goalie_tom"),
        ("goaIie-tom", "taken", "looks too much like"),
        ("goalie.torn", "taken", "looks too much like"),
        ("go\u0430lie_tom", "invalid", "cyrillic small letter a"),
        ("goalie\u200b_tom", "invalid", "zero width space"),
        ("two words", "invalid", "space"),
        ("x", "invalid", "2 to 30"),
        ("x" * 31, "invalid", "2 to 30"),
        ("p6t2hd4c7r3j5fe2uq6s", "invalid", "player's id"),
    ],
)
def test_a_handle_cannot_pass_for_another(rig, me, handle, code, cause):
    secure(rig.register(), "goalie_tom")
    refusal = secure(me, handle, expect=409 if code == "taken" else 422)
    assert cause in refusal["detail"]
    assert me.get("/v1/me")["has_password"] is False


@pytest.mark.parametrize("password", ["seven 7", "x" * 257, " " * 9, "GOALIE_TOM"])
def test_a_poor_password_is_refused(me, password):
    assert list(secure(me, "goalie_tom", password, expect=422)["errors"]) == ["password"]


def test_of_two_who_take_a_handle_at_once_one_gets_it(rig, me, monkeypatch):
    rival, store = rig.register(), rig.service.players
    save = store.set_keys

    def overtaken(*arguments):
        monkeypatch.undo()
        secure(rival, "coach")
        return save(*arguments)

    monkeypatch.setattr(store, "set_keys", overtaken)
    secure(me, "coach", expect="taken")
    assert rig.sign_in(handle="coach", password=PASSWORD).id == rival.id


def test_a_change_needs_the_password_and_signs_out_those_who_knew_it(rig, me):
    secure(me, "coach")
    here, there = (rig.sign_in(handle="coach", password=PASSWORD) for _ in range(2))
    new = {"handle": "bench", "password": "five hole, stick side"}
    for proof in {}, {"current_password": "a guess"}:
        here.put("/v1/me/credentials", new | proof, expect="wrong_password")
    here.put("/v1/me/credentials", new | {"current_password": PASSWORD})
    there.get("/v1/me", expect=401)
    assert here.get("/v1/me") == me.get("/v1/me") == rig.sign_in(**new).get("/v1/me")
    assert guess(rig, "10.0.0.1", "bench", PASSWORD) == 401
    secure(rig.register(), "coach")


def test_the_last_way_in_stays_until_there_is_a_password(rig, me):
    [only] = me.get("/v1/me/tokens")["items"]
    me.limited("play")
    me.limited(expires_at="2030-01-01T00:00:00Z")
    me.delete(f"/v1/me/tokens/{only['id']}", expect="last_token")
    secure(me, "coach")
    me.delete(f"/v1/me/tokens/{only['id']}")
    rig.sign_in(handle="coach", password=PASSWORD).delete("/v1/me")
    assert guess(rig, "10.0.0.1", password=PASSWORD) == 401
    secure(rig.register(), "coach")


def test_a_full_list_of_tokens_locks_nobody_out(make_rig):
    rig = make_rig(max_tokens=2)
    secure(me := rig.register(), "coach")
    devices = []
    for _ in range(3):
        rig.time += 1
        devices.append(rig.sign_in(handle="coach", password=PASSWORD))
    assert [it.send("GET", "/v1/me").status_code for it in (me, *devices)] == [200, 401, 200, 200]


def test_strangers_cannot_guess_for_long_nor_lock_the_owner_out(rig, me):
    secure(me, "coach")
    assert [guess(rig, "10.0.0.1") for _ in range(11)] == [401] * 10 + [429]
    assert guess(rig, "10.0.0.1", password=PASSWORD) == 429
    assert [guess(rig, f"2001:db8::{host}") for host in range(11)] == [401] * 10 + [429]
    assert [guess(rig, "10.0.0.2") for _ in range(11)] == [401] * 10 + [429]
    assert [guess(rig, "10.0.0.3") for _ in range(3)] == [401, 401, 429]
    assert [guess(rig, "10.0.0.4", password=PASSWORD) for _ in range(4)] == [201] * 4


def test_one_address_cannot_try_every_handle(rig, monkeypatch):
    monkeypatch.setattr(signing_in, "_FROM_ADDRESS", signing_in._FROM_ADDRESS._replace(allowance=2))
    for handle in "wing", "centre", "point":
        secure(rig.register(), handle)
    assert [guess(rig, "10.0.0.1", "wing", PASSWORD) for _ in range(3)] == [201] * 3
    assert [guess(rig, "10.0.0.1", it) for it in ("wing", "centre", "point")] == [401, 401, 429]


@pytest.mark.parametrize(
    "proof", [{}, {"handle": "a"}, {"password": "a"}, {"handle": "a", "password": "b", "code": "c"}]
)
def test_signing_in_takes_one_kind_of_proof(rig, proof):
    assert "or else a code" in rig.anyone.post("/v1/sessions", proof, expect=422)["detail"]


def test_a_player_is_found_and_invited_by_handle(rig, me):
    secure(friend := rig.register("Wing"), "Left_Wing")
    [found] = rig.anyone.get("/v1/players?handle=@left_wing")["items"]
    assert (found["id"], found["handle"]) == (friend.id, "Left_Wing")
    assert rig.anyone.get("/v1/players?handle=1eft_wing")["items"] == []
    assert "handle" not in rig.anyone.get(f"/v1/players/{friend.id}")

    me.create(seats=["me", "@LEFT_WING", "open", "open"])
    me.post(f"{me.create(seats=['me', *['open'] * 3])}/invite", {"player": "@left_wing"})
    assert len(friend.get("/v1/me/invitations")["items"]) == 2
    cup = me.post("/v1/tournaments", {"entrants": ["@left_wing", "bot:random"]}, expect=201)
    assert f"player:{friend.id}" in [it["entrant"] for it in cup["entrants"]]
    ladder = me.post("/v1/ladders", {}, expect=201)["id"]
    staffed = me.post(f"/v1/ladders/{ladder}/assistants", {"assistants": ["@left_wing"]})
    assert friend.id in staffed["assistants"][0]
    refusal = me.post("/v1/matches", {"seats": ["me", "@nobody", "open", "open"]}, expect=422)
    assert refusal["errors"] == {"seats.1": ["no player has that id or handle"]}


def test_no_secret_is_in_a_log_or_a_backup(rig, me, caplog, tmp_path):
    caplog.set_level(logging.DEBUG, "cardhockey")
    secure(me, "coach")
    phone = rig.sign_in(handle="coach", password=PASSWORD)
    ladder = f"/v1/ladders/{me.post('/v1/ladders', {}, expect=201)['id']}"
    [student] = me.post(f"{ladder}/roster", "id\ns1001\n", expect=201)["items"]
    [link] = me.post(f"{ladder}/links", expect=201)["items"]
    rig.anyone.get(f"/link/{link['code']}", expect=404)
    back_up(rig.service, file := tmp_path / "backup.gz")
    kept = gzip.decompress(file.read_bytes()).decode() + caplog.text
    kept += repr([key + rig.redis.dump(key) for key in rig.redis.scan_iter()])
    assert "$argon2id$" in kept
    assert "/v1/sessions" in kept
    for secret in PASSWORD, me.token, phone.token, student["token"], link["code"]:
        assert secret[-16:] not in kept


def test_a_restore_brings_back_no_old_password_and_takes_no_handle(rig, me, make_rig, tmp_path):
    gone, heir = rig.register(), rig.register()
    secure(me, "coach")
    secure(gone, "wing")
    limited = me.limited("play", expires_at="2027-02-01T00:00:00Z")
    back_up(rig.service, file := tmp_path / "backup.gz")
    new = {"handle": "coach", "password": "five hole, stick side"}
    me.put("/v1/me/credentials", new | {"current_password": PASSWORD})
    gone.delete("/v1/me")
    secure(heir, "wing")

    restore(rig.service, file, replacing=True)
    assert guess(rig, "10.0.0.1", password=PASSWORD) == 401
    assert rig.sign_in(**new).id == me.id
    assert rig.sign_in(handle="wing", password=PASSWORD).id == heir.id
    assert gone.get("/v1/me")["handle"] is None

    restore((fresh := make_rig()).service, file)
    assert fresh.sign_in(handle="coach", password=PASSWORD).id == me.id
    assert User(fresh, limited.token).get("/v1/me")["scopes"] == ["play"]
    fresh.wait(days=30)
    assert len(fresh.service.players.keys.read(me.id).tokens) == 2
