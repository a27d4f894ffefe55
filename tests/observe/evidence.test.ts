import { describe, test } from 'vitest';
import { observe } from './observed.js';

describe('containers', () => {
  test('hold what is stored in them later', () =>
    observe(`
      def collect():
          rows, names, index, groups = [], set(), {}, {}
          rows.append(1)
          rows.extend([2.5])
          names.add("a")
          index["a"] = b""
          groups.setdefault(1, []).append("a")
          reveal_type(rows)  # observed: list[int | float]
          reveal_type(names)  # observed: set[str]
          reveal_type(index)  # observed: dict[str, bytes]
          reveal_type(groups)  # observed: dict[int, list[str]]
          for key, value in index.items():
              reveal_type(value.upper())  # observed: bytes
    `));

  test('are filled through self, from outside, and from other files', () =>
    observe(
      `
      from collections import defaultdict
      HOOKS = []
      class Shelf:
          def __init__(self):
              self.books = []
              self.by_year = defaultdict(list)
          def add(self, title):
              self.by_year[1999].append(title)
          def first(self):
              reveal_type(self.books[0])  # observed: bytes
              reveal_type(self.by_year)  # observed: defaultdict[int, list[str]]
              reveal_type(HOOKS)  # observed: list[float]
      `,
      {
        'use.py': `
          import main
          shelf = main.Shelf()
          shelf.add("Emma")
          shelf.books.append(b"")
          main.HOOKS.append(1.5)
        `,
      },
    ));

  test('a name that is used again for another list keeps the two apart', () =>
    observe(`
      def twice():
          rows = []
          rows.append(1)
          reveal_type(rows)  # observed: list[int]
          rows = []
          rows.append("a")
          reveal_type(rows)  # observed: list[str]
    `));
});

describe('parameters', () => {
  test('are what calls pass, several calls deep, under any name', () =>
    observe(
      `
      def outer(a, *, flag=None):
          middle(b=a)
          reveal_type(flag)  # observed: bool | None
      def middle(b):
          inner(0, b)
      def inner(_, c):
          reveal_type(c)  # observed: str | bytes
          if isinstance(c, str):
              return
          reveal_type(c)  # observed: bytes
      `,
      { 'tests/test_it.py': 'from main import outer as run\nrun("a")\nrun(b"", flag=True)' },
    ));

  test('are not told by a namesake of another class or module', () =>
    observe(
      `
      class Store:
          def save(self, item):
              reveal_type(item)  # observed: int
      class Picture:
          def save(self, path): ...
      def load(path):
          reveal_type(path)  # observed: nothing
      Store().save(1)
      Picture().save("a.png")
      `,
      { 'other.py': 'def load(size): ...\nload(1)' },
    ));

  test('pass through constructors, super() and cls', () =>
    observe(`
      class Base:
          def __init__(self, size):
              reveal_type(size)  # observed: bytes | float | str
          @classmethod
          def make(cls):
              return cls(1.5)
      class Plain(Base): ...
      class Own(Base):
          def __init__(self, name):
              super().__init__(name)
      Plain(b"")
      Own("a")
    `));

  test('reach overrides, and their siblings', () =>
    observe(`
      class Shape:
          def draw(self, pen): ...
      class Circle(Shape):
          def draw(self, pencil):
              reveal_type(pencil)  # observed: str
          def fill(self, colour): ...
      def show(shape: Shape):
          shape.draw("a")

      class Reader:
          def feed(self, data): ...
      class Quick(Reader):
          def feed(self, data): ...
      class Slow(Reader):
          def feed(self, data):
              reveal_type(data)  # observed: bytes
      Quick().feed(b"")
    `));

  test('are forwarded by *args and **kwargs', () =>
    observe(`
      def target(first, second, option=None):
          reveal_type(second)  # observed: str
          reveal_type(option)  # observed: float | None
      def relay(tag, *args, **kwargs):
          reveal_type(kwargs.get("option"))  # observed: float | None
          target(*args, **kwargs)
      relay("tag", 1, "a", option=1.5)
    `));

  test('pass through decorators, both ways', () =>
    observe(`
      def encoded(function):
          def wrapper(text):
              reveal_type(text)  # observed: str
              return function(text, b"")
          return wrapper
      @encoded
      def send(text, payload):
          reveal_type(payload)  # observed: bytes
      send("a")
    `));

  test('are given to callbacks, and to functions that are kept in tables', () =>
    observe(`
      import re
      from functools import partial
      class Bus:
          def __init__(self):
              self.listeners = []
          def on(self, listener):
              self.listeners.append(listener)
          def emit(self):
              for listener in self.listeners:
                  listener(1.5)
      def heard(event):
          reveal_type(event)  # observed: float
      def add(operand):
          reveal_type(operand)  # observed: bytes
      def replace(found):
          reveal_type(found)  # observed: Match[str]
      def length(word):
          reveal_type(word)  # observed: str
      def scaled(factor, value):
          reveal_type((factor, value))  # observed: tuple[int, str]
      Bus().on(heard)
      TABLE = {"+": add}
      TABLE["+"](b"")
      re.sub("a", replace, "text")
      sorted(["a"], key=length)
      partial(scaled, 2)("a")
    `));

  test('many classes of a family are their base, and None alone says nothing', () =>
    observe(`
      class Node: ...
      class A(Node): ...
      class B(Node): ...
      class C(Node): ...
      class D(Node): ...
      class E(Node): ...
      def show(node, parent):
          reveal_type(node)  # observed: Node
          reveal_type(parent)  # observed: nothing
      show(A(), None), show(B(), None), show(C(), None), show(D(), None), show(E(), None)
    `));

  test('an annotation is never second-guessed', () =>
    observe(`
      from typing import Any
      def take(anything: Any, number: float):
          reveal_type(anything)  # observed: nothing
          reveal_type(number)  # observed: nothing
      take("a", 1)
    `));
});

