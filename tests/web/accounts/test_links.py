"""The one-time links that the staff give to students."""

import pytest
from playwright.sync_api import expect

from tests.web.accounts.steps import enrol, page_of, paste, secure, sign_in
from tests.web.course.steps import CLASS_LIST, answer, drop, panel
from tests.web.people import PHONE, Player

CLASS = b"Student ID,Name,Bot name\ns1,Left Winger,Slapshot\ns2,Goal Keeper,Icing\n"


def test_a_teacher_whose_browser_is_cleared_gives_a_student_a_new_link_from_a_phone(visit):
    desk = visit("#/organise-ladder")
    desk.page.get_by_label("Name").fill("Bots <101>")
    desk.button("Create ladder").click()
    answer(desk, "Close")
    desk.sees("[role=alert]", "The ladder is not created until your account is secured.")
    assert desk.token is None
    desk.button("Create ladder").click()
    handle = secure(desk)
    desk.sees("h1", "Bots <101>")
    ladder = desk.shown_id
    drop(desk, CLASS_LIST, {"class.csv": CLASS})
    answer(desk, "Enter 2 students")
    desk.page.evaluate("localStorage.clear()")
    desk.page.reload()
    desk.sees("main", "organiser and assistants can open this page")

    phone = visit(size=PHONE, is_mobile=True, has_touch=True)
    expect(phone.link("Sign in")).to_be_in_viewport()
    phone.follow("Sign in")
    sign_in(phone, handle)
    phone.sees("main", "Playing as")
    phone.follow("Ladders")
    panel(phone, "Yours").get_by_text("Bots <101>").tap()
    phone.follow("Organise")
    phone.button("Link: Slapshot").tap()
    phone.sees("dialog", "Sign-in link for Left Winger")
    link = phone.page.get_by_role("textbox", name="Link").input_value()
    phone.audit()

    address = link.removeprefix(f"{phone.url}/")
    scanner, student = visit(address), visit(address, size=PHONE)
    assert student.page.url == f"{student.url}/#/link"
    student.audit()
    student.button("Sign in").click()
    student.sees("h1", "Bots <101>")
    assert student.player.get(f"/v1/ladders/{ladder}/entries")["items"][0]["label"] == "s1"
    student.button("Set a password").click()
    secure(student)
    expect(student.button("Set a password")).to_have_count(0)
    assert student.player.get("/v1/me")["has_password"]
    student.page.go_back()
    assert student.page.url == "about:blank"
    student.open(address).follow("go on without the link")
    student.sees("h1", "Bots <101>")

    scanner.button("Sign in").click()
    scanner.sees("[role=alert]", "That link has been used")
    assert scanner.token is None
    scanner.forgive("401")


@pytest.mark.parametrize("kind", ["ladder", "tournament"])
def test_a_students_inbox_tells_of_each_link_until_it_is_dismissed(visit, service, organiser, kind):
    path, accounts = enrol(organiser, kind, CLASS)

    def use_a_link():
        [made] = organiser.post(f"{path}/links", entrants=["s1"])["items"]
        assert service.http.post("/v1/sessions", json={"code": made["code"]}).status_code == 201

    use_a_link()
    student = visit("#/inbox", Player(service, accounts["s1"]["token"]))
    rows = panel(student, "Sign-ins by link").locator(".entry")
    expect(rows).to_contain_text(["signed in as you with a link from CoachBots <101>"])
    use_a_link()
    expect(rows).to_have_count(2)
    expect(student.find("nav [href='#/inbox']")).to_have_attribute("data-count", "2")
    student.audit()
    student.button("Dismiss").first.click()
    expect(rows).to_have_count(1)
    student.page.reload()
    expect(rows).to_have_count(1)


def test_a_link_is_not_spent_until_the_browsers_own_account_is_given_up(visit, me, organiser):
    path, accounts = enrol(organiser, "tournament", CLASS)
    [made] = organiser.post(f"{path}/links", entrants=["s2"])["items"]
    you = visit(made["link"][made["link"].index("#") :], me)
    you.button("Sign in").click()
    you.sees("dialog", "this browser holds its only key")
    answer(you, "Not now")

    you.open(page_of(path)).follow("Sign in")
    paste(you, made["link"])
    answer(you, "Switch account anyway")
    you.sees("main", "With a password you can sign in on any device")
    assert f"player:{you.player.id}" == accounts["s2"]["entrant"]


def test_an_assistant_is_told_that_signing_out_ends_their_links(visit, me, organiser):
    path, _ = enrol(me, "ladder", CLASS)
    me.post(f"{path}/assistants", assistants=[f"@{organiser.handle}"])
    [made] = organiser.post(f"{path}/links", entrants=["s1"])["items"]
    you = visit("#/settings", organiser)
    you.button("Sign out").click()
    you.sees("dialog", "that students have not used yet, stop working")
    answer(you, "Sign out")
    you.sees("#toasts", "You are signed out.")
    you.open(f"#/link/{made['code']}").button("Sign in").click()
    you.sees("[role=alert]", "Whoever made that link has signed out since.")
    you.forgive("401")
