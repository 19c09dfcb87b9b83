import re

from playwright.sync_api import expect

from tests.processes import wait_for

CHOICES = {
    "Avatar": ("avatar", "Referee"),
    "Table background": ("table_background", "Pond"),
    "Card back": ("card_back", "Maple"),
    "Card faces": ("card_face", "Plain"),
}
SWITCHES = {"Sound": False, "Haptics": False, "Penalty minutes": True}

COUNT_CUES = """() => {
    window.cues = { sound: 0, haptics: 0 };
    navigator.vibrate = () => cues.haptics++;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (at) {
        cues.sound++;
        start.call(this, at);
    };
}"""


def test_every_setting_is_stored_on_the_server_and_changes_the_table(visit, rivals):
    you = visit("#/settings")
    you.page.get_by_label("Name", exact=True).fill("  Five   Hole ")
    for group, (_, name) in CHOICES.items():
        you.choose(group, name)
    for label, on in SWITCHES.items():
        you.page.get_by_label(label).set_checked(on)
    you.choose("Pace of play", "Brisk")
    you.page.get_by_label("Stop for goals").uncheck()

    wanted = {"name": "Five Hole"} | {setting: name.lower() for setting, name in CHOICES.values()}
    wanted |= {label.lower().replace(" ", "_"): on for label, on in SWITCHES.items()}
    wait_for(lambda: you.token)
    me = you.player
    wait_for(lambda: wanted.items() <= me.get("/v1/me/settings").items(), "the settings")

    you.page.reload()
    expect(you.page.get_by_label("Name", exact=True)).to_have_value("Five Hole")
    chosen = you.find(".choice:has(:checked)")
    expect(chosen).to_have_text(["Referee", "Brisk", "Pond", "Maple", "Plain"])
    for label, on in (SWITCHES | {"Stop for goals": False}).items():
        expect(you.page.get_by_label(label)).to_be_checked(checked=on)
    you.audit()

    match = me.host(rivals, top="7H 7S 3D")
    you.open(f"#/match/{match}").sees(".seat[data-place=south]", "Five Hole")
    expect(you.find("[data-place=south] .avatar")).to_have_attribute("src", re.compile("referee"))
    expect(you.find(".rink")).to_have_css("background-image", re.compile("tables/pond"))
    expect(you.find(".fan i").first).to_have_css("background-image", re.compile("backs/maple"))
    expect(you.find(".hand [data-face=plain]")).to_have_count(13)
    rivals.play(match, "7H", "7S")
    expect(you.playable("3D")).to_be_visible()


def test_sound_and_haptics_each_obey_their_switch(visit, me, rivals):
    you = visit(player=me)
    for sound, haptics in ((True, False), (False, True)):
        me.request("PATCH", "/v1/me/settings", {"sound": sound, "haptics": haptics})
        match = me.host(rivals, top="2H 7S 7D")
        rivals.play(match, "2H", "7S")
        you.open(f"#/match/{match}").page.reload()
        you.page.evaluate(COUNT_CUES)
        you.play("7D")
        you.sees(".banner", "Goal!")
        cues = you.page.evaluate("cues")
        assert (cues["sound"] > 0, cues["haptics"] > 0) == (sound, haptics)


def test_a_refused_name_is_explained_and_the_old_one_kept(visit, me):
    you = visit("#/settings", me)
    you.page.get_by_label("Name", exact=True).fill("x" * 200)
    you.page.keyboard.press("Enter")
    you.sees("#toasts", "characters")
    assert me.get("/v1/me")["name"] == "Home Ice"
    you.forgive("422")


def test_an_account_is_carried_to_another_device_signed_out_and_deleted(visit, me):
    first = visit("#/settings", me)
    first.button("Use on another device").click()
    link = first.page.get_by_label("Link", exact=True).input_value()
    first.button("Close").click()

    second = visit(link.removeprefix(f"{first.url}/"))
    second.sees("main", "Home Ice")
    assert second.page.url.endswith("#/account")
    second.page.reload()
    second.sees("main", "Open the whole link from your other device again.")
    second.open(link.removeprefix(f"{first.url}/"))
    second.button("Play as this player").click()
    second.link("Play Classic").wait_for()
    carried = second.player
    assert (carried.id, carried.token == me.token) == (me.id, False)

    first.find(".device").get_by_text("Sign out").click()
    expect(first.find(".entry")).to_have_count(1)
    assert len(me.get("/v1/me/tokens")["items"]) == 1
    second.sees("dialog[open]", "This device was signed out")
    second.forgive("401")
    me.post("/v1/ladders", name="Bots 101")
    me.post("/v1/tournaments", name="Spring cup", registration="open")
    first.button("Delete account").click()
    first.sees("dialog", "This closes “Bots 101” now, for everyone")
    first.sees("dialog", "This cancels “Spring cup”, for everyone.")
    first.button("Delete").click()
    first.sees("#toasts", "deleted")
    assert me.http.get(f"/v1/players/{me.id}").status_code == 404
    first.forgive("401")  # a look at the devices may have crossed the deletion
