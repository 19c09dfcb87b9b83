"""What people do to get into an account, and the outside programs that take part."""

from pathlib import Path

from playwright.sync_api import expect

from tests.needs import missing, need_program
from tests.processes import Process
from tests.web.course.steps import press
from tests.web.people import PASSWORD, new_handle

ROOT = Path(__file__).parents[3]


def node(folder, package, script, *arguments):
    if not (ROOT / "node_modules" / package).exists():
        missing("`npm ci` has not been run")
    return Process(folder, [need_program("node"), script, *arguments])


def secure(visitor):
    """Answer the dialog that asks for a handle and a password. Returns the handle."""
    handle, dialog = new_handle(), visitor.find("dialog:has([type=password])")
    dialog.get_by_label("Handle").fill(handle)
    dialog.get_by_label("Password").fill(PASSWORD)
    press(dialog.get_by_role("button", name="Save"))
    expect(dialog).to_have_count(0)
    return handle


def sign_in(visitor, handle, password=PASSWORD):
    visitor.page.get_by_label("Handle").fill(handle)
    visitor.page.get_by_label("Password").fill(password)
    visitor.button("Sign in").click()


def paste(visitor, link_or_token):
    visitor.find("details").evaluate("(other) => (other.open = true)")
    visitor.page.get_by_label("The link or the token").fill(link_or_token)
    visitor.button("Continue").click()


def enrol(teacher, kind, roster):
    """A new contest with this class, as its path in the API and its accounts by label."""
    path = f"/v1/{kind}s/{teacher.post(f'/v1/{kind}s', name='Bots <101>')['id']}"
    reply = teacher.send("POST", f"{path}/roster", content=roster)
    assert reply.status_code == 201, reply.text
    return path, {row["label"]: row for row in reply.json()["items"]}


def page_of(path):
    """The address in the browser of a contest that has this path in the API."""
    return path.replace("/v1/", "#/").replace("s/", "/")
