# Type variables are solved anew at each call.
from collections.abc import Callable, Iterable


def group[K, V](items: Iterable[V], key: Callable[[V], K]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


class Box[T]:
    def __init__(self, value: T) -> None:
        self.value = value

    def map[R](self, change: Callable[[T], R]) -> "Box[R]":
        return Box(change(self.value))


by_length = group(["well", "spring", "brook"], lambda word: len(word))
words = Box("a deep well").map(lambda text: text.split())

# What is expected decides what a display becomes.
depths: list[float | None] = [1, 2]
