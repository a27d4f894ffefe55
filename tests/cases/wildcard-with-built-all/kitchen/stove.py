__all__ = ["boil", "_simmer"]


def boil() -> int:
    return 100


def _simmer() -> str:
    return "low"
