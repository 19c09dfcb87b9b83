"""One line for each log record, as text or JSON, with the id of the request it belongs to."""

import json
import logging
import sys
from contextvars import ContextVar

from cardhockey.config import Config, ConfigError
from cardhockey.engine.forms import time_to_json

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if not message.isprintable():  # so that users' text cannot forge a line
            message = repr(message)[1:-1]
        line = f"{_time(record)} {record.levelname.lower()} {record.name} {message}"
        if current := request_id.get():
            line += f" request_id={current}"
        if record.exc_info:
            line += "\n  " + self.formatException(record.exc_info).replace("\n", "\n  ")
        return line


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": _time(record),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def _time(record: logging.LogRecord) -> str:
    return time_to_json(int(record.created * 1000))


def configure(config: Config) -> None:
    formatter = {"text": _Text, "json": _Json}.get(config.log_format.lower())
    if formatter is None:
        raise ConfigError(f"CARDHOCKEY_LOG_FORMAT is {config.log_format!r}: use text or json.")
    level = logging.getLevelNamesMapping().get(config.log_level.upper())
    if level is None:
        raise ConfigError(
            f"CARDHOCKEY_LOG_LEVEL is {config.log_level!r}: use debug, info, warning or error."
        )
    # A line shows none of these, and finding them out slows every request.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter())
    # Libraries stay at warning: their debug lines may quote commands, seeds and all.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    for package in ("cardhockey", "cardhockey_workers"):
        logging.getLogger(package).setLevel(level)
