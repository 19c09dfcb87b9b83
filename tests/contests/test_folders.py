from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from cardhockey.client.contests import _zipped
from cardhockey.contests.rules import archives
from cardhockey.contests.rules.folders import Directory, sort_out, top_of
from cardhockey.contests.rules.rosters.reading import aliases_in
from cardhockey.submissions.rules.archives import zip_of
from cardhockey.submissions.rules.packages import may_be_bot
from tests.contests.test_handing_in import BROKEN, LAST, enrol, hand_in, sent
from tests.runners.uploads import notebook, tarred
from tests.submissions.handing import PLAIN, cup, path_of, upload

LABELS = ["s100", "s1001", "12345", "67890", "ann", "mary-ann", "tq7@example.edu", "Zoë O'Neil"]
DIRECTORY = Directory(dict.fromkeys(LABELS, ()))
ATTEMPT = "Bot 2_ann_attempt_2027-03-01-12-00-59"
INDEX = """---
submission_12345:
  :submitters:
  - :name: Tev Quill
    :sid: '900'
    :email: tq7@example.edu
  :history:
  - :submitters:
    - :name: ann
"""


@pytest.mark.parametrize(
    ("paths", "label", "files"),
    [
        (["s1001.py"], "s1001", ["s1001.py"]),
        (["S100 (1).PY"], "s100", ["S100 (1).PY"]),
        (["s100-1.py"], "s100", ["s100.py"]),
        (["s1001/bot.py", "s1001/data/book.txt"], "s1001", ["bot.py", "data/book.txt"]),
        (["quilltev_LATE_12345_67890_bot.py"], "12345", ["bot.py"]),
        (["quill_12345_1_bot-2.py", "quill_12345_2_aid.py"], "12345", ["bot.py", "aid.py"]),
        (["oneilzoe_555_67890_bot.zip"], "Zoë O'Neil", ["bot.zip"]),
        (["Zoe\u0308 O'Neil_12345_assignsubmission_file_/bot.py"], "Zoë O'Neil", ["bot.py"]),
        (["ONeil Zoe_12345_assignsubmission_file_bot.py"], "Zoë O'Neil", ["bot.py"]),
        ([f"{ATTEMPT}.txt", f"{ATTEMPT}_s100.py"], "ann", ["s100.py"]),
        (["submission_12345/bot.py"], "tq7@example.edu", ["bot.py"]),
        (["hockey-mary-ann/bot.py"], "mary-ann", ["bot.py"]),
        (["hockey-tq7/bot.wasm"], "tq7@example.edu", ["bot.wasm"]),
    ],
)
def test_a_platforms_names_are_read(paths, label, files):
    packs, skipped = sort_out(paths, DIRECTORY, lambda path: may_be_bot(path, b""), INDEX)
    assert ({who: list(pack.files) for who, pack in packs.items()}, skipped) == ({label: files}, [])


@pytest.mark.parametrize(
    ("paths", "why"),
    [
        (["s10011.py", "s10.py", "joann.py", "submission_67890/bot.py"], "no member's label"),
        (["s100_s1001.py"], "could belong to 's100' or 's1001'"),
        (["s100.py", "s100.zip"], "'s100' has 's100.py' and 's100.zip'"),
        (["s100.pdf", "ann/notes.txt"], "no source file"),
    ],
)
def test_nothing_is_guessed(paths, why):
    packs, skipped = sort_out(paths, DIRECTORY, lambda path: may_be_bot(path, b""), INDEX)
    assert (packs, [why in each.reason for each in skipped]) == ({}, [True] * len(paths))


@pytest.mark.parametrize(
    ("paths", "top"),
    [
        (["week 1/bots/s100.py", "week 1/bots/ann/bot.py"], "week 1/bots/"),
        (["s100/bot.py", "s100/aid.py"], ""),
        (["all/s100/s100.py"], "all/"),
        (["from ann/s100.py"], "from ann/"),
        (["a_12345_export/submission_metadata.yml"], "a_12345_export/"),
        (["s100.py"], ""),
    ],
)
def test_folders_round_the_whole_class_are_looked_into(paths, top):
    assert top_of(paths, DIRECTORY) == top


def test_a_class_list_gives_other_names():
    listed = b"First name,Last name,ID number,Email address\nTev,Quill,s100,tq@example.edu\n"
    found = aliases_in(listed, ["s100", "s1001"])
    assert found == {"s100": {"s100", "Tev Quill", "tq@example.edu"}, "s1001": set()}


