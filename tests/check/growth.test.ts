// Ordinary code at a size that generators reach: checking twice as much must take about twice the work.
import { Session } from 'node:inspector/promises';
import { expect, test } from 'vitest';
import { analyse, errorsOf } from '../literate.js';

const each = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join('\n');
const union = (n) => `U = ${each(n, (i) => `C${i}`).replaceAll('\n', ' | ')}`;
const nested = (n, wrap, innermost) => Array.from({ length: n }).reduce(wrap, innermost);
const indent = (level) => ' '.repeat(level + 1);
const enumOf = (n) => `import enum\nclass E(enum.Enum):\n${each(n, (i) => `    M${i} = ${i}`)}`;
const word = (i) => `some_name_${[...String(i).padStart(3, '0')].reverse().join('')}`;

/** A size, Python of size `n`, and how many errors there are for each unit of it. */
type Shape = [size: number, python: (n: number) => string | Record<string, string>, errors?: number];

/** Each test leaves a union of its own, whose list of members must be copied. Only that may grow faster. */
const WIDE_UNIONS: Record<string, Shape> = {
  'a match on dataclasses': [
    60,
    (n) => `from dataclasses import dataclass
${each(n, (i) => `@dataclass\nclass C${i}:\n    a: int`)}
${union(n)}
def f(x: U) -> int:
    match x:
${each(n, (i) => `        case C${i}(a): return a`)}`,
  ],
  'isinstance for each class': [
    60,
    (n) => `${each(n, (i) => `class C${i}:\n    a${i}: int`)}
${union(n)}
def f(x: U) -> int:
${each(n, (i) => `    ${i ? 'elif' : 'if'} isinstance(x, C${i}): return x.a${i}`)}`,
  ],
  'a test for each member of an enum': [
    100,
    (n) => `${enumOf(n)}\ndef f(x: E) -> int:\n${each(n, (i) => `    ${i ? 'elif' : 'if'} x == E.M${i}: return ${i}`)}`,
  ],
  'a case for each member of an enum': [
    100,
    (n) => `${enumOf(n)}\ndef f(x: E) -> int:\n    match x:\n${each(n, (i) => `        case E.M${i}: return ${i}`)}`,
  ],
  'displays of tagged TypedDicts': [
    60,
    (n) => `from typing import Literal, TypedDict
${each(n, (i) => `class C${i}(TypedDict):\n    v: Literal[1]\n    k: Literal["k${i}"]\n    a${i}: int`)}
${union(n)}
rows: list[U] = [\n${each(n, (i) => `    {"v": 1, "k": "k${i}", "a${i}": 1},`)}\n]`,
  ],
};

const OTHERS: Record<string, Shape> = {
  'misspelt attributes': [
    100,
    (n) => `class A:\n${each(n, (i) => `    ${word(i)} = 1`)}\n${each(n, (i) => `A.${word(i)}x`)}`,
    1,
  ],
  'undefined names': [100, (n) => each(n, (i) => `${word(i)} = ${word(i)}x`), 1],
  'a package of wildcard imports': [
    60,
    (n) => ({
      'p/__init__.py': each(n, (i) => `from .m${i} import *`),
      ...Object.fromEntries(
        Array.from({ length: n }, (_, i) => [`p/m${i}.py`, `import p\nclass C${i}:\n    x: "p.C${(i + 1) % n}"`]),
      ),
    }),
  ],
  'a chain of calls': [300, (n) => `def f(a: str):\n    return a${'.strip()'.repeat(n)}`],
  'a chain of attributes': [300, (n) => `class N:\n    n: "N"\ndef f(a: N):\n    return a${'.n'.repeat(n)}`],
  'a sum of literals': [300, (n) => `total = 0${' + 1'.repeat(n)}`],
  'a string that is built in branches': [
    150,
    (n) => `def f(x: int):\n    s = ""\n${each(n, (i) => `    if x == ${i}: s += "a${i}"`)}\n    return s`,
  ],
  'a variable that is tested and assigned again and again': [150, (n) => `x = int()\n${each(n, () => 'if x: x = 1')}`],
  'loops within loops': [
    12,
    (n) => `def f(c: int):
 a = b = total = 0
${each(n, (i) => `${indent(i)}for _ in range(c):\n${indent(i + 1)}print(a, b, total)`)}
${indent(n)}a, b, total = b, total / 2, total + 1`,
  ],
  'arithmetic within calls': [8, (n) => `x: float = ${nested(n, (e) => `sum([1.5, pow(${e}, 2) + 1])`, '1.5')}`],
  'displays within arithmetic': [8, (n) => `x = ${nested(n, (e) => `[1] + [${e}]`, '[]')}`],
  'arithmetic within displays': [8, (n) => `x = ${nested(n, (e) => `[None] * 2 + [len(${e})]`, '[1]')}`],
};

function checkAll([, python, errorsEach = 0]: Shape, n: number): number {
  const source = python(n);
  const files = typeof source === 'string' ? { 'main.py': source } : source;
  const { engine, open } = analyse(files);
  expect(Object.keys(files).flatMap((name) => errorsOf(engine, open(name), {}))).toHaveLength(errorsEach * n);
  return engine.runner.steps;
}

/** The engine's steps leave out searches of trees, names and lists. V8 can count every call of a function. */
async function callsIn(work: () => void): Promise<number> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true });
  work();
  const { result } = await session.post('Profiler.takePreciseCoverage');
  session.disconnect();
  const functions = result.filter(({ url }) => url.includes('/src/python/')).flatMap((script) => script.functions);
  return functions.reduce((sum, { ranges }) => sum + ranges[0].count, 0);
}

/** What the stubs cost at any size would hide the growth, so what one doubling adds is set against the next. */
function expectProportion([small, medium, large]: number[]): void {
  expect(medium).toBeGreaterThan(small);
  expect((large - medium) / (medium - small)).toBeLessThan(2.5);
}

test.each(Object.entries(OTHERS))('calls grow in proportion for %s', { timeout: 120_000 }, async (_, shape) => {
  const counts = [];
  // The first run also fills what all engines share.
  for (const times of [1, 1, 2, 4]) counts.push(await callsIn(() => checkAll(shape, times * shape[0])));
  expectProportion(counts.slice(1));
});

test.each(Object.entries(WIDE_UNIONS))('steps grow in proportion for %s', { timeout: 120_000 }, (_, shape) => {
  expectProportion([1, 2, 4].map((times) => checkAll(shape, times * shape[0])));
});
