import type { Cases } from '../perform.js';

const F = 'def f(): print("f")';
const PACKAGES = { 'p/__init__.py': 'X = 1', 'p/a.py': F, 'q/__init__.py': '' };

export const MODULES: Cases = {
  'a module that is reached as an attribute': {
    files: { ...PACKAGES, 'p/__init__.py': 'from . import a', 'main.py': 'import p\np.a.f()' },
    move: ['p/a.py', 'q/b.py'],
  },
  'a package that the import bound too': {
    files: { ...PACKAGES, 'main.py': 'import p.a\np.a.f()\nprint(p.X)' },
    move: ['p/a.py', 'q/a.py'],
    gives: 'import p, q.a',
  },
  'a new package whose name is taken': {
    files: { ...PACKAGES, 'main.py': 'import p.a\nq = 1\np.a.f()' },
    move: ['p/a.py', 'q/a.py'],
    gives: 'import q.a as q_a',
  },
  'a new name that a variable has': {
    files: { 'a.py': F, 'main.py': 'import a\nb = 1\na.f()' },
    move: ['a.py', 'b.py'],
    gives: 'import b as a',
  },
  'a new name that a parameter has': {
    files: { 'a.py': F, 'main.py': 'import ‸a\ndef g(config): a.f()\ng(1)' },
    rename: 'config',
    gives: 'import config as a',
  },
  'a module that another hands on': {
    files: {
      'a.py': F,
      'lender.py': 'import a',
      'main.py': 'from lender import a\nimport lender\na.f(), lender.a.f()',
    },
    move: ['a.py', 'b.py'],
  },
  'a module that a star hands on': {
    files: { ...PACKAGES, 'p/__init__.py': 'from . import a\n__all__ = ["a"]', 'main.py': 'from p import *\na.f()' },
    move: ['p/a.py', 'p/b.py'],
  },
  'a module that enters a package': {
    files: { ...PACKAGES, 'top.py': F, 'main.py': 'import top\nfrom top import f\ntop.f(), f()' },
    move: ['top.py', 'q/top.py'],
    gives: 'q.top.f()',
  },
  'a module that leaves its package': {
    files: { ...PACKAGES, 'main.py': 'if True: from p import X, a\na.f()' },
    move: ['p/a.py', 'b.py'],
  },
  'the paths in strings': {
    files: {
      ...PACKAGES,
      'main.py':
        'import importlib\nfrom unittest.mock import patch\nwith patch("p.a.f", lambda: print(2)):\n    importlib.import_module("p.a").f()',
    },
    move: ['p/a.py', 'q/b.py'],
  },
  'a package, with a fallback': {
    files: { ...PACKAGES, 'main.py': 'try:\n    import p\nexcept ImportError:\n    p = None\nprint(p.X)' },
    move: ['p', 'r'],
  },
  "a library's name": { files: { 'a.py': F, 'main.py': 'import ‸a' }, rename: 'json', refused: 'library module json' },
  'a name that the package has': {
    files: { ...PACKAGES, 'main.py': 'import p.‸a' },
    rename: 'X',
    refused: 'already in use in p',
  },
  'a path in any other string': {
    files: { ...PACKAGES, 'main.py': 'import p.a\nHANDLER = "p.a.f"' },
    move: ['p/a.py', 'p/b.py'],
    doubt: 'main.py:2',
  },
  'a module that looks beside itself': {
    files: { ...PACKAGES, 'p/a.py': 'HERE = __file__', 'main.py': 'import p.a' },
    move: ['p/a.py', 'q/a.py'],
    doubt: 'where the module lies',
  },
  'a package that imports its importer': {
    files: {
      ...PACKAGES,
      'q/__init__.py': 'from user import g',
      'user.py': 'from p.a import f\ng = f',
      'main.py': 'import user',
    },
    move: ['p/a.py', 'q/a.py'],
    doubt: 'imports it in turn',
  },
};
