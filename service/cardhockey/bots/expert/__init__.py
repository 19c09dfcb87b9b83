"""The search bot. Importing its modules loads numba and compiles, so do it only when needed.

It chooses a card in three steps.

1. Guess. It draws 512 guesses at what is hidden: the other hands, the undealt cards, and the style
   in which each other seat plays. The styles are `random`, `greedy`, `counter` and a learned one
   called `skilled`. The better a guess explains the cards played so far in the period, the more
   often it is drawn. Four Markov chains make the guesses, by swapping cards between hands.
2. Play out. For each rank in its hand, it plays the period to its end. Every rank is tried on the
   same guesses and with the same luck. Each seat follows its guessed style, and sees only its own
   cards. After 64, 128 and 256 guesses, ranks that are two standard errors behind the best are
   dropped.
3. Choose. It picks the rank with the best average goal difference, giving a small head start to
   ranks that the skilled style likes. From the third period on, winning matters more than the
   margin, so ending ahead counts as three more goals and ending behind as three fewer. In overtime,
   a play-out stops at the first goal.

Every style is allowed to slip, so no play ever rules a hand out. If a seat does not match a card,
the expert at first thinks that it lacks that rank. If the seat then turns out to hold it, the
expert reads less into what that seat does.

As dealer in the pub game, it gives the five-card hand first, or last if `puck_lapses` is on. Those
orders did best for the dealer's team in tuning, by a few hundredths of a goal a period.

So that a seed gives the same match everywhere, the search uses only integers and exactly rounded
arithmetic, whose results do not depend on the processor. A test pins three whole matches.

The skilled style gives each rank in the hand a score from small tables. The tables cover the stage
of the period, the seat, the puck, how many copies of the rank are held and gone, and what each
other seat has shown: that it played the rank, that it did not match it, or that it led a riskier
one. They were learned by policy gradient, from 1.2 to 1.5 million random periods for each game. 70%
of those were against `counter`, and 30% against the style itself. They are stored with the package,
and `benchmarks/expert_tuning.py` learns them again.
"""
