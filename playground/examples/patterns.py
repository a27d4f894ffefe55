# Each case takes something away from the subject.
from dataclasses import dataclass
from math import pi
from typing import assert_never


@dataclass
class Circle:
    radius: float


@dataclass
class Square:
    side: float


def area(shape: Circle | Square | tuple[float, float]) -> float:
    match shape:
        case Circle():
            return pi * shape.radius**2
        case Square(side):
            return side * side
        case (width, height):
            return width * height
        case _:
            assert_never(shape)  # remove a case, and this complains
