import { expect, test } from 'vitest';
import { ancestorsOf, isWithin, normalizePath, resolvePath } from '../../src/python/modules/files/paths.js';
import { PathPattern } from '../../src/python/modules/settings/path-pattern.js';

test.each([
  ['/a/./b//c/../d/', '/a/b/d'],
  ['/..', '/'],
  ['/a\\b', '/a\\b'],
  ['c:\\Work\\a.py', 'C:/Work/a.py'],
  ['/c:/Work', 'C:/Work'],
  ['c:', 'C:/'],
  ['\\\\?\\c:\\Work', 'C:/Work'],
  ['\\\\server\\share\\a\\..\\..\\b', '//server/share/b'],
  ['untitled:Untitled-1', 'untitled:Untitled-1'],
])('%s is spelled %s', (written, normal) => {
  expect(normalizePath(written)).toBe(normal);
});

test('ancestors end at the root of each kind of path', () => {
  expect(ancestorsOf('/a/b')).toEqual(['/a/b', '/a', '/']);
  expect(ancestorsOf('C:/a/b')).toEqual(['C:/a/b', 'C:/a', 'C:/']);
  expect(ancestorsOf('//server/share/a/b')).toEqual(['//server/share/a/b', '//server/share/a', '//server/share']);
  expect(ancestorsOf('untitled:a/b')).toEqual(['untitled:a/b']);
});

test('a folder does not hold a sibling whose name starts with its own', () => {
  expect([isWithin('/a', '/ab'), isWithin('/a', '/a/b'), isWithin('/', '/a')]).toEqual([false, true, true]);
});

test('a relative path written on Windows works anywhere', () => {
  expect(resolvePath('/p', '..\\lib\\x')).toBe('/lib/x');
});

test.each([
  ['src', '/p/src/a.py', true],
  ['src', '/p/src2/a.py', false],
  ['./src/', '/p/src', true],
  ['**/build', '/p/build/a.py', true],
  ['**/build', '/p/x/y/build/a.py', true],
  ['*.py', '/p/x/a.py', false],
  ['src/**/test_?.py', '/p/src/x/test_a.py', true],
  ['src/**', '/p/src/x/a.py', true],
  ['app/[id]', '/p/app/[id]/a.py', true],
  ['../lib/*', '/lib/a.py', true],
  ['caf\u00e9', '/p/cafe\u0301/a.py', true],
  ['?.py', '/p/😀.py', true],
  ['**/a/**/b', '/p/a/a/c/b/d.py', true],
  [`${'*a'.repeat(20)}*b`, `/p/${'a'.repeat(60)}.py`, false],
  [`${'**/a/'.repeat(20)}b`, `/p/${'a/'.repeat(60)}c.py`, false],
])('the pattern %s against %s is %s', (pattern, path, matches) => {
  expect(new PathPattern('/p', pattern, true).matches(path)).toBe(matches);
});
