// Python that once ran the engine out of stack or time. Each is checked, and each of its expressions is described.

import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { diagnosticsOf } from '../../src/python/check/diagnostics.js';
import { markdownOf } from '../../src/python/ide/markdown.js';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { describeExpressions } from '../../src/python/inspect/file-types.js';
import { TypeList } from '../../src/python/inspect/type-graph.js';
import { analyse } from '../literate.js';

const lines = (count: number, line) => Array.from({ length: count }, (_, i) => line(i, i + 1)).join('\n');
const paired = (core: string) => `${'pair('.repeat(40)}${core}${')'.repeat(40)}`;
const PAIR = 'def pair[T](item: T) -> tuple[T, T]: ...';

/** The type of the last line, and the steps that the whole file took. */
function analyseAll(python: string) {
  const { engine, module } = analyse({ 'main.py': python });
  diagnosticsOf(engine, module, { file: undefined, checkerOptions: [] });
  describeExpressions(engine, module, new TypeList(() => ({})), () => ({}));
  const last = module.file.module.statements.at(-1).value;
  return { type: printType(engine, computedTypeOf(engine, module, last)), steps: engine.runner.steps };
}

test.each([
  ['subscripts in an annotation', `def f() -> list${'[0]'.repeat(3000)}: ...\nf()`, 'Unknown'],
  ['a module with thousands of parts', `from ${'a.'.repeat(20_000)}a import b\nb`, 'Unknown'],
  ['bounds that bound each other', 'def f[T: U, U: type[T] | T](a: T):\n  a(a.b + 1)\n  return 1\nf(1)', 'Literal[1]'],
  ['a descriptor as `__get__`', 'class A:\n  __get__: "A"\n  __call__: "A"\n  a: "A"\nA().a', 'Unknown'],
  [
    'a tuple type that doubles',
    `A0 = tuple[int]\n${lines(40, (i, j) => `A${j} = tuple[*A${i}, *A${i}]`)}\ndef f() -> A40: ...\nf()[0]`,
    'Unknown',
  ],
  [
    'a type that shares its parts',
    `${PAIR}\ndef f[U](a: U): return [${paired('a')}]\n${paired('1')}`,
    /^(tuple\[){40}.*, \.\.\.\]$/,
  ],
  [
    'aliases that share their parts',
    `type A0[T] = T\n${lines(40, (i, j) => `type A${j}[T] = tuple[A${i}[T], A${i}[T]]`)}\ndef f() -> A40[bool]: ...\nb: A40[int] = f()\nf()`,
    'A40[bool]',
  ],
  [
    'a type that deepens at each link',
    `class B[T]:\n  def wrap(self) -> "B[B[T]]": ...\nB[int]()${'.wrap()'.repeat(300)}`,
    'Unknown',
  ],
  [
    '`finally` within `finally`',
    `a = 1\n${lines(40, (i) => `${' '.repeat(i)}try: a = ""\n${' '.repeat(i)}finally:`)}\n${' '.repeat(40)}a = b""\na`,
    "Literal[b'']",
  ],
])('%s', (_, python, type) => {
  expect(analyseAll(python).type).toEqual(typeof type === 'string' ? type : expect.stringMatching(type));
});

test('a docstring of one vast line is folded, and loses nothing', () => {
  expect(markdownOf('*'.repeat(300_000)).replaceAll('\n', '')).toBe('*'.repeat(300_000));
  expect(markdownOf('word '.repeat(500)).split(/\s/)).toEqual(Array(500).fill('word'));
});

test('a source that imports its overloads back from the stub has no docstring for them', () => {
  const files = {
    'lib/__init__.py': '',
    'lib/core.py': 'from lib.native import f',
    'lib/native.pyi': 'from lib.core import f as f',
    'lib/core.pyi': `from typing import *\n${lines(150, (i) => `@overload\ndef f(a: Literal[${i}]) -> int: ...`)}`,
  };
  expect(openProject({ files }).resolveName('lib.core.f')).not.toHaveProperty('docstring');
});

test('the links of a chain that is no type are each evaluated once', () => {
  const stepsFor = (count: number) => analyseAll(`a: int${' + int'.repeat(count)}\na`).steps;
  expect(stepsFor(800)).toBeLessThan(2.5 * stepsFor(400));
});
