import pytest

from cardhockey.config import Config, ConfigError
from tests.rig import ME

SSE = {"Accept": "text/event-stream"}


def refused(response, status, code):
    assert (response.status_code, response.json["code"]) == (status, code)
    assert int(response.headers["Retry-After"]) >= 1


def test_the_defaults_admit_a_hundred_bots_behind_one_address(rig):
    bots = [rig.register(f"Bot {number}", bot=True) for number in range(100)]
    streams = [bot.send("GET", f"{bot.create()}/events", headers=SSE) for bot in bots]
    assert {stream.status_code for stream in streams} == {200}


def test_no_quota_blocks_finding_and_making_a_legal_move(make_rig):
    me = make_rig(requests_per_minute=2, max_open_matches=1, matches_per_hour=1).register()
    match = me.create(seats=ME)
    refused(me.send("POST", "/v1/matches"), 429, "limit_reached")
    refused(me.send("GET", "/v1/me"), 429, "rate_limited")
    for _ in range(5):
        [view] = me.get("/v1/me/turns")["items"]
        me.post(f"{match}/moves", view["legal_moves"][0])
    refused(me.send("POST", f"{match}/moves", view["legal_moves"][0]), 429, "rate_limited")


def test_ending_a_match_makes_room_but_the_hourly_quota_stands(make_rig):
    me = make_rig(max_open_matches=1, matches_per_hour=2).register()
    for _ in range(2):
        me.resign(me.create())
    refused(me.send("POST", "/v1/matches"), 429, "rate_limited")


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 201)])
def test_a_forwarded_address_counts_only_behind_a_trusted_proxy(make_rig, proxies, status):
    rig = make_rig(registrations_per_hour=1, trusted_proxies=proxies)

    def register(forwarded):
        return rig.anyone.send("POST", "/v1/players", {"name": "x"}, {"X-Forwarded-For": forwarded})

    assert register("192.0.2.1").status_code == 201
    assert register("192.0.2.2").status_code == status
    refused(register("192.0.2.9, 192.0.2.1"), 429, "rate_limited")


def test_open_streams_are_limited_and_closing_one_frees_its_place(make_rig):
    rig = make_rig(max_streams_per_player=1, max_streams=2)
    me = rig.register()
    events = f"{me.create()}/events"
    mine, _ = me.send("GET", events, headers=SSE), rig.anyone.send("GET", events, headers=SSE)
    refused(me.send("GET", events, headers=SSE), 429, "limit_reached")
    refused(rig.anyone.send("GET", f"{events}?after=3&wait=1"), 503, "unavailable")
    mine.close()
    assert me.send("GET", events, headers=SSE).status_code == 200


def test_tokens_imports_and_analyses_have_quotas(make_rig):
    me = make_rig(max_tokens=1, imports_per_hour=1, analyses_per_hour=1).register()
    refused(me.send("POST", "/v1/me/tokens", {"name": "x"}), 429, "limit_reached")
    match = me.create()
    me.resign(match)
    replay = me.get(f"{match}/replay")
    copy = me.post("/v1/replays", replay, expect=201)
    refused(me.send("POST", "/v1/replays", replay), 429, "rate_limited")
    for _ in range(2):  # asking again for one that is on its way is free
        me.get(f"{match}/analysis", expect=202)
    refused(me.send("GET", f"/v1/matches/{copy['id']}/analysis"), 429, "rate_limited")


def test_rate_limits_off_lifts_every_quota(make_rig):
    rig = make_rig(
        rate_limits=False, requests_per_minute=1, registrations_per_hour=1, max_open_matches=1
    )
    for _ in range(3):
        assert rig.register().create() != rig.register().create()


def test_settings_come_from_variables_and_a_bad_one_is_named():
    config = Config.from_env(
        {"CARDHOCKEY_RATE_LIMITS": " OFF", "CARDHOCKEY_IDLE_DAYS": "0.5", "REDIS_URL": "redis://a"}
    )
    assert (config.rate_limits, config.idle_days, config.redis_url) == (False, 0.5, "redis://a")
    assert Config.from_env(config.to_env()) == config
    with pytest.raises(
        ConfigError, match="CARDHOCKEY_MAX_STREAMS is '-1', but must be a whole number"
    ):
        Config.from_env({"CARDHOCKEY_MAX_STREAMS": "-1"})


def test_resends_count_against_the_request_rate(make_rig):
    rig = make_rig(requests_per_minute=2)
    me = rig.register()
    match = me.create(seats=ME)
    for status in (200, 200, 429):
        rig.time += 1
        me.post(f"{match}/moves", {"type": "resign", "seat": 0, "version": 3}, expect=status)
