from cardhockey.app.replays import run_analysis
from cardhockey.app.service import Service


def run(service: Service, match_id: str) -> None:
    run_analysis(service, match_id)
