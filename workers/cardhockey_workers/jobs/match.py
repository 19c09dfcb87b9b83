from cardhockey.app.chores import do_chores
from cardhockey.app.service import Service


def run(service: Service, match_id: str) -> int | None:
    return do_chores(service, match_id)
