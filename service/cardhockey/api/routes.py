"""Every module that declares routes."""

from cardhockey.accounts.routes import feed, keys, oauth, players
from cardhockey.api import catalog, qr_codes, status
from cardhockey.api.socket import routes as socket
from cardhockey.http import routing
from cardhockey.ladders.routes import organising as ladders
from cardhockey.matches.routes import history, lobby, play, replays, sharing
from cardhockey.submissions import routes as submissions
from cardhockey.tournaments.routes import organising, results

MODULES = (
    *(players, keys, oauth, feed, submissions, play, lobby, replays, history, sharing),
    *(organising, results, ladders, socket, catalog, status, qr_codes),
)
ROUTES = routing.ROUTES  # which importing them has filled
