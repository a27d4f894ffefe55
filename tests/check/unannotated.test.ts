// Working code whose shape no annotation states, each kind with a neighbour that must still be reported.
import { describe, test } from 'vitest';
import { check } from '../literate.js';

describe('an unannotated decorator', () => {
  test.each([
    ['adds a positional argument', '(*args, **kwargs)', 'fn(0, *args, **kwargs)', 'f(1)'],
    ['adds a keyword', '(*args, **kwargs)', 'fn(*args, b=0, **kwargs)', 'f(1)'],
    ['stores a keyword', '(*args, **kwargs)', 'kwargs["b"] = 0; fn(*args, **kwargs)', 'f(1)'],
    ['takes a keyword out', '(*args, **kwargs)', 'kwargs.pop("c"); fn(*args, **kwargs)', 'f(1, 2, c=3)'],
    ['has a keyword of its own', '(*args, c=0, **kwargs)', 'fn(*args, **kwargs)', 'f(1, 2, c=3)'],
    ['has a default', '(a, b=0)', 'fn(a, b)', 'f(1)'],
    ['hands the function to another', '(*args)', 'print(fn, args)', 'f(1)'],
  ])('whose wrapper %s frees the calls', (_, parameters, body, call) =>
    check(`
      import functools
      def decorate(fn):
          @functools.wraps(fn)
          def wrapper${parameters}:
              ${body}
          return wrapper
      @decorate
      def f(a, b): ...
      ${call}
    `),
  );

  test('that hands the arguments on, or only notes the function, leaves the calls checked', () =>
    check(`
      import functools
      HOOKS = []
      def log(level):
          def decorate(fn):
              @functools.wraps(fn)
              def wrapper(self, *args, **kwargs):
                  print(fn.__name__, kwargs.get("a"), args[0])
                  return fn(self, *args, **kwargs)
              return wrapper
          return decorate
      def register(fn):
          HOOKS.append(fn)
          return fn
      class Service:
          @log(1)
          def run(self, a): ...
          @register
          def stop(self, a): ...
      Service().run()  # error: reportCallIssue
      Service().stop()  # error: reportCallIssue
      Service().run.calls  # error: reportFunctionMemberAccess
    `));

  test('that cannot be seen may do anything, but arguments that have a place must fit it', () =>
    check(`
      from absent import task  # error: reportMissingImports
      @task
      def send(to: str): ...
      send()
      send.delay("a")
      send(1)  # error: reportArgumentType
    `));

  test('of a class may give it a constructor, unless its code shows otherwise', () =>
    check(`
      from absent import record  # error: reportMissingImports
      def fill(cls):
          cls.__init__ = lambda self, *values: None
          return cls
      def keep(cls):
          return cls
      @record
      class Point:
          x: int
      @fill
      class Row: ...
      @keep
      class Plain: ...
      @record
      class Own:
          def __init__(self): ...
      print(Point(1), Point(x=1), Row(1, 2))
      Plain(1)  # error: reportCallIssue
      Own(1)  # error: reportCallIssue
    `));

  test('gives the attributes that it sets', () =>
    check(`
      def mark(subject):
          subject.marked = True
          return subject
      @mark
      def f(): ...
      @mark
      class Base: ...
      class Child(Base): ...
      print(f.marked, Child.marked, Child().marked)
      f.other  # error: reportFunctionMemberAccess
      Child.other  # error: reportAttributeAccessIssue
    `));

  test('changes the result only if its wrapper returns something else', () =>
    check(`
      from typing import assert_type
      def listed(fn):
          def wrapper(*args):
              return list(fn(*args))
          return wrapper
      def awaited(fn):
          async def wrapper(*args):
              return await fn(*args)
          return wrapper
      @listed
      def numbers():
          yield 1
      @awaited
      async def fetch() -> int: ...
      async def main():
          numbers().append(2)
          numbers().send(None)  # error: reportAttributeAccessIssue
          assert_type(await fetch(), int)
    `));
});

test('a metaclass gives the attributes that it sets, to classes and their instances', () =>
  check(`
    class Declarative(type):
        def __new__(mcs, name, bases, namespace):
            namespace["fields"] = {}
            made = super().__new__(mcs, name, bases, namespace)
            setattr(made, "label", name)
            made.options = {}
            return made
        def __init__(cls, *args):
            cls.registry = []
    class Resource(metaclass=Declarative):
        def show(self):
            print(self.fields, self.label, self.options, self.registry, Resource.options)
            self.option  # error: reportAttributeAccessIssue
  `));

test("a method's inner function sets attributes through the method's receiver alone", () =>
  check(`
    class Probe:
        def watch(self):
            def note(value):
                self.seen = value
            def other(self):
                self.elsewhere = 1
            return note, other
    print(Probe().seen)
    Probe.seen  # error: reportAttributeAccessIssue
    Probe().elsewhere  # error: reportAttributeAccessIssue
  `));

test('an attribute that is only ever None is left for others to fill', () =>
  check(`
    class View:
        model = None
        declared: None = None
        def __init__(self):
            self.socket = None
            self.name = None
        def rename(self):
            self.name = "a"
        def run(self):
            factory = self.model
            factory().save()
            self.socket.send(b"")
            print(self.model(), self.model[0], -self.model, self.model + 1, [each for each in View.model])
            with self.socket: print(len(self.model), "a" in self.model)
            self.name.upper()  # error: reportOptionalMemberAccess
            self.declared.upper()  # error: reportOptionalMemberAccess
  `));

test('an unannotated method that returns a constant promises only its class', () =>
  check(`
    from typing import Literal
    class Format:
        def is_binary(self): return True
        def mode(self): return "rb", 0
        def size(self): return 0
        def stated(self) -> Literal[0]: return 0
    class Text(Format):
        def is_binary(self): return False
        def mode(self): return "r", 1
        def size(self): return "none"  # error: reportIncompatibleMethodOverride
        def stated(self): return 1  # error: reportIncompatibleMethodOverride
  `));

test('an inner Meta owes nothing to that of a base', () =>
  check(`
    class Schema:
        class Meta: ...
        class Row: ...
    class Books(Schema):
        class Meta: ...
        class Row: ...  # error: reportIncompatibleVariableOverride
  `));

test('an Any beside known values does not bring back the None that was declared', () =>
  check(`
    from typing import Any
    def pick(name: str | None, settings: object, anything: Any):
        name = name or getattr(settings, "NAME", "default")
        name.upper()
        name = getattr(settings, "NAME", None)
        name.upper()  # error: reportOptionalMemberAccess
        name = anything
        name.upper()  # error: reportOptionalMemberAccess
  `));

test('the variants of a function may differ in results that are only inferred', () =>
  check(`
    if input():
        def backlog(): return 1
        def size(a): ...  # error: reportRedeclaration
    else:
        def backlog(): return None
        def size(a, b): ...
  `));
