def test_a_token_is_renamed_only_by_its_owner_and_still_works(rig, me):
    [token] = me.get("/v1/me/tokens")["items"]
    path = f"/v1/me/tokens/{token['id']}"
    rig.register().patch(path, {"name": "Mine now"}, expect="not_found")
    me.patch(path, {"name": " "}, expect="invalid")
    renamed = me.patch(path, {"name": " Kitchen  tablet"})
    assert [renamed] == me.get("/v1/me/tokens")["items"] == [token | {"name": "Kitchen tablet"}]
