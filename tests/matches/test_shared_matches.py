"""`/m/ID`: what a chat is told and shown, and oEmbed."""

from html.parser import HTMLParser
from io import BytesIO

import pytest
from PIL import Image

from cardhockey.accounts.rules import players
from cardhockey.operations import retention
from cardhockey.previews import art
from cardhockey.previews.art import drawable
from tests.rig import ME, id_of


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.meta = [], {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.tags.append(tag)
        if (
            key := given.get("property")
            or given.get("name")
            or given.get("id")
            or given.get("type")
        ):
            self.meta[key] = given.get("content") or given.get("href")


def shared(match):
    return f"/m/{id_of(match)}"


def meta_of(user, path, **options):
    return Page(user.get(path, **options)).meta


def png_of(user, path):
    response = user.send("GET", meta_of(user, path)["og:image"])
    assert response.mimetype == "image/png"
    return response.data


@pytest.mark.parametrize(("ruleset", "stage"), [("classic", "Round"), ("pub", "Period")])
def test_a_link_gives_the_score_and_the_table_at_its_play(rig, me, ruleset, stage):
    match = me.create(ruleset=ruleset, seed="x", seats=["bot:greedy"] * 4)
    rig.work()
    goal = next(play for play in me.events(match, "card_played") if play["call"] == "goal")
    at, link = goal["version"], f"{shared(match)}?at={goal['version']}"
    meta = meta_of(rig.anyone, link)
    assert meta["og:title"] == "Canada {}\u2013{} United States".format(
        *((0, 1) if goal["seat"] % 2 else (1, 0))
    )
    assert f"{stage} 1: Goal! Greedy against Greedy." in meta["og:description"]
    assert meta["onward"] == f"/#/replay/{id_of(match)}?at={at}"
    assert meta["og:image"].startswith(f"http://localhost{shared(match)}/table.png?at={at}&")

    final = meta_of(rig.anyone, shared(match))
    assert "{home}\u2013{away}".format(**me.get(match)["score"]) in final["og:title"]
    then, last = (Image.open(BytesIO(png_of(rig.anyone, each))) for each in (link, shared(match)))
    assert (then.format, then.size) == ("PNG", (1200, 630))
    assert then.tobytes() != last.tobytes()


def test_a_win_that_the_score_does_not_explain_says_how_it_came(me):
    match = me.create(seats=ME)
    me.resign(match, seat=0)
    assert "By resignation: United States wins." in meta_of(me, shared(match))["og:description"]


def test_a_link_still_works_as_people_paste_it(rig, me):
    match = me.create(seats=ME)
    me.move(match)
    link = shared(match)
    for pasted in (f"{link}?at=3.", f"{link}/?utm_source=chat&at=+3", f"{link}.?at=3)"):
        assert meta_of(me, pasted) == meta_of(me, f"{link}?at=3")
    for at in ("", "0", "-1", "x", "9" * 99, "\u00b2"):
        assert png_of(me, f"{link}?at={at}") == png_of(me, link)


def test_a_query_that_is_not_utf_8_does_not_break_a_link(me, drawn):
    link = shared(me.create(seats=ME))
    raw = {"QUERY_STRING": f"url={link}&from=caf\xe9"}
    for path in (link, f"{link}/table.png", "/oembed"):
        me.get(path, environ_overrides=raw)


def test_a_preview_does_not_depend_on_the_hands_or_on_who_asks(rig, me, drawn):
    first, second = (me.create(seats=ME, seed=seed) for seed in "ab")
    assert me.get(first)["seats"][0]["hand"] != me.get(second)["seats"][0]["hand"]
    assert png_of(me, f"{shared(first)}?seat=all") == png_of(rig.anyone, shared(second))
    assert me.get(shared(first)) == rig.anyone.get(shared(first))
    assert len(drawn) == 1


def test_only_a_public_match_may_be_indexed(me):
    assert meta_of(me, shared(me.create()))["robots"] == "noindex"
    assert "robots" not in meta_of(me, shared(me.create(visibility="public")))


def test_a_new_name_shows_at_once_and_an_expired_match_is_as_one_that_never_was(make_rig, drawn):
    rig = make_rig(retention_days=1)
    me = rig.register("Before")
    match = me.create(seats=ME)
    me.resign(match, seat=0)
    link = shared(match)
    address = meta_of(me, link)["og:image"]
    held = {"If-None-Match": me.send("GET", address).headers["ETag"]}
    assert me.send("GET", address, headers=held).status_code == 304

    me.patch("/v1/me/settings", {"name": "After"})
    assert meta_of(me, link)["og:image"] != address
    assert b"After" in me.send("GET", address, headers=held).data

    rig.wait(days=2)
    retention.retire_old_matches(rig.service)
    me.get(match, expect="match_expired")
    for path in ("{}", "{}/table.png", "{}/embed", "/oembed?url=http://localhost{}"):
        gone, unknown = (
            me.send("GET", path.format(each), headers={"X-Request-ID": "x"})
            for each in (link, "/m/unknown")
        )
        assert (gone.status, gone.headers, gone.data) == (
            unknown.status,
            unknown.headers,
            unknown.data,
        )
        assert gone.status_code == (200 if path == "{}/embed" else 404)


def test_drawing_is_limited_but_a_picture_that_is_kept_is_cheap(make_rig, drawn):
    rig = make_rig(requests_per_minute=120)
    me = rig.register()
    match = me.create(seats=ME)
    for _ in range(3):
        me.move(match)
    statuses = [
        me.send("GET", f"{shared(match)}/table.png?at={at}").status_code for at in (4, 5, 6, 5)
    ]
    assert statuses == [200, 200, 429, 200]


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Zoë O\u2019Neil", "Zoë O\u2019Neil"),
        ("Dvor\u030ca\u0301k Łuk", "Dvořák Łuk"),
        ("Nguyễn Thị Hồng", "Nguyễn Thị Hồng"),
        ("Sam \U0001f44d\U0001f3fd \u2764\ufe0f", "Sam"),
        ("\U0001f3d2", ""),
        ("محمد", ""),
        ("李 Li", ""),
        ("Иван", ""),
        ("क्षत्रिय", ""),
        ("Z\u0351\u036balgo", ""),
    ],
)
def test_a_name_is_drawn_properly_or_not_at_all(name, letters):
    assert drawable(name) == letters


