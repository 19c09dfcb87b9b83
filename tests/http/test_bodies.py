"""Large bodies: what is refused before they are read, and how many may be on their way."""

import os
import shutil
from io import BytesIO

import pytest

from tests.contests.test_handing_in import enrol
from tests.runners.uploads import STARTER, zipped
from tests.submissions.handing import cup

UPLOAD = "/v1/me/submissions"


class Body(BytesIO):
    """`meanwhile` is called once, when all but its last piece has been read."""

    def __init__(self, content, meanwhile):
        super().__init__(content)
        self.size, self.meanwhile = len(content), [meanwhile]

    def readinto(self, buffer):
        if self.meanwhile and self.size - self.tell() <= len(buffer):
            self.meanwhile.pop()()
        return super().readinto(buffer)


def large_bot(size=700_000):
    return zipped({"bot.py": STARTER, "book.bin": os.urandom(size)})


def send(user, path, content, meanwhile=lambda: None):
    reply = user.send("POST", path, input_stream=Body(content, meanwhile))
    return reply.json.get("code", reply.status_code)


def test_the_token_the_permission_and_the_target_come_before_the_body(make_rig):
    rig = make_rig()
    me, stranger = rig.register(), rig.register("Stranger")
    empty, spring, nowhere = cup(me), cup(me), f"/v1/ladders/{'a' * 20}"
    enrol(me, spring, 1)
    for user, path, code in [
        (rig.anyone, f"{spring}/folder", "unauthorized"),
        (stranger, f"{spring}/folder", "not_the_organiser"),
        (stranger, f"{spring}/roster", "not_the_organiser"),
        (me, f"{nowhere}/folder", "not_found"),
        (me, f"{nowhere}/roster", "not_found"),
        (me, f"{empty}/folder", "invalid"),
        (make_rig(uploads=False).register(), UPLOAD, "uploads_unavailable"),
    ]:
        assert send(user, path, b"x", lambda: pytest.fail("the body was read")) == code


@pytest.mark.parametrize(
    ("setting", "own", "others"),
    [
        ("max_uploading_mb", "unavailable", "unavailable"),
        ("max_uploading_mb_per_player", "limit_reached", 201),
    ],
)
def test_uploads_on_their_way_are_limited_but_a_small_one_gets_by(make_rig, setting, own, others):
    rig, answers = make_rig(**{setting: 1}), []
    me, other = rig.register(), rig.register("Other")

    def meanwhile():
        sent = (me, large_bot()), (other, large_bot()), (me, STARTER)
        answers.extend(send(user, UPLOAD, file) for user, file in sent)

    assert send(me, UPLOAD, large_bot(), meanwhile) == 201
    assert answers == [own, others, 201]

    def cut_off():
        raise ConnectionResetError

    assert send(me, UPLOAD, large_bot(), cut_off) == "unreadable"
    assert send(me, UPLOAD, large_bot()) == 201


@pytest.mark.parametrize("as_form", [False, True])
def test_a_file_comes_back_from_the_disk_as_it_was_sent(me, as_form):
    file = large_bot()
    sent = {"file": (BytesIO(file), "Bookish.zip")} if as_form else file
    made = me.send("POST", UPLOAD, data=sent).json
    assert me.send("GET", f"/v1/submissions/{made['id']}/source").data == file


def test_an_upload_does_not_take_the_last_of_the_disk(me, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: (10**12, 0, 10**8))
    assert "no room on its disk" in me.post(UPLOAD, large_bot(), expect="unavailable")["detail"]
    me.post(UPLOAD, STARTER, expect=201)
