"""Links under a sub-path. tests/web/test_sub_path.py follows them through a real proxy."""

import pytest
import yaml

from cardhockey.http.links import url_of

PUBLIC = {"public_url": "https://example.org/hockey/"}
PROXIED = {"trusted_proxies": 1}


def links(client, prefix="", **headers):
    made = client.post(f"{prefix}/v1/players", json={"name": "Home Ice"}, headers=headers)
    headers["Authorization"] = f"Bearer {made.json['token']}"
    match = client.post(f"{prefix}/v1/matches", json={}, headers=headers)
    ticket = client.post(f"{prefix}/v1/matches/{match.json['id']}/tickets", headers=headers)
    catalog = client.get(f"{prefix}/v1/catalog", headers=headers).json
    return [made.location, match.location, ticket.json["url"], catalog["avatars"][0]["image"]]


def prefixes(found):
    return {link.partition("/v1/")[0].partition("/static/")[0] for link in found}


@pytest.mark.parametrize("left_on", ["", "/hockey"])
@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        (PUBLIC, {}),
        (PROXIED, {"X-Forwarded-Prefix": "/hockey"}),
        (PROXIED | {"public_url": "https://example.org/old"}, {"X-Forwarded-Prefix": "/hockey/"}),
    ],
)
def test_links_carry_the_sub_path(make_rig, settings, headers, left_on):
    client = make_rig(**settings).app.test_client()
    assert prefixes(links(client, left_on, **headers)) == {"/hockey"}


@pytest.mark.parametrize(
    ("settings", "prefix"),
    [({}, "/hockey"), *((PROXIED, bad) for bad in ("//a.example", "/\\a.example", "a:b", "/.."))],
)
def test_a_prefix_that_is_untrusted_or_no_path_is_ignored(make_rig, settings, prefix):
    client = make_rig(**settings).app.test_client()
    assert prefixes(links(client, **{"X-Forwarded-Prefix": prefix})) == {""}


def test_the_description_and_absolute_links_know_where_the_server_is(make_rig):
    app = make_rig(public_url="https://example.org/ice rink/é").app
    app.add_url_rule("/here", view_func=lambda: url_of("/m/1"))
    client = app.test_client()
    assert client.get("/here").text == "https://example.org/ice%20rink/%C3%A9/m/1"
    end = client.get("/openapi.yaml").text.splitlines()[-2:]
    assert yaml.safe_load("\n".join(end)) == {"servers": [{"url": "/ice%20rink/%C3%A9"}]}
