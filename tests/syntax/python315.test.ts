// Each verdict here is that of CPython 3.15.
import { expect, test } from 'vitest';
import { check } from '../literate.js';
import { errorsIn } from './outline.js';

const NEW = [
  'lazy import a.b as c, d',
  'lazy from . import (a, b as c)',
  'if a: lazy import b',
  'with a: lazy import b',
  '[*a for a in b]',
  '{*a for a in b}',
  '(*a for a in b)',
  'f(*a for a in b)',
  '{**a for a in b}',
  '(*a if b else c for a in d)',
  '{**a or b for a in d}',
  'match a:\n case +1 | +1.5 - 2j | {+2: _}: pass',
];

const WRONG = [
  'def f():\n lazy import a',
  'class C:\n lazy import a',
  'try:\n lazy import a\nexcept E: pass',
  'try: pass\nexcept E:\n lazy import a',
  'try: pass\nfinally:\n lazy import a',
  'lazy from a import *',
  'lazy from __future__ import annotations',
  '[**a for a in b]',
  'f(**a for a in b)',
  '{*a: b for a in c}',
  '{a: *b for a in c}',
  '[*a if b else c for a in d]',
  '(*a or b,)',
  '{**a or b}',
  'match a:\n case {+1: _, 1: _}: pass',
];

test.each(NEW)('%j came with 3.15', (python) => {
  expect(errorsIn(python, 315)).toEqual([]);
  expect(errorsIn(python, 314)[0]).toContain('needs Python 3.15');
});

test.each(WRONG)('%j is refused', (python) => expect(errorsIn(python, 315)).not.toEqual([]));

test('lazy is still a name', () => expect(errorsIn('lazy = 1\nlazy.a\nlazy(lazy)\nimport lazy', 308)).toEqual([]));

test('the new forms have types', () =>
  check(
    `
    rows = [[1], [2]]
    reveal_type({*row for row in rows})  # revealed: set[int]
    reveal_type(sum(*row for row in rows))  # revealed: int
    reveal_type(frozendict(a=1))  # revealed: frozendict[str, int]
    [*count for count in rows[0]]  # error
    `,
    { version: 315 },
  ));

test('an escape may name its character', () =>
  check(String.raw`
    reveal_type("\N{BULLET}\N{latin small letter a}\N{LF}")  # revealed: Literal['•a\n']
    reveal_type("\N{CJK UNIFIED IDEOGRAPH-4E00}\N{HANGUL SYLLABLE GA}")  # revealed: Literal['一가']
    reveal_type(r"\N{BULLET}")  # revealed: Literal['\\N{BULLET}']
    text = "\N{BULLIT}"  # error
  `));
