from typing import Generic, TypeVar, assert_type

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, RootModel, StrictInt, create_model, validate_call
from pydantic.dataclasses import dataclass

T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    size: StrictInt | None = None
    _seen = PrivateAttr(default_factory=list)

    def see(self) -> None:
        self._seen.append(1)


class Scores(RootModel[list[int]]): ...


@dataclass(config=ConfigDict(populate_by_name=True))
class Point:
    x: int = Field(alias="across")


@validate_call
def double(number: int) -> int:
    return number * 2


assert_type(Page[int](items=["1"]), Page[int])
assert_type(double("1"), int)
print(RootModel[list[int]](["1"]), Point(x=1), Point(across=1), create_model("Made", size=(int, 1))().size)
Page[int](items=[None])  # E
Page[int](items=[], size="1")  # E
Scores("12")  # E
double(None)  # E
