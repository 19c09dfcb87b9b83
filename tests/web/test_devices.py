"""One account on several devices."""

import pytest
from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.people import PASSWORD, PHONE, Player, new_handle

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"
    " (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
WINDOWS = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"
COUNT_CHANGES = """window.changes = 0;
WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => (changes += data.includes('"changed"')));
    }
}"""


def on_another_device(service, player):
    return Player(service, player.post("/v1/me/tokens", name="Another device")["token"])


def test_a_setting_chosen_while_the_name_is_refused_is_kept(visit, me):
    you = visit("#/settings", me)
    you.page.get_by_label("Name", exact=True).fill("x" * 200)
    you.choose("Card back", "Maple")
    you.sees(".field-note", "Give 1 to 40 characters.")
    you.page.get_by_label("Name", exact=True).fill("")
    you.choose("Table background", "Pond")
    wait_for(lambda: me.get("/v1/me/settings")["table_background"] == "pond")
    saved = me.get("/v1/me/settings")
    assert (saved["name"], saved["card_back"]) == ("Home Ice", "maple")
    expect(you.page.get_by_label("Name", exact=True)).to_have_attribute("aria-invalid", "true")
    you.forgive("422")


def test_a_setting_that_is_refused_does_not_look_chosen(visit, me):
    you = visit("#/settings", me)
    refusal = {"status": 429, "json": {"code": "rate_limited"}}
    you.page.route(
        "**/v1/me/settings",
        lambda route: (
            route.fulfill(**refusal) if route.request.method == "PATCH" else route.continue_()
        ),
    )
    you.page.get_by_label("Sound").click()
    you.sees("#toasts", "too often")
    expect(you.page.get_by_label("Sound")).to_be_checked()
    you.forgive("429")


def test_a_second_device_takes_up_new_settings_and_does_not_undo_them(visit, service, me):
    desk, phone = visit("#/settings", me), visit("#/settings", on_another_device(service, me))
    desk.page.get_by_label("Name", exact=True).fill("Five Hole")
    desk.choose("Card back", "Maple")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Five Hole")
    expect(phone.page.get_by_label("Maple")).to_be_checked()
    phone.choose("Table background", "Pond")
    expect(desk.page.get_by_label("Pond")).to_be_checked()
    saved = me.get("/v1/me/settings")
    assert (saved["name"], saved["card_back"]) == ("Five Hole", "maple")

    for each in (desk, phone):
        each.open("#/new/classic")
    desk.button("Your side: next country").click()
    expect(phone.find(".pick").first).not_to_contain_text("Canada")
    chosen = me.get("/v1/me/settings")["home_country"]
    phone.button("Opposition: next country").click()
    expect(desk.find(".pick").last).not_to_contain_text("United States")
    assert me.get("/v1/me/settings")["home_country"] == chosen != "CA"


def test_devices_have_names_and_one_that_is_signed_out_is_told_so(visit, service, me):
    phone = visit("#/settings", on_another_device(service, me), size=PHONE, user_agent=IPHONE)
    desk = visit("#/settings", me, user_agent=WINDOWS)
    expect(desk.find(".device").filter(has_text="This device")).to_contain_text(
        "Firefox on Windows"
    )
    desk.find(".device").filter(has_text="Safari on iPhone").get_by_text("Rename").click()
    desk.page.get_by_label("New name").fill("<b>Kitchen</b>")
    desk.button("Save").click()
    desk.find(".device").filter(has_text="<b>Kitchen</b>").get_by_text("Sign out").click()

    phone.sees("dialog[open]", "This device was signed out")
    phone.sees("dialog[open]", "The account of Home Ice and its matches are safe")
    phone.button("Go on as someone new").click()
    expect(phone.find(".device")).to_have_count(0)
    expect(phone.page.get_by_label("Name", exact=True)).not_to_have_value("Home Ice")
    phone.forgive("401")


def test_a_device_signed_out_while_closed_is_told_and_can_sign_in_again(visit, service, me):
    phone = visit(player=on_another_device(service, me))
    phone.page.goto(f"{phone.url}/healthz")
    [token] = [each for each in me.get("/v1/me/tokens")["items"] if not each["current"]]
    me.http.delete(f"/v1/me/tokens/{token['id']}", headers={"Authorization": f"Bearer {me.token}"})
    phone.open("#/").sees("dialog[open]", "This device was signed out")
    phone.open(f"#/account/{on_another_device(service, me).token}")
    phone.button("Play as this player").click()
    phone.link("Play Classic").wait_for()
    assert phone.player.id == me.id
    phone.forgive("401")


def secure(player):
    player.request("PUT", "/v1/me/credentials", {"handle": new_handle(), "password": PASSWORD})


@pytest.mark.parametrize(
    ("path", "change", "shown"),
    [
        ("/v1/me", secure, "Change handle or password"),
        ("/v1/me/tokens", lambda player: player.post("/v1/me/tokens", name="Kitchen"), "Kitchen"),
    ],
)
def test_a_change_that_overtakes_the_first_answer_is_shown(visit, service, me, path, change, shown):
    you, held = visit(player=me), []
    you.page.wait_for_function("() => localStorage['cardhockey.named']")
    you.page.context.add_init_script(COUNT_CHANGES)
    you.page.reload()
    you.page.wait_for_function("() => changes > 0")  # one comes as the socket opens

    def hold(route):
        held.append((route, route.fetch(url=route.request.url.replace(you.url, service.url))))

    you.page.route(f"**{path}", hold, times=1)
    you.link("Settings").click()
    wait_for(lambda: you.page.evaluate("changes = 0") or held)
    change(me)
    you.page.wait_for_function("() => changes > 0")
    [(route, stale)] = held
    route.fulfill(response=stale)
    you.sees("#screen", shown)


def test_deleting_an_account_says_which_students_tokens_end_with_it(visit, me):
    you = visit("#/settings", me)
    tokens = me.get("/v1/me/tokens")
    tokens["items"][0]["derived"] = 2  # as for a class that an earlier format stored
    you.page.route("**/v1/me/tokens", lambda route: route.fulfill(json=tokens))
    you.button("Delete account").click()
    you.sees("dialog[open]", "This also ends the tokens of 2 students")
