from cardhockey.app.service import Service
from cardhockey.app.tending import tend


def run(service: Service, match_id: str) -> int | None:
    return tend(service, match_id)
