import { expect, test } from 'vitest';
import { parameterDocumentation } from '../../src/python/ide/documentation.js';
import { markdownOf } from '../../src/python/ide/markdown.js';
import { userIn } from './user.js';

const PRELUDE = `
from enum import Enum
from typing import TypedDict, TypeVar, overload
T = TypeVar("T")
Pair = tuple[int, str]
class Color(Enum):
    RED = 1
class Row(TypedDict):
    title: str
    "As printed."
class Box:
    "Holds things."
    def __init__(self, size: int = 1):
        self.items = [size]
    @property
    def size(self) -> int:
        "How many."
        return 1
    def put(self, item: str) -> None:
        """Stores it.

        :param item: What to store.
        """
class Crate(Box):
    def put(self, item: str) -> None: ...
@overload
def pick(x: int) -> int: ...
@overload
def pick(x: str) -> str: ...
def pick(x):
    "Picks."
`;

test('hover gives the type at that place, or the signature, and the docstring', async () => {
  const user = await userIn('', {});
  const cases = {
    'def f(x: int | None):\n    if x:\n        ‸x': '(parameter) x: int',
    'Box().‸items': '(attribute) items: list[int]',
    'Box().si‸ze': '(property) size: int\n\nHow many.',
    '‸Box': '(class) Box\n\nHolds things.',
    '‸Box(2)': 'class Box(size: int = 1)\n\nHolds things.',
    'Crate().put‸': '(method) def put(item: str) -> None\n\nStores it.\n\n:param item: What to store.',
    'Box().put(‸item="")': '(parameter) item: str\n\nWhat to store.',
    '‸pick("")': '(function) def pick(x: str) -> str\n\nPicks.',
    '‸pick': '(function) def pick(x: int) -> int\ndef pick(x: str) -> str\n\nPicks.',
    'x: ‸Pair': '(type) Pair = tuple[int, str]',
    'x: "list[‸Box]"': '(class) Box\n\nHolds things.',
    'def f(x: ‸T): ...': '(type parameter) T',
    'Color.‸RED': '(enum member) RED: Literal[Color.RED]',
    'def f(r: Row): r["ti‸tle"]': '(attribute) title: str\n\nAs printed.',
    'import os.‸path': '(module) os.path',
    '"😀"; ‸n = 1': '(variable) n: Literal[1]',
    '"te‸xt"': undefined,
    '# ‸Box': undefined,
  };
  const found = {};
  for (const code of Object.keys(cases)) found[code] = (await user.type(PRELUDE + code).ask('hover'))?.contents.value;
  expect(found).toEqual(cases);
});

test('the docstring comes from the source behind a stub, as Markdown if the client takes it', async () => {
  const user = await userIn({
    'main.py': 'import lib\nlib.Shop().‸sell()',
    'lib.pyi': 'class Shop:\n    def sell(self) -> int: ...',
    'lib.py': 'class Shop:\n    def sell(self):\n        "Sells ``one`` <b>item</b>."',
  });
  expect((await user.ask('hover')).contents).toEqual({
    kind: 'markdown',
    value: '```python\n(method) def sell() -> int\n```\n\n---\nSells `one` \\<b>item\\</b>.',
  });
});

test('a coroutine function, and one that its decorator hides, are shown as they were written', async () => {
  const user = await userIn('async def fetch(url: str) -> bytes: ...\nfet‸ch');
  expect((await user.ask('hover')).contents.value).toContain('(function) async def fetch(url: str) -> bytes\n');
  const cached = 'import functools\nclass A:\n    @functools.cache\n    def fib(self, n: int) -> int: ...\n';
  expect((await user.type(`${cached}A().f‸ib`).ask('hover')).contents.value).toContain(
    '(method) def fib(n: int) -> int\n# decorated: _lru_cache_wrapper[int]',
  );
  expect((await user.type(`${cached}A().fib(‸`).ask('signatureHelp')).signatures[0].label).toBe('fib(n: int) -> int');
});

test('a request without its position is refused by name', async () => {
  const user = await userIn('x = 1');
  await expect(user.ask('hover', { position: null })).rejects.toThrow('needs a valid "position"');
  await expect(user.ask('rename')).rejects.toThrow('needs a valid "newName"');
});

test.each([
  ['Notes\n-----\nSee :func:`~a.b.run`.', '**Notes**\n\nSee `run`.'],
  ['For example::\n\n    run(1)\n\nDone.', 'For example:\n\n```python\nrun(1)\n```\n\nDone.'],
  ['>>> 1 < 2\nTrue', '```python\n>>> 1 < 2\nTrue\n```'],
  ['Takes *args and __init__ of my_class.', 'Takes \\*args and \\_\\_init\\_\\_ of my_class.'],
  [':param a: One.\n:returns: Two.', '**param** `a`: One.  \n**returns**: Two.'],
  [
    '`Docs <https://example.org/a>`_ and [more](https://example.org/b)',
    '[Docs](https://example.org/a) and [more](https://example.org/b)',
  ],
  ['[run](command:x) <command:x> <img src=x>', '[run\\](command:x) \\<command:x> \\<img src=x>'],
  ['![a](https://example.org/a.png)', '\\![a](https://example.org/a.png)'],
  ['[a]: command:x', '[a\\]: command:x'],
  ['[a]:b:`~.`(command:x)', '[a]`~.`(command:x)'],
  [
    'f(x) -> list[int] | None, if a < b & c <https://example.org>',
    'f(x) -> list[int] | None, if a < b & c <https://example.org>',
  ],
  ['>>> x\n```\n<b>', '````python\n>>> x\n```\n<b>\n````'],
  ['`a ``<b>`', '\\`a \\` `<b>`'],
])('docstring %j as Markdown', (docstring, markdown) => {
  expect(markdownOf(docstring)).toBe(markdown);
});

test.each([
  'Args:\n    size (int): How big,\n        in bytes.\n    other: No.',
  'Parameters\n----------\nsize : int\n    How big,\n    in bytes.\nother : str',
  ':param int size: How big,\n    in bytes.\n:param other: No.',
])('what %j says of a parameter', (docstring) => {
  expect(parameterDocumentation(docstring, 'size')).toBe('How big,\nin bytes.');
});
