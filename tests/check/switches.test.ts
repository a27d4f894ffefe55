// Pyright's settings that change what is inferred, and its rules about style.
import { describe, expect, test } from 'vitest';
import { check } from '../literate.js';
import { projectWith } from './project.js';

const linesWithErrors = (settings, files) =>
  projectWith({ 'pyrightconfig.json': JSON.stringify(settings), ...files })('main.py')
    .filter(({ severity }) => severity === 'error')
    .map(({ line }) => line);

describe('a mixed display', () => {
  const python = 'row = {"a": 1, "b": ""}\nprint(row["a"] + 1)\nitems = [1, ""]\nprint(items[0] + 1)\n';

  test.each([
    [{}, []],
    [{ strictDictionaryInference: true }, [2]],
    [{ strictListInference: true }, [4]],
    [{ typeCheckingMode: 'strict' }, [2, 4]],
    [{ typeCheckingMode: 'strict', strictListInference: false, reportUnknownArgumentType: false }, [2]],
  ])('under %j is a union on the lines %j', (settings, lines) => {
    expect([...new Set(linesWithErrors(settings, { 'main.py': python }))]).toEqual(lines);
  });

  test('follows the comments of the file that it is written in', () => {
    const main = 'from table import items\nprint(items[0] + 1)\n';
    expect(linesWithErrors({}, { 'main.py': main, 'table.py': '# pyright: strict\nitems = [1, ""]\n' })).toEqual([2]);
    expect(linesWithErrors({}, { 'main.py': `# pyright: strict\n${main}`, 'table.py': 'items = [1, 2.5]\n' })).toEqual(
      [],
    );
  });
});

test('without strictParameterNoneValue, a default of None makes a parameter optional', () =>
  check(
    `
    def take(limit: int = None, name: str = 3):  # error: reportArgumentType
        reveal_type(limit)  # revealed: int | None
    def other(limit: int = None): ...
    other(None)
    `,
    { rules: { strictParameterNoneValue: false } },
  ));

test('defineConstant decides tests of names and members', () => {
  const python =
    'import os as config\nDEBUG = MODE = input()\nif not DEBUG: a\nif MODE == "fast": b\nif MODE != "fast": c\n';
  expect(linesWithErrors({ defineConstant: { DEBUG: true, MODE: 'fast' } }, { 'main.py': python })).toEqual([4]);
  expect(linesWithErrors({}, { 'main.py': python })).toEqual([3, 4, 5]);
});

test('disableBytesTypePromotions = false lets a bytearray pass for bytes', () => {
  const files = { 'main.py': 'a: bytes = bytearray()\nb: bytes = memoryview(b"")\nc: bytes = ""\n' };
  expect(linesWithErrors({ disableBytesTypePromotions: false }, files)).toEqual([3]);
  expect(linesWithErrors({}, files)).toEqual([1, 2, 3]);
});

test('useLibraryCodeForTypes = false infers nothing from a package without py.typed', () => {
  const site = '.venv/lib/python3.13/site-packages';
  const files = {
    '.venv/pyvenv.cfg': 'version = 3.13.0\n',
    [`${site}/loose.py`]: 'def size(): return 1\n',
    [`${site}/typed/__init__.py`]: 'def size(): return 1\n',
    [`${site}/typed/py.typed`]: '',
    'main.py': 'import typed\nfrom loose import size\nsize().upper()\ntyped.size().upper()\n',
  };
  expect(linesWithErrors({ useLibraryCodeForTypes: false }, files)).toEqual([4]);
  expect(linesWithErrors({}, files)).toEqual([3, 4]);
});

test('deprecateTypingAliases marks the names of typing, and not those of collections.abc', () =>
  check(
    `
    import typing
    from collections.abc import Sequence
    from typing import Iterable, List, Optional
    a: List[int]  # error: reportDeprecated
    b: Optional[int]  # error: reportDeprecated
    c: Iterable[int]  # error: reportDeprecated
    d: typing.Deque[int]  # error: reportDeprecated
    e: Sequence[typing.Any]
    `,
    { rules: { deprecateTypingAliases: true } },
  ));

test('strings side by side need parentheses of their own', () =>
  check(
    `
    a = ["x" "y", "z"]  # error: reportImplicitStringConcatenation
    b = ("x" f"{a}")
    print("x" "y")  # error: reportImplicitStringConcatenation
    print(("x" "y"), 'it"s')
    `,
    { rules: { reportImplicitStringConcatenation: true } },
  ));

test('only imports that run as the module loads make a cycle', () =>
  check(
    `
    from typing import TYPE_CHECKING
    import first  # error: reportImportCycles
    import polite
    if TYPE_CHECKING:
        import second
    def later():
        import second
    `,
    {
      rules: { reportImportCycles: true },
      files: { 'first.py': 'import second', 'second.py': 'import main', 'polite.py': 'def run():\n    import main' },
    },
  ));

test('type comments are reported where an annotation could stand', () =>
  check(
    `
    def size(name):
        # type: (str) -> int  # error: reportTypeCommentUsage
        for letter in name:  # type: str
            pass
        return 0
    `,
    { rules: { reportTypeCommentUsage: true } },
  ));

test('a stub may build __all__, but run nothing else', () =>
  check(
    `
    __all__ = ["a"]
    __all__ += ["b"]
    __all__.append("b")
    a: int
    b: int
    del b  # error: reportInvalidStubStatement
    class Open:
        def __getattr__(self, name: str) -> int: ...
    `,
    { name: 'main.pyi', rules: { reportInvalidStubStatement: true, reportIncompleteStub: true } },
  ));
