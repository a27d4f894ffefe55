// Shapes that have hung other checkers and that lean on the whole engine. See also flow/ and calls/.
import { expect, test } from 'vitest';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { walk } from '../../src/python/syntax/walk.js';
import { analyse } from '../literate.js';

const range = (n) => Array.from({ length: n }, (_, i) => i);
const lines = (n, line) => range(n).map(line).join('\n');

const ARRAY = `
from typing import overload
class Array[T]:
${['add', 'mul', 'radd', 'rmul']
  .flatMap((name) => [
    ...['bool', 'int', 'bytes', 'str'].map(
      (kind) =>
        `    @overload\n    def __${name}__(self: "Array[${kind}]", other: "Array[${kind}] | ${kind}") -> "Array[${kind}]": ...`,
    ),
    `    @overload\n    def __${name}__[U](self, other: "Array[U] | list[U] | float") -> "Array[T]": ...`,
    `    def __${name}__(self, other): ...`,
  ])
  .join('\n')}
def array[T](values: list[T]) -> Array[T]: ...`;

/** Each shape is a size, Python of size `n` or several files of it, and the type of the last name in `main.py`. */
const SHAPES = {
  'literal arithmetic in branches and loops': [
    40,
    (n) => `
def f(flag: bool):
    value = 1
${lines(n, (i) => `    if flag: value = value * 2 + ${i}`)}
    while flag:
${lines(n, (i) => `        if flag: value += ${i}`)}
    value`,
    /^int$/,
  ],
  'types that grow in each round': [
    20,
    (n) => `
def f(flag: bool):
${lines(n, (i) => `    v${i} = 0`)}
    while flag:
${lines(n, (i) => `        v${i} = [v${(i + 1) % n}]`)}
    v0`,
    /Unknown/,
  ],
  'overloads that flip in each round': [
    30,
    (n) => `
from typing import overload
@overload
def flip(x: int) -> str: ...
@overload
def flip(x: str) -> int: ...
def flip(x): return x
def f(flag: bool, value: object):
    value = len("")
    while flag:
${lines(2 * n + 1, () => '        value = flip(value)')}
    value`,
    /^int \| str$/,
  ],
  'arithmetic on arrays with many overloads': [
    16,
    (n) => `${ARRAY}
a = array([1.5])
value = ${range(n).reduce((inner) => `(2 * a + array([1.5]) * ${inner})`, 'a')}
value`,
    /^Array\[float\]$/,
  ],
  'a large library without annotations': [
    40,
    (n) => ({
      'main.py': 'from m0 import run\nvalue = run(1)\nvalue',
      ...Object.fromEntries(
        range(n).map((i) => [
          `m${i}.py`,
          `import m${(i + 1) % n} as a, m${(i + 2) % n} as b
def run(x):
    if x: return a.run(x)
    if x is None: return b.run([x])
    return 1.5`,
        ]),
      ),
    }),
    /^float$/,
  ],
  'a giant generated literal': [
    500,
    (n) => `table = {\n${lines(n, (i) => `    "k${i}": [(${i}, "a${i}"), (${-i}, "b")],`)}\n}\ntable`,
    /^dict\[str, list\[tuple\[int, str\]\]\]$/,
  ],
  'attributes that are inferred from each other': [
    40,
    (n) => `
class C:
    def __init__(self): self.a0 = 1.5
${lines(n, (i) => `    def m${i}(self): self.a${i} = self.a${(i + 1) % n}; self.a${(i + 2) % n} = self.a${i}`)}
value = C().a1
value`,
    /^float$/,
  ],
  'calls as statements': [
    750,
    (n) => `
def log(text): print(text)
def f(value: int | None):
    if value is None:
${lines(n, (i) => `        log(${i})`)}
        raise ValueError
${lines(n, () => '    log(value)')}
    value`,
    /^int$/,
  ],
  'a ring of recursive aliases': [
    12,
    (n) => `
${lines(n, (i) => ['A', 'B'].map((k) => `type ${k}${i} = int | list[${k}${(i + 1) % n}] | tuple[${k}${(i + 2) % n}, ...]`).join('\n'))}
def take(value: A0) -> bytes: ...
def f(given: B0):
    value = take(given)
    value`,
    /^bytes$/,
  ],
  'jumps through finally': [
    50,
    (n) => `
def f(flag: bool, value: int):
    while flag:
${lines(n, () => '        try:\n            if flag: break\n            if value: continue\n        finally:\n            value = abs(value)')}
    value`,
    /^int$/,
  ],
};

/** Asks for the last name first, which goes deepest, and then for every other expression of `main.py`. */
function measure(python) {
  const { engine, module } = analyse(typeof python === 'string' ? { 'main.py': python } : python);
  const nodes = [];
  walk(module.file.module, (node) => void (/^(Name|Call)$/.test(node.kind) && nodes.push(node)));
  const [type] = nodes.toReversed().map((node) => computedTypeOf(engine, module, node));
  return { type: printType(engine, type), steps: engine.runner.steps };
}

// What the stubs cost at any size would hide the growth, so the steps that one doubling adds are set against the next.
test.each(Object.entries(SHAPES))('%s: twice the size adds about twice the steps', (_, [size, shape, type]) => {
  const [small, medium, large] = [size / 2, size, 2 * size].map((n) => measure(shape(n)));
  expect(large.type).toMatch(type);
  expect((large.steps - medium.steps) / (medium.steps - small.steps)).toBeLessThan(2.5);
});

test('loops nested as deeply as Python allows come to rest', () => {
  const loops = lines(
    20,
    (i) => `${' '.repeat(1 + i)}while flag:\n${' '.repeat(2 + i)}v${i % 3} = v${(i + 1) % 3} + 1`,
  );
  expect(measure(`def f(flag: bool):\n v0 = v1 = v2 = 0\n${loops}\n v0`).type).toBe('int');
});
