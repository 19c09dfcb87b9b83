"""The WebSocket that serves a whole client. docs/api.md says how it behaves.

The socket is an ordinary route on stock gunicorn. When the handshake has been answered, it takes
over the connection, and the `websockets` library reads and writes the frames. It checks its token
when it opens, and again whenever the token's topic is woken. It carries out messages with the
routes' use cases, in one queue for each match, so a slow move holds up no other match.

A socket has one greenlet, which only reads and queues. Its writes are tasks in the thread pool.
For each topic the socket holds a cursor and no messages, so a slow reader makes no backlog.
"""
