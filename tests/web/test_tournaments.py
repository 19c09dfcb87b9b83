from playwright.sync_api import expect

SIMPLE_BOTS = ["bot:counter", "bot:greedy", "bot:random"]


def test_a_tournament_is_created_followed_to_its_end_and_opened_at_a_match(visit, organiser):
    you = visit("#/tournaments", organiser)
    you.follow("New tournament")
    you.page.get_by_label("Name").fill("<b>Winter</b> Cup")
    you.page.get_by_label("Expert").uncheck()
    you.page.get_by_label("Matches a pairing").fill("4")
    you.page.get_by_label("Open registration").check()
    you.audit()
    you.button("Create tournament").click()
    you.sees("h1", "<b>Winter</b> Cup")
    path = f"/v1/tournaments/{you.shown_id}"

    fan = visit(f"#/tournament/{you.shown_id}")
    fan.sees("main", "Registering")
    fan.sees("main", "4 matches a pairing, with 60 seconds for each move.")
    expect(fan.button("Start")).to_have_count(0)
    you.button("Start").click()
    fan.sees("main", "12 of 12 matches played")
    fan.sees(".champion", "Counter")

    standings = organiser.get(path)["standings"]
    table = fan.page.get_by_role("group", name="Standings")
    expect(table.locator("bdi")).to_have_text([row["name"] for row in standings])
    expect(table.locator("td b")).to_have_text([f"{row['points']:g}" for row in standings])
    spots = [
        bar.evaluate("(bar, name) => parseFloat(bar.style.getPropertyValue(name))", name)
        for name in ("--low", "--rating", "--high")
        for bar in fan.find(".interval").all()
    ]
    values = [row[name] for name in ("rating_low", "rating", "rating_high") for row in standings]
    assert [spot for _, spot in sorted(zip(values, spots, strict=True))] == sorted(spots)
    assert 0 <= min(spots) < 50 < max(spots) <= 100
    fan.audit()

    fan.find("button.cell").first.click()
    expect(fan.find("dialog .entry")).to_have_count(4)
    fan.find("dialog .entry").first.click()
    fan.page.get_by_role("slider").press("End")
    assert fan.table()["score"] == organiser.view(fan.shown_id)["score"]
    fan.follow("Tournament")
    fan.sees("h1", "Cup")

    you.follow("Tournaments")
    you.sees(".entry", "Finished")
    you.audit()


def test_a_knockout_shows_its_bracket(visit, me):
    terms = {"format": "knockout", "entrants": SIMPLE_BOTS, "matches_per_pairing": 2, "seed": "cup"}
    you = visit(f"#/tournament/{me.post('/v1/tournaments', **terms)['id']}")
    you.sees(".champion", "Counter")
    expect(you.find(".bracket h3")).to_have_text(["Semi-finals", "Final"])
    expect(you.find(".tie [data-won] bdi")).to_have_text(["Counter", "Greedy", "Counter"])
    you.sees(".bracket", "Bye")
    you.audit()
    you.find("button.tie").last.click()
    expect(you.find("dialog .entry")).to_have_count(2)


def test_standings_move_while_a_person_plays_in_a_tournament(visit, me, rivals):
    terms = {"entrants": ["bot:random"], "registration": "open", "matches_per_pairing": 2}
    tournament = rivals.post("/v1/tournaments", turn_seconds=300, **terms)["id"]
    you = visit(f"#/tournament/{tournament}", me)
    you.button("Enter").click()
    you.button("Withdraw").wait_for()
    rivals.post(f"/v1/tournaments/{tournament}/start")
    you.sees("main", "0 of 2 matches played")

    matches = me.get("/v1/me/turns?wait=30")["items"]
    me.move(matches[0]["id"], type="resign")
    you.sees("main", "1 of 2 matches played")
    expect(you.page.get_by_role("group", name="Standings").locator("td b")).to_have_text(["1", "0"])
    you.find(".entry:has-text('Your match')").click()
    expect(you.find(".hand .card")).to_have_count(13)
