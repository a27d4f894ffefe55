from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Final, Generic, ParamSpec, Protocol, Self, TypeAlias, TypeVar, overload

T = TypeVar("T")
S = TypeVar("S")
Out = TypeVar("Out", covariant=True)
In = TypeVar("In", contravariant=True)

class Cell(Generic[T]): ...
class Source(Generic[Out]): ...
class Sink(Generic[In]): ...
class Link(Generic[T, S]): ...

Implicit = Cell[Out]
Explicit: TypeAlias = Cell[Out]
Twice: TypeAlias = Implicit[Out]
Swapped: TypeAlias = Link[S, T]
Fixed: TypeAlias = Link[T, int]
Flipped: TypeAlias = Sink[T]

class A(Implicit[Out]): ...  # error
class B(Explicit[In]): ...  # error
class C(Twice[Out]): ...  # error
class D(Twice[T]): ...
class E(Swapped[T, Out]): ...  # error
class F(Fixed[T]): ...
class G(Flipped[In]): ...
class H(Flipped[Out]): ...  # error
class I(Sink[Flipped[Out]]): ...
class J(Source[Explicit[Out]]): ...  # error

# A protocol must declare the variance that its members imply.
class Reads(Protocol[Out]):
    def read(self) -> Out: ...
class ReadsInvariant(Protocol[T]):  # error
    def read(self) -> T: ...
class ReadsContravariant(Protocol[In]):  # error
    def read(self) -> Sequence[In]: ...
class Writes(Protocol[In]):
    def write(self, value: In) -> None: ...
class WritesInvariant(Protocol[T]):  # error
    def write(self, value: T) -> None: ...
class Both(Protocol[T]):
    def swap(self, value: T) -> T: ...
class Holds(Protocol[T]):
    value: T
class HoldsCovariant(Protocol[Out]):  # error
    value: Out
class Shows(Protocol[Out]):
    @property
    def value(self) -> Out: ...
class Sets(Protocol[T]):
    @property
    def value(self) -> T: ...
    @value.setter
    def value(self, value: T) -> None: ...
class Unused(Protocol[T]): ...  # error
class UnusedCovariant(Protocol[Out]): ...
class Made(Protocol[Out]):
    def __init__(self, value: Out) -> None: ...
class MadeInvariant(Protocol[T]):  # error
    def __init__(self, value: T) -> None: ...
class Lists(Protocol[T]):
    def all(self) -> list[T]: ...
class Visits(Protocol[Out]):
    def each(self, visit: Callable[[Out], None]) -> None: ...
class Inherits(Reads[Out], Writes[In], Protocol[Out, In]): ...
class InheritsBoth(Reads[T], Writes[T], Protocol[T]): ...
class Chains(Protocol[Out]):
    def next(self) -> "Chains[Out]": ...
    def value(self) -> Out: ...
class Copies(Protocol[Out]):
    def copy(self) -> Self: ...
    def merge(self: S, other: S) -> S: ...
    def value(self) -> Out: ...
class Makes(Protocol[In]):
    @classmethod
    def make(cls, value: In) -> None: ...
    @staticmethod
    def check(value: In) -> None: ...
class Picks(Protocol[T]):
    @overload
    def pick(self, value: None) -> T: ...
    @overload
    def pick(self, value: list[T]) -> None: ...
class Private(Protocol[T]):
    _value: T
P = ParamSpec("P")
class Calls(Protocol[P, Out]):
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Out: ...

class Checks(Generic[Out]):
    @staticmethod
    def check(value: Out) -> None: ...  # error

# Functions have no variance, and ignore that of their variables.
def same(value: Out) -> Out:
    return value

class Runner[**Q]:
    def run(self, *args: Q.args, **kwargs: Q.kwargs) -> None: ...
class Holder[**Q]:
    callback: Callable[Q, None]
class Subscriber[**Q]:
    def subscribe(self, callback: Callable[Q, None]) -> None: ...
class Factory[**Q]:
    def make(self) -> Callable[Q, None]: ...

r1: Runner[int] = Runner[object]()
r2: Runner[object] = Runner[int]()  # error
r3: Runner[...] = Runner[int]()
r4: Runner[int] = Runner[...]()
r5: Runner[int, int] = Runner[int]()  # error
h1: Holder[int] = Holder[object]()  # error
h2: Holder[object] = Holder[int]()  # error
h3: Holder[...] = Holder[int]()
h4: Holder[Concatenate[int, ...]] = Holder[int, str]()
s1: Subscriber[object] = Subscriber[int]()
s2: Subscriber[int] = Subscriber[object]()  # error
f1: Factory[int] = Factory[object]()
f2: Factory[object] = Factory[int]()  # error

def runner[**Q](function: Callable[Q, None]) -> Runner[Q]: ...
def holder[**Q](function: Callable[Q, None]) -> Holder[Q]: ...
def subscriber[**Q](function: Callable[Q, None]) -> Subscriber[Q]: ...
def named(size: int) -> None: ...
def renamed(count: int) -> None: ...
def keyword(*, size: int) -> None: ...
def optional(size: int = 0) -> None: ...
by_name = runner(named)
r6: Runner[int] = by_name
by_keyword = runner(keyword)
r7: Runner[int] = by_keyword  # error
# `Holder[int]` cannot spell a name, so a name does not tell them apart.
held = holder(named)
h5: Holder[int] = held
subscribed = subscriber(named)
s3: Subscriber[int] = subscribed

class Stores[**Q]:
    def __init__(self, callback: Callable[Q, None]) -> None:
        self._callback = callback
    def callback(self) -> Callable[Q, None]:
        return self._callback
st: Stores[int] = Stores[object](lambda _: None)

InP = ParamSpec("InP", contravariant=True)
OutP = ParamSpec("OutP", covariant=True)
AnyP = ParamSpec("AnyP", infer_variance=True)
BothP = ParamSpec("BothP", covariant=True, contravariant=True)  # error
MixedP = ParamSpec("MixedP", covariant=True, infer_variance=True)  # error

class OldPlain(Generic[P]):
    def run(self, *args: P.args, **kwargs: P.kwargs) -> None: ...
class OldRunner(Generic[InP]):
    def run(self, *args: InP.args, **kwargs: InP.kwargs) -> None: ...
    def make(self) -> Callable[InP, None]: ...
    def subscribe(self, callback: Callable[InP, None]) -> None: ...  # error
class OldSubscriber(Generic[OutP]):
    def subscribe(self, callback: Callable[OutP, None]) -> None: ...
    def run(self, *args: OutP.args, **kwargs: OutP.kwargs) -> None: ...  # error
    def make(self) -> Callable[OutP, None]: ...  # error
class OldInferred(Generic[AnyP]):
    def run(self, *args: AnyP.args, **kwargs: AnyP.kwargs) -> None: ...

o1: OldPlain[int] = OldPlain[object]()  # error
o2: OldRunner[int] = OldRunner[object]()
o3: OldRunner[object] = OldRunner[int]()  # error
o4: OldSubscriber[object] = OldSubscriber[int]()
o5: OldSubscriber[int] = OldSubscriber[object]()  # error
o6: OldInferred[int] = OldInferred[object]()
o7: OldInferred[object] = OldInferred[int]()  # error
