import logging


def level() -> int:
    return logging.getLogger().level
