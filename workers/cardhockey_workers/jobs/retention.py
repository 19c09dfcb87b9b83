from cardhockey.app.service import Service
from cardhockey.app.upkeep import retire_old_matches


def run(service: Service, _: str) -> int | None:
    return retire_old_matches(service)
