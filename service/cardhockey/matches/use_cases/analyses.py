"""A match's analysis: asked for by a reader, computed by a worker, and stored once."""

from cardhockey.accounts.use_cases import limits
from cardhockey.bots.analysis import Margin, analyse
from cardhockey.bots.house import EXPERT_GAMES
from cardhockey.bots.luck.parts import sum_up
from cardhockey.engine import plain, team_of
from cardhockey.engine.plain import Json
from cardhockey.matches.rules.history import History
from cardhockey.matches.store.attachments import find_analysis, removal, save_analysis
from cardhockey.refusals import MatchNotOver, NotFound
from cardhockey.service import Service
from cardhockey.store.due import Task

_BYTES_AN_EVENT = 180


def analysis(service: Service, history: History, asker: str, reader: str | None) -> Json | None:
    """A match's analysis, or None once a worker has been asked for it. `asker` pays for that."""
    match_id = history.id
    if (game := history.match.setup.ruleset) not in EXPERT_GAMES:
        raise NotFound(f"A match of {game} has no analysis: the expert does not know that game.")
    if not history.match.over:
        raise MatchNotOver("Analysis looks at every hand, so it waits for the end of the match.")
    task = Task("analysis", match_id, "background", asker)
    # In this order, a job that ends between the two looks is not asked for again.
    asked, found = service.due.holds(task), _stored(service, match_id)
    if found is None and not asked:
        limits.spend(service, "analyses", asker, service.config.analyses_per_hour)
        limits.spend_storage(service, asker, _BYTES_AN_EVENT * history.version)
        service.due.schedule(task, service.now())
    sides = {team_of(seat) for seat in history.match.seats_of(reader)}
    if found:
        margin = plain.read(Margin, found["margin"], "margin")
        found["summary"] = sum_up(history.match, margin, sides.pop() if len(sides) == 1 else None)
    return found


def run_analysis(service: Service, match_id: str) -> None:
    history = service.matches.load(match_id, keep=False)
    if history and _stored(service, match_id) is None:
        events = [entry.event for entry in history.entries()]
        save_analysis(service.db, match_id, plain.write(analyse(events)))
        # If the match was removed meanwhile, nothing else would ever remove this.
        if service.matches.stages([match_id]) == ["missing"]:
            service.db.write([removal(service.db, match_id)])


def _stored(service: Service, match_id: str) -> Json | None:
    """The first release stored analyses without a margin. Those are computed again."""
    found = find_analysis(service.db, match_id)
    return found if found and "margin" in found else None
