"""Entrants in a terminal, and a tournament's progress bar and table."""

import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import click
from tqdm import tqdm

from cardhockey.cli.contest.waiting import as_it_changes
from cardhockey.cli.terminal import INTERRUPTED, print_json
from cardhockey.client import Client, EntrantPresence, Standing, Tournament
from cardhockey.contests.replies import Named

_HEADINGS = ("", "Entrant", "Points", "Won", "Drawn", "Lost", "Forfeits", "Goals", "Elo", "95%")


def wait_for_end(client: Client, view: Tournament, as_json: bool, *, start: bool = False) -> None:
    try:
        # The tournament outlasts any outage, so this does too.
        with Client(client.url, client.token, patience=None) as patient:
            view = _follow(patient, view, start=start)
    except KeyboardInterrupt:
        click.echo(f"It goes on. To look again: cardhockey tournament watch {view.id}", err=True)
        raise SystemExit(INTERRUPTED) from None
    if as_json:
        print_json(view.json)
    else:
        click.echo(table(view))
    if view.status != "finished":
        raise SystemExit(1)


def _follow(client: Client, view: Tournament, *, start: bool) -> Tournament:
    """The view once it is over. With `start`, it is started when every place is taken."""
    if view.held_up:
        click.echo(f"Waiting. {view.held_up}", err=True)
    if view.status == "registering":
        click.echo(_what_is_awaited(view, client.url), err=True)
        view = _once_started(client, view, start=start)

    with tqdm(
        initial=view.played, total=view.total, unit=" matches", leave=False, disable=None
    ) as bar:
        for event in client.tournaments.follow(view.id, after=view.version):
            if event["type"] == "matches_finished":
                bar.total = event["total"]
                bar.update(event["played"] - bar.n)
            elif event["type"] == "pairs_tested":
                bar.set_postfix_str(f"LLR {event['llr']:.2f}")
            elif event["type"] in ("tournament_paused", "tournament_resumed"):
                bar.set_description_str("Paused" if event["type"] == "tournament_paused" else "")
    return client.tournaments.get(view.id)


def _what_is_awaited(view: Tournament, url: str) -> str:
    if view.starts_at and view.starts_at <= datetime.now(UTC):
        return "Waiting for the last checks of the bots that were handed in."
    verb = "submit" if view.uploads_only else "run"
    joining = f"cardhockey bot {verb} BOT --url {url} --tournament {view.id}"
    return f"Waiting for the start. A bot enters with: {joining}"


def _once_started(client: Client, view: Tournament, *, start: bool) -> Tournament:
    for now in as_it_changes(client.tournaments, view):
        if now.status != "registering":
            break
        if start and _is_full(now):
            client.tournaments.start(now.id)  # which may have to wait for checks
    return now


def name_of(entrant: Named) -> str:
    """With their label and real name, for those who may see them."""
    name, *private = dict.fromkeys((entrant.name, entrant.label, entrant.real_name))
    known = ", ".join(filter(None, private))
    return f"{name} ({known})" if known else str(name)


def table(view: Tournament) -> str:
    title = f"{view.name}: {view.status} after {view.played:,} matches"
    rows = _aligned([_HEADINGS, *map(_row, view.standings)])
    notes = filter(None, (_winner(view), _left_out(view), _verdict(view), _conditions(view)))
    return "\n".join([title, "", *rows, "", *notes])


def presence_table(entrants: Sequence[EntrantPresence]) -> list[str]:
    rows: list[tuple[str, ...]] = [("", "Entrant", "Status", "Connected", "Id")]
    for seed, each in enumerate(entrants, 1):
        connected = "yes" if each.connected else "no"
        rows.append((str(seed), name_of(each), each.status, connected, each.entrant))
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


def _is_full(view: Tournament) -> bool:
    places = view.max_entrants if view.registration == "open" else len(view.entrants)
    return view.entrant_count >= places


def _left_out(view: Tournament) -> str | None:
    names = [name_of(each) for each in view.entrants if each.status == "left_out"]
    return f"Left out, with no accepted bot: {', '.join(names)}." if names else None


def _winner(view: Tournament) -> str | None:
    """Said only when the top of the table would mislead."""
    if view.status != "finished" or view.winner == view.standings[0].entrant:
        return None
    if len(winners := view.winners) > 1:
        names = (name_of(each) for each in view.standings if each.entrant in winners)
        return f"The win is shared by {', '.join(names)}."
    for standing in view.standings:
        if standing.entrant == view.winner:
            return f"The winner is {name_of(standing)}, since those placed higher have withdrawn."
    return "There is no winner: an entrant that is absent or has withdrawn cannot win."


def _row(standing: Standing) -> tuple[str, ...]:
    rating, low, high = (
        "" if elo is None else f"{round(elo):+}"
        for elo in (standing.rating, standing.rating_low, standing.rating_high)
    )
    return (
        str(standing.rank),
        name_of(standing),
        f"{standing.points:.1f}",
        *map(str, (standing.wins, standing.draws, standing.losses, standing.forfeits)),
        f"{standing.goals_for}-{standing.goals_against}",
        rating,
        rating and f"{low} to {high}",
    )


def _verdict(view: Tournament) -> str | None:
    if not (test := view.sprt) or len(view.entrants) < 2:
        return None
    llr = f"LLR {test.llr:.2f}, bounds {test.lower:.2f} and {test.upper:.2f}"
    if test.verdict is None:
        return f"The sequential test reached no verdict ({llr})."
    first, second = (entrant.name for entrant in view.entrants)
    near, far = (test.elo1, test.elo0) if test.verdict == "h1" else (test.elo0, test.elo1)
    return (
        f"{test.verdict.upper()} is accepted: {first}'s lead over {second}"
        f" is nearer {near:g} Elo than {far:g} ({llr})."
    )


def _conditions(view: Tournament) -> str:
    partner = view.partner
    seats = "held both seats of its side" if partner == "self" else f"was partnered by {partner}"
    deals = f"Each deal was played from both sides. Seed: {view.seed}"
    return f"Each entrant {seats}. {deals if view.seed is not None else 'Every deal was new.'}"


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