def test_no_name_breaks_the_page_or_the_picture(rig):
    names = ["Ada", '"><script>{{ 7*7 }}</script>', "محمد", "李", "W" * 40]
    pictures = []
    for name in names:
        player = rig.register(name)
        link = shared(player.create(seats=ME))
        page = Page(player.get(link))
        assert name in page.meta["og:description"]
        assert page.tags.count("script") == 1
        pictures.append(png_of(player, link))
    assert pictures[2] == pictures[3]
    assert len(set(pictures)) == 4


def test_every_flag_and_avatar_can_be_drawn():
    names = [*(f"flags/{c}" for c in players.COUNTRIES), *(f"avatars/{a}" for a in players.AVATARS)]
    assert [name for name in names if not art.drawing(name, 8).getbbox()] == []


def test_oembed_is_discovered_and_keeps_to_the_consumers_limits(make_rig):
    me = make_rig(public_url="https://example.org/hockey").register()
    match = me.create(seats=ME)
    address = f"https://example.org/hockey{shared(match)}"
    meta = meta_of(me, f"{shared(match)}?at=3")
    assert (meta["og:url"], meta["onward"][:10]) == (f"{address}?at=3", "/hockey/#/")

    found = me.get(meta["application/json+oembed"])
    assert (found["version"], found["type"], found["title"]) == ("1.0", "rich", meta["og:title"])
    assert found["html"].startswith(f'<iframe src="{address}/embed?at=3" width="720"')
    assert found["thumbnail_url"] == meta["og:image"]

    in_browser = {"url": f"https://example.org/hockey/#/replay/{id_of(match)}?at=3"}
    assert me.get("/oembed", query_string=in_browser) == found
    small = me.get("/oembed", query_string={"url": address, "maxwidth": 400, "maxheight": "x"})
    assert (small["width"], small["height"], "thumbnail_url" in small) == (400, 660, False)
    me.get("/oembed", query_string={"url": address, "format": "xml"}, expect=501)
    for other in ("http://[", address.replace(".org", ".net"), "https://example.org/hockey/"):
        me.get("/oembed", query_string={"url": other}, expect="not_found")
    me.get("/oembed", expect="invalid")
