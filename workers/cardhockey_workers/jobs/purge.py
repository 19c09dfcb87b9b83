from cardhockey.app.service import Service
from cardhockey.app.tournaments.upkeep import purge


def run(service: Service, tournament_id: str) -> int | None:
    return purge(service, tournament_id)
