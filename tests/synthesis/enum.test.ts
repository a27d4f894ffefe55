import { test } from 'vitest';
import { check } from '../literate.js';

test('members are literals that know their names and values', () => {
  check(`
    from enum import Enum, StrEnum, auto

    class Suit(Enum):
        HEARTS = 1
        SPADES = "s"
        TRUMP = HEARTS

    class Mode(StrEnum):
        FAST = auto()

    def show(suit: Suit):
        reveal_type(suit.name)  # revealed: Literal['HEARTS', 'SPADES']
        reveal_type(suit.value)  # revealed: Literal[1, 's']

    reveal_type(Suit.TRUMP)  # revealed: Literal[Suit.HEARTS]
    reveal_type(Suit(1))  # revealed: Suit
    reveal_type(Mode.FAST.value)  # revealed: str
    Suit.HEARTS = 2  # error: reportAttributeAccessIssue
  `);
});

test('functions, descriptors, ignored and marked names are not members', () => {
  check(`
    from enum import Enum, member, nonmember

    class Step(Enum):
        _ignore_ = ["scratch"]
        scratch = 0
        FIRST, SECOND = 1, 2
        limit = nonmember(3)
        double = lambda self: 2
        label = property(lambda self: "")
        @member
        def THIRD(self): ...

    def show(step: Step):
        reveal_type(step.name)  # revealed: Literal['FIRST', 'SECOND', 'THIRD']
        reveal_type(step.limit)  # revealed: int
  `);
});

test('a constructor hides the values, unless _value_ is declared', () => {
  check(`
    from enum import Enum

    class Coin(Enum):
        _value_: int
        def __init__(self, cents: int, metal: str):
            self._value_ = cents
        DIME = 10, "nickel"

    reveal_type(Coin.DIME.value)  # revealed: int
  `);
});

test('a flag is more than its members', () => {
  check(`
    from enum import Flag

    class Access(Flag):
        READ = 1
        WRITE = 2

    def show(access: Access):
        if access is not Access.READ:
            reveal_type(access)  # revealed: Access
  `);
});

test('the call form takes names, pairs or a dictionary', () => {
  check(`
    from enum import Enum

    Plain = Enum("Plain", "A, B")
    Paired = Enum("Paired", [("A", "x")])
    Mapped = Enum("Mapped", {"A": b"x"})

    def show(plain: Plain):
        reveal_type(plain.name)  # revealed: Literal['A', 'B']

    reveal_type(Plain.A.value)  # revealed: int
    reveal_type(Paired.A.value)  # revealed: Literal['x']
    reveal_type(Mapped.A)  # revealed: Literal[Mapped.A]
    Plain.C  # error: reportAttributeAccessIssue
  `);
});
