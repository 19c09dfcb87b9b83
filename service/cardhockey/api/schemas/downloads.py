"""The queries of the downloads of replays."""

from marshmallow import fields

from cardhockey.api.schemas.base import Input, about
from cardhockey.api.schemas.requests import ExportQuery
from cardhockey.api.schemas.tournament_requests import TournamentExportQuery


class _LinesQuery(Input):
    end = fields.Bool(
        load_default=True,
        error_messages={"invalid": "give true or false"},
        metadata=about("False leaves out the closing line, which a table would take for a row."),
    )


class PlayerReplaysQuery(ExportQuery, _LinesQuery):
    pass


class TournamentReplaysQuery(TournamentExportQuery, _LinesQuery):
    pass
