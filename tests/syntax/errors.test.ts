import { expect, test } from 'vitest';
import { parseFile, syntaxErrorsOf } from '../../src/python/syntax/parse.js';
import { errorsIn } from './outline.js';

const inCase = (pattern: string) => `match a:\n case ${pattern}: pass`;

test.each([
  ['f(a', '(: This "(" is never closed'],
  ['a\u00a0= 1', '\u00a0: The character U+00A0 is not valid here'],
  ['a  # \0', '\0: Source cannot hold U+0000'],
  ['a\n\\\n', '\\: The file ends after a line continuation'],
  ['0or 1', '0or: This is not a valid number'],
  ['f"{a:{b:{c:{d}}}}"', 'd: Fields are nested too deeply here'],
  [inCase('_()'), '_: "_" cannot begin a class or a dotted name in a pattern'],
  ['1__0', '1__0: This is not a valid number'],
  ['017', '017: An integer cannot begin with 0; octal begins with "0o"'],
  ['"\\x1"', '"\\x1": This string has a malformed escape sequence'],
  ['b"é"', 'b"é": Bytes can hold only ASCII characters'],
  ['"a" b"b"', 'b"b": Bytes cannot be joined to another kind of string'],
  ['f"{a!x}"', 'x: Expected "s", "r" or "a" after "!"'],
  ['f"a}"', '}: A "}" that closes no field must be doubled'],
  ['if a:\n\tb\n        c', 'c: Tabs and spaces are mixed in a way that makes this indentation ambiguous'],
  ['a, f() = b', 'f(): Cannot assign to a call'],
  ['del *a', '*a: Cannot delete an unpacking'],
  ['*a, *b = c', '*b: Only one target can have a "*"'],
  ['a = *b', '*b: Unpacking with "*" must be part of a tuple, a list or a set'],
  ['a, b += c', 'a, b: "+=" needs a name, an attribute or a subscript, not a tuple'],
  ['def f(__debug__): pass', '__debug__: Cannot assign to "__debug__"'],
  ['f(a=1, b, c)', 'b: A positional argument cannot follow a keyword argument'],
  ['f(**a, *b)', '*b: A positional argument cannot follow "**"'],
  ['f(a=1, a=2)', 'a: The keyword argument "a" appears twice'],
  [
    'f(a for a in b, c)',
    'a for a in b: A generator expression needs its own parentheses unless it is the only argument',
  ],
  ['def f(a=1, b, c): pass', 'b: The parameter "b" needs a default, since the one before it has one'],
  ['lambda a, *a: 0', 'a: The parameter "a" appears twice'],
  ['def f(*, **a): pass', '*: A named parameter must follow a bare "*"'],
  ['class A[T, *T]: pass', 'T: The type parameter "T" appears twice'],
  ['def f():\n class A: return', 'return: "return" must be inside a function'],
  ['async def f():\n yield\n return 1', 'return 1: An async generator cannot return a value'],
  ['def f(): [(yield) for a in b]', 'yield: "yield" cannot be inside a comprehension'],
  ['async def f(): lambda: await a', 'await: "await" must be inside an async function'],
  ['def f(): [a async for a in b]', 'async: "async for" must be inside an async function'],
  ['for a in b: pass\nelse: break', 'break: "break" must be inside a loop'],
  ['while a:\n try: pass\n except* A: continue', 'continue: "continue" cannot leave an "except*" block'],
  ['[a := 1 for a in b]', 'a: ":=" cannot assign to "a", a variable of the comprehension'],
  ['type A = (b := 1)', 'b := 1: ":=" cannot be part of a type'],
  ['def f():\n from a import *', 'from a import *: "import *" cannot be inside a function or a class'],
  ['from __future__ import braces', 'braces: "__future__" has no feature "braces"'],
  ['try: pass\nexcept: pass\nexcept A: pass', 'except: A bare "except" must be the last one'],
  [inCase('[a, a]'), 'a: This pattern captures "a" twice'],
  [inCase('[a] | [b]'), '[b]: Every alternative must capture the same names'],
  [inCase('{1: a, 1.0: b}'), '1.0: This key appears twice in the pattern'],
  [`${inCase('b')}\n case 1: pass`, 'b: This pattern matches everything, so no later case can be reached'],
  ['f(a=1, b, c +) = d', '): Expected an expression'],
])('%j', (text, expected) => expect(errorsIn(text)).toEqual([expected]));

test.each([
  'a = b  # type: await c',
  'with (lambda a, *b: 1, c as d): pass',
  '"""\n"""if a else """\n"""f"b"',
  'def f(): (await a for a in b)',
  'def f(): [a for a in (yield)]',
  'async def f(): [[await a for a in b] for b in c]',
  'async def f():\n lambda: (yield)\n return 1',
  'try: pass\nexcept* A:\n for a in b: break',
  'def f(a=1, *b, c): f(a=1, *b)',
  '"Docs."\nfrom __future__ import annotations',
])('%j is valid', (text) => expect(errorsIn(text)).toEqual([]));

test.each([
  [309, '@a[0]\ndef f(): pass'],
  [309, 'with (a as b, c): pass'],
  [310, inCase('1')],
  [311, 'a[*b]'],
  [311, 'def f(*a: *b): pass'],
  [311, 'try: pass\nexcept* A: pass'],
  [312, 'type A[T] = int'],
  [312, 'class A[T]: pass'],
  [312, 'f"{a["b"]}"'],
  [313, 'class A[T = int]: pass'],
  [314, 't"{a}"'],
  [314, 'try: pass\nexcept A, B: pass'],
])('Python %i brought %j', (version, text) => {
  expect(errorsIn(text, version)).toEqual([]);
  expect(errorsIn(text, version - 1)).toEqual([expect.stringContaining(`needs Python 3.${version % 100} or later`)]);
  expect(syntaxErrorsOf(parseFile(text, { isStub: true, bodies: 'lazy' }), 308)).toEqual([]);
});
