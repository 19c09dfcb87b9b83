"""Reading a feed through the rig."""

FEED = "/v1/me/events"


class Reader:
    """Follows a user's feed from now on."""

    def __init__(self, user):
        self.user = user
        self.cursor = user.get(f"{FEED}?after=now")["cursor"]

    def notices(self):
        page = self.user.get(f"{FEED}?after={self.cursor}&limit=200")
        self.cursor = page["cursor"]
        return page["items"]

    def kinds(self):
        return [notice["kind"] for notice in self.notices()]

    def news(self):
        """Each new notice's kind and ids."""
        return [
            tuple(value for name, value in notice.items() if name not in ("cursor", "at"))
            for notice in self.notices()
        ]


def invite(host, guest, **terms):
    return host.create(seats=["me", f"player:{guest.id}", "me", "me"], **terms)
