import type { Case, Cases } from '../perform.js';

const toNew = (files: Case['files'], rest: Partial<Case> = {}): Case => ({ files, rename: 'new', ...rest });
const DATACLASS = 'import dataclasses\n@dataclasses.dataclass(frozen=True)\nclass T:\n    ‸old: int\n';
const LIB = 'def ‸old(): return 1';
const USER = 'from lib import old';

export const RENAMES: Cases = {
  'a field in replace': toNew(`${DATACLASS}print(dataclasses.replace(T(old=1), old=2).old)`),
  'a field in _replace': toNew(
    'from typing import NamedTuple\nclass T(NamedTuple):\n    ‸old: int\nprint(T(old=1)._replace(old=2).old)',
  ),
  'a field that is set while frozen': toNew(
    `${DATACLASS}    def __post_init__(self): object.__setattr__(self, "old", 5)\nprint(T(1).old)`,
  ),
  'an attribute set through super and __dict__': toNew(`
    class T:
        ‸old = 0
        def a(self): super().__setattr__("old", 1); return self.old
        def b(self): self.__dict__["old"] = 2; return self.old
    print(T().a(), T().b())`),
  'a keyword under a cache': toNew(
    'import functools\n@functools.lru_cache(8)\ndef f(‸old): return old\nprint(f(old=1))',
  ),
  'a keyword under a wrapper': toNew(`
    def traced(f):
        def wrapper(*args, **kwargs): return f(*args, **kwargs)
        return wrapper
    class A:
        @traced
        def f(self, ‸old): return old
    print(A().f(old=1))`),
  'a forwarded keyword': toNew(`
    class A:
        def __init__(self, ‸old=0): print(old)
    class B(A):
        def __init__(self, **kw):
            kw.setdefault("old", 2)
            super().__init__(**kw)
    def make(**options): return B(**options)
    B(old=1), B(), make(old=3)`),
  'a keyword in a mapping that is spread': toNew(
    'def f(‸old): print(old)\noptions = {"old": 1}\nf(**options), f(**dict(old=2)), f(**{"old": 3})',
  ),
  'a keyword that is handed on with its function': toNew(
    'from concurrent.futures import ThreadPoolExecutor as P\ndef f(‸old): print(old)\nP().submit(f, old=1).result()',
  ),
  'a keyword of both __new__ and __init__': toNew(
    'class A:\n    def __new__(cls, old): return super().__new__(cls)\n    def __init__(self, ‸old): print(old)\nA(old=1)',
  ),
  'a keyword that cls() gives to a subclass': toNew(`
    class A:
        def __init__(self, ‸old): ...
        @classmethod
        def make(cls): return cls(old=1)
    class B(A):
        def __init__(self, old): print(old)
    B.make()`),
  'a member of an enum, by its name': toNew('import enum\nclass E(enum.Enum):\n    ‸old = 1\nprint(E["old"].value)'),
  'the fields of a template': toNew(
    'def f():\n    ‸old = 1\n    return "{old} {{x}}".format(**locals()), "%(old)s" % locals()\nprint(f())',
  ),
  'a key that nothing makes a name of': toNew('class A:\n    def f(self, ‸old): return {"old": old}\nprint(A().f(1))'),
  'a name that no computed one can be': toNew(
    'class A:\n    ‸old = 1\n    def on_a(self): return self.old\n    def f(self, event):\n        name = f"on_{event}"\n        return getattr(self, name.lower())()\nprint(A().f("a"))',
  ),
  'a mangled member': toNew('class T:\n    ‸__old = 1\nprint(T._T__old)', { gives: 'T.new' }),
  'what a mixin reads, in all that mix it in': toNew(
    'class M:\n    def go(self): return self.old\nclass A(M):\n    ‸old = 1\nclass B(M):\n    old = 2\nprint(A().go(), B().go())',
  ),
  'the members of sibling bases': toNew({
    'm.py': 'class M:\n    old = 1',
    'a.py': 'class A:\n    ‸old = 2\n    def get(self): return self.old',
    'main.py': 'from a import A\nfrom m import M\nclass B(M, A): ...\nprint(B().get())',
  }),
  'what is patched': toNew({
    'lib.py': `${LIB}\ndef use(): return old()`,
    'main.py':
      'import lib\nfrom unittest import mock\nwith mock.patch("lib.old", lambda: 2): print(lib.use())\nwith mock.patch.object(lib, "old", lambda: 3): print(lib.use())',
  }),
  'both imports of a fallback': toNew({
    'a.py': LIB,
    'b.py': 'def old(): return 2',
    'main.py': 'try:\n    from b import old\nexcept ImportError:\n    from a import old\nprint(old())',
  }),
  'files that are not checked': toNew(
    {
      'pyrightconfig.json': '{"include": ["lib.py", "skipped"], "exclude": ["skipped"]}',
      '.gitignore': 'ignored',
      'lib.py': LIB,
      'main.py': USER,
      'skipped/a.py': `${USER} as skipped`,
      'ignored/a.py': `${USER} as ignored`,
      'window.pyw': `${USER} as window`,
      tool: `#!/usr/bin/env python3\n${USER} as tool`,
    },
    { gives: ['new as skipped', 'new as ignored', 'new as window', 'new as tool'] },
  ),

  "a clash with a subclass's attribute": toNew(
    'class A:\n    def __init__(self): self.‸old = 1\nclass B(A):\n    def f(self): self.new = 2',
    { refused: 'B already has a member' },
  ),
  'a clash with a sibling base': toNew(
    'class A:\n    def ‸old(self): ...\nclass M:\n    def new(self): ...\nclass B(M, A): ...',
    { refused: 'B already has a member' },
  ),
  'a clash through two stars': toNew(
    { 'lib.py': LIB, 'b.py': 'new = 2', 'main.py': 'from b import *\nfrom lib import *\nprint(new)' },
    { refused: 'already in use in main' },
  ),
  'a clash with a builtin, through a star': toNew(
    { 'lib.py': LIB, 'main.py': 'from lib import *\nlen("")' },
    { rename: 'len', refused: 'already in use in main' },
  ),
  'a name that a star would leave out': toNew(
    { 'lib.py': LIB, 'main.py': 'from lib import *\nold()' },
    { rename: '_old', refused: 'would leave out' },
  ),
  'a clash with a local name where a star brings it': toNew(
    { 'lib.py': LIB, 'main.py': 'from lib import *\ndef f(new): return old()' },
    { refused: 'already in use' },
  ),
  'a clash with a submodule': toNew({ 'pkg/__init__.py': LIB, 'pkg/new.py': '' }, { refused: 'already in use' }),
  'a clash with a keyword for **kwargs': toNew('def f(‸old=1, **kw): ...\nf(new=2)', { refused: 'already passes' }),
  'a builtin that is bound again': toNew('‸zip = zip', { refused: 'may also mean that of builtins' }),
  'a builtin that is replaced on some paths': toNew('if input(): ‸range = list\ndef f(): range(1)', {
    refused: 'may also mean',
  }),
  'a name that would be mangled': toNew('class A:\n    def ‸old(self): ...\nA().old()', {
    rename: '__old',
    refused: 'another name in each class',
  }),
  "a name that is also a library's": toNew(
    {
      'lib.py': 'def ‸sqrt(x): ...',
      'main.py': 'try:\n    from math import sqrt\nexcept ImportError:\n    from lib import sqrt',
    },
    { refused: 'library module math' },
  ),

  'a receiver of unknown type': toNew('class A:\n    def ‸old(self): ...\ndef f(a): a.old()', {
    doubt: 'main.py:3: the type of the receiver',
  }),
  'a receiver whose type is observed': toNew('class A:\n    def ‸old(self): ...\ndef f(a): a.old()\nf(A())', {
    doubt: 'main.py:3: changed, as the receiver is only observed',
    gives: 'a.new()',
  }),
  'a name in a string': toNew('class A:\n    ‸old = 1\nfor name in ["old"]: getattr(A, name)', {
    doubt: 'a string has the same name',
  }),
  'a key that may be spread': toNew('def f(‸old): ...\ndef options(): return {"old": 1}\nf(**options())', {
    doubt: 'main.py:2: a string',
  }),
  'a keyword for a function that is passed on': toNew('def f(‸old): ...\ndef call(g): g(old=1)\ncall(f)', {
    doubt: 'what takes this keyword',
  }),
  'the keyword of a lambda': toNew('f = lambda ‸old: old\nf(old=1)', { doubt: 'what takes this keyword' }),
  'a receiver for a library': toNew('from signals import saved\ndef receive(‸old): ...\nsaved.connect(receive)', {
    doubt: 'a library is given it',
  }),
  'a class that a visitor goes by': toNew(
    'class ‸Leaf: ...\ndef visit_leaf(): ...\ndef f(x): return "visit_" + type(x).__name__.lower()',
    { doubt: 'by the name "Leaf"' },
  ),
  'a function that a visitor goes by': toNew(
    'def ‸leaf(): ...\ndef visit_leaf(): ...\ndef f(rule): return "visit_%s" % rule.__name__',
    { doubt: 'by the name "leaf"' },
  ),
  'a method that generated code calls': toNew(
    'class A:\n    def ‸old(self, x): ...\ncode = ("return "\n        "cache.old(key, %s)" % 1)',
    { doubt: 'a string has the name' },
  ),
  'a decorator in a template': toNew('def ‸old(f): ...\npage = """<%\n    @runtime.old\n%>"""', {
    doubt: 'a string has the name',
  }),
  'an attribute that a metaclass sets': toNew(
    'class M(type):\n    def __init__(cls, *args): cls.‸old = 1\nclass A(metaclass=M):\n    old: int\nprint(A().old)',
    { gives: 'A().new' },
  ),
  'the same, where the class does not declare it': toNew(
    'class M(type):\n    def __init__(cls, *args): cls.‸old = 1\nclass A(metaclass=M): ...\nprint(A().old)',
    { gives: 'A().new' },
  ),
  'a name that is read': toNew('def ‸old(): ...\nprint(old.__name__)', { doubt: 'reads the name' }),
  'slots that are added up': toNew('class A:\n    __slots__ = () + ("old",)\n    def f(self): self.‸old = 1', {
    doubt: 'a string',
  }),
  'a key on a value of unknown type': toNew(
    'from typing import TypedDict\nclass T(TypedDict):\n    ‸old: int\ndef f(t): return t["old"]',
    { doubt: 'a string' },
  ),
  'a command that a base looks up': toNew(
    'class Shell:\n    def run(self): getattr(self, input())()\nclass Mine(Shell):\n    def ‸old(self): ...',
    { doubt: 'names are computed' },
  ),
  'a name that is put together': toNew(
    'class A:\n    def ‸on_key(self): ...\ndef f(a, event): getattr(a, f"on_{event}")()',
    { doubt: 'put together' },
  ),
  'fields that become keys': toNew(`${DATACLASS}print(dataclasses.asdict(T(1)))`, { doubt: 'names are computed' }),
  'a local that is printed or looked up': toNew('def f():\n    ‸old = 1\n    return f"{old=}"', { doubt: 'f-string' }),
  'a local in locals()': toNew('def f():\n    ‸old = 1\n    return dict(locals())', {
    doubt: 'names are computed',
  }),
  'a doctest of a method': toNew('class A:\n    def ‸old(self):\n        """\n        >>> A().old()\n        """', {
    doubt: 'doctest',
  }),
  "a doctest that sees its module's name": toNew(
    'import doctest\ndef ‸old():\n    """\n    >>> old()\n    """\nprint(doctest.testmod())',
  ),
  "a method that a library's base looks for": toNew(
    'import ast\nclass V(ast.NodeVisitor):\n    def ‸visit_Thing(self, node): ...',
    { doubt: 'the base ast.NodeVisitor' },
  ),
  'a method that the standard library calls': toNew('class Log:\n    def ‸write(self, text): ...\nprint(file=Log())', {
    doubt: 'standard library',
  }),
  "a function under a library's decorator": toNew(
    'from runner import fixture\n@fixture\ndef ‸old(): ...\ndef test(old): ...',
    { doubt: 'the decorator fixture' },
  ),
  'a field that a validator names': toNew(
    'from models import Model, validator\nclass A(Model):\n    ‸old: int\n    @validator("old")\n    def check(cls, v): ...',
    { doubt: 'main.py:4: a string' },
  ),
  'an entry point': toNew(
    { 'lib.py': LIB, 'pyproject.toml': '[project.scripts]\nrun = "lib:old"' },
    { doubt: 'pyproject.toml:2' },
  ),
  'a notebook that is not open': toNew(
    {
      'lib.py': LIB,
      'a.ipynb': JSON.stringify({ nbformat: 4, metadata: {}, cells: [{ cell_type: 'code', source: USER }] }),
    },
    { doubt: 'a.ipynb' },
  ),
};
