"""The HTTP API. `create_app` is public; the modules behind it are not."""

from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from cardhockey.accounts.routes import oauth
from cardhockey.accounts.use_cases.following import start_listening, stop_listening
from cardhockey.api import metrics, pages
from cardhockey.api.routes import ROUTES
from cardhockey.config import Config
from cardhockey.http import health, problems
from cardhockey.http.calls import Site
from cardhockey.http.links import Mounted
from cardhockey.http.middleware import Middleware
from cardhockey.http.routing import mount
from cardhockey.matches.routes import sharing
from cardhockey.service import Service

__all__ = ["create_app"]


def create_app(config: Config | None = None) -> Flask:
    """A WSGI application, for a server that can hold many requests open. Call it after forking."""
    return app_for(Service(config or Config.from_env()))


def app_for(service: Service) -> Flask:
    health.refuse_data_loss(service)
    app = Flask("cardhockey", static_folder=None)
    app.url_map.merge_slashes = False
    site = app.extensions["cardhockey"] = Site(service)
    for module in (metrics, pages, sharing, oauth):
        module.install(app, site)
    mount(app, site, ROUTES)
    problems.install(app)

    outer: WSGIApplication = Mounted(Middleware(app.wsgi_app, site.observers), service.config)
    if hops := service.config.trusted_proxies:
        outer = ProxyFix(outer, x_for=hops, x_proto=hops, x_prefix=1)
    app.wsgi_app = outer  # type: ignore[method-assign, assignment]
    start_listening(service)
    return app


def drain(app: Flask) -> None:
    """End every open stream and long poll, so that the process can stop."""
    stop_listening(app.extensions["cardhockey"].service)
