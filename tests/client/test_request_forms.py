import pytest

from tests.rig import ME


def test_null_means_the_default_as_typed_clients_send_it(me):
    unset = dict.fromkeys(["ruleset", "options", "countries", "seats", "visibility", "seed"])
    view = me.post("/v1/matches", unset, expect=201)
    assert (view["ruleset"], view["visibility"], view["scripted"]) == ("classic", "unlisted", False)
    match = f"/v1/matches/{view['id']}"
    me.resign(match)
    fork = me.post(f"{match}/forks", {"at": 3, "seats": None, "visibility": None}, expect=201)
    assert fork["seats"][1]["bot"]["id"] == "counter"


@pytest.mark.parametrize("seat", ["-1", "1-", "_1"])
def test_a_sign_is_not_dropped_from_a_seat(me, seat):
    me.get(f"{me.create(seats=ME)}?seat={seat}", expect="invalid")


def test_a_hyphen_between_letters_is_a_space(me):
    assert me.patch("/v1/me/settings", {"home_country": "czech-republic"})["home_country"] == "CZ"
