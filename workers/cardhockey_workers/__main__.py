"""`python -m cardhockey_workers LANE...`, which is how `cardhockey worker` starts one."""

import sys

from cardhockey import logs
from cardhockey.config import Config, ConfigError
from cardhockey.service import Service
from cardhockey.store.database import NewerFormat
from cardhockey.store.due import BACKGROUND_LANES, LANES
from cardhockey_workers.worker import work


def main(names: list[str]) -> None:
    if not set(names) <= set(LANES):
        sys.exit(f"The queues are {', '.join(LANES)}.")
    if "background" in names:
        names += BACKGROUND_LANES
    try:
        config = Config.from_env()
        logs.configure(config)
        work(Service(config), [lane for lane in LANES if lane in names] or LANES)
    except (ConfigError, NewerFormat) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[1:])
