import { expect, test } from 'vitest';
import { computedTypeOf } from '../../src/python/infer/answers.js';
import { printType } from '../../src/python/infer/print.js';
import { walk } from '../../src/python/syntax/walk.js';
import { analyse } from '../literate.js';

const times = (count: number, line: (i: number) => string | string[]) =>
  Array.from({ length: count }, (_, i) => line(i)).flat();

/** Each shape ends by reading `value`, which must have the given type. */
const SHAPES: Record<string, [type: string, lines: (n: number) => string[]]> = {
  'a chain of elif': [
    'int | str',
    (n) => [
      'def f(number: int, text: str):',
      ...times(n, (i) => [`    ${i ? 'elif' : 'if'} number == ${i}:`, '        value = len(str(number))']),
      '    else:',
      '        value = text',
      '    value',
    ],
  ],
  'early returns between calls': [
    'int',
    (n) => [
      'def f(value: int | None):',
      ...times(n, (i) => ['    print(value)', `    if value == ${i} or value is None: return`]),
      '    value',
    ],
  ],
  'many variables, each assigned in a branch of its own': [
    'int | None',
    (n) => [
      'def f(flag: bool, number: int):',
      ...times(n, (i) => `    v${i} = None`),
      ...times(n, (i) => ['    if flag:', `        v${i} = number`, '        print(number)']),
      ...times(n, (i) => `    value = v${i}`),
      '    value',
    ],
  ],
  'variables that feed each other in nested loops': [
    'int',
    (n) => [
      'def f(count: int):',
      ...times(n, (i) => `    v${i} = ${i}`),
      '    while count:',
      '        for _ in range(count):',
      ...times(n, (i) => `            v${i} = v${(i + 1) % n} + v${(i + 2) % n}`),
      '    value = v0',
      '    value',
    ],
  ],
  'one variable passed through an unannotated function again and again': [
    'int',
    (n) => [
      'def mix(h, n): return n + 1',
      'def f(count: int):',
      '    value = count',
      '    for i in range(count):',
      ...times(n, () => '        value = mix(value, i)'),
      '    value',
    ],
  ],
  'isinstance on an inferred attribute': [
    'int | str',
    (n) => [
      'class C:',
      '    def __init__(self, x: int | str): self.x = x',
      '    def f(self):',
      ...times(n, () => ['        if isinstance(self.x, int):', '            self.x = self.x + 1']),
      '        value = self.x',
      '        value',
    ],
  ],
  'subscript stores in a row': [
    'int',
    (n) => [
      'def f(table: dict[str, int | None], number: int):',
      ...times(n, (i) => `    table["k${i}"] = number`),
      '    value = table["k0"]',
      '    value',
    ],
  ],
  'try statements in a row': [
    'int',
    (n) => [
      'def f(value: int):',
      ...times(n, () => ['    try:', '        value = abs(value)', '    finally:', '        print(value)']),
      '    value',
    ],
  ],
  'a match on every member of an enum': [
    'int',
    (n) => [
      'from enum import Enum',
      'class E(Enum):',
      ...times(n, (i) => `    M${i} = ${i}`),
      'def f(e: E, number: int):',
      '    value = None',
      '    match e:',
      ...times(n, (i) => `        case E.M${i}: value = number`),
      '    value',
    ],
  ],
};

/** Asks for the last name first, which goes deepest, and then for all the others. */
function measure(lines: string[]) {
  const { engine, module } = analyse({ 'main.py': lines.join('\n') });
  const names = [];
  walk(module.file.module, (node) => void (node.kind === 'Name' && names.push(node)));
  const [type] = names.toReversed().map((name) => computedTypeOf(engine, module, name));
  return { type: printType(engine, type).split(' | ').sort().join(' | '), steps: engine.runner.steps };
}

test.each(Object.entries(SHAPES))('steps grow in proportion for %s', (_, [type, lines]) => {
  const [small, large] = [measure(lines(100)), measure(lines(200))];
  expect(large.type).toBe(type.split(' | ').sort().join(' | '));
  expect(large.steps / small.steps).toBeLessThan(2.3);
});
