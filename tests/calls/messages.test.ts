import { expect, test } from 'vitest';
import { createContext } from '../../src/python/infer/context.js';
import { infer } from '../../src/python/infer/expressions/expression.js';
import { analyse } from '../literate.js';

const DEFINITIONS = `
from abc import ABC, abstractmethod
from typing import Callable, Sized, TypedDict, overload
def send(to: str, body: str, *, retries: int = 0): ...
def measure(value: Sized): ...
def extend(values: list[float]): ...
def later(callback: Callable[[str], None]): ...
def count(times: int) -> None: ...
@overload
def parse(text: str, base: int) -> int: ...
@overload
def parse(text: bytes, base: bytes) -> int: ...
def parse(text, base) -> int: ...
class Store(ABC):
    def __init__(self, size: int = 0): ...
    @abstractmethod
    def load(self): ...
class Disk(Store):
    def load(self): ...
class Row(TypedDict):
    id: int
def save(row: Row): ...
def maybe() -> str | None: ...
def numbers() -> list[int]: ...
`;

test.each([
  ['send()', 'Missing arguments for parameters "to", "body"'],
  ['send("a", "b", 1)', 'Expected 2 positional arguments'],
  ['send("a", "b", retrys=1)', 'No parameter named "retrys"; did you mean "retries"?'],
  ['send(maybe(), "b")', 'Expected "str" for parameter "to" of "send", but got "str | None": it may be "None"'],
  ['measure(1.0)', 'Expected "Sized" for parameter "value" of "measure", but got "float": it has no member "__len__"'],
  ['extend(numbers())', /but got "list\[int\]": list is invariant, and "int" is not the same as "float"$/],
  ['later(count)', /: its parameter "times" does not accept "str"$/],
  ['parse("a", 1.0)', /closest is "\(text: str, base: int\) -> int"\. Expected "int" for parameter "base"/],
  ['Disk("a")', /^Expected "int" for parameter "size" of "Disk"/],
  ['save({})', /^Expected "Row" for parameter "row" of "save", .*: .*"id"/],
  ['Store()', '"Store" is abstract: it does not implement "load"'],
])('%s names its cause', (call, wording) => {
  const { engine, module } = analyse({ 'main.py': DEFINITIONS + call });
  const cx = createContext(engine, module.frame);
  infer(cx, module.file.module.statements.at(-1).value);
  const messages = cx.notes.flatMap(({ message }) => (typeof message === 'function' ? message() : (message ?? [])));
  expect(messages).toEqual([typeof wording === 'string' ? wording : expect.stringMatching(wording)]);
});
