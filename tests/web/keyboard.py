"""Playing a whole match with nothing but keys, and checking the table at every turn."""

_WANTED = (
    ".banner.result, .banner.goal, .hand[data-live], .bar .primary:not([aria-disabled=true]):focus"
)
_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King", None: "Blocked"}


def rank_name(rank):
    return _RANKS.get(rank, rank)


def play_to_the_end(visitor, check):
    """Calls `check(table, view)` before each card. Returns everything that was asked for."""
    player, match, keys, asked = visitor.player, visitor.shown_id, visitor.page.keyboard, []
    while True:
        wanted = visitor.page.wait_for_selector(_WANTED)
        kind = wanted.get_attribute("class").split()[:2]
        if kind == ["banner", "result"]:
            return asked
        if kind == ["hand"]:
            table, view = visitor.table(), player.view(match)
            check(table, view)
            on_top = table["pile"][-1][0] if table["pile"] else None
            card = next((card for card in table["hand"] if card[0] == on_top), table["hand"][-1])
            keys.press(card[0].lower())
            asked.append("card")
        else:
            asked.append("goal" if kind == ["banner", "goal"] else wanted.text_content())
        keys.press("Enter")
        if kind != ["hand"]:
            wanted.wait_for_element_state("hidden")
