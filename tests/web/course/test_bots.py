from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.runners.uploads import STARTER, bot
from tests.web.course.steps import BOT, answer, choose, download, drop, panel, upload


def test_a_visitor_drops_a_faulty_bot_reads_its_traceback_and_deletes_it(visit):
    you = visit("#/bots")
    drop(you, BOT, {"notes.pdf": b"%PDF\x00\xff\xfe"})
    you.sees(".notice.trouble", "That file cannot be used.")
    you.forgive("422")
    you.page.get_by_label("Its name").fill("<img src=x>")
    drop(you, BOT, {"bot.py": bot("print('<s>so far</s>'); view.legal_moves[99]")})
    you.sees("h1", "<img src=x>")
    finding = you.find(".finding").first
    for text in ('"bot.py", line 5', "IndexError", "<s>so far</s>"):
        expect(finding).to_contain_text(text)
    expect(you.button("Play against it")).to_have_count(0)
    you.audit()

    you.follow("My bots")
    you.sees(".listing .entry", "Rejected")
    you.audit()
    you.find(".listing .entry").press("Enter")
    you.button("Delete").click()
    answer(you, "Delete")
    you.sees("main", "Each file that you upload is kept here")


def test_a_folder_becomes_a_bot_that_plays_against_its_owner(visit, me, tmp_path):
    folder = tmp_path / "mine"
    (folder / "__pycache__").mkdir(parents=True)
    (folder / "__pycache__" / "bot.pyc").write_bytes(b"\x00")
    (folder / "bot.py").write_bytes(bot("print(words.CRY)", top="import words"))
    (folder / "words.py").write_text("CRY = 'Hjälp'", encoding="utf-8")
    (folder / "tools").mkdir()
    (folder / "tools" / "pyvenv.cfg").touch()
    (folder / "tools" / "python").write_bytes(bytes(9 << 20))
    you = visit("#/bots", me)
    choose(you, BOT, folder)
    expect(panel(you, "The check")).to_contain_text("Accepted for classic and pub.")
    expect(panel(you, "The check")).to_contain_text("The file that plays is mine/bot.py.")
    you.sees("h1", "mine")
    you.button("Name and note").click()
    you.page.get_by_label("Its name").fill("Sniper")
    you.page.get_by_label("A note").fill("<b>Cries</b>")
    answer(you, "Save")
    you.sees("h1", "Sniper")
    you.sees("main", "<b>Cries</b>")
    version = you.shown_id
    name, packed = download(you, you.button("File"))
    assert name == f"{version}.zip"
    assert ZipFile(BytesIO(packed)).testzip() is None
    assert ZipFile(BytesIO(packed)).namelist() == ["mine/bot.py", "mine/words.py"]

    you.page.evaluate("localStorage['cardhockey.stop_for_goals'] = 'false'")
    you.button("Play against it").press("Enter")
    answer(you, "Face off")
    you.find(".hand[data-live]").wait_for()
    seats = me.view(you.shown_id)["seats"]
    assert [seat["bot"]["id"] for seat in seats[1::2]] == [f"upload.{version}"] * 2
    you.play(you.table()["hand"][0])
    you.find(".hand[data-live]").wait_for()
    me.move(you.shown_id, type="resign")

    you.open(f"#/bot/{version}")
    you.find(".finder .entry").click()
    expect(you.find(".log pre").first).to_have_text("Hjälp")


def test_a_version_is_entered_in_an_open_ladder_which_can_be_left_and_joined(visit, me, rivals):
    terms = {"registration": "open", "visibility": "public", "house_bots": []}
    ladder = rivals.post("/v1/ladders", name="Open house", **terms)["id"]
    version = upload(me, STARTER)
    you = visit(f"#/bot/{version}", me)
    you.button("Enter in a contest").click()
    you.page.get_by_label("Contest", exact=False).last.select_option(label="Open house (ladder)")
    answer(you, "Enter")
    you.sees(".ratings [data-own]", "Home Ice")
    assert me.get(f"/v1/ladders/{ladder}/entries")["items"][0]["submission"]["id"] == version

    you.button("Withdraw").click()
    answer(you, "Withdraw")
    expect(you.find(".ratings [data-own]")).to_have_count(0)
    you.button("Join").click()
    expect(you.find(".dropzone")).to_be_visible()
    you.follow("Ladders")
    expect(panel(you, "Yours")).to_contain_text("Open house")
    you.audit()
    you.open(f"#/organise-ladder/{ladder}")
    you.sees("main", "Only this ladder")
