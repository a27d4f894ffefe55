import json
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol, override


class Identified(Protocol):
    @property
    def id(self) -> str: ...


class Store[T: Identified]:
    """Keeps items in memory, by their id."""

    def __init__(self) -> None:
        self._items: dict[str, T] = {}

    def save(self, item: T) -> T:
        """Adds an item, or replaces the one with the same id."""
        self._items[item.id] = item
        return item

    def find(self, id: str) -> T | None:
        return self._items.get(id)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items.values())


class JsonStore[T: Identified](Store[T]):
    """Also lists the ids in a file."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    @override
    def save(self, item: T) -> T:
        saved = super().save(item)
        self.path.write_text(json.dumps(sorted(self._items)))
        return saved
