// Valid code of kinds that real packages hold, each with a neighbour that must still be reported.
import { expect, test } from 'vitest';
import { check } from '../literate.js';
import { projectWith } from './project.js';

test('a name in __slots__ is an attribute', () =>
  check(`
    class Message(str):
        __slots__ = ("record",)
    message = Message()
    message.record = 1
    print(Message().record)
    message.other = 1  # error: reportAttributeAccessIssue
  `));

test('a function that is stored on an instance does not bind, beside one of the class that does', () =>
  check(`
    def log(text: str) -> None: ...
    class Parser:
        def parse_slowly(self, text: str) -> None: ...
        parse = parse_slowly
        def trace(self) -> None:
            self.parse = log
    Parser().parse("")
    Parser().parse("", "")  # error: reportCallIssue
  `));

test('a default of unknown type does not make getattr give None', () =>
  check(`
    def name_of(value: object, default):
        getattr(value, "name", default).upper()
        getattr(value, "name", None).upper()  # error: reportOptionalMemberAccess
  `));

test('an implementation may spell out the keywords that its overloads unpack', () =>
  check(`
    from typing import TypedDict, Unpack, overload
    class Options(TypedDict, total=False):
        retries: int
    @overload
    def fetch(key: int, **options: Unpack[Options]) -> int: ...
    @overload
    def fetch(key: str, **options: Unpack[Options]) -> str: ...
    def fetch(key: int | str, *, retries: int = 0) -> int | str: ...
    @overload
    def store(key: int, **options: Unpack[Options]) -> int: ...
    @overload
    def store(key: str, **options: Unpack[Options]) -> str: ...
    def store(key: int | str) -> int | str: ...  # error: reportInconsistentOverload
  `));

test('an unannotated parameter takes the annotation of its base only in the same signature', () =>
  check(`
    class Base:
        def add(self, other: object, /): ...
        def remove(self, other: object): ...
    class Child(Base):
        def add(self, other):
            len(other)
        def remove(self, other):
            len(other)  # error: reportArgumentType
  `));

test('a value in parentheses is reported, and silenced, where they open', () => {
  const text = [
    'first: int = (  # "(" is no end',
    '    # nor is this (',
    '    "a" + "b"',
    ')',
    'second: int = (  # type: ignore',
    '    "a" + "b"',
    ')',
    'len(',
    '    3',
    ')',
  ].join('\n');
  expect(
    projectWith({ 'main.py': text })('main.py').map(({ line, marked }) => [line, marked[0], marked.at(-1)]),
  ).toEqual([
    [1, '(', ')'],
    [9, '3', '3'],
  ]);
});
