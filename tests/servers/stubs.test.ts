// A synthesized type's stub must parse, and must mean what the type means.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseFile, syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import { type Editor, spell, startEditor, uriOf } from './editor.js';

let editor: Editor;
beforeAll(async () => {
  editor = await startEditor();
});
afterAll(() => editor.client.stop());

const IMPORTS = `from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum
from typing import *
from typing_extensions import Sentinel
class Item: ...
`;

/** Saves the stub of the marked node as a module, and gives the type of `use` with the stub's names in scope. */
async function evaluate(source: string, use: string) {
  const { kind, stubContent, metadata } = await editor.typeOf(editor.show(IMPORTS + source));
  expect(kind).toBe(8);
  expect(syntaxErrorsOf(parseFile(stubContent, { isStub: true, bodies: 'eager' }), 314)).toEqual([]);
  const name = /^(?:def |class )?(\w+)/.exec(stubContent.slice(metadata.primaryDefinitionOffset))![1];
  editor.show(stubContent, uriOf('stub.pyi'));
  return spell(await editor.typeOf(editor.show(`from stub import ${name} as it\n${use}`, uriOf('user.py'))));
}

test.each([
  ['def f(c: Callable[[int, str], bool]): «c»', '«it»', 'def _callable(int/2, str/2, unknown) -> bool/2'],
  ['def f(c: Callable[..., Item]): «c»', '«it(1, a=2)»', 'Item/2'],
  ['«lambda a, *, b=1.5: b»', '«it»', 'def _callable(any, unknown, float/2) -> float/2'],
  ['def f[T: Item](c: Callable[[T], list[T]]): «c»', 'from main import Item\n«it(Item())»', 'list/34[Item/2]'],
  [
    'def f[**P](c: Callable[Concatenate[int, P], str]): «c»',
    '«it»',
    'def _callable(int/2, unknown, P/2, P/2) -> str/2',
  ],
  ['def f[*Ts](c: Callable[[*Ts], tuple[*Ts]]): «c»', '«it(1.5, 2j)»', 'tuple/34[float/2, complex/2]'],
  ['def f(c: Callable[[], Callable[[int], Item]]): «c»', '«it()(1)»', 'Item/2'],
  ['def g(*, key: int) -> Item: ...\n«lambda: g»', '«it()(key=1)»', 'Item/2'],
  [
    'def f(c: Callable[[], Literal["a\\"\\n", b"\\xff", -1]]): «c»',
    '«it()»',
    '(str/10="a\\"\\n" | bytes/10="ÿ" | int/10=-1)/2',
  ],
  ['def f():\n  class Local: ...\n  «lambda: Local()»', '«it()»', 'any'],
  [
    '@dataclass\nclass D:\n  a: int\n  b: Item = field(kw_only=True)\n«D.__init__»',
    '«it»',
    'def __init__(D/2, int/2, unknown, Item/2) -> NoneType/2',
  ],
  [
    'def listed[**P, R](f: Callable[Concatenate[int, P], R]) -> Callable[P, list[R]]: ...\n@listed\ndef g(a: int, *, b: str) -> Item: ...\n«g»',
    '«it(b="")»',
    'list/34[Item/2]',
  ],
  ['Id = NewType("Id", int)\n«Id»', '«it(1).bit_length()»', 'int/2'],
  ['N = namedtuple("N", "a b")\n«N»', '«it(1, 2).b»', 'any'],
  [
    'N = NamedTuple("N", [("int", int), ("Item", Item)])\n«N»',
    'def f(n: it): «(n.int, n.Item)»',
    'tuple/34[int/2, Item/2]',
  ],
  [
    'D = TypedDict("D", {"a b": int, "c": NotRequired[Item]})\n«D»',
    'def f(d: it): «d.get("c")»',
    '(Item/2 | NoneType/2)/2',
  ],
  ['E = Enum("E", "X Y")\n«E»', '«it.Y»', 'E/10=Y'],
  ['S = Sentinel("S")\n«S»', '«it»', 'S/5'],
  [
    'class A:\n  a: int\nclass B:\n  b: str\ndef f(x: A):\n  if isinstance(x, B): «x»',
    '«(it().a, it().b)»',
    'tuple/34[int/2, str/2]',
  ],
])('the stub of %j', async (source, use, expected) => {
  expect(await evaluate(source, use)).toBe(expected);
});

test('a stub is plain Python, with the imports that it needs', async () => {
  const { stubContent, metadata } = await editor.typeOf(
    editor.show(`${IMPORTS}def f(c: Callable[[int, Item], Any]): «c»`),
  );
  expect(stubContent).toBe(
    'from main import Item\nfrom typing import Any\n\ndef _callable(p0: int, p1: Item, /) -> Any: ...\n',
  );
  expect(metadata).toMatchObject({ module: { moduleName: '', uri: uriOf('main.py') }, primaryDefinitionOffset: 46 });
});
