# A ParamSpec carries a whole signature through a decorator.
from collections.abc import Callable


def or_none[**P, R](function: Callable[P, R]) -> Callable[P, R | None]:
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R | None:
        try:
            return function(*args, **kwargs)
        except OSError:
            return None

    return guarded


@or_none
def fetch(path: str, *, limit: int = 1024) -> bytes:
    with open(path, "rb") as file:
        return file.read(limit)


header = fetch("well.png", limit=8)
