"""A TCP relay on the loopback interface, whose connections can be cut or refused."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target):
        """`target` is a port, or the path of a Unix socket."""
        self._target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = set()
        # Given the start of a connection's first request, any reply to make in the server's place.
        self.refusal = lambda request: None
        self.port = self._listener.getsockname()[1]
        _in_background(self._accept)

    def cut(self):
        """Break every connection now."""
        for link in list(self._links):
            link.close()

    def lose_replies(self):
        """Break every connection at its next reply, when the request has had its effect."""
        for link in list(self._links):
            link.doomed = True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(self._carry, self._listener.accept()[0])

    def _carry(self, client):
        with client, suppress(OSError), _connect(self._target) as server:
            link = _Link(client, server)
            self._links.add(link)
            if reply := self.refusal(client.recv(65_536, socket.MSG_PEEK)):
                client.recv(65_536)
                client.sendall(reply)
                link.close()
            requests = _in_background(link.pump, client, server)
            link.pump(server, client)
            requests.join()
            self._links.discard(link)


class _Link:
    def __init__(self, client, server):
        self._client, self._server = client, server
        self.doomed = False

    def pump(self, source, sink):
        with suppress(OSError):
            if sink.family != socket.AF_UNIX:
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65_536)) and not (self.doomed and source is self._server):
                sink.sendall(data)
        self.close()

    def close(self):
        for end in (self._client, self._server):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def _connect(target):
    if isinstance(target, int):
        return socket.create_connection(("127.0.0.1", target))
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(str(target))
        return connection.dup()


def _close(listener):
    with suppress(OSError):
        listener.shutdown(socket.SHUT_RDWR)  # wakes the thread that is accepting
    listener.close()


def _in_background(function, *arguments):
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread
