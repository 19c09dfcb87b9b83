"""The real HTTP server with short limits of time, and with a few more routes beside the API's.

python echo_server.py FILE_TO_TOUCH_WHEN_READY
"""

import socket
import sys

from cardhockey.server import http_server


def create_app(config):
    from flask import Response, request
    from redis import RedisError

    from cardhockey.api import app_for
    from cardhockey.http.bodies import read_bytes
    from cardhockey.http.calls import Call
    from cardhockey.http.streaming import stream
    from cardhockey.service import Service

    app = app_for(Service(config))

    @app.route("/echo/<path:rest>", methods=["GET", "POST"])
    def echo(rest):
        return {
            "path": rest,
            "query": request.args.to_dict(),
            "body": read_bytes(request, 100).decode(),
            "accept": request.headers.get("Accept"),
            "type": request.content_type,
            "from": request.remote_addr,
        }

    @app.post("/unread")
    def unread():
        return "", 204

    @app.get("/large")
    def large():
        return Response(b"x" * int(request.args.get("size", 5_000_000)))

    @app.get("/stream")
    def pieces():
        errors = {"bug": KeyError, "redis": RedisError}
        error, early = errors.get(request.args.get("fail")), "early" in request.args

        def chunks():
            yield from () if early else (b"face", b"", b"-off")
            if error:
                raise error("on purpose")

        return stream(Call(app.extensions["cardhockey"], request), chunks(), "text/plain")

    return app


def load(server, real_load=http_server.Server.load):
    import cardhockey.api  # not before gevent has patched the worker

    cardhockey.api.create_app = create_app
    return real_load(server)


if __name__ == "__main__":
    http_server.Server.load = load
    http_server.KEEP_ALIVE_SECONDS = 2
    http_server.STALLED_SECONDS = 2.5
    http_server.DISCARD_SECONDS = 1
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"It is ready at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    http_server.main(listener.detach(), 1, sys.argv[1])
