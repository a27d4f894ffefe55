import type { Cases } from '../perform.js';

const SAY = 'def say(x): print(x); return x\n';

export const DEFINITIONS: Cases = {
  'a class, with its imports and its importers': {
    files: {
      'p/__init__.py': '',
      'p/lib.py':
        'import os\nimport sys\n\nLIMIT = 2\n\n\n# A path.\nclass ‸ShortPath:\n    sep = os.sep * LIMIT\n\n\nprint(sys.maxsize > 0)',
      'p/user.py': 'from .lib import LIMIT, ShortPath as P',
      'main.py': 'from p.lib import ShortPath\nimport p.user\nprint(ShortPath.sep)',
    },
    action: 'Move "ShortPath" to short_path.py',
    gives: [
      'import os\n\nfrom p.lib import LIMIT\n\n\n# A path.\nclass ShortPath',
      'import sys\n\nLIMIT = 2\n\n\nprint',
      'from .short_path import ShortPath as P\nfrom .lib import LIMIT\n',
      'from p.short_path import ShortPath\n',
    ],
  },
  'a function that its module still uses': {
    files: { 'lib.py': 'def ‸f(): return 1\ndef g(): return f()', 'main.py': 'import lib\nprint(lib.f(), lib.g())' },
    action: 'Move',
    gives: 'from f import f',
  },
  'names that start with two underscores': {
    files: {
      'lib.py': '__version__ = "1"\ndef __one(): return 1\ndef ‸f(): return __version__, __one(), __debug__',
      'main.py': 'from lib import f\nprint(f())',
    },
    action: 'Move',
    gives: 'from lib import __one, __version__\n',
  },
  'a function that reads __all__': {
    files: '__all__ = []\ndef ‸f(): return len(__all__)',
    action: 'Move',
    refused: 'something else in another module',
  },
  'a class that a decorator of the project registers': {
    files: {
      'rules.py': 'ALL = []\ndef rule(cls):\n    ALL.append(cls)\n    return cls',
      'main.py': 'import rules\n@rules.rule\nclass ‸Comma: ...\nprint(len(rules.ALL))',
    },
    action: 'Move',
    doubt: 'its decorator now runs',
  },
  'a class that its module names in a string': {
    files: {
      'lib.py': 'class ‸Plugin: ...\nKNOWN = (__name__, "Plugin")',
      'main.py': 'import lib, sys\nprint(getattr(sys.modules[lib.KNOWN[0]], lib.KNOWN[1]).__name__)',
    },
    action: 'Move',
    gives: 'import Plugin',
  },
  'a ring': { files: 'N = 1\ndef ‸f(): return N\ndef g(): return f()', action: 'Move', refused: 'import each other' },
  'a variable that is assigned again': {
    files: 'n = 0\ndef ‸f(): return n\ndef g():\n    global n\n    n = 1',
    action: 'Move',
    refused: 'assigns again',
  },
  'what is patched': {
    files: {
      'lib.py': 'import time\ndef ‸now(): return time.time()',
      'main.py': 'from unittest.mock import patch\npatch("lib.time")',
    },
    action: 'Move',
    doubt: 'no longer reaches',
  },
};

