"""A refusal says what happened and what to do, and nothing in the words of the API."""

import re

from tests.contract import description

EXPLAIN = """async (refusals) => {
    const { explain } = await import("./static/js/refusals/explain.js");
    return refusals.map(explain);
}"""
API_WORDS = re.compile(r"\w_\w|`|/v1|\b(bot|player):|\b(id|JSON|null|body|field|submission)\b")
CUP, BOTS = "/v1/tournaments", ["bot:greedy", "bot:random"]
MISTAKES = [
    ("/v1/players", {"name": " "}, "Give 1 to 40 characters."),
    ("/v1/matches", {"turn_seconds": 0}, "between 1 second and 14 days"),
    ("/v1/matches", {"seats": ["me", "player:gone", "open", "open"]}, "another player or bot"),
    ("/v1/matches/nothing/join", {}, "That match cannot be found."),
    ("/v1/replays", {"format": 1, "events": [{"type": 3}]}, "Download button"),
    ("/v1/replays", {"format": 1, "events": []}, "changed or cut short"),
    (CUP, {"entrants": BOTS, "matches_per_pairing": 3}, "Give an even number"),
    (CUP, {"entrants": BOTS, "matches_per_pairing": "many"}, "Give a whole number"),
    (CUP, {"entrants": [*BOTS, "bot:counter"], "format": "head_to_head"}, "two entrants, not 3"),
    (CUP, {"entrants": BOTS * 2}, "Choose each once"),
    (CUP, {"entrants": BOTS, "starts_at": "2001-01-01"}, "That time has passed."),
    ("/v1/ladders", {"closes_at": "2001-01-01"}, "That time has passed."),
]


def test_every_refusal_is_two_plain_sentences_or_more(visit, me):
    examples = [each["value"] for each in description()["components"]["examples"].values()]
    # An example's detail describes its code, where a real one describes the case.
    refusals = [each | {"path": CUP, "detail": ""} for each in examples if "detail" in each]
    refusals = [each for each in refusals if "errors" not in each]
    refusals += [{"status": status, "path": CUP} for status in (403, 413, 429)]  # a proxy's
    headers = {"Authorization": f"Bearer {me.token}"}
    for path, body, _ in MISTAKES:
        refusals.append(me.http.post(path, json=body, headers=headers).json() | {"path": path})

    said = visit().page.evaluate(EXPLAIN, refusals)
    assert [text for text in said if API_WORDS.search(text) or ". " not in text] == []
    for (*_, advice), text in zip(MISTAKES, said[-len(MISTAKES) :], strict=True):
        assert advice in text


def test_a_refusal_with_no_words_fails_the_test_that_meets_it(visit):
    you = visit()
    unknown = [{"code": "icing"}, {"code": "invalid", "errors": {"blue_line": ["too thin"]}}]
    said = you.page.evaluate(EXPLAIN, [each | {"status": 422, "path": CUP} for each in unknown])
    assert said == ["The server refused this. Reload the page, and try again."] * 2
    assert len(you.errors) == 2
    you.forgive("No plain wording")
