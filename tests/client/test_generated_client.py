import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

DESCRIPTION = Path(__file__).parents[2] / "openapi.yaml"
# The generator leaves a reply of these types as bytes, and skips the route that uploads one.
NOT_JSON = {"application/x-ndjson", "image/svg+xml", "text/csv"}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports a module of the client that openapi-python-client makes from the description."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "settings.yaml").write_text("post_hooks: []")
    flags = [f"--path={DESCRIPTION}", "--output-path=rink", "--meta=none", "--config=settings.yaml"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    said = done.stdout + done.stderr
    unread = re.findall(r"Unsupported content[_ ]type ([\w/+-]+)", said)
    assert set(unread) <= NOT_JSON, said
    assert said.count("WARNING") == len(unread), said
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: import_module(f"rink.{name}")


@pytest.mark.parametrize("ruleset", ["classic", "pub"])
def test_a_generated_client_plays_a_match_with_typed_events(generated, service, ruleset):
    clients, models = generated("client"), generated("models")
    register = generated("api.players.register").sync
    create, get, move, events_of = (
        generated(f"api.play.{name}").sync
        for name in ("create_match", "get_match", "make_move", "get_events")
    )
    moves = {
        models.LegalPlay: models.PlayMove,
        models.LegalDeal: models.DealMove,
        models.LegalCleanIce: models.CleanIceMove,
    }
    with clients.Client(service.url) as anyone:
        token = register(client=anyone, body=models.Registration(name="Generated")).token
    with clients.AuthenticatedClient(service.url, token) as client:
        terms = models.NewMatch.from_dict({"ruleset": ruleset, "seats": None})
        match, events = create(client=client, body=terms), []
        while match.status == "playing":
            if match.legal_moves:
                chosen = match.legal_moves[0]
                body = moves[type(chosen)].from_dict(chosen.to_dict() | {"version": match.version})
                move(match.id, client=client, body=body)
            events += events_of(match.id, client=client, after=len(events), wait=30).events
            match = get(match.id, client=client)
        events += events_of(match.id, client=client, after=len(events)).events
        refusal = move(
            match.id, client=client, body=models.ResignMove.from_dict({"type": "resign"})
        )

    assert type(match).__name__ == f"{ruleset.title()}Match"
    assert (type(refusal), refusal.code) == (models.Problem, "match_over")
    assert [event.version for event in events] == list(range(1, match.version + 1))
    for event in events:
        assert type(event).__name__.startswith(event.type_.title().replace("_", ""))
    goals = [event for event in events if event.type_ == "card_played" and event.call == "goal"]
    assert len(goals) == match.score.home + match.score.away
    assert (events[-1].score, events[-1].winner) == (match.score, match.winner)
