import os
from collections import namedtuple

from . import animals
from .tools.gates import cached, fail, same

Corner = namedtuple("Corner", "x y")
count = 0
width, height = 3, 4.0
root = os.getcwd()


def note():
    global count
    count += 1
    return count


class Field:
    def __init__(self, crop="grass"):
        self.crop = crop
        self.corner = Corner(width, height)
        self.next = None
        self.size = self.measure()

    def measure(self):
        if self.next:
            return self.next.size + 1
        return note()

    def join(self, other):
        self.next = Field(other)
        return self

    @cached
    def herd(self):
        return animals.Pen(animals.Cow(self.crop))

    def fence(self):
        class Post:
            depth = same(height)

        return Post()

    class Gate:
        def swing(self):
            return same(root)


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return "no" if n == 0 else even(n - 1)


def survey(field: Field | None):
    if field is None:
        fail("no field")
    spare = field.fence().depth
    return field.herd.take(0).label
