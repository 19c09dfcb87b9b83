from cardhockey.app.service import Service
from cardhockey.app.tournaments.directing import direct


def run(service: Service, tournament_id: str) -> int | None:
    return direct(service, tournament_id)
