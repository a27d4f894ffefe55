import { expect, test } from 'vitest';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { takeLimitNotices } from '../../src/python/program/marks.js';
import { analyse } from '../literate.js';

const range = (n) => Array.from({ length: n }, (_, i) => i);
const lines = (n, line) => range(n).map(line).join('\n');
const nested = (n, wrap, core) => range(n).reduce((inner) => wrap(inner), core);

/** Each shape is Python of size `n` that ends in an expression, with that expression's type. */
const SHAPES = {
  'nested generic calls': [
    12,
    (n) => `def same[T](x: T) -> T: ...\n${nested(n, (inner) => `same(${inner})`, '[1]')}`,
    'list[int]',
  ],
  'nested overloaded calls': [
    10,
    (n) => `
from typing import overload
@overload
def step[T](x: set[T]) -> set[T]: ...
@overload
def step[T](x: tuple[T, ...]) -> tuple[T, ...]: ...
@overload
def step[T](x: list[T]) -> list[T]: ...
def step(x): ...
${nested(n, (inner) => `step(${inner})`, '[1]')}`,
    'list[int]',
  ],
  'nested builtins': [6, (n) => nested(n, (inner) => `list(sorted(map(abs, ${inner})))`, '[1]'), 'list[int]'],
  'nested calls that fail': [10, (n) => `len(${nested(n, (inner) => `max(${inner}, None, 1, no=1)`, '1')})`, 'int'],
  'nested lambdas': [
    6,
    (n) =>
      `def run[T](f: "Callable[[int], T]") -> T: ...\nfrom typing import Callable\n${nested(n, (inner) => `run(lambda x: ${inner})`, 'x')}`,
    'int',
  ],
  'a union of literals against as many overloads': [
    150,
    (n) => `
from typing import Literal, overload
${lines(n, (i) => `@overload\ndef client(name: Literal["s${i}"]) -> int: ...`)}
def client(name): ...
def name() -> Literal[${range(n).map((i) => `"s${i}"`)}]: ...
client(name())`,
    'int',
  ],
  'many flags before the union that decides the overload': [
    8,
    (n) => `
from typing import overload
${['int', 'str'].map((last) => `@overload\ndef run(${range(n).map((i) => `f${i}: bool`)}, last: ${last}) -> int: ...`).join('\n')}
def run(*args): ...
def flag() -> bool: ...
def either() -> int | str: ...
run(${range(n).map(() => 'flag()')}, either())`,
    'int',
  ],
  'one large union of literals assigned to another': [
    300,
    (n) => `
from typing import Literal
def take(value: Literal[${range(n + 1).reverse()}]) -> int: ...
def give() -> Literal[${range(n)}]: ...
take(give())`,
    'int',
  ],
  'many arguments for one variable': [150, (n) => `def pick[T](*values: T) -> T: ...\npick(${range(n)})`, 'int'],
  'a ring of protocols': [
    12,
    (n) => `
from typing import Protocol
${lines(n, (i) => ['P', 'C'].map((kind) => `class ${kind}${i}${kind === 'P' ? '(Protocol)' : ''}:\n${['a', 'b'].map((name) => `    def ${name}(self) -> "${kind}${(i + 1) % n}": ...`).join('\n')}`).join('\n'))}
def take(value: P0) -> int: ...
take(C0())`,
    'int',
  ],
  'a ring of TypedDicts': [
    12,
    (n) => `
from typing import TypedDict
${lines(n, (i) => ['A', 'B'].map((kind) => `class ${kind}${i}(TypedDict):\n    next: "${kind}${(i + 1) % n}"`).join('\n'))}
def take(value: A0) -> int: ...
def give() -> B0: ...
take(give())`,
    'int',
  ],
  'deeply invariant arguments': [
    12,
    (n) => `
def take[T](value: ${nested(n, (inner) => `list[${inner} | None]`, 'T')}) -> T: ...
def give() -> ${nested(n, (inner) => `list[${inner} | None]`, 'int')}: ...
take(give())`,
    'int',
  ],
};

function measure(python) {
  const { engine, module } = analyse({ 'main.py': python });
  const type = computedTypeOf(engine, module, module.file.module.statements.at(-1).value);
  return { steps: engine.runner.steps, type: printType(engine, type), limits: takeLimitNotices(engine) };
}

test.each(Object.entries(SHAPES))('%s: twice the size takes about twice the steps', (_, [size, shape, type]) => {
  const small = measure(shape(size));
  const large = measure(shape(2 * size));
  expect(large).toMatchObject({ type, limits: [] });
  expect(large.steps).toBeLessThan(2.5 * small.steps);
});

test('the literals given to one variable are not gathered into ever larger unions', () => {
  const { engine, module } = analyse({ 'main.py': `def pick[T](*values: T) -> T: ...\npick(${range(1000)})` });
  computedTypeOf(engine, module, module.file.module.statements.at(-1).value);
  expect(engine.types.size).toBeLessThan(1500);
});
