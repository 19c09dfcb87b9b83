"""The loser of each tie goes out. The best seeds get the byes, and meet as late as they can."""

from collections.abc import Iterator, Mapping

from cardhockey.tournaments.events import RoundPaired
from cardhockey.tournaments.formats.base import Format, Merit, Tie, Totals, halvings
from cardhockey.tournaments.state import Pairing, Tournament
from cardhockey.tournaments.terms import Entrant, Terms


class Knockout(Format):
    id = "knockout"
    shrinkage = 0.4  # at 1, the intervals of near equals hold the truth 99% of the time
    tie_break = ("the round reached", *Format.tie_break)

    def rounds(self, terms: Terms, entrants: int) -> int:
        return halvings(entrants)

    def pairings(self, terms: Terms, entrants: int) -> int:
        return max(entrants - 1, 0)

    def ties(self, t: Tournament) -> Iterator[list[Tie]]:
        """The bracket from top to bottom, as far as it is known. `first` is the better seed."""
        if not t.started:
            return
        field = t.field
        made = {pairing[:3]: at for at, pairing in enumerate(t.pairings) if not pairing.annulled}
        seeds = _seeding(halvings(len(field)))
        for round_ in range(1, halvings(len(field)) + 1):
            ties = []
            for better, worse in map(sorted, zip(seeds[::2], seeds[1::2], strict=True)):
                if worse >= len(field):
                    ties.append(Tie(field[better], None, None, field[better]))
                    continue
                position = made.get((round_, field[better], field[worse]))
                winner = None if position is None else _winner_of(t, t.pairings[position])
                ties.append(Tie(field[better], field[worse], position, winner))
            yield ties
            seeds = [field.index(tie.winner) for tie in ties if tie.winner]
            if len(seeds) < len(ties):
                return

    def merit(self, t: Tournament, records: Mapping[Entrant, Totals]) -> Mapping[Entrant, Merit]:
        reached = dict.fromkeys(records, 0)
        for round_, ties in enumerate(self.ties(t), 1):
            reached |= {tie.winner: round_ for tie in ties if tie.winner}
        return {who: (reached[who], *merit) for who, merit in super().merit(t, records).items()}

    def next_round(self, t: Tournament) -> RoundPaired | None:
        rounds = list(self.ties(t))
        due = [(tie.first, tie.second) for tie in rounds[-1] if tie.second and tie.position is None]
        if not due:
            return None
        # A forfeit played again can change who went through. Of the later ties, only those between
        # two entrants who have already won this round can still stand.
        kept = {tie.position for ties in rounds for tie in ties}
        settled = {tie.winner for tie in rounds[-1] if tie.winner}
        annuls = tuple(
            position
            for position, pairing in enumerate(t.pairings)
            if not (pairing.annulled or position in kept)
            and not (pairing.round > len(rounds) and {pairing.first, pairing.second} <= settled)
        )
        byes = tuple(tie.first for tie in rounds[-1] if tie.second is None)
        return RoundPaired(len(rounds), tuple(due), byes, annuls)


def _winner_of(t: Tournament, pairing: Pairing) -> Entrant | None:
    """Who goes through, once all the matches are played. A dead heat goes to the better seed."""
    ours, theirs = pairing.tally, pairing.tally.reversed()
    if ours.matches < t.terms.matches_per_pairing:
        return None
    lead = (ours.points - theirs.points, theirs.given_up - ours.given_up, ours.goal_difference)
    return pairing.first if lead >= (0, 0, 0) else pairing.second


def _seeding(rounds: int) -> list[int]:
    """The seeds from 0, down the bracket: 0, 7, 3, 4, 1, 6, 2, 5."""
    seeds = [0]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds
