from collections import Counter

import httpx

ALL_MINE = ["me"] * 4


def play_to_the_end(client, match):
    """Make the first legal move at each turn. Returns the last view."""
    while not match.over:
        if match.view.legal_moves:
            match = client.move(match, match.view_to_move().legal_moves[0])
        else:
            client.matches.events(match.id, after=match.version, wait=30)
            match = client.matches.get(match.id)
    return match


def resigned(client, **terms):
    return client.matches.resign(client.matches.create(seats=["me"] * 4, **terms).id, seat=0)


class LosesEveryOtherReply(httpx.HTTPTransport):
    """Each request takes effect, but the reply to its first try never arrives."""

    sent = 0

    def handle_request(self, request):
        response = super().handle_request(request)
        self.sent += 1
        if self.sent % 2:
            response.read()
            raise httpx.ReadError("the reply was lost")
        return response


class CutsAfterEach(httpx.HTTPTransport):
    """Breaks each connection after its first whole item, or a little way into the second."""

    def __init__(self, ending):
        super().__init__()
        self.ending, self.cuts = ending, 0

    def handle_request(self, request):
        response = super().handle_request(request)
        return httpx.Response(response.status_code, content=self._cut(response))

    def _cut(self, response):
        received = b""
        for chunk in response.iter_bytes():
            received += chunk
            if self.ending in received:
                response.close()
                self.cuts += 1
                # Less than the shortest item, which is a download's closing line.
                yield received[: received.index(self.ending) + len(self.ending) + 10]
                raise httpx.ReadError("the connection was cut")
        yield received


class Proxy(httpx.HTTPTransport):
    """Counts requests by the end of their path, and may do something else with a handshake."""

    def __init__(self, handshake=None):
        super().__init__()
        self.requests, self._handshake = Counter(), handshake

    def handle_request(self, request):
        self.requests[request.url.path.rpartition("/")[2]] += 1
        if self._handshake and "Upgrade" in request.headers:
            return self._handshake(request) or super().handle_request(request)
        return super().handle_request(request)


def strips_upgrade(request):
    del request.headers["Upgrade"], request.headers["Connection"]
