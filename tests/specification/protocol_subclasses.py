from abc import ABC, abstractmethod
from collections.abc import Iterable, Sized
from typing import ClassVar, Generic, Protocol, Self, TypeVar, assert_type, overload
from dataclasses import dataclass

class Draws(Protocol):
    @abstractmethod
    def draw(self) -> str: ...
    def size(self) -> int: ...
    def name(self) -> str:
        return ""
    @abstractmethod
    def depth(self) -> int:
        return 0

class Calls(Draws):
    def draw(self) -> str:
        return super().draw()  # error
    def size(self) -> int:
        return super().size()  # error
    def name(self) -> str:
        return super().name()
    def depth(self) -> int:
        return super().depth()
Calls()
Draws()  # error

class Partial(Draws):
    def draw(self) -> str: ...
    def depth(self) -> int: ...
Partial()  # error

class Coloured(Protocol):
    colour: tuple[int, int]
    alpha: int = 0
    registry: ClassVar[int]

class Wrong(Coloured):
    registry = 0
    def __init__(self, red: int, green: str) -> None:
        self.colour = red, green  # error
Wrong(1, "")

class Lacks(Coloured):
    registry = 0
Lacks()  # error
class LacksClassVariable(Coloured):
    colour = (1, 1)
LacksClassVariable()  # error
class Mixin:
    colour: tuple[int, int] = (1, 1)
    registry: ClassVar[int] = 1
class Before(Mixin, Coloured): ...
class After(Coloured, Mixin): ...
Before()
After()
class Redeclares(Coloured):
    colour: tuple[int, int]
    registry = 1
    def __init__(self) -> None:
        self.colour = (1, 2)
Redeclares()
@dataclass
class Data(Coloured):
    colour: tuple[int, int]
    registry = 1
Data((1, 2))
class Repeats(Coloured, Protocol):
    colour: tuple[int, int]
class StillLacks(Repeats):
    registry = 1
StillLacks()  # error
class StillAbstract(Coloured, ABC): ...
StillAbstract()  # error

class Extends(Draws, Protocol):
    def size(self) -> int:
        return 1
class Complete(Extends):
    def draw(self) -> str: ...
    def depth(self) -> int: ...
Complete()

class Silent(Protocol):
    def reset(self) -> None:
        pass
    def documented(self) -> None:
        """Does nothing."""
class Quiet(Silent): ...

class Sizes:
    def size(self) -> int:
        return 1
    def draw(self) -> str:
        return ""
    def depth(self) -> int:
        return 1
class Mixed(Sizes, Draws): ...
Mixed()

class Tree(Protocol):
    def children(self) -> Iterable["Tree"]: ...
class Leaf:
    def children(self) -> list["Leaf"]: ...
class Branch[T]:
    def children(self) -> list["Branch[T]"]: ...
class Stump:
    def children(self) -> list[int]: ...
t1: Tree = Leaf()
t2: Tree = Branch[int]()
t3: Tree = Stump()  # error

T = TypeVar("T")
Out = TypeVar("Out", covariant=True)
In = TypeVar("In", contravariant=True)
class Pipe(Protocol[Out, In]):
    def then(self) -> "Pipe[Out, In]": ...
    def read(self) -> Out: ...
    @classmethod
    def write(cls, value: In) -> None: ...
class Hose:
    def then(self) -> Self: ...
    def read(self) -> int: ...
    @classmethod
    def write(cls, value: str) -> None: ...
def ends(pipe: Pipe[Out, In]) -> dict[Out, In]: ...
assert_type(ends(Hose()), dict[int, str])

class Chain(Protocol[Out]):
    def rest(self) -> "Out | Chain[Out]": ...
class Links:
    def rest(self) -> "int | Links": ...
def last(chain: Chain[T]) -> T: ...
assert_type(last(Links()), int)

class Nests(Protocol[Out]):
    def nest(self) -> "Nests[tuple[Out]]": ...
    def get(self) -> Out: ...
class Nest[V]:
    def nest(self) -> "Nest[tuple[V]]": ...
    def get(self) -> V: ...
n: Nests[int] = Nest[int]()
