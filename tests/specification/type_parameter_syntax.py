from collections.abc import Callable, Sequence
from typing import Generic, Protocol, assert_type, Any, Literal

class Twice[T](Generic[T]): ...  # error
class Listed[T](Protocol[T]): ...  # error
class Bare[T](Generic): ...  # error
class Structural[T](Protocol):
    def get(self) -> T: ...
class Repeated[T, T]: ...  # error
class Mixed[T, *T]: ...  # error
def repeated[T, **T](value: T) -> T: ...  # error

class Bounded[T: str]:
    def use(self, value: T) -> None:
        value.upper()
        value.bit_length()  # error

class Constrained[T: (str, bytes)]:
    def use(self, value: T) -> None:
        value.upper()
        value.decode()  # error

class Forward[T: Later, S: "Later", U: ("Later", bytes)]: ...
class Later: ...
class Recursive[T: "Recursive[Any]"]: ...
class ListBound[T: [str, int]]: ...  # error
class NoConstraints[T: ()]: ...  # error
class OneConstraint[T: (str,)]: ...  # error
kinds = (str, bytes)
class ByVariable[T: kinds]: ...  # error
class ByValue[T: (3, bytes)]: ...  # error
class ByNumber[T: 3]: ...  # error
class ByCall[T: type(3)]: ...  # error
class Nested[T: ((int, str), bytes)]: ...  # error
class Dependent[T, S: list[T]]: ...  # error
class DependentConstraint[T, S: (list[T], str)]: ...  # error
class OnItself[T: list[T]]: ...  # error
class Unknown[T: Missing]: ...  # error
class BoundPack[*Ts: int]: ...  # error
class BoundSpec[**P: int]: ...  # error
class TwoPacks[*As, *Bs]: ...  # error
def two_packs[*As, *Bs](a: tuple[*As], b: tuple[*Bs]) -> tuple[tuple[*As], tuple[*Bs]]: ...
type TwoPacksAlias[*As, *Bs] = tuple[tuple[*As], tuple[*Bs]]  # error

class Outer[T]:
    class Inner[S: dict[str, T]]: ...  # error
    def method[S: T](self, value: S) -> S: ...  # error

Bounded[int]  # error
Constrained[int]  # error
