from cardhockey.app.service import Service
from cardhockey.app.tournaments.batches import play_batch


def run(service: Service, share: str) -> int | None:
    tournament_id, lane, lanes = share.split("/")
    return play_batch(service, tournament_id, int(lane), int(lanes))
