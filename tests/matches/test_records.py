"""A player's history says which of its matches make up their record."""

from tests.rig import ME, id_of


def test_the_counted_matches_add_up_to_the_record_and_the_rest_say_why_not(rig, me):
    def resigned(match):
        me.resign(match, seat=0)
        rig.wait(1)
        return id_of(match)

    lost = resigned(me.create())
    both_teams = resigned(me.create(seats=ME))
    branch = me.post(f"/v1/matches/{lost}/forks", {"at": 3}, expect=201)
    retry = resigned(f"/v1/matches/{branch['id']}")
    rival = rig.register()
    terms = {"entrants": ["me", f"player:{rival.id}", "bot:random"], "matches_per_pairing": 2}
    cup = f"/v1/tournaments/{me.post('/v1/tournaments', terms, expect=201)['id']}"
    rival.post(f"{cup}/join")
    me.post(f"{cup}/start")
    rival.post(f"{cup}/withdraw")
    while me.get(cup)["status"] == "running":
        for each in me.get("/v1/me/matches?status=playing")["items"]:
            me.resign(f"/v1/matches/{each['id']}")
        rig.wait(10)

    past = {each["id"]: each for each in me.get("/v1/players/me/matches")["items"]}
    assert (past[retry]["branched_from"], past[both_teams]["counted"]) == (lost, False)
    walkovers = {each["id"] for each in me.get(f"{cup}/matches")["items"] if each["walkover"]}
    assert (
        {id_ for id_, each in past.items() if each["walkover"]} == walkovers & past.keys() != set()
    )
    counted = me.get("/v1/players/me/matches?counted=true")["items"]
    assert lost in [each["id"] for each in counted]
    assert len(counted) == me.get("/v1/players/me/statistics")["classic"]["matches"] < len(past)


def test_a_stand_ins_moves_before_a_branch_are_not_held_against_its_player(rig, me):
    match = me.create()
    me.post(f"{match}/hand-over", {"seat": 0})
    rig.work()
    late = me.get(match)["version"] - 12
    me.finish(f"/v1/matches/{me.post(f'{match}/forks', {'at': late}, expect=201)['id']}")
    left = me.get("/v1/players/me/matches?result=left")["items"]
    assert [each["id"] for each in left] == [id_of(match)]


def test_imported_replays_can_be_listed(me):
    match = me.create()
    me.resign(match)
    imported = me.post("/v1/replays", me.get(f"{match}/replay"), expect=201)["id"]
    for wish, found in (("true", imported), ("false", id_of(match))):
        assert [each["id"] for each in me.get(f"/v1/me/matches?imported={wish}")["items"]] == [
            found
        ]
