import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkInvariants } from './invariants.js';
import { errorsIn, outline, parse } from './outline.js';
import { mutants, SAMPLES } from './samples.js';

describe('half-typed code gives one error and spares the next statement', () => {
  test.each([
    ['a.', 'Attribute(a ?)'],
    ['a.in', 'Attribute(a in)'],
    ['f(a, ', 'Call(f a)'],
    ['f(a, b=', 'Call(f a b=?)'],
    ['f(a., b)', 'Call(f Attribute(a ?) b)'],
    ['f(a b, c)', 'Call(f a b c)'],
    ['f(a $ 1)(b)', 'Call(Call(f a) b)'],
    ['[f(a], b', 'Tuple(List(Call(f a)) b)'],
    ['x = {a: [b,\n  c,', 'Assign(x Dict(DictEntry(a List(b c))))'],
    ['x = a +', 'Assign(x +(a ?))'],
    ['x = a)', 'Assign(x a)'],
    ['x = "abc', "Assign(x 'abc')"],
    ['x = """abc', "Assign(x 'abc')"],
    ['f"{a."', 'FormattedString(Attribute(a ?))'],
    ['f"{a', 'FormattedString(a)'],
    ['from x import ', 'ImportFrom(ModulePath(x))'],
    ['from x import (a, ', 'ImportFrom(ModulePath(x) ImportAlias(a))'],
    ['from x.', 'ImportFrom(ModulePath(x ?))'],
    ['import a.', 'Import(ImportAlias(a ?))'],
    ['if f(a:\n  b', 'If(IfBranch(Call(f a) b))'],
    ['if a = 1:\n  b\nelse:\n  c', 'If(IfBranch(a b) c)'],
    ['if a:', 'If(IfBranch(a))'],
    ['for a in\n  b', 'For(a ? b)'],
    ['def f(a\n  return a', 'FunctionDef(f Parameter(a) Return(a))'],
    ['def f(a:\n  return a', 'FunctionDef(f Parameter(a ?) Return(a))'],
    ['def f(a):\n  g(a,\n  return a', 'FunctionDef(f Parameter(a) Call(g a) Return(a))'],
    ['def f():\n  g(a.', 'FunctionDef(f Call(g Attribute(a ?)))'],
    ['x = [a +\nif b: pass', 'Assign(x List(+(a ?))); If(IfBranch(b Pass))'],
    ['x = [a +\n  del b', 'Assign(x List(+(a ?))); Delete(b)'],
    ['class', 'ClassDef(?)'],
    ['@a.', 'Attribute(a ?)'],
    ['try:\n  a', 'Try(a)'],
    ['else:\n  a', 'a'],
    ['a\n  b\n  c', 'a; b; c'],
    ['if a:\n    b\n  c', 'If(IfBranch(a b c))'],
    ['match a:\n  case B.', 'Match(a MatchCase(ValuePattern(Attribute(B ?))))'],
  ])('%j', (text, expected) => {
    expect(outline(`${text}\nnext = g(1)\n`)).toBe(`${expected}; Assign(next Call(g 1))`);
    expect(errorsIn(`${text}\nnext = g(1)\n`)).toHaveLength(1);
    expect(outline(text)).toBe(expected);
  });
});

test('an unclosed docstring does not end at the next one', () => {
  const text = 'def f():\n  """Half\n  a\ndef g():\n  """Whole."""\n';
  expect(outline(text)).toBe("FunctionDef(f 'Half' a); FunctionDef(g 'Whole.')");
  expect(errorsIn(text)).toEqual(['"""Half: This string is never closed']);
});

test('an unclosed call reaches to the cursor', () => {
  expect(parse('f(a, \nb').module.statements[0]).toMatchObject({ start: 0, end: 5 });
});

test('a bracket that does close may run over lines at any column', () => {
  expect(outline('def f():\n  g(a,\nb = 1)\n  c')).toBe('FunctionDef(f Call(g a b=1) c)');
});

describe('size', () => {
  test.each([
    ['a sum', `a${' + a'.repeat(30_000)}`],
    ['a chain of calls', `a${'.b()'.repeat(10_000)}`],
    ['elif', `if a: pass\n${'elif a: pass\n'.repeat(5000)}`],
    ['200 brackets', `${'f(['.repeat(100)}${'])'.repeat(100)}`],
    ['99 blocks', blocks(99)],
  ])('%s is no problem', (_, text) => expect(errorsIn(text)).toEqual([]));

  test.each([
    ['brackets', `${'('.repeat(5000)}${')'.repeat(5000)}`, /nested more than 200/],
    ['201 brackets', `${'['.repeat(201)}${']'.repeat(201)}`, /nested more than 200/],
    ['unclosed brackets', 'f('.repeat(5000), /nested more than 200/],
    ['patterns', `match a:\n case ${'['.repeat(5000)}${']'.repeat(5000)}: pass`, /nested more than 200/],
    ['f-strings', `${'f"{'.repeat(500)}a${'}"'.repeat(500)}`, /never closed/],
    ['100 blocks', blocks(100), /nested more than 99/],
    ['blocks', blocks(500), /nested more than 99/],
    ['signs', `${'-'.repeat(20_000)}a`, /nested more than 300/],
    ['powers', `${'a ** '.repeat(20_000)}a`, /nested more than 300/],
    ['lambdas', `${'lambda a='.repeat(20_000)}a`, /nested more than 300/],
    ['conditionals', `${'a if b else '.repeat(20_000)}a`, /nested more than 300/],
  ])('too many %s are one error', (_, text, message) => {
    expect(errorsIn(`${text}\nlast`)).toEqual([expect.stringMatching(message)]);
    expect(parse(`${text}\nlast`).module.statements.at(-1)).toMatchObject({ value: { name: 'last' } });
  });

  function blocks(depth: number): string {
    const headers = Array.from(
      { length: depth },
      (_, level) => `${' '.repeat(level)}${level % 2 ? 'if a' : 'def f()'}:\n`,
    );
    return `${headers.join('')}${' '.repeat(depth)}pass`;
  }
});

describe('lazy and eager parses give the same well-formed tree', () => {
  test('after any damage', () => {
    fc.assert(fc.property(mutants(SAMPLES, 6), fc.boolean(), checkInvariants), { seed: 1, numRuns: 800 });
  });

  test('at every keystroke of typing a file', () => {
    for (const text of SAMPLES) for (let end = 0; end <= text.length; end++) checkInvariants(text.slice(0, end));
  });
});
