from enum import Enum, Flag, IntFlag, auto, IntEnum, StrEnum
from typing import Literal, Never, assert_never, assert_type

class Suit(Enum):
    CLUBS = 1
    HEARTS = 2
    SPADES = 3
    PIKES = SPADES

def by_identity(suit: Suit) -> None:
    if suit is Suit.CLUBS or suit is Suit.HEARTS:
        assert_type(suit, Literal[Suit.CLUBS, Suit.HEARTS])
    else:
        assert_type(suit, Literal[Suit.SPADES])
    assert_type(suit, Suit)

def by_equality(suit: Suit) -> None:
    if suit != Suit.CLUBS:
        assert_type(suit, Literal[Suit.HEARTS, Suit.SPADES])

def by_match(suit: Suit) -> None:
    match suit:
        case Suit.CLUBS | Suit.HEARTS:
            pass
        case Suit.PIKES:
            assert_type(suit, Literal[Suit.SPADES])
        case _:
            assert_type(suit, Never)
            assert_never(suit)

def whole(suit: Suit, members: list[Literal[Suit.CLUBS, Suit.HEARTS, Suit.SPADES]]) -> None:
    every: Literal[Suit.CLUBS, Suit.HEARTS, Suit.SPADES] = suit
    suits: list[Suit] = members

def part(suit: Suit) -> None:
    some: Literal[Suit.CLUBS, Suit.HEARTS] = suit  # error

def from_object(value: object) -> Suit:
    if value is not Suit.CLUBS and value is not Suit.HEARTS:
        raise ValueError
    return value

class Access(Flag):
    READ = 1
    WRITE = 2

def flags(access: Access) -> None:
    if access is Access.READ or access is Access.WRITE:
        pass
    else:
        assert_type(access, Access)

def flags_by_match(access: Access) -> None:
    match access:
        case Access.READ | Access.WRITE:
            pass
        case _:
            assert_type(access, Access)

def flags_are_open(access: Access) -> None:
    every: Literal[Access.READ, Access.WRITE] = access  # error

def flags_assert(access: Access) -> None:
    if access is Access.READ:
        return
    assert_type(access, Literal[Access.WRITE])  # error

assert_type(Access.READ | Access.WRITE, Access)

class Lone(Enum):
    ONLY = 1

def lone(value: Lone) -> None:
    assert_type(value, Literal[Lone.ONLY])
