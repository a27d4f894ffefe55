import type { Case, Cases } from '../perform.js';

const written = (files: Case['files'], gives: Case['gives']): Case => ({ files, action: 'Write the inferred', gives });
const declined = (files: Case['files']): Case => ({ files, action: 'Write the inferred', refused: '' });
const SINCE_38 = '[project]\nrequires-python = ">=3.8"\n[tool.pyright]\npythonVersion = "3.11"';

export const ANNOTATIONS: Cases = {
  zip: written('‸w = zip([1], [2])', 'w: "zip[tuple[int, int]]"'),
  map: written('def ‸f():\n    return map(str, [1])', '-> "map[str]"'),
  count: written('import itertools\n‸w = itertools.count()', '"itertools.count[int]"'),
  'a local, which is never evaluated': written('def f():\n    ‸w = zip([1], [2])\nf()', 'w: zip[tuple[int, int]]'),
  'a private class': written('import argparse\n‸w = argparse.ArgumentParser().add_subparsers()', 'w: argparse.Action'),
  'the class of the version': written('import sys\n‸w = sys.version_info', 'w: tuple[int, int, int'),
  'the keys of a dict': written('‸w = {"a": 1}.keys()', 'w: KeysView[str]'),
  'a file': written('‸w = open(__file__)', 'w: TextIOWrapper = '),
  'a class that the oldest Python lacks': declined({ 'pyproject.toml': SINCE_38, 'main.py': '‸w = NotImplemented' }),
  "a type guard's result": written('import inspect\n‸w = inspect.isclass(int)', 'w: bool'),
  'a standard module that not every Python has': written(
    'def ‸window():\n    import tkinter\n    return tkinter.Tk()',
    'if TYPE_CHECKING:\n    from tkinter import Tk\n\ndef window() -> "Tk"',
  ),
  'a class of typing_extensions, which is not installed': written(
    'def ‸make():\n    import typing_extensions\n    return typing_extensions.Doc("")',
    'if TYPE_CHECKING:\n    from typing_extensions import Doc',
  ),
  'a hash': declined('import hashlib\n‸w = hashlib.md5()'),
  'a CSV writer': declined('import csv, sys\n‸w = csv.writer(sys.stdout)'),
  'Self, beside a module whose stub has it': written(
    'import os\nclass A:\n    def ‸me(self):\n        return self',
    'from typing import Self',
  ),
  'a name that only checkers import': written(
    'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from decimal import Decimal\ndef g() -> "Decimal": ...\ndef ‸f():\n    return g()',
    'f() -> "Decimal"',
  ),
  'a ring of imports': written(
    {
      'main.py': 'import a',
      'a.py': 'import b\nclass A: ...\ndef make(): return A()',
      'b.py': 'def ‸f():\n    import a\n    return a.make()',
    },
    'from typing import TYPE_CHECKING\n\nif TYPE_CHECKING:\n    from a import A\n\ndef f() -> "A"',
  ),
  'a ring, with a guard to join': written(
    {
      'main.py': 'import a',
      'a.py': 'import b\nclass A: ...',
      'b.py': 'import typing\nif typing.TYPE_CHECKING:\n    import os\ndef ‸f():\n    from a import A\n    return A()',
    },
    '    from a import A\n    import os',
  ),
  'a module that is loaded anyway': written(
    { 'a.py': 'class A: ...\ndef make(): return A()', 'main.py': 'from a import make\n‸w = make()' },
    'from a import A, make\nw: A',
  ),
  'a package, whose imports are its offer': written(
    { 'p/__init__.py': '‸w = {"a": 1}.keys()', 'main.py': 'import p\nprint(hasattr(p, "KeysView"))' },
    'w: "KeysView[str]"',
  ),
  'a constant of a dataclass in a package': written(
    {
      'p/__init__.py': 'import dataclasses\n@dataclasses.dataclass\nclass A:\n    ‸n = len("")',
      'main.py': 'import p\nprint(p.A())',
    },
    'n: ClassVar[int]',
  ),
  'a later class': written('def ‸make():\n    return B()\nclass B: ...', '-> "B"'),
  'a constant of a dataclass': written(
    'from dataclasses import dataclass\n@dataclass\nclass A:\n    ‸limit = len("abc")\n    x: int\nprint(A(1))',
    'limit: ClassVar[int]',
  ),
  'a constant of a NamedTuple': declined(
    'from typing import NamedTuple\nclass A(NamedTuple):\n    x: int\n    ‸limit = len("abc")',
  ),
  "a constant of a library's model": declined('from models import Model\nclass A(Model):\n    ‸limit = len("abc")'),
  "a function under a library's decorator": declined('from web import route\n@route("/")\ndef ‸f(): return 1'),
  'the oldest Python that the project supports': written(
    { 'pyproject.toml': SINCE_38, 'main.py': 'def ‸f(x):\n    return [1] if x else None' },
    '-> "list[int] | None"',
  ),
  'Self, where that Python lacks it': written(
    { 'pyproject.toml': SINCE_38, 'main.py': 'class A:\n    def ‸me(self):\n        return self' },
    '-> "A"',
  ),
};
