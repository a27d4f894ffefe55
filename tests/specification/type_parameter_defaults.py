from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, Self, TypeAlias, TypeVar, TypeVarTuple, Unpack, assert_type, Protocol

T = TypeVar("T")
S = TypeVar("S")
Text = TypeVar("Text", default=str)
Count = TypeVar("Count", default=int)

class Misordered(Generic[Text, T]): ...  # error
class MisorderedByBases(dict[Text, T]): ...  # error
class Reordered(dict[Text, T], Generic[T, Text]): ...
MisorderedAlias: TypeAlias = dict[Text, T]  # error

class Table(Generic[Text, Count]):
    key: Text
assert_type(Table, type[Table[str, int]])
assert_type(Table[bytes], type[Table[bytes, int]])
assert_type(Table[bytes], type[Table[bytes]])
assert_type(Table(), Table[str, int])
assert_type(Table(), Table)
assert_type(Table().key, str)
Table[int, int, int]  # error

class Mixed(Generic[T, S, Text]): ...
assert_type(Mixed, type[Mixed[Any, Any, str]])
assert_type(Mixed[int, int](), Mixed[int, int, str])
Mixed[int]  # error
few: Mixed[int]  # error

def annotated(a: Table, b: Mixed, c: type[Table], d: type[Table[bytes]]) -> None:
    assert_type(a, Table[str, int])
    assert_type(b, Mixed[Any, Any, str])
    assert_type(c, type[Table[str, int]])
    assert_type(d(), Table[bytes, int])

@dataclass
class Box(Generic[Count]):
    value: Count | None = None
assert_type(Box(), Box[int])
assert_type(Box(""), Box[str])
wanted: Box[bytes] = Box()

P = ParamSpec("P", default=[str, int])
Dots = ParamSpec("Dots", default=...)
Q = ParamSpec("Q", default=P)
BadP = ParamSpec("BadP", default=int)  # error
class Hook(Generic[P]):
    call: Callable[P, None]
assert_type(Hook, type[Hook[str, int]])
assert_type(Hook(), Hook[[str, int]])
assert_type(Hook[[bool]](), Hook[bool])
assert_type(Hook().call, Callable[[str, int], None])
class Loose(Generic[Dots]): ...
assert_type(Loose(), Loose[...])
class Hooks(Generic[P, Q]): ...
assert_type(Hooks[[int]](), Hooks[[int], [int]])

Ts = TypeVarTuple("Ts", default=Unpack[tuple[str, int]])
Us = TypeVarTuple("Us")
BadTs = TypeVarTuple("BadTs", default=tuple[int])  # error
class Row(Generic[*Ts]):
    cells: tuple[*Ts]
assert_type(Row, type[Row[*tuple[str, int]]])
assert_type(Row(), Row[str, int])
assert_type(Row[bool](), Row[bool])
assert_type(Row[()]().cells, tuple[()])
assert_type(Row().cells, tuple[str, int])

class Ambiguous(Generic[*Us, Count]): ...  # error
class Clear(Generic[*Us, P]):
    cells: tuple[*Us]
    call: Callable[P, None]
assert_type(Clear[int, str], type[Clear[int, str, [str, int]]])
assert_type(Clear[int, [bytes]]().call, Callable[[bytes], None])
assert_type(Clear[int, str]().cells, tuple[int, str])
class Before(Generic[Count, *Us]): ...  # error
class BothDefault(Generic[*Ts, P]): ...
assert_type(BothDefault(), BothDefault[str, int, [str, int]])

Fits = TypeVar("Fits", bound=float, default=int)
Misfits = TypeVar("Misfits", bound=str, default=int)  # error
Listed = TypeVar("Listed", float, str, default=float)
Unlisted = TypeVar("Unlisted", float, str, default=int)  # error
AnyDefault = TypeVar("AnyDefault", float, str, default=Any)
WrongKind = TypeVar("WrongKind", default=P)  # error
NoneDefault = TypeVar("NoneDefault", default=None)

def pick(value: int | set[Count]) -> Count: ...
assert_type(pick(0), int)
assert_type(pick({""}), str)
def after(first: Text, second: T) -> tuple[Text, T]: ...  # error

class Node(Generic[Count]):
    def copy(self, /) -> Self: ...
    @classmethod
    def make(cls) -> Self: ...
    @staticmethod
    def zero() -> Count: ...
assert_type(Node.copy, Callable[[Node[int]], Node[int]])
assert_type(Node.copy(Node()), Node[int])
assert_type(Node.make(), Node[int])
assert_type(Node.zero(), int)

class New[A = int, *Bs = *tuple[str], **C = [bytes]]: ...
assert_type(New(), New[int, str, [bytes]])
class NewMisordered[A = int, B]: ...  # error
class NewAmbiguous[*As, B = int]: ...  # error
class NewMisfit[A: str = int]: ...  # error
type Pairs[A = int] = list[tuple[A, A]]
def aliased(pairs: Pairs) -> None:
    assert_type(pairs, list[tuple[int, int]])