def send(organiser, tournament, files, query="", **options):
    return organiser.post(f"{tournament}/folder{query}", zip_of(files.items()), **options)


def test_what_a_student_handed_in_is_told_by_its_content(rig, me):
    spring = cup(me)
    enrol(me, spring, 5)
    essay, tar = zip_of([("[Content_Types].xml", b"")]), tarred({"bot.py": PLAIN})
    bots = {
        "s1001.txt": PLAIN,
        "s1002/submission.tar.gz": tar,
        "s1003.ipynb": notebook(PLAIN.decode()),
        "s1004/bot.ts": b"export const choose = (view: any) => view.legal_moves[0];",
    }
    others = {"s1001.docx": essay, "s1002/essay.docx": essay, "s1003.txt": b"Sorry it is late"}
    report = send(me, spring, bots | others)
    assert [each["file"] for each in report["skipped"]] == ["s1001.docx", "s1003.txt"]
    stored = [rig.service.submissions.file(key.rpartition(":")[2]) for key in rig.keys("source")]
    assert sorted(stored) == sorted(bots.values())


def test_a_folder_is_previewed_handed_in_and_sent_again(rig, me):
    spring = cup(me)
    ann, bob, *_ = enrol(me, spring, 5)
    files = {
        "class/s1001.py": PLAIN,
        "class/Tev Quill_7_assignsubmission_file_/bot.py": b"from aid import *\n" + LAST,
        "class/Tev Quill_7_assignsubmission_file_/aid.py": b"",
        "class/s1003.py": BROKEN,
        "class/s1004.py": b"",
        "class/s9999.py": PLAIN,
        "class/roster.csv": b"Student ID,Name\ns1002,Tev Quill\n",
        "__MACOSX/class/._s1001.py": b"\0",
    }
    preview = send(me, spring, files, "?preview=true")
    assert rig.keys("source") == []
    report = send(me, spring, files)
    for reply in (preview, report):
        assert [bool(each["file"]) for each in reply["items"]] == [True] * 3 + [False] * 2
        assert [(each["file"], each["reason"][:17]) for each in reply["skipped"]] == [
            ("s1004.py", "the file is empty"),
            ("s9999.py", "its name has no m"),
        ]
    rig.work()
    entries = me.get(f"{spring}/entries")["items"]
    assert [each["plays"] for each in entries] == ["submission"] * 2 + ["left_out"] * 3
    assert bob.get(path_of(entries[1]["latest"]))["report"]["rulesets"] == ["classic"]
    assert me.send("GET", f"{path_of(entries[0]['latest'])}/source").data == PLAIN

    own = sent(ann, LAST)
    hand_in(ann, spring, own)
    version = me.get(spring)["version"]
    assert send(me, spring, files)["items"][0]["latest"]["id"] == own["id"]
    assert me.get(spring)["version"] == version


def test_a_folders_checks_share_their_organisers_turn(rig, me):
    spring = cup(me)
    ann, *_ = enrol(me, spring, 4)
    send(me, spring, {f"s100{number}.py": PLAIN for number in (2, 3, 4)})
    rig.time += 1
    own = upload(ann, LAST)
    rig.service.due.sweep("checks")
    assert own["id"] in [rig.service.due.take(["checks"]).id for _ in range(2)]


def test_only_the_organiser_uploads_and_only_for_a_rosters_accounts(rig, me):
    spring, guest = cup(me, registration="open"), rig.register("Guest")
    guest.post(f"{spring}/join")
    files = {"Guest.py": PLAIN, f"{guest.id}.py": PLAIN, "s1001.py": PLAIN}
    assert "send a roster first" in send(me, spring, files, expect=422)["detail"]
    [ann] = enrol(me, spring, 1)
    send(ann, spring, files, expect="not_the_organiser")
    ann.post(f"{spring}/withdraw")
    assert len(send(me, spring, files)["skipped"]) == 3
    assert rig.keys("source") == []


def test_a_bad_zip_is_refused_and_a_bad_file_is_skipped(me, monkeypatch):
    spring = cup(me)
    enrol(me, spring, 2)
    whole = zip_of([("s1001.py", PLAIN)])
    for body, why in [(PLAIN, "not a zip"), (whole[:-9], "cut short"), (zip_of([]), "no files")]:
        assert why in me.post(f"{spring}/folder", body, expect=422)["detail"]
    with ZipFile(mixed := BytesIO(whole), "a", ZIP_BZIP2) as archive:
        archive.writestr("s1002.py", PLAIN)
    report = me.post(f"{spring}/folder", mixed.getvalue())
    assert [each["file"] for each in report["items"]] == ["s1001.py", None]
    monkeypatch.setattr(archives, "MAX_UNPACKED_FOLDER_BYTES", 10)
    me.post(f"{spring}/folder", whole, expect=413)


