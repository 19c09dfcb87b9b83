"""Getting a class's tokens again, with the links that sign its students in."""

import pytest

from tests.rig import User
from tests.tournaments.playing import rows_of


@pytest.mark.parametrize("kind", ["tournament", "ladder"])
def test_the_organiser_gets_the_tokens_of_those_who_are_still_entered(make_rig, kind):
    rig = make_rig(public_url="https://example.org/hockey")
    me = rig.register()
    id_ = me.post(f"/v1/{kind}s", {}, expect=201)["id"]
    event = f"/v1/{kind}s/{id_}"
    assert me.get(f"{event}/tokens")["items"] == []
    ann, bo = me.post(f"{event}/roster", "id,name\ns1,=Ann\ns2,Bo\n", expect=201)["items"]
    me.post(f"{event}/withdraw", {"entrant": bo["entrant"]})

    [row] = me.get(f"{event}/tokens")["items"]
    link = f"https://example.org/hockey/#/account/{ann['token']}?to={kind}/{id_}"
    assert (row["label"], row["token"], row["link"]) == ("s1", ann["token"], link)
    sheet = me.get(f"{event}/tokens", headers={"Accept": "text/csv"})
    assert rows_of(sheet) == [row | {"real_name": "'=Ann"}]

    rig.register().get(f"{event}/tokens", expect="not_the_organiser")
    other_device = User(rig, me.post("/v1/me/tokens", {"name": "Phone"}, expect=201)["token"])
    assert other_device.get(f"{event}/tokens")["items"] == [row | {"token": None, "link": None}]
