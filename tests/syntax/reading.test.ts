import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { commentsOf } from '../../src/python/syntax/comments.js';
import { decodeSource } from '../../src/python/syntax/decode.js';
import { docstringOf } from '../../src/python/syntax/docstring.js';
import { LineIndex } from '../../src/python/syntax/lines.js';
import { nodeAt, smallestNodeCovering } from '../../src/python/syntax/locate.js';
import { parseFile, syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import {
  parsedAnnotationOf,
  quotedAnnotationErrorOf,
  quotedAnnotationOf,
} from '../../src/python/syntax/quoted-annotation.js';
import type { ClassDef, FunctionDef, If, StringLiteral } from '../../src/python/syntax/tree.js';
import { outlineOf, parse } from './outline.js';

describe('lazy bodies', () => {
  const bodyOf = (code: string) => (parse(`def f(self):\n  ${code}\n`).module.statements[0] as FunctionDef).body;

  test('a class body is skipped unless the parse is eager', () => {
    const isParsed = (isStub: boolean, bodies: 'lazy' | 'eager') =>
      (parseFile('class A:\n  b: int\n', { isStub, bodies }).module.statements[0] as ClassDef).body.isParsed;
    expect([isParsed(true, 'lazy'), isParsed(false, 'lazy'), isParsed(true, 'eager')]).toEqual([false, false, true]);
  });

  test.each([
    ['(a, /, b: dict[str, "]"] = None, *c: int) -> list[int] | None', false],
    ['(\n    a: str = "):",  # b):\n    b=-1.5,\n) -> "A"', false],
    ['(a: Optional[Literal["]"]] = "\\n")', false],
    ['(a=b)', true],
    ['(a=1 + b)', true],
    ['(a=f"{b}")', true],
    ['(a=None if b else c)', true],
    ['(a) -> lambda: b', true],
  ])('the signature %j is read whole, and at once only if it must be', (signature, isReadAtOnce) => {
    const file = parseFile(`def f${signature}: ...\nx = 1\n`, { isStub: false, bodies: 'lazy' });
    const node = file.module.statements[0] as FunctionDef;
    expect(node.mayComputeDefaults).toBe(isReadAtOnce);
    expect(node.parameters[0]).toMatchObject({ name: { name: 'a' }, parent: { id: node.id } });
    expect(file.text.slice(node.body.start, node.body.end)).toBe('...');
    expect(syntaxErrorsOf(file, 313)).toEqual([]);
  });

  test('a mistake in a skipped signature is reported', () => {
    const file = parseFile('def f(a b): ...\n', { isStub: false, bodies: 'lazy' });
    expect(syntaxErrorsOf(file, 313)).toEqual([{ start: 8, end: 9, message: 'Expected "," before this' }]);
  });

  test('notes need no parse of an ordinary body', () => {
    const body = bodyOf(
      '"Will yield a global value."\n  self.a, self.b = g(self.c, d=self.e)\n  self.f.g += 1\n  raise',
    );
    const { yields, mayRaise, globals, storedAttributes } = body.notes;
    expect([yields, mayRaise, globals, storedAttributes]).toEqual([false, true, [], ['a', 'b']]);
    expect(body.isParsed).toBe(false);
  });

  test.each([
    ['yield', true],
    ['f"{yield}"', true],
    ['def g(a=(yield)): pass', true],
    ['def g(): yield', false],
    ['lambda: (yield)', false],
    ['"""\n  yield"""', false],
  ])('whether %j yields', (code, yields) => expect(bodyOf(code).notes.yields).toBe(yields));
});

describe('locating', () => {
  const at = (marked: string) => nodeAt(parse(marked.replace('‸', '')), marked.indexOf('‸'));

  test.each([
    ['f(a‸b)', 'ab'],
    ['f(ab‸)', 'ab'],
    ['a‸.b', 'a'],
    ['a.‸b', 'b'],
    ['f(a.‸)', '?'],
    ['f(a, ‸\nb', 'Call(f a)'],
    ['f"{a‸}"', 'a'],
    ['def f():\n  a = b  # type: list[i‸nt]\n', 'int'],
    ['def f(a):\n  # type: (i‸nt) -> str\n  pass', 'int'],
    ['def f(a,  # type: i‸nt\n): pass', 'int'],
  ])('%j', (marked, expected) => expect(outlineOf(at(marked))).toBe(expected));

  test('parses only the body on the way', () => {
    const file = parse('def f():\n  a + b\ndef g():\n  c\n');
    expect(smallestNodeCovering(file, 11, 14).kind).toBe('Binary');
    expect(nodeAt(file, file.text.indexOf('g'))).toMatchObject({ name: 'g' });
    expect(file.module.statements.map((node) => (node as FunctionDef).body.isParsed)).toEqual([true, false]);
  });
});

describe('quoted annotations', () => {
  function quote(text: string) {
    const file = parse(text);
    const node = nodeAt(file, 0) as StringLiteral;
    expect(parsedAnnotationOf(node)).toBeUndefined();
    return { file, node, expression: quotedAnnotationOf(file, node) };
  }

  test('point into the string, and are remembered', () => {
    const { node, expression } = quote('"list[A]"');
    expect(expression).toMatchObject({ kind: 'Subscript', index: { start: 6, end: 7 } });
    expect(expression?.parent).toBe(node);
    expect(parsedAnnotationOf(node)).toBe(expression);
  });

  test.each(['"\\x41"', '"A" ""'])('cover %s, which is not verbatim', (text) => {
    expect(quote(text).expression).toMatchObject({ name: 'A', start: 0, end: text.length });
  });

  test('may span lines in triple quotes', () => {
    expect(outlineOf(quote('"""\r\n  A |  # first\r\n  B\r\n"""').expression!)).toBe('|(A B)');
  });

  test.each(['""', '"two words"', '"A["', '"A\\nB"', 'b"A"', '"1a"'])('%s is none', (text) => {
    const { file, node, expression } = quote(text);
    expect(expression).toBeUndefined();
    expect(quotedAnnotationErrorOf(file, node)).toMatchObject({ start: 0, end: text.length });
  });
});

test('comments are told from strings', () => {
  expect(commentsOf(parse(`a = "#" # it's\r\nf"{b:#x}"#two`)).map(({ text }) => text)).toEqual([" it's", 'two']);
});

test('docstrings lose their indentation, and stay within their block', () => {
  const { module } = parse('"""One.\n\n  Two.\n    Three.\n  """\na = 1\n"Of a."\nif b:\n  c = 1\nelse:\n  "Stray."');
  expect(docstringOf(module)).toBe('One.\n\nTwo.\n  Three.');
  expect(docstringOf(module.statements[1]!)).toBe('Of a.');
  expect(docstringOf((module.statements[3] as If).branches[0]!.statements[0]!)).toBeUndefined();
});

test('lines end in any way, and positions are clamped', () => {
  const lines = new LineIndex('a\r\n😀b\rc\n');
  expect(lines.positionAt(5)).toEqual({ line: 1, character: 2 });
  expect(lines.positionAt(99)).toEqual({ line: 3, character: 0 });
  expect([0, 1, 2, 3, 9].map((line) => lines.offsetAt({ line, character: 99 }))).toEqual([1, 6, 8, 9, 9]);
});

describe('decoding', () => {
  const bytes = (text: string) => Buffer.from(text, 'latin1');

  test.each([
    ['\xef\xbb\xbf', '\xc3\xa9', 'é'],
    ['# -*- coding: latin-1 -*-\n', '\xe9\x80', 'é\x80'],
    ['#!/bin/python\r\n# vim: fileencoding=cp1252\r\n', '\x80', '€'],
    ['# coding: Shift_JIS\n', '\x82\xa0', 'あ'],
    ['# coding: cp437\n', '\x82\xe1', 'éß'],
    ['# coding: IBM850\n', '\x9b', 'ø'],
    ['# coding: mac-latin2\n', '\x81', 'Ā'],
    ['# coding: utf-8-unix\n', '\xc3\xa9', 'é'],
    ['# coding: koi8_r\n', '\xc1', 'а'],
    ['# coding: iso8859_15\n', '\xa4', '€'],
    ['a = 1\n# coding: latin-1\n', '\xc3\xa9', 'é'],
  ])('%j', (head, body, expected) => {
    expect(decodeSource(bytes(head + body), () => iconv)).toEqual({
      text: head.replace('\xef\xbb\xbf', '') + expected,
      fault: undefined,
    });
  });

  test.each([
    ['a = "\xe9"', /not valid UTF-8/],
    ['# coding: ascii\na = "\xe9"', /not valid ascii/],
    ['\xff\xfea = ', /saved as UTF-16/],
    ['# coding: klingon\na = ', /klingon is not supported/],
    ['\xef\xbb\xbf# coding: latin-1\na = ', /byte order mark/],
  ])('%j has a fault, and still some text', (text, fault) => {
    expect(decodeSource(bytes(text)).fault).toMatch(fault);
    expect(decodeSource(bytes(text)).text).toContain('a = ');
  });
});
