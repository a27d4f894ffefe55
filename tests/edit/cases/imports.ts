import type { Case, Cases } from '../perform.js';

const ALL = 'Remove all unused imports';
const ONE = 'Remove the unused import';
const withRules = (main: string, ...rules: string[]): Case['files'] => ({
  'main.py': main,
  'pyrightconfig.json': JSON.stringify(Object.fromEntries(rules.map((rule) => [rule, 'warning']))),
});

export const IMPORTS: Cases = {
  'all but those that are needed': {
    files: {
      'signals.py': 'print("connected")',
      'hooks.py': 'print("hooked")',
      'lib.py': `
        import ‸re, json
        import signals  # noqa: F401
        import hooks
        from os import sep, name, curdir, pardir
        try:
            import absent
            HAVE = True
        except ImportError:
            HAVE = False`,
      'main.py': 'import lib\nfrom lib import sep\nfrom lib import *\nprint(lib.HAVE, lib.name, curdir)',
    },
    action: ALL,
    gives: 'import signals  # noqa: F401\nimport hooks\nfrom os import sep, name, curdir\ntry:',
  },
  'one that another module takes': {
    files: { 'a.py': 'from os import ‸sep', 'main.py': 'from a import sep' },
    action: ONE,
    refused: '',
  },
  'one that is patched': {
    files: { 'a.py': 'import ‸time', 'main.py': 'from unittest.mock import patch\npatch("a.time")' },
    action: ONE,
    refused: '',
  },
  'one that has an effect': {
    files: { 'hooks.py': 'print(1)', 'main.py': 'import ‸hooks' },
    action: ONE,
    doubt: 'may have an effect',
  },
  "the last, beside another's comment": {
    files: 'from os import (\n    path,  # type: ignore\n    ‸sep,\n)\npath',
    action: ONE,
    gives: '(\n    path,  # type: ignore\n)',
  },
  'the last, before the bracket': {
    files: 'from os import (path,  # why\n    ‸sep)\npath',
    action: ONE,
    gives: '# why\n',
  },
  'several in brackets': {
    files: 'from os import (name, path, ‸sep, curdir)\npath',
    action: ALL,
    gives: 'from os import (path',
  },
  'a new one, after a statement that shares its line': {
    files: 'import os; x = (\n    1)\nprint(‸sys.maxsize > 0)',
    action: 'Add "import sys"',
    prints: 'True\n',
  },
  'a star': {
    files: { 'a.py': 'x = y = z = 1', 'b.py': 'from a import ‸*\nprint(x)', 'main.py': 'from b import z' },
    action: 'Import the names',
    gives: 'from a import x, z\n',
  },
};

export const FIXES: Cases = {
  'a misspelt attribute': {
    files: 'class S:\n    side = 1\nprint(S().‸sied)',
    action: 'Change to "side"',
    prints: '1\n',
  },
  'a misspelt name': { files: 'total = 1\nprint(‸totla)', action: 'Change to "total"', prints: '1\n' },
  'a misspelt keyword': {
    files: 'def f(width): print(width)\nwidht = 1\nf(‸widht=widht)',
    action: 'Change to "width"',
    prints: '1\n',
  },
  'a misspelt key': {
    files: 'from typing import TypedDict\nclass T(TypedDict):\n    name: str\nprint(T(name="a")[‸"nmae"])',
    action: 'Change to "name"',
    prints: 'a\n',
  },
  'a misspelt import': { files: 'from os import ‸getcdw', action: 'Change to "getcwd"', prints: '' },
  'a coroutine that never runs': {
    files: 'import asyncio\nasync def g(): print(1)\nasync def f():\n    ‸g()\nasyncio.run(f())',
    action: 'Add "await"',
    prints: '1\n',
  },
  'a coroutine whose result is used': {
    files: 'import asyncio\nasync def g(): return "a"\nasync def f():\n    print(g().‸upper())\nasyncio.run(f())',
    action: 'Add "await"',
    prints: 'A\n',
  },
  'a needless cast': {
    files: 'from typing import cast\ndef f(x: int): return ‸cast(int, x + 1) * 2\nprint(f(1))',
    action: 'Remove the needless cast',
    gives: '(x + 1) * 2',
  },
  'a needless comment': {
    files: withRules('‸x = 1  # type: ignore  # why', 'reportUnnecessaryTypeIgnoreComment'),
    action: 'Remove the needless comment',
    gives: 'x = 1  # why',
  },
  'all that is safe': {
    files: withRules(
      'import ‸os\nfrom typing import cast\ndef f(x: int): return cast(int, x)\nprint(f(1))  # type: ignore',
      'reportUnusedImport',
      'reportUnnecessaryCast',
      'reportUnnecessaryTypeIgnoreComment',
    ),
    action: 'Fix all',
    gives: 'def f(x: int): return x\n',
  },
};
