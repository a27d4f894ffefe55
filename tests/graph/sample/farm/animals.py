from __future__ import annotations

import enum
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, Generic, Protocol, TypedDict, TypeVar, overload

if TYPE_CHECKING:
    from .fields import Field

try:
    import tomllib
except ImportError:
    tomllib = None

T = TypeVar("T", bound="Animal")
LIMIT: Final = 12
Weight = int | float


class Mood(enum.Enum):
    CALM = 1
    CROSS = 2


class Tag(TypedDict, total=False):
    number: int
    colour: str


class Grazer(Protocol):
    weight: Weight

    def graze(self, place: Field): ...


@dataclass
class Meal:
    kind: str
    grams: int = 100
    extras: list[str] = field(default_factory=list)

    def doubled(self):
        return Meal(self.kind, self.grams * 2)


class Animal(ABC):
    legs = 4

    def __init__(self, name: str, weight: Weight = 1) -> None:
        self.name = name
        self.weight: Weight = weight
        self.mood = Mood.CALM
        self.meals = []
        self.home = None

    @abstractmethod
    def sound(self) -> str: ...

    @property
    def label(self):
        return self.name.title()

    def feed(self, meal: Meal) -> int:
        self.weight += meal.grams
        self.last = meal.doubled()
        if self.mood is Mood.CROSS:
            return 0
        return len(self.meals)

    def graze(self, place: Field):
        self.home = place
        return place.crop

    if sys.platform == "win32":

        def tag(self) -> None: ...

    else:

        def tag(self) -> Tag:
            return {"number": LIMIT}


class Cow(Animal):
    def sound(self) -> str:
        return "moo"

    async def milk(self, litres: int) -> float:
        return litres / 2


class Hen(Animal):
    legs = 2

    def sound(self):
        return 3

    def eggs(self):
        for day in range(LIMIT):
            yield day


class Pen(Generic[T]):
    __slots__ = ("animals",)

    def __init__(self, *animals: T) -> None:
        self.animals = list(animals)

    @overload
    def take(self, which: int) -> T: ...
    @overload
    def take(self, which: slice) -> list[T]: ...
    def take(self, which: int | slice) -> T | list[T]:
        return self.animals[which]
