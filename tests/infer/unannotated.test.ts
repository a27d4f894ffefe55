import { expect, test } from 'vitest';
import { computedTypeOf, returnTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { takeLimitNotices } from '../../src/python/program/marks.js';
import { analyse, check } from '../literate.js';

test('a descriptor that calls the method it decorates reads as a property', () => {
  check(`
    class lazy:
        def __init__(self, getter): self.getter = getter
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__["key"] = self.getter(instance)
            return value
    class classproperty(property):
        def __get__(self, instance, owner=None):
            assert self.fget
            return self.fget(owner)
    class binding:
        def __init__(self, method): self.method = method
        def bind(self, instance): return b""
        def __get__(self, instance, owner): return self.bind(instance)
    class Form[T]:
        @lazy
        def fields(self): return ["name"]
        @lazy
        def first(self) -> T: ...
        @classproperty
        def label(cls): return 1.5
        @binding
        def other(self): return 1
    form = Form[int]()
    reveal_type(form.fields)  # revealed: list[str]
    reveal_type(form.first)  # revealed: int
    reveal_type(Form.fields)  # revealed: lazy | Unknown
    reveal_type(Form.label)  # revealed: float
    reveal_type(form.label)  # revealed: float
    reveal_type(form.other)  # revealed: Literal[b'']
    form.fields = ["age"]
  `);
});

test('a parameter is inherited from a generic base, through methods that annotate nothing', () => {
  check(`
    class Sink[T]:
        def put(self, item: T): ...
        def convert[U](self, item: U) -> U: ...
    class TextSink(Sink[str]):
        def put(self, item):
            reveal_type(item)  # revealed: str
        def convert(self, item):
            return reveal_type(item)  # revealed: Unknown
    class LoudSink(TextSink):
        def put(self, item):
            reveal_type(item)  # revealed: str
  `);
});

test('a default that is a LiteralString suggests any string', () => {
  check(`
    import os
    def split(separator=os.sep):
        reveal_type(separator)  # revealed: str
  `);
});

test('an item that is stored in a container of unknown values is read back', () => {
  check(`
    def tally():
        counts = {}
        counts["a"] = 1.5
        reveal_type(counts["a"])  # revealed: float
  `);
});

test('type() with three arguments makes a class of its bases', () => {
  check(`
    class Base:
        size: int
    Made = type("Made", (Base,), {"extra": 1})
    def use(made: Made):
        reveal_type(Made())  # revealed: Made
        reveal_type(made.size)  # revealed: int
        reveal_type(made.extra)  # revealed: Unknown
    type("Faulty", (), 3)  # error: reportArgumentType
  `);
});

test('any target of a chained assignment can say what is expected', () => {
  check(`
    class Node:
        children: list[int]
    def fill(node: Node):
        children = node.children = []
        reveal_type(children)  # revealed: list[int]
  `);
});

test('an attribute that a subclass only resets keeps what its base stores', () => {
  check(`
    class Protocol:
        def __init__(self): self.parser = bytearray()
    class Handler(Protocol):
        def close(self): self.parser = None
    reveal_type(Handler().parser)  # revealed: bytearray | None
  `);
});

test('a variable that an inner function fills is not taken to stay None', () => {
  check(`
    def connect(run):
        winner = None
        declared: str | None = None
        def attempt():
            nonlocal winner, declared
            winner, declared = 1.5, "a"
        run(attempt)
        reveal_type(winner)  # revealed: float | None
        reveal_type(declared)  # revealed: str | None
  `);
});

test('formatting an unknown value gives text', () => {
  check(`
    def f(value):
        reveal_type("<%s>" % value)  # revealed: str
        reveal_type(b"<%s>" % value)  # revealed: bytes
        reveal_type("<" + value)  # revealed: Unknown
  `);
});

test('what is stored through an unannotated setter is read back', () => {
  check(`
    class Field:
        @property
        def choices(self): return self._choices
        @choices.setter
        def choices(self, value): self._choices = value
        def reset(self):
            self.choices = ["a"]
            reveal_type(self.choices)  # revealed: list[str]
  `);
});

test('a container that was made with None alone may hold anything later', () =>
  check(`
    class Bag:
        def __init__(self, extra):
            self._values = {"name": None}
            self._values.update(extra)
        def __getattr__(self, key):
            return self._values[key]
    reveal_type(Bag({}).name)  # revealed: Unknown | None
    Bag({}).name.upper()
    slots = [None] * 3
    slots[0] = 1
    nothing: list[None] = [None]
    nothing[0] = 1  # error
  `));

test('a function that nests its own results comes to rest with their outer classes, and meets no limit', () => {
  const { engine, module } = analyse({
    'main.py': `
      def plain(value):
          if isinstance(value, dict):
              return {str(key): plain(item) for key, item in value.items()}
          if isinstance(value, list):
              return [plain(item) for item in value]
          return 1.5
      plain`,
  });
  const fn = computedTypeOf(engine, module, module.file.module.statements.at(-1).value);
  const members = returnTypeOf(engine, fn).args.map((member) => printType(engine, member));
  expect(members.sort()).toEqual(['dict[str, Unknown]', 'float', 'list[Unknown]']);
  expect(takeLimitNotices(engine)).toEqual([]);
});

test('a tuple that a method lengthens has any length, and a generator may yield lists of itself', () =>
  check(`
    class Query:
        def __init__(self): self.parts = ()
        def add(self, part: str): self.parts += (part,)
        def __iter__(self):
            yield 1.5
            yield list(Query())
    reveal_type(Query().parts)  # revealed: tuple[str, ...]
    reveal_type(next(iter(Query())))  # revealed: float | list[Unknown]
  `));

test("a function that returns a type guard's result is no guard", () =>
  check(`
    import inspect
    class Slot:
        kind: object
    def holds_class(slot):
        return inspect.isclass(slot.kind)
    def use(slot: Slot):
        reveal_type(holds_class(slot))  # revealed: bool
        if holds_class(slot):
            reveal_type(slot)  # revealed: Slot
  `));
