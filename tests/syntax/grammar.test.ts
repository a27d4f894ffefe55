import { describe, expect, test } from 'vitest';
import type { Assign, ExpressionStatement, FunctionDef } from '../../src/python/syntax/tree.js';
import { errorsIn, outline, parse } from './outline.js';
import { SAMPLES } from './samples.js';

const expressionOf = (text: string) => (parse(text).module.statements[0] as ExpressionStatement).value;

test.each(SAMPLES)('sample %# has no errors, whatever its line endings', (text) => {
  for (const ending of ['\n', '\r\n', '\r']) {
    const saved = `\ufeff${text.replaceAll('\n', ending)}`;
    expect(errorsIn(saved, 315)).toEqual([]);
    expect(outline(saved)).toBe(outline(text));
  }
});

test.each([
  ['a + b * c - d', '-(+(a *(b c)) d)'],
  ['-a ** -b ** c', '-(**(a -(**(b c))))'],
  ['not a < b <= c and d and e or f', 'or(and(not(Compare(a b c)) d e) f)'],
  ['a | b ^ c & d << e', '|(a ^(b &(c <<(d e))))'],
  ['a if b else lambda: c if d else e', 'Conditional(a b Lambda(Conditional(c d e)))'],
  ['await a.b(c)[d] ** e', '**(Await(Subscript(Call(Attribute(a b) c) d)) e)'],
  ['a[*b]; a[b,]; a[:c]', 'Subscript(a Tuple(Starred(b))); Subscript(a Tuple(b)); Subscript(a Slice(c))'],
  ['f"{a!r:{b}} {c=}" "d"', 'FormattedString(a b c)'],
  ['f"{x:=5} {(y:=5)} {"}"}"', "FormattedString(x Walrus(y 5) '}')"],
  ['1if a else 2', 'Conditional(1 a 2)'],
  ['match(a); type(b); case = 1', 'Call(match a); Call(type b); Assign(case 1)'],
  ['match (a):\n case (b): pass', 'Match(a MatchCase(CapturePattern(b) Pass))'],
  ['with (a, b): pass', 'With(WithItem(a) WithItem(b) Pass)'],
  ['with (a, b) as c: pass', 'With(WithItem(Tuple(a b) c) Pass)'],
  ['with (a for a, b in c): pass', 'With(WithItem(Comprehension(a ForClause(Tuple(a b) c))) Pass)'],
  ['ﬁle = 𝐱', 'Assign(file x)'],
  ['if a:\n\f  b\n  c\n\fd', 'If(IfBranch(a b c)); d'],
])('%j', (text, expected) => expect(outline(text)).toBe(expected));

test.each([
  ['0x_ff', { form: 'int', value: 255 }],
  ['9007199254740993', { form: 'int', value: 9007199254740993n }],
  ['1_0.5e1', { form: 'float', value: 105 }],
  ['2J', { form: 'complex', value: 2 }],
  [String.raw`'\x41\101\u0041\U0001F600\n\d' r'\n'`, { form: 'str', value: 'AAA😀\n\\d\\n' }],
  [String.raw`b'\xff\u0041'`, { form: 'bytes', value: 'ÿ\\u0041' }],
  ['"""a\r\nb\\\r\nc"""', { value: 'a\nbc' }],
  ['t"{a}"', { kind: 'FormattedString', form: 'template' }],
  ['((a) + (b))', { start: 1, end: 10 }],
])('the value of %j', (text, expected) => expect(expressionOf(text)).toMatchObject(expected));

test('the markers among parameters set the forms of their neighbours', () => {
  const { parameters } = parse('def f(a, /, b, *, c, **d): ...').module.statements[0] as FunctionDef;
  expect(parameters.map(({ form }) => form)).toEqual(['positionalOnly', 'standard', 'keywordOnly', 'keywords']);
});

describe('type comments', () => {
  test.each([
    ['a, b = c  # type: int, str  # why', 'Assign(Tuple(a b) c Tuple(int str))'],
    ['for a in b:  # type: int\n  pass', 'For(a b int Pass)'],
    ['with a as b:  # type: int\n  pass', 'With(WithItem(a b) int Pass)'],
    ['def f(self, *a):\n  # type: (*int) -> str\n  pass', 'FunctionDef(f Parameter(self) Parameter(a int) str Pass)'],
    ['def f(a,  # type: int\n  ):  # type: (...) -> str\n  pass', 'FunctionDef(f Parameter(a int) str Pass)'],
    ['def f():\n  a = b  # type: int\n', 'FunctionDef(f Assign(a b int))'],
    ['a = b  # type: ignore[misc]', 'Assign(a b)'],
    ['a = b  # type: of the (thing', 'Assign(a b)'],
  ])('%j', (text, expected) => {
    expect(outline(text)).toBe(expected);
    expect(errorsIn(text)).toEqual([]);
  });

  test('have their ranges inside the comment', () => {
    expect((parse('a = b # type: int').module.statements[0] as Assign).typeComment).toMatchObject({
      start: 14,
      end: 17,
    });
  });
});
