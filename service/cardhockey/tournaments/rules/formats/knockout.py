"""The loser of each tie goes out. The best seeds get the byes, and meet as late as they can."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf

from cardhockey.contests.rules.numbers import NONE
from cardhockey.ids import Entrant
from cardhockey.tournaments.rules.events import EntrantEliminated, Event, RoundPaired
from cardhockey.tournaments.rules.formats.base import Format, Merit, Tie, Totals, halvings
from cardhockey.tournaments.rules.state import Pairing, Tournament
from cardhockey.tournaments.rules.terms import Terms


class Knockout(Format):
    id = "knockout"
    shrinkage = 0.4  # at 1, the intervals of near equals hold the truth 99% of the time
    tie_break = ("the round reached", *Format.tie_break)

    def rounds(self, terms: Terms, entrants: int) -> int:
        return halvings(entrants)

    def pairings(self, terms: Terms, entrants: int) -> int:
        return max(entrants - 1, 0)

    def closed_because(self, t: Tournament) -> str | None:
        return "a knockout's bracket is drawn at the start"

    def ties(self, t: Tournament) -> Iterator[list[Tie]]:
        """The bracket from top to bottom, as far as it is known. `first` is the better seed.

        A tie that sends nobody on gives the next opponent a bye, or leaves its slot empty. A dead
        heat sends on the better seed, but in the final it has no one winner.
        """
        if not t.started:
            return
        seeds, lines = {who: seed for seed, who in enumerate(t.field)}, _lines(t)
        made = {
            (pairing.round, lines[pairing.first] >> pairing.round): position
            for position, pairing in enumerate(t.pairings)
            if not pairing.annulled
        }
        through = {line: who for who, line in lines.items()}  # by slot in the round before
        for round_ in range(1, halvings(len(seeds)) + 1):
            ties = []
            for slot in range(2 ** (halvings(len(seeds)) - round_)):
                position = made.get((round_, slot))
                fed = [through[each] for each in (2 * slot, 2 * slot + 1) if each in through]
                left = [who for who in fed if t.eliminated.get(who, inf) > round_]
                left.sort(key=seeds.__getitem__)
                if position is not None and set(fed) <= set(t.pairings[position][1:3]):
                    pairing = t.pairings[position]
                    best = _best_of(t, pairing, left)
                    shared = len(best) == 2 and t.shared_ranks and round_ == halvings(len(seeds))
                    winner = best[0] if best and not shared else None
                    ties.append(Tie(slot, pairing.first, pairing.second, position, winner, shared))
                elif len(left) == 2:
                    ties.append(Tie(slot, left[0], left[1], None, None))
                elif left or (fed and round_ == 1):
                    ties.append(Tie(slot, (left or fed)[0], None, None, left[0] if left else None))
            if ties:
                yield ties
            if not all(_is_over(t, tie) for tie in ties):
                return
            through = {tie.slot: tie.winner for tie in ties if tie.winner}

    def pairings_to_come(self, t: Tournament) -> int:
        if not (t.void or t.eliminated):
            return super().pairings_to_come(t)
        *_, ties = self.ties(t)
        alive = sum(bool(tie.winner) or not _is_over(t, tie) for tie in ties)
        return len(_due(ties)) + max(alive - 1, 0)

    def may_redraw(self, t: Tournament, numbers: Iterable[int], of: Iterable[Entrant]) -> bool:
        """A result bears on the later ties above it in the bracket."""
        lines, entrants = _lines(t), set(of)
        replayed = {t.pairings[t.position_of(number)] for number in numbers}
        return any(
            tie.round < later.round
            and lines[tie.first] >> later.round == lines[later.first] >> later.round
            for later in t.pairings
            if not later.annulled and entrants & {later.first, later.second}
            for tie in replayed
        )

    def contenders(self, t: Tournament) -> set[Entrant]:
        return super().contenders(t) & set(_champions(t, list(self.ties(t))))

    def merit(self, t: Tournament, records: Mapping[Entrant, Totals]) -> Mapping[Entrant, Merit]:
        rounds, reached = list(self.ties(t)), dict.fromkeys(records, 0)
        for round_, ties in enumerate(rounds, 1):
            reached |= {tie.winner: round_ for tie in ties if tie.winner}
        merit = {who: (reached[who], *rest) for who, rest in super().merit(t, records).items()}
        return merit | dict.fromkeys(_champions(t, rounds), (inf,))

    def next_round(self, t: Tournament) -> Event | None:
        for who in t.withdrawn:
            if who not in t.eliminated:
                # It keeps a tie that it played to the end, and nobody takes its place in the next.
                tie = t.matches_in(t.round) & t.matches_of([who])
                whole = len(tie - t.walkovers.get(who, NONE)) >= t.terms.matches_per_pairing
                return EntrantEliminated(who, t.round + whole)
        rounds = list(self.ties(t))
        due = _due(rounds[-1]) or self._trial(t)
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
        byes = tuple(tie.first for tie in rounds[-1] if tie.second is None and tie.winner)
        byes = tuple(who for who in byes if who not in due[0])
        return RoundPaired(len(rounds), tuple(due), byes, annuls)

    def _trial(self, t: Tournament) -> list[tuple[Entrant, Entrant]]:
        """A final for a player who would win on byes alone, in which to show that it is there.

        The opponent is the best seed of the other half, which is out already and cannot win it.
        """
        lines, half = _lines(t), halvings(t.size) - 1
        return [
            (who, other) if t.field.index(who) < t.field.index(other) else (other, who)
            for who in self.contenders(t)
            if t.is_untried(who) and not t.matches_of([who])
            for other in t.active
            if lines[who] >> half != lines[other] >> half
        ][:1]


def _champions(t: Tournament, rounds: list[list[Tie]]) -> list[Entrant]:
    """The winner of the final, or both finalists after a dead heat."""
    finals = [tie for ties in rounds[halvings(t.size) - 1 :] for tie in ties]
    return [
        who
        for tie in finals
        for who in (tie.first, tie.second)
        if who and (tie.shared or who == tie.winner)
    ]


def _best_of(t: Tournament, pairing: Pairing, left: list[Entrant]) -> list[Entrant]:
    """Who did best, once all the matches are played. After a dead heat, the better seed first."""
    if pairing.tally.matches < t.terms.matches_per_pairing:
        return []
    tallies = {pairing.first: pairing.tally, pairing.second: pairing.tally.reversed()}
    merit = {
        who: (tally.points, -tally.given_up, tally.goal_difference)
        for who, tally in tallies.items()
        if who in left and tally.forfeits < tally.matches
    }
    return [who for who in merit if merit[who] == max(merit.values())]


def _is_over(t: Tournament, tie: Tie) -> bool:
    if tie.position is None:
        return tie.second is None
    return t.pairings[tie.position].tally.matches == t.terms.matches_per_pairing


def _due(ties: list[Tie]) -> list[tuple[Entrant, Entrant]]:
    return [(tie.first, tie.second) for tie in ties if tie.second and tie.position is None]


def _lines(t: Tournament) -> dict[Entrant, int]:
    """Each entrant's line in the bracket, from the top."""
    field = t.field
    seeding = _seeding(halvings(len(field)))
    return {field[seed]: line for line, seed in enumerate(seeding) if seed < len(field)}


def _seeding(rounds: int) -> list[int]:
    """The seeds from 0, down the bracket: 0, 7, 3, 4, 1, 6, 2, 5."""
    seeds = [0]
    for _ in range(rounds):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds
