"""What teachers and students do with files, dialogs and rows."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.processes import wait_for
from tests.web.browsers import firefox_downloads
from tests.web.people import Player

BOT, CLASS_LIST, FOLDER = "Drop your bot here", "Drop your class list here", "Drop a folder of bots"

_DROP = """(zone, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files))
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def press(control):
    """In Firefox, keys work only in the window that is in front."""
    control.page.bring_to_front()
    control.press("Enter")


def zone(visitor, prompt):
    return visitor.page.get_by_role("group", name=prompt)


def drop(visitor, prompt, files):
    expect(zone(visitor, prompt)).to_be_visible()
    expect(zone(visitor, prompt)).not_to_have_attribute("aria-busy", "true")
    zone(visitor, prompt).evaluate(_DROP, {name: list(data) for name, data in files.items()})


def choose(visitor, prompt, path):
    """By keyboard, with the button for a file or for a folder."""
    label = "Choose a folder" if path.is_dir() else "Choose a file"
    with visitor.page.expect_file_chooser() as chooser:
        zone(visitor, prompt).get_by_role("button", name=label).press("Enter")
    chooser.value.set_files(path)


def download(visitor, control):
    """The file's name and its bytes."""
    if visitor.page.context.browser.browser_type.name == "firefox":
        return _download_in_firefox(control)
    with visitor.page.expect_download() as saved:
        control.press("Enter")
    return saved.value.suggested_filename, Path(saved.value.path()).read_bytes()


def _download_in_firefox(control):
    folder = Path(firefox_downloads().name)
    before = set(folder.iterdir())
    press(control)

    def finished():
        """An empty file holds the name until the part file takes its place."""
        new = (file for file in set(folder.iterdir()) - before if file.suffix != ".part")
        return [(file.name, content) for file in new if (content := file.read_bytes())]

    [saved] = wait_for(finished, "the download")
    return saved


def answer(visitor, verb, **fields):
    """Fill in the open dialog, press its button, and wait until it has gone."""
    dialog = visitor.page.get_by_role("dialog")
    for label, value in fields.items():
        field = dialog.get_by_label(label.replace("_", " "))
        field.clear()  # in Firefox, `fill` adds to a number that is there
        field.fill(value)
        expect(field).to_have_value(value)
    press(dialog.get_by_role("button", name=verb, exact=True))
    expect(dialog).to_have_count(0)


def panel(visitor, title):
    heading = visitor.page.get_by_role("heading", name=title, exact=True)
    return visitor.find("section.panel").filter(has=heading)


def member(visitor, name):
    return visitor.find(".members > li").filter(has_text=name)


def figures(element):
    return [int(each) for each in re.findall(r"-?\d+", element.inner_text().replace("\u2212", "-"))]


def student_of(teacher, path, label):
    [link] = teacher.post(f"{path}/links", entrants=[label])["items"]
    session = teacher.http.post("/v1/sessions", json={"code": link["code"]})
    return Player(teacher.service, session.json()["token"])


def upload(player, source):
    headers = {"Authorization": f"Bearer {player.token}"}
    return player.http.post("/v1/me/submissions", content=source, headers=headers).json()["id"]