@pytest.mark.parametrize(
    ("listed", "why"), [(b"id\n1001.0\n", "none of its rows"), (b"id\n\0s1\n", "control character")]
)
def test_a_class_list_that_is_of_no_use_is_reported(me, listed, why):
    spring = cup(me)
    enrol(me, spring, 1)
    report = send(me, spring, {"s1001.py": PLAIN, "roster.csv": listed}, "?preview=true")
    assert report["items"][0]["file"] == "s1001.py"
    assert [(each["file"], why in each["reason"]) for each in report["skipped"]] == [
        ("roster.csv", True)
    ]


def test_the_client_sends_no_link_and_no_litter(tmp_path):
    (folder := tmp_path / "class" / "s1001" / ".git").mkdir(parents=True)
    for path in (tmp_path / "decoy.txt", folder / "config", folder.parent / "bot.py"):
        path.write_text("text")
    (folder.parent / "stolen.txt").symlink_to(tmp_path / "decoy.txt")
    with ZipFile(BytesIO(_zipped(tmp_path / "class", b"id\n"))) as archive:
        assert archive.namelist() == ["s1001/bot.py", "roster.csv"]


def test_a_folder_keeps_a_students_own_bot_unless_told_otherwise(rig, me):
    spring = cup(me)
    ann, bob = enrol(me, spring, 2)
    own = upload(ann, LAST)
    hand_in(ann, spring, own)
    hand_in(bob, spring, upload(bob, BROKEN))
    rig.work()
    files = {"s1001.py": PLAIN, "s1002.py": PLAIN}

    def senders(report):
        return [each["latest"]["handed_in_by"].removeprefix("player:") for each in report["items"]]

    report = send(me, spring, files)
    assert (senders(report), report["items"][0]["latest"]["id"]) == ([ann.id, me.id], own["id"])
    assert [each["kept_own"] for each in report["items"]] == [True, False]
    assert [each["file"] for each in report["skipped"]] == ["s1001.py"]
    assert senders(send(me, spring, files, "?replace=true")) == [me.id, me.id]


def test_a_ladder_takes_a_folder_from_an_assistant(make_rig):
    rig = make_rig(ladder_pairs_to_settle=1, ladder_entries_per_day=1)
    teacher, assistant = rig.register(), rig.register()
    ladder = f"/v1/ladders/{teacher.post('/v1/ladders', {'house_bots': []}, expect=201)['id']}"
    ann, bob = enrol(teacher, ladder, 2)
    hand_in(ann, ladder, upload(ann, LAST))
    files = {"s1001.py": PLAIN, "s1002.py": PLAIN}
    send(assistant, ladder, files, expect="not_the_organiser")
    teacher.post(f"{ladder}/assistants", {"assistants": [f"player:{assistant.id}"]})

    assert [each["kept_own"] for each in send(assistant, ladder, files)["items"]] == [True, False]
    rig.work()
    playing = [each["submission"] for each in teacher.get(f"{ladder}/entries")["items"]]
    assert [each["handed_in_by"][7:] for each in playing] == [ann.id, assistant.id]
    assert assistant.send("GET", f"{path_of(playing[1])}/source").data == PLAIN
    hand_in(bob, ladder, upload(bob, LAST))  # the folder used up none of his daily limit


def test_a_tournaments_assistant_sees_and_helps_but_does_not_run_it(rig, me):
    spring, assistant = cup(me), rig.register()
    ann, _ = enrol(me, spring, 2)
    hand_in(ann, spring, own := sent(ann, LAST))
    assistant.get(f"{path_of(own)}/source", expect="not_the_owner")
    named = [f"player:{assistant.id}"]
    assert me.post(f"{spring}/assistants", {"assistants": named})["assistants"] == named

    assert {each["label"] for each in assistant.get(spring)["entrants"]} == {"s1001", "s1002"}
    assert assistant.send("GET", f"{path_of(own)}/source").data == LAST
    assert len(assistant.get("/v1/me/tournaments")["items"]) == 1
    assert send(assistant, spring, {"s1002.py": PLAIN})["items"][1]["file"] == "s1002.py"
    for action in ("start", "cancel"):
        assistant.post(f"{spring}/{action}", expect="not_the_organiser")
    me.post(f"{spring}/assistants", {"assistants": []})
    assert {each["label"] for each in assistant.get(spring)["entrants"]} == {None}
