# Types that go by shape, not by name.
from typing import NotRequired, Protocol, TypedDict


class Film(TypedDict):
    title: str
    year: int
    rating: NotRequired[float]


class Sink[T](Protocol):
    def send(self, value: T, /) -> None: ...


class Printer:
    def send(self, value: object, /) -> None:
        print(value)


def announce(film: Film, sink: Sink[str]) -> None:
    rating = film.get("rating")
    sink.send(f"{film['title']}: {rating or 'unrated'}")


film: Film = {"title": "Metropolis", "year": 1927}
announce(sink=Printer(), film=film)  # a Printer is a Sink[str]
