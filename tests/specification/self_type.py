from collections.abc import Callable
from typing import Generic, Self, TypeVar, assert_type
T = TypeVar("T")

class Shape:
    def scaled(self) -> Self:
        assert_type(self, Self)
        return self
    def fresh(self) -> Self:
        return Shape()  # error
    def rebuilt(self) -> Self:
        assert_type(type(self), type[Self])
        assert_type(self.__class__(), Self)
        return type(self)()
    @classmethod
    def load(cls) -> Self:
        assert_type(cls, type[Self])
        return cls()
    @classmethod
    def default(cls) -> Self:
        return Shape()  # error
    def distance(self, other: Self) -> float:
        assert_type(other, Self)
        return 0
    def apply(self, visit: Callable[[Self], None]) -> None:
        visit(self)
        visit(Shape())  # error

class Circle(Shape): ...

assert_type(Circle().scaled(), Circle)
assert_type(Circle.load(), Circle)
assert_type(Circle().load(), Circle)
assert_type(Shape.scaled(Circle()), Circle)
Shape().distance(Circle())
Circle().distance(Shape())  # error

class Bag(Generic[T]):
    item: T
    def put(self, item: T) -> Self:
        assert_type(self.item, T)
        return self
    def subscripted(self, other: Self[int]) -> None: ...  # error
    def returned(self) -> Self[T]: ...  # error

def concrete(ints: Bag[int]) -> None:
    assert_type(ints.put(1), Bag[int])

def generic(bag: Bag[T], item: T) -> Bag[T]:
    assert_type(bag.put(item), Bag[T])
    return bag.put(item)
