"""A tournament in a terminal: a progress bar, then the table."""

import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import click
from tqdm import tqdm

from cardhockey.cli.terminal import INTERRUPTED, name_of, print_json
from cardhockey.client import Client, EntrantPresence
from cardhockey.engine.plain import Json

_HEADINGS = ("", "Entrant", "Points", "Won", "Drawn", "Lost", "Forfeits", "Goals", "Elo", "95%")


def wait_for_end(client: Client, view: Json, as_json: bool, *, start: bool = False) -> None:
    try:
        # The tournament outlasts any outage, so this does too.
        with Client(client.url, client.token, patience=None) as patient:
            view = _follow(patient, view, start=start)
    except KeyboardInterrupt:
        click.echo(f"It goes on. To look again: cardhockey tournament watch {view['id']}", err=True)
        raise SystemExit(INTERRUPTED) from None
    if as_json:
        print_json(view)
    else:
        click.echo(table(view))
    if view["status"] != "finished":
        raise SystemExit(1)


def _follow(client: Client, view: Json, *, start: bool) -> Json:
    """The view once it is over. With `start`, it is started when every place is taken."""
    contest_id = view["id"]
    if view["held_up"]:
        click.echo(f"Waiting. {view['held_up']}", err=True)
    is_due = view["starts_at"] and datetime.fromisoformat(view["starts_at"]) <= datetime.now(UTC)
    if view["status"] == "registering" and is_due:
        click.echo("Waiting for the last checks of the bots that were handed in.", err=True)
    elif view["status"] == "registering":
        verb = "submit" if view["uploads_only"] else "run"
        joining = f"cardhockey bot {verb} BOT --url {client.url} --tournament {contest_id}"
        click.echo(f"Waiting for the start. A bot enters with: {joining}", err=True)
    while view["status"] == "registering":
        if start and _is_full(view):
            view = client.tournaments.start(contest_id).json
        else:
            client.tournaments.events(contest_id, after=view["version"], wait=30)
            view = client.tournaments.get(contest_id).json

    with tqdm(
        initial=view["played"], total=view["total"], unit=" matches", leave=False, disable=None
    ) as bar:
        for event in client.tournaments.follow(contest_id, after=view["version"]):
            if event["type"] == "matches_finished":
                bar.total = event["total"]
                bar.update(event["played"] - bar.n)
            elif event["type"] == "pairs_tested":
                bar.set_postfix_str(f"LLR {event['llr']:.2f}")
            elif event["type"] in ("tournament_paused", "tournament_resumed"):
                bar.set_description_str("Paused" if event["type"] == "tournament_paused" else "")
    return client.tournaments.get(contest_id).json


def table(view: Json) -> str:
    title = f"{view['name']}: {view['status']} after {view['played']:,} matches"
    rows = _aligned([_HEADINGS, *map(_row, view["standings"])])
    notes = filter(None, (_winner(view), _left_out(view), _verdict(view), _conditions(view)))
    return "\n".join([title, "", *rows, "", *notes])


def presence_table(entrants: Sequence[EntrantPresence]) -> list[str]:
    rows: list[tuple[str, ...]] = [("", "Entrant", "Status", "Connected", "Id")]
    for seed, each in enumerate(entrants, 1):
        connected = "yes" if each.connected else "no"
        rows.append((str(seed), name_of(each.json), each.status, connected, each.entrant))
    total = f"Connected: {sum(each.connected for each in entrants)} of {len(entrants)}"
    return [*_aligned(rows), "", total]


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    """The second column, of names, is set to the left and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        spaces = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [space + cell for cell, space in zip(row, spaces, strict=True)]
        cells[1] = row[1] + spaces[1]
        yield "  ".join(cells).rstrip()


def _is_full(view: Json) -> bool:
    places = view["max_entrants"] if view["registration"] == "open" else len(view["entrants"])
    return bool(view["entrant_count"] >= places)


def _left_out(view: Json) -> str | None:
    names = [name_of(each) for each in view["entrants"] if each["status"] == "left_out"]
    return f"Left out, with no accepted bot: {', '.join(names)}." if names else None


def _winner(view: Json) -> str | None:
    """Said only when the top of the table would mislead."""
    if view["status"] != "finished" or view["winner"] == view["standings"][0]["entrant"]:
        return None
    if len(winners := view["winners"]) > 1:
        names = (name_of(each) for each in view["standings"] if each["entrant"] in winners)
        return f"The win is shared by {', '.join(names)}."
    for standing in view["standings"]:
        if standing["entrant"] == view["winner"]:
            return f"The winner is {name_of(standing)}, since those placed higher have withdrawn."
    return "There is no winner: an entrant that is absent or has withdrawn cannot win."


def _row(standing: Json) -> tuple[str, ...]:
    rated = standing["rating"] is not None
    return (
        str(standing["rank"]),
        name_of(standing),
        f"{standing['points']:.1f}",
        *(str(standing[count]) for count in ("wins", "draws", "losses", "forfeits")),
        f"{standing['goals_for']}-{standing['goals_against']}",
        f"{round(standing['rating']):+}" if rated else "",
        f"{round(standing['rating_low']):+} to {round(standing['rating_high']):+}" if rated else "",
    )


def _verdict(view: Json) -> str | None:
    if not (test := view["sprt"]) or len(view["entrants"]) < 2:
        return None
    llr = f"LLR {test['llr']:.2f}, bounds {test['lower']:.2f} and {test['upper']:.2f}"
    if test["verdict"] is None:
        return f"The sequential test reached no verdict ({llr})."
    first, second = (entrant["name"] for entrant in view["entrants"])
    near, far = ("elo1", "elo0") if test["verdict"] == "h1" else ("elo0", "elo1")
    return (
        f"{test['verdict'].upper()} is accepted: {first}'s lead over {second}"
        f" is nearer {test[near]:g} Elo than {test[far]:g} ({llr})."
    )


def _conditions(view: Json) -> str:
    partner = view["partner"]
    seats = "held both seats of its side" if partner == "self" else f"was partnered by {partner}"
    deals = f"Each deal was played from both sides. Seed: {view['seed']}"
    return f"Each entrant {seats}. {deals if view['seed'] is not None else 'Every deal was new.'}"


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
