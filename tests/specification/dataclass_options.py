from dataclasses import KW_ONLY, InitVar, dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar, assert_type, dataclass_transform

T = TypeVar("T")

@dataclass(frozen=True)
class Frozen:
    size: int
    def grow(self) -> None:
        self.size = 2  # error

@dataclass
class Thawed:
    size: int

frozen = Frozen(1)
frozen.size = 2  # error
frozen.size += 1  # error
del frozen.size  # error
frozen.other = 1  # error

@dataclass
class Melts(Frozen): ...  # error
@dataclass(frozen=True)
class Freezes(Thawed): ...  # error
@dataclass(frozen=True)
class Stays(Frozen):
    name: str
Stays(1, "").size = 2  # error
class Plain(Frozen): ...
Plain(1).size = 2  # error
@dataclass
class Indirect(Plain): ...  # error

@dataclass(frozen=True)
class Wide:
    value: object
    shared: ClassVar[int] = 0
@dataclass(frozen=True)
class Narrow(Wide):
    value: int
Wide.shared = 1

@dataclass
class Point:
    x: int
    y: int = field(kw_only=True, default=0)
    z: str = ""
    _: KW_ONLY
    label: str = ""
assert_type(Point.__match_args__, tuple[Literal["x"], Literal["z"]])

@dataclass(match_args=False)
class Unmatched:
    x: int
Unmatched.__match_args__  # error

@dataclass(match_args=True)
class Own:
    __match_args__ = ("y",)
    x: int
    y: str
assert_type(Own.__match_args__, tuple[Literal["y"]])

@dataclass
class Empty:
    __match_args__ = ()
    x: int
assert_type(Empty.__match_args__, tuple[()])

@dataclass(init=False)
class Uninitialised:
    x: int
assert_type(Uninitialised.__match_args__, tuple[Literal["x"]])

@dataclass(kw_only=True)
class Keywords:
    x: int
assert_type(Keywords.__match_args__, tuple[()])

@dataclass
class Skips:
    x: int = field(init=False)
    y: str
assert_type(Skips.__match_args__, tuple[Literal["y"]])

def match(value: object) -> None:
    match value:
        case Point(x, z):
            assert_type(z, str)
        case Point(_, _, _):  # error
            pass
        case Unmatched(_):  # error
            pass
        case Own(y):
            assert_type(y, str)
        case Keywords(_):  # error
            pass

def column(*, init: bool = True, default: Any = ..., alias: str | None = None, kw_only: bool = False) -> Any: ...

@dataclass_transform(kw_only_default=True, field_specifiers=(column,))
class Model:
    ignored: str
    def __init_subclass__(cls, *, frozen: bool = False, kw_only: bool = True, order: bool = False, init: bool = True) -> None: ...

@dataclass_transform(kw_only_default=True, field_specifiers=(column,))
class Meta(type):
    ignored: str

class ByMeta(metaclass=Meta):
    def __init_subclass__(cls, *, frozen: bool = False, kw_only: bool = True, order: bool = False) -> None: ...

class User(Model, frozen=True):
    key: int = column()
    name: str = column(alias="login", default="")
    cached: int = column(init=False)
class Guest(User, frozen=False): ...  # error
class Visitor(User): ...  # error
class Ordered(Model, order=True, kw_only=False):
    key: int
class Misspelt(Model, frozn=True): ...  # error
class Locked(Ordered, frozen=True): ...  # error

user = User(key=1, login="")
User(1)  # error
User(key=1, name="")  # error
User(key=1, cached=1)  # error
User(key=1, ignored="")  # error
user.key = 2  # error
user.ignored = ""
user < user  # error
Ordered(1) < Ordered(2)
Ordered(1) < user  # error

class Account(ByMeta, frozen=True):
    key: int = column()
    name: str = column(alias="login", default="")
class Sub(Account, frozen=False): ...  # error
class Ranked(ByMeta, order=True):
    key: int
account = Account(key=1, login="")
Account(1)  # error
account.key = 1  # error
account < account  # error
Ranked(key=1) < Ranked(key=2)

@dataclass_transform(frozen_default=True)
class Value(Generic[T]):
    inner: T
class Amount(Value[int]):
    cents: int
Amount(1).cents = 2  # error
class Wrapper(Value[T]):
    item: T
assert_type(Wrapper(1), Wrapper[int])

@dataclass_transform(frozen_default=True)
class ValueMeta(type): ...
class Base(Generic[T], metaclass=ValueMeta): ...
class Price(Base[int]):
    cents: int
Price(cents=1).cents = 2  # error

@dataclass_transform()
class WithInit:
    def __init__(self, anything: str) -> None: ...
class Made(WithInit):
    size: int
Made(1)
Made("")  # error

@dataclass_transform(unheard_of=True)  # error
class Odd: ...

flag = bool(input())
@dataclass_transform(kw_only_default=flag)  # error
class Computed: ...

def option(*, default: Any = ..., factory: Any = ...) -> Any: ...
@dataclass_transform(field_specifiers=(option,))
class Settings: ...
class Overdone(Settings):
    size: int = option(default=1, factory=int)  # error