describe('attributes and results', () => {
  test('come from constructors and from stores outside the class', () =>
    observe(`
      class Leaf:
          parent = None
          def __init__(self, label):
              self.label = label
          def describe(self):
              reveal_type(self.parent)  # observed: Tree | None
              return self.label
          @property
          def title(self):
              return self.label.title()
      class Tree:
          def adopt(self, leaf):
              leaf.parent = self
      Tree().adopt(Leaf("a"))
      def show(leaf: Leaf):
          reveal_type(leaf.describe())  # observed: str
          reveal_type(leaf.title)  # observed: str
    `));

  test('a mixin has those of the classes that use it', () =>
    observe(`
      class Greets:
          def greet(self):
              reveal_type(self.name)  # observed: str
              reveal_type(self.age())  # observed: int
      class Named:
          def __init__(self):
              self.name = "a"
      class Person(Greets, Named):
          def age(self):
              return 1
    `));

  test('an abstract method gives what its overrides do', () =>
    observe(`
      class Source:
          def read(self):
              raise NotImplementedError
          def use(self):
              reveal_type(self.read())  # observed: bytes
      class File(Source):
          def read(self):
              return b""
    `));

  test('are for each call, where its arguments decide', () =>
    observe(`
      class Point:
          def __init__(self, x):
              self.x = x
          def show(self):
              reveal_type(self.x)  # observed: int | str
      def first(items):
          return items[0]
      def use(numbers, words):
          reveal_type(first(numbers))  # observed: float
          reveal_type(first(words))  # observed: bytes
      use([1.5], [b""])
      reveal_type(Point(1).x)  # observed: int
      named = Point("a")
      reveal_type(named.x)  # observed: str
    `));

  test('generators, iterators and coroutines carry them', () =>
    observe(`
      class Bag:
          def __init__(self, items):
              self.items = items
          def __iter__(self):
              yield from self.items
          async def last(self):
              return self.items[-1]
      async def use(bag):
          for item in bag:
              reveal_type(item)  # observed: str
          reveal_type(await bag.last())  # observed: str
      use(Bag(["a"]))
    `));

  test('a value that goes round in a circle comes to rest', () =>
    observe(`
      def ping(value):
          reveal_type(value)  # observed: int
          return pong(value)
      def pong(value):
          return ping(value)
      ping(1)
    `));
});

describe('where no value is seen to arrive', () => {
  test('tests and docstrings tell', () =>
    observe(`
      class Order: ...
      def tested(value):
          reveal_type(value)  # observed: Order
          assert isinstance(value, Order)
      def sphinx(a, b):
          """
          :param Order a: the order
          :type b: list of str
          """
          reveal_type((a, b))  # observed: tuple[Order, list[str]]
      def google(a):
          """
          Args:
              a (dict[str, Order], optional): the orders
          Returns:
              Order: the first
          """
          reveal_type(a)  # observed: dict[str, Order]
          return missing
      def numpy(a):
          """
          Parameters
          ----------
          a : :class:\`Order\` or None
          """
          reveal_type(a)  # observed: Order | None
          reveal_type(google(missing))  # observed: Order
    `));

  test('a call outranks a docstring', () =>
    observe(`
      def send(data):
          """:type data: str"""
          reveal_type(data)  # observed: bytes
      send(b"")
    `));

  test('what it is passed to tells', () =>
    observe(`
      def typed(size: complex): ...
      def relay(value):
          reveal_type(value)  # observed: complex
          typed(value)
    `));

  test("a visitor's method is named for its class", () =>
    observe(`
      import ast
      class Leaf: ...
      class Finder:
          def visit_Call(self, node):
              reveal_type(node.func)  # observed: expr
      class Walker:
          def walk(self, node):
              getattr(self, "enter_" + type(node).__name__)(node)
          def enter_Leaf(self, node):
              reveal_type(node)  # observed: Leaf
          def add_Leaf(self, label):
              reveal_type(label)  # observed: nothing
    `));

  test('the members that are used tell, if one class or family has them all', () =>
    observe(`
      class Store:
          def save(self): ...
          def flush_all(self): ...
      class Picture:
          def save(self): ...
      def use(a, b, c, d):
          a.save(), a.flush_all()
          b.strip()
          c.nobody_has_this()
          d.lower is None
          reveal_type(a)  # observed: Store
          reveal_type(b)  # observed: str
          reveal_type(c)  # observed: nothing
          reveal_type(d)  # observed: nothing
    `));
});
