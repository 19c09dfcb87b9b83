import pytest

from cardhockey.accounts.store import players
from cardhockey.accounts.use_cases import players as accounts
from cardhockey.accounts.use_cases import tokens
from tests.processes import wait_for
from tests.rig import ME, User

CHANGED = {
    "name": "Åse",
    "avatar": "walrus",
    "table_background": "pond",
    "card_back": "maple",
    "card_face": "plain",
    "sound": False,
    "haptics": False,
    "penalty_minutes": True,
    "home_country": "NO",
    "away_country": "CZ",
}


def test_a_token_is_stored_only_as_a_digest(rig, me):
    ticket = me.post(f"{me.create()}/tickets", expect=201)["ticket"]
    stored = b" ".join(key + rig.redis.dump(key) for key in rig.redis.scan_iter())
    assert me.id.encode() in stored
    assert me.token[3:].encode() not in stored
    assert ticket.encode() not in stored


@pytest.mark.parametrize("header", ["Bearer wrong", "Basic abc", "Bearer", "", "Bearer é"])
def test_a_wrong_token_never_gets_the_public_view(rig, me, header):
    response = rig.anyone.send("GET", me.create(), headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_every_setting_is_kept_across_a_restart(either_rig):
    me = either_rig.register()
    assert me.patch("/v1/me/settings", CHANGED) == CHANGED
    either_rig.restart()
    assert me.get("/v1/me/settings") == CHANGED
    assert me.get("/v1/me")["name"] == "Åse"


def test_settings_are_read_as_people_type_them(me):
    typed = {
        "home_country": " czech  republic",
        "away_country": "fi",
        "card_face": "PLAIN ",
        "name": " A\u030ase\n",
    }
    saved = me.patch("/v1/me/settings", typed)
    assert [saved[name] for name in typed] == ["CZ", "FI", "plain", "Åse"]


@pytest.mark.parametrize(
    "bad",
    [
        {"away_country": "CA"},
        {"avatar": "yeti"},
        {"name": " "},
        {"name": "x" * 41},
        {"name": "a\x1b[0m"},
        {"sound": "no"},
        {"volume": 11},
    ],
    ids=str,
)
def test_a_bad_setting_is_named_and_nothing_is_saved(me, bad):
    before = me.get("/v1/me/settings")
    refused = me.patch("/v1/me/settings", {"haptics": False, **bad}, expect="invalid")
    assert refused["errors"].keys() == bad.keys()
    assert me.get("/v1/me/settings") == before


def test_the_next_match_takes_the_saved_countries(me):
    me.patch("/v1/me/settings", {"home_country": "SE", "away_country": "FI"})
    assert me.get(me.create(countries={"home": "FI"}))["countries"] == {"home": "FI", "away": "SE"}
    assert me.get(me.create())["countries"] == {"home": "SE", "away": "FI"}


def test_the_catalog_lists_what_settings_accept_and_its_pictures_are_served(rig, me):
    catalog = rig.anyone.get("/v1/catalog")
    assert (
        " ".join(item["id"] for item in catalog["countries"])
        == "CA US RU FR DE CH SE SK CZ NO DK FI"
    )
    for setting in ("avatar", "table_background", "card_back", "card_face"):
        for item in catalog[f"{setting}s"]:
            assert me.patch("/v1/me/settings", {setting: item["id"]})[setting] == item["id"]
    for image in {item["image"] for items in catalog.values() for item in items if "image" in item}:
        assert "<svg" in rig.anyone.get(image)


def test_extra_tokens_are_named_listed_and_revoked(rig, me):
    rig.time += 1
    made = me.post("/v1/me/tokens", {"name": "Phone"}, expect=201)
    phone = User(rig, made["token"])
    first = phone.get("/v1/me/tokens?limit=1")
    second = phone.get(f"/v1/me/tokens?cursor={first['next']}")
    assert [(t["name"], t["current"]) for t in first["items"] + second["items"]] == [
        ("first", False),
        ("Phone", True),
    ]

    rig.register().delete(f"/v1/me/tokens/{made['id']}", expect=404)
    me.delete(f"/v1/me/tokens/{made['id']}")
    phone.get("/v1/me", expect=401)
    me.delete(f"/v1/me/tokens/{first['items'][0]['id']}", expect="last_token")


def test_deleting_an_account_leaves_replays_whole_and_no_table_waiting(rig, me):
    leaver = rig.register("Leaver")
    seats = ["me", "open", "bot:random", "bot:random"]
    past, live, waiting = (
        me.create(seats=seats),
        me.create(seats=seats),
        me.create(seats=["me", *["open"] * 3]),
    )
    for match in (past, live, waiting):
        leaver.post(f"{match}/join")
    own = leaver.create(seats=seats)
    me.resign(past)
    before = me.get(f"{past}/replay")

    leaver.delete("/v1/me")

    leaver.get("/v1/me", expect=401)
    me.get(f"/v1/players/{leaver.id}", expect=404)
    assert not any(b"Leaver" in rig.redis.dump(key) for key in rig.redis.scan_iter())
    assert me.get(f"{past}/replay") == before | {"names": {me.id: "Me"}}
    assert me.get(past)["seats"][1]["player"]["name"] == "Deleted player"
    assert me.finish(live)["reason"] == "full_time"
    assert me.get(waiting)["seats"][1]["player"] is None
    assert me.get(own)["reason"] == "cancelled"


def test_a_new_name_shows_in_matches_already_made(me):
    match = me.create(seats=ME)
    me.patch("/v1/me/settings", {"name": "Renamed"})
    assert me.get(match)["seats"][0]["player"]["name"] == "Renamed"


def test_a_move_feels_a_change_to_an_account_made_here_or_in_another_process(rig, me, monkeypatch):
    monkeypatch.setattr(players, "RECENT_SECONDS", 3600)
    match, elsewhere = me.create(seats=ME), rig.another_process()
    made = [me.post("/v1/me/tokens", {"name": "Phone"}, expect=201) for _ in range(2)]
    phones = [User(rig, each["token"]) for each in made]
    phones[0].move(match)
    me.delete(f"/v1/me/tokens/{made[0]['id']}")
    phones[0].post(f"{match}/moves", {"type": "resign", "seat": 0}, expect=401)

    phones[1].move(match)
    accounts.change_settings(elsewhere, me.id, {"name": "Renamed"})
    tokens.revoke_token(elsewhere, me.id, made[1]["id"])
    wait_for(lambda: phones[1].send("GET", "/v1/me/turns").status_code == 401, "the notice", 30)
    assert me.move(match)["match"]["seats"][0]["player"]["name"] == "Renamed"


def test_a_name_that_is_a_pile_of_accents_is_refused(rig):
    rig.anyone.post("/v1/players", {"name": "a" + "\u0301\u0316" * 5000}, expect="invalid")
