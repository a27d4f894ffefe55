from enum import Enum
from pathlib import Path
from typing import Any, Final, Literal, TypeVar, assert_type, TypeAlias
import typing
from typing import Literal as L

T = TypeVar("T")
class Suit(Enum):
    CLUBS = 1
    HEARTS = 2
    label: str
    def method(self) -> None: ...

Reading = Literal["r", "rb"]
Writing: TypeAlias = Literal["w"]
type Appending = Literal["a"]
NotLiteral = int | None
number = 3
LIMIT: Final = 3
suit = Suit.CLUBS
def function() -> None: ...

def valid(
    a: Literal[0x10, 0o7, 0b1, 1_000],
    b: Literal[-4, +4],
    c: Literal["text", b"bytes", u"unicode", r"raw", "two" "parts", ""],
    d: Literal[True, None, Suit.CLUBS],
    e: Literal[Reading, Writing, Appending],
    f: Literal[Literal[Literal[1], "x"], None],
    g: typing.Literal[1] | L[2],
    h: "Literal[Suit.HEARTS]",
    i: Literal["Suit.HEARTS"],
    j: Literal[None],
    k: Literal[100000000000000000000000000],
    l: Literal[1,],
) -> None:
    assert_type(a, Literal[16, 7, 1, 1000])
    assert_type(b, Literal[4, -4])
    assert_type(e, Literal["r", "rb", "w", "a"])
    assert_type(f, Literal[1, "x"] | None)
    assert_type(j, None)
    wrong: Literal[Suit.HEARTS] = i  # error

a: Literal[1 + 2]  # error
b: Literal["a".upper()]  # error
c: Literal[4 + 3j]  # error
d: Literal[3j]  # error
e: Literal[~1]  # error
f: Literal[not True]  # error
g: Literal[(1, 2)]  # error
h: Literal[{"a": 1}]  # error
i: Literal[[1]]  # error
j: Literal[Path]  # error
k: Literal[int]  # error
l: Literal[number]  # error
m: Literal[LIMIT]  # error
n: Literal[3.5]  # error
o: Literal[Any]  # error
p: Literal[...]  # error
q: Literal  # error
r: Literal[function]  # error
s: Literal[f""]  # error
t: Literal[Suit]  # error
u: Literal[Suit.method]  # error
v: Literal[NotLiteral]  # error
w: Literal[suit]  # error
x: Literal[-True]  # error
y: Literal[--1]  # error
z: Literal[()]  # error
aa: Literal[Suit.label]  # error
ab: Literal[1 | 2]  # error
ac: Literal[-"a"]  # error
ad: Literal[Suit.CLUBS.value]  # error
ae: Literal[list[int]]  # error
af: Literal[Missing]  # error
def generic(value: T, other: Literal[T]) -> T: ...  # error
Bad = Literal[3.5]  # error
