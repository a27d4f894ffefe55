import type { Cases } from '../perform.js';

const STORE = `
  class Store:
      def __init__(self): self._items = []
      def save(self, item, note=""): self._items.append((item, note))
      def fill(self): self.save(1, "a")
  def _count(store: Store): return len(store._items)
`;
const STUB = `
  class Store:
      def __init__(self) -> None: ...
      def save(self, item: int, note: str = "") -> None: ...
      def fill(self) -> None: ...
`;
const MAIN = `
  import shop.store
  from shop import Store
  from shop.store import _count
  store = Store()
  store.save(2, note="b"), store.fill()
  print(store._items, _count(store), shop.store._count(store))
`;

/** The cursor goes before `word` in the file `at`. */
function shop(stubs: string, at?: 'source' | 'stub' | 'main', word = ''): Record<string, string> {
  const marked = (name: string, text: string) => (at === name ? text.replace(word, `‸${word}`) : text);
  return {
    'shop/__init__.py': 'from .store import Store',
    'shop/store.py': marked('source', STORE),
    [`${stubs}/__init__.pyi`]: 'from .store import Store as Store',
    [`${stubs}/store.pyi`]: marked('stub', STUB),
    'main.py': marked('main', MAIN),
  };
}

const SITE = '.venv/lib/python3.11/site-packages';
const LIBRARY = {
  '.venv/pyvenv.cfg': 'version = 3.11.0',
  [`${SITE}/lib.py`]: 'class Base:\n    def run(self): ...',
  'typings/lib.pyi': 'class Base:\n    def run(self) -> None: ...',
};

function casesFor(stubs: string): Cases {
  const renamed = ['def put(self, item, ', 'def put(self, item: int', 'self.put(', 'store.put('];
  return {
    'a method, from a call': { files: shop(stubs, 'main', 'save'), rename: 'put', gives: renamed },
    'a method, from its source': { files: shop(stubs, 'source', 'save'), rename: 'put', gives: renamed },
    'a parameter, from the stub': { files: shop(stubs, 'stub', 'note'), rename: 'why', gives: ['why=""', 'why="b"'] },
    'a function that the stub leaves out': {
      files: shop(stubs, 'source', '_count'),
      rename: '_size',
      gives: ['import _size', 'shop.store._size('],
    },
    'an attribute that the stub leaves out': {
      files: shop(stubs, 'source', '_items'),
      rename: '_all',
      gives: 'print(store._all',
    },
    'an override of a method that the stub leaves out': {
      files: {
        ...shop(stubs),
        'shop/store.py': 'class Store:\n    def fill(self): self._hook()\n    def ‸_hook(self): print(1)',
        'main.py': 'from shop import Store\nclass Mine(Store):\n    def _hook(self): print(2)\nMine().fill()',
      },
      rename: '_step',
      gives: '_step(self): print(2)',
    },
    'a name that the stub leaves out is taken': {
      files: { ...shop(stubs), 'main.py': 'from shop import Store\nclass Mine(Store):\n    ‸size = 1' },
      rename: '_items',
      refused: 'already has a member',
    },
    'an override in a class whose base the stub leaves out': {
      files: {
        ...shop(stubs),
        'shop/store.py': 'class Store: ...\nclass _Base:\n    def ‸hook(self): print(1)',
        'main.py': 'from shop.store import _Base\nclass Mine(_Base):\n    def hook(self): print(2)',
      },
      rename: 'step',
      gives: 'step(self): print(2)',
      doubt: 'has an unknown base',
    },
    'the signature of a function that the stub leaves out': {
      files: {
        ...shop(stubs),
        'shop/store.py': 'class Store: ...\ndef _show(‸a, b): print(a, b)',
        'main.py': 'from shop.store import _show\n_show(1, 2)',
      },
      action: 'Move',
      gives: '_show(2, 1)',
    },
    'a module': { files: shop(stubs, 'main', 'store'), rename: 'depot', gives: 'from .depot import Store as Store' },
    'a package': { files: shop(stubs, 'main', 'shop'), rename: 'mall', gives: 'import mall.store' },
    'a source that the editor moves': {
      files: shop(stubs),
      move: ['shop/store.py', 'shop/depot.py'],
      gives: 'import shop.depot',
      doubt: 'the stub must move with its source',
    },
    'a definition does not move': {
      files: shop(stubs, 'source', '_count'),
      action: 'Move',
      refused: 'modules that have no stub',
    },
    'a signature': {
      files: {
        ...shop(stubs),
        'shop/store.py': 'class Store:\n    def save(self, ‸item, note): print(item, note)',
        [`${stubs}/store.pyi`]: 'class Store:\n    def save(self, item: int, note: str) -> None: ...',
        'main.py': 'from shop import Store\nStore().save(1, "a")',
      },
      action: 'Move',
      gives: ['(self, note, item)', '(self, note: str, item: int)', 'save("a", 1)'],
    },
    'a stub that declares what its source imports': {
      files: {
        'shop/__init__.py': 'from ._impl import Store',
        'shop/_impl.py': 'class Base:\n    def save(self): print(1)\nclass Store(Base): ...',
        [`${stubs}/__init__.pyi`]: 'class Store:\n    def save(self) -> None: ...',
        'main.py': 'from shop import Store\nStore().‸save()',
      },
      rename: 'put',
      gives: 'def put(self): print',
    },
    'an import that another file takes through the stub': {
      files: {
        ...shop(stubs),
        'shop/store.py': 'import ‸json\nimport os\nclass Store: ...',
        'main.py': 'from shop.store import os',
      },
      action: 'Remove all',
      gives: 'import os\nclass',
    },
  };
}

export const STUBS: Cases = {
  ...Object.fromEntries(
    ['shop', 'typings/shop', 'shop-stubs'].flatMap((stubs) =>
      Object.entries(casesFor(stubs)).map(([name, each]) => [`${name}, with stubs in ${stubs}`, each]),
    ),
  ),
  "a library's method, which a local stub describes": {
    files: { ...LIBRARY, 'main.py': 'import lib\nlib.Base().‸run()' },
    rename: 'go',
    refused: 'belongs to the library module lib',
  },
  'an override of it': {
    files: { ...LIBRARY, 'main.py': 'import lib\nclass Mine(lib.Base):\n    def ‸run(self): ...' },
    rename: 'go',
    refused: 'must keep the name',
  },
  'the library itself': {
    files: { ...LIBRARY, 'main.py': 'import ‸lib' },
    rename: 'other',
    refused: 'belongs to the library module lib',
  },
  'a local stub for a standard module': {
    files: { 'typings/shlex.pyi': 'def split(s: str) -> list[str]: ...', 'main.py': 'import shlex\nshlex.‸split("")' },
    rename: 'cut',
    refused: 'belongs to the library module shlex',
  },
  'a local stub for what is not installed': {
    files: { 'typings/absent.pyi': 'def f() -> None: ...', 'main.py': 'import absent\nabsent.‸f()' },
    rename: 'g',
    doubt: 'only a stub declares it',
  },
};
