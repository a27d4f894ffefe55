import functools
from collections.abc import Callable


class cached:
    def __init__(self, getter):
        self.getter = getter

    def __get__(self, instance, owner):
        return self.getter(instance)


def same(value):
    return value


def fail(reason):
    raise SystemExit(reason)


def logged[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


def _spare():
    import json

    return json