export const SIGNATURES: Cases = {
  'two parameters, in overrides and calls': {
    files: `
      class A:
          def f(self, a, ‸b, c=3): return a, b, c
      class B(A):
          def f(self, a, b, c=3): return super().f(a, b)
      x = B()
      print(x.f(1, 2), x.f(1, b=2), A.f(x, 1, 2, 4), x.f(x.f(1, 2), 5))`,
    action: 'Move the parameter "b" to the left',
    gives: [
      'def f(self, b, a, c=3): return super().f(b, a)',
      'x.f(2, 1), x.f(a=1, b=2), A.f(x, 2, 1, 4), x.f(5, x.f(2, 1))',
    ],
  },
  'arguments that act keep their order': {
    files: `${SAY}def f(‸a, b): print(a - b)\nf(say(1), say(2))`,
    action: 'Move the parameter "a" to the right',
    gives: 'f(a=say(1), b=say(2))',
  },
  'a constructor that takes only keywords': {
    files:
      'class A:\n    def __init__(self, a, ‸b): print(a, b)\nclass B(A):\n    def __init__(self): super().__init__(1, 2)\nclass C(A): ...\nA(1, 2), B(), C(3, 4)',
    action: 'Take only keywords',
    gives: ['(self, a, *, b)', 'C(3, b=4)'],
  },
  'an unused parameter': {
    files: 'def f(\n    a,\n    ‸b,\n    c,\n): print(a, c)\nf(1, 2, 3), f(c=1, b=2, a=3)',
    action: 'Remove the unused parameter',
    gives: ['    a,\n    c,\n)', 'f(1, 3), f(c=1, a=3)'],
  },
  'one that an override uses': {
    files: 'class A:\n    def f(self, ‸a): ...\nclass B(A):\n    def f(self, a): print(a)',
    action: 'Remove the unused parameter',
    refused: 'uses "a"',
  },
  'a default that only an override has': {
    files: 'class A:\n    def f(self, a, ‸b): ...\nclass B(A):\n    def f(self, a, b=1): ...',
    action: 'Move the parameter',
    refused: 'without a default',
  },
  'a spread': { files: 'def f(‸a, b): ...\nf(*[1, 2])', action: 'Move the parameter', doubt: 'which parameters' },
  'the constructor of a metaclass': {
    files: 'class M(type):\n    def __init__(cls, ‸name, bases, space): ...\nclass A(metaclass=M): ...',
    action: 'Take only keywords',
    refused: 'of a metaclass',
  },
  'the constructor of an enum': {
    files: 'import enum\nclass E(enum.Enum):\n    A = 1, 2\n    def __init__(self, ‸a, b): print(a)',
    action: 'Move the parameter',
    refused: 'of an enum',
  },
  'a constructor beside __new__': {
    files:
      'class A:\n    def __new__(cls, a, b): return print(a) or super().__new__(cls)\n    def __init__(self, ‸a, b): ...\nA(1, 2)',
    action: 'Move the parameter',
    refused: 'the same arguments',
  },
  'a callback': { files: 'def f(‸a, b): ...\nmap(f, [], [])', action: 'Move the parameter', doubt: 'passed on' },
};

export const MISSING: Cases = {
  'abstract members': {
    files: {
      'base.py':
        'import abc, decimal\nclass Shape(abc.ABC):\n    @property\n    @abc.abstractmethod\n    def area(self) -> decimal.Decimal: ...\n    @abc.abstractmethod\n    async def draw(self, scale: int = 1, *, on: str) -> None: ...',
      'main.py': 'from base import Shape\nclass ‸Dot(Shape): ...\nDot()',
    },
    action: 'Implement the abstract members',
    gives:
      '    @property\n    def area(self):\n        raise NotImplementedError\n\n    async def draw(self, scale: int = 1, *, on: str) -> None:',
    prints: '',
  },
  'a function': {
    files: 'def f(size: int):\n    text: str = ‸show(size, [1.5], wide=True)',
    action: 'Create the function',
    gives: 'def show(size: int, value: list[float], wide: bool) -> str:',
  },
  'a class': {
    files: 'name = "a"\nprint(‸User(name).name)',
    action: 'Create the class',
    gives: 'def __init__(self, name: str) -> None:',
    prints: 'a\n',
  },
  'a method, in the file of its class': {
    files: { 'a.py': 'class A:\n    x = 1', 'main.py': 'from a import A\nasync def f(): await A().‸load(1)' },
    action: 'Create the method',
    gives: '    x = 1\n\n    async def load(self, value: int):',
  },
  'the cases of a match': {
    files: {
      'a.py':
        'import enum\nclass Colour(enum.Enum):\n    RED = 1\n    BLUE = 2\ndef get() -> Colour | list[int] | bool | None: return Colour.BLUE',
      'main.py': 'from a import get\n‸match get():\n    case True: print(1)',
    },
    action: 'Add the missing cases',
    gives: ['import Colour, get', '    case Colour.BLUE:\n        pass', 'case list():', 'case False:', 'case None:'],
  },
};
