import { expect, test, vi } from 'vitest';
import { CAPABLE, userIn } from './user.js';

const PRELUDE = `
from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypedDict, overload
class Color(Enum):
    RED = 1
    BLUE = 2
class Row(TypedDict):
    title: str
    state: Literal["new", "old"]
@dataclass
class Point:
    x: int
    y: int
class Box:
    def __init__(self):
        self.items = []
        self._secret = 1
    def put(self, item: str, *, loud: bool = False) -> int:
        "Stores it."
    @abstractmethod
    def shape(self): ...
def paint(color: Color, mode: Literal["r", "w"] = "r", *, coats: int = 1): ...
@overload
def load(kind: Literal["a"], size: int) -> int: ...
@overload
def load(kind: Literal["b"], name: str, strict: bool) -> str: ...
box = Box()
row: Row = {"title": "", "state": "new"}
`;

const labelsOf = ({ items }) =>
  items.toSorted((a, b) => a.sortText.localeCompare(b.sortText)).map(({ label }) => label);
const NO_IMPORTS = { initializeParams: { initializationOptions: { analysis: { autoImportCompletions: false } } } };

test('the likeliest names come first, in half-typed code', async () => {
  const user = await userIn('', CAPABLE, NO_IMPORTS);
  const cases = {
    'box.‸': 'items put shape _secret',
    'box.pu‸\nprint(1)': 'put',
    'print(box.‸': 'items',
    'if box.i‸': 'items',
    'box.items.in‸': 'index insert',
    'x = [box.‸ for _ in ""]': 'items',
    'f"#{box.‸}"': 'items',
    'def f(b: Box | None):\n    b.‸': 'items',
    'class C(Box):\n    def f(self):\n        super().‸': 'items put',
    'Color.‸': 'RED BLUE',
    'Point(1, 2).‸': 'x y',
    'def f(poem):\n    po‸': 'poem pow Point',
    'def f(zebra):\n    pass\n    ‸': 'zebra',
    'def f(zebra):\n    ‸': 'zebra',
    'def f(zebra):\n    if zebra:\n        ret‸': 'return',
    'x = 1 i‸': 'if in is',
    'paint(‸': 'Color.RED Color.BLUE color= mode= coats=',
    'paint(Color.RED, ‸)': '"r" "w" mode= coats=',
    'paint(Color.RED, co‸)': 'coats=',
    'paint(mode="‸")': 'r w',
    'paint(mode=‸': '"r" "w"',
    'load("‸': 'a b',
    'load("b", ‸)': 'name= strict=',
    'Point(1, ‸)': 'y=',
    'row["‸"]': 'title state',
    'row[‸]': '"title" "state"',
    "row.get('‸": 'title state',
    'r: Row = {"title": "", "‸"}': 'state',
    'r: Row = {"‸"}': 'title state',
    'r: Row = {"state": "‸"}': 'new old',
    'if row["state"] == "‸"': 'new old',
    'c: Color = ‸': 'Color.RED Color.BLUE',
    'def f() -> Color:\n    return ‸': 'Color.RED Color.BLUE',
    'def f(c: Color):\n    match c:\n        case ‸': 'Color.RED Color.BLUE',
    'def f(b: "Poi‸"): ...': 'Point',
    'import collecti‸': 'collections',
    'import os.‸': 'path',
    'from os.path import isfile, isdi‸': 'isdir',
    'from os.path import (\n    isfile,\n    isdi‸\n)': 'isdir',
    'from os ‸': 'import',
    'class C(Box):\n    def ‸': 'shape __init__ put',
    'class C(Box, meta‸): ...': 'metaclass=',
    'class C(Row, tot‸': 'total=',
    'for a i‸': 'in',
    'with box a‸': 'as',
    'import os\ndef f(a) -> os.P‸': 'PathLike',
    'import sys\nif sys.version_info < (3, 0):\n    zebra = 1\n    ze‸': 'zebra',
    'box.shape()\nbox.‸': 'shape items',
    'def f(alpha, alps):\n    print(alps)\n    al‸': 'alps alpha',
    'def f(colour):\n    paint(col‸': 'colour color=',
    'def f(value):\n    raise V‸': 'ValueError',
    'try: ...\nexcept (OSError, ‸': 'ArithmeticError AssertionError',
    'def f(pixel, p: p‸': 'property',
    'bowl = 1\nx: list[bo‸]': 'bool',
    'class C:\n    print(1)\n    @pro‸': 'property',
    'def f(untyped):\n    untyped.run()\n    untyped.‸': 'run',
    'ages = {"ann": 1}\nages["bo"] = 2\nages["‸': 'ann bo',
    '__all__ = ["Box", "Po‸"]': 'Point',
  };
  const found = {};
  for (const [code, wanted] of Object.entries(cases))
    found[code] = labelsOf(await user.type(PRELUDE + code).ask('completion'))
      .slice(0, wanted.split(' ').length)
      .join(' ');
  expect(found).toEqual(cases);
});

test('nothing is offered where no known name belongs', async () => {
  const user = await userIn('', CAPABLE, NO_IMPORTS);
  const found = {};
  const cases = [
    '# box.‸',
    '"box.‸"',
    'f"box.‸"',
    '1.‸',
    'def ‸',
    'class B‸',
    'def f(a, b‸',
    'import os as ‸',
    'for i‸',
    'def f(zebra): ...\nzeb‸',
  ];
  for (const code of cases) found[code] = labelsOf(await user.type(PRELUDE + code).ask('completion'));
  expect(found).toEqual(Object.fromEntries(cases.map((code) => [code, []])));
  const context = { triggerKind: 2, triggerCharacter: '[' };
  expect((await user.type(`${PRELUDE}box.items[‸`).ask('completion', { context })).items).toEqual([]);
});

test('relative imports offer the modules of the package', async () => {
  const user = await userIn({ 'pkg/__init__.py': '', 'pkg/a.py': 'from .‸', 'pkg/beta.py': 'gamma = 1' });
  expect(labelsOf(await user.ask('completion'))).toContain('beta');
  expect(labelsOf(await user.type('from . import b‸', 'pkg/a.py').ask('completion'))).toEqual(['beta']);
  expect(labelsOf(await user.type('from .beta import ‸', 'pkg/a.py').ask('completion'))).toEqual(['gamma']);
});

test('details come on resolve, though more has been typed since', async () => {
  const user = await userIn(`${PRELUDE}box.p‸`);
  const [item] = (await user.ask('completion')).items;
  expect(item.detail).toBeUndefined();
  user.type(`${PRELUDE.slice(1)}box.pu‸`);
  expect(await user.client.request('completionItem/resolve', item)).toMatchObject({
    detail: '(method) def put(item: str, *, loud: bool = False) -> int',
    documentation: 'Stores it.',
  });
});

test('an override is written out, as a snippet only if the client takes them', async () => {
  const code = `${PRELUDE}class C(Box):\n    def pu‸`;
  const plain = await userIn(code);
  const [item] = (await plain.ask('completion')).items;
  const header = 'put(self, item: str, *, loud: bool = False) -> int:';
  expect(item.insertTextFormat).toBeUndefined();
  expect(plain.edited([item.textEdit])).toContain(`    def ${header}\n        return super().put(item, loud=loud)`);

  const rich = await userIn(code, { textDocument: { completion: { completionItem: { snippetSupport: true } } } });
  expect((await rich.ask('completion')).items[0]).toMatchObject({
    insertTextFormat: 2,
    textEdit: { newText: `${header}\n    \${0:return super().put(item, loud=loud)}` },
  });
});

test('an override brings its decorator and its async', async () => {
  const base = 'class A:\n    @classmethod\n    async def make(cls): ...\nclass B(A):\n';
  const user = await userIn('');
  for (const typed of ['    def ma‸', '    @classmethod\n    async def ma‸']) {
    const [{ textEdit, additionalTextEdits = [] }] = (await user.type(base + typed).ask('completion')).items;
    expect(user.edited([...additionalTextEdits, textEdit])).toBe(
      `${base}    @classmethod\n    async def make(cls):\n        return await super().make()`,
    );
  }
});

test('a name is imported from where the project takes it, and its case counts', async () => {
  const user = await userIn({ 'main.py': 'Iterab‸', 'other.py': 'from typing import Iterable' });
  const first = () => vi.waitFor(async () => (await user.ask('completion')).items[0].detail, 20_000);
  expect(await first()).toBe('from typing import Iterable');
  user.type('Any‸');
  expect(await first()).toBe('from typing import Any');
}, 30_000);

test('a name that is not imported comes with its import, and follows edits', async () => {
  const user = await userIn({
    'main.py': '"Doc."\nimport os\n\nWareh‸',
    'shop/store.py': 'class Warehouse:\n    "Big."',
  });
  const offered = (label: string) =>
    vi.waitFor(async () => {
      const item = (await user.ask('completion')).items.find((each) => each.label === label);
      expect(item).toBeDefined();
      return item;
    }, 20_000);
  const item = await offered('Warehouse');
  expect(user.edited(item.additionalTextEdits)).toBe(
    '"Doc."\nimport os\n\nfrom shop.store import Warehouse\n\nWareh\n',
  );
  expect((await user.client.request('completionItem/resolve', item)).documentation).toBe('Big.');

  user.type('class Warehouses: ...', 'shop/store.py').type('Wareh‸');
  await offered('Warehouses');
}, 30_000);

test('signature help marks the overload and the parameter', async () => {
  const user = await userIn('');
  const cases = {
    'paint(‸': 'color: Color',
    'paint(Color.RED, ‸': `mode: Literal['r', 'w'] = "r"`,
    'paint(\n    Color.RED,  # why, then\n    ‸\n)': `mode: Literal['r', 'w'] = "r"`,
    'paint(Color.RED, coats=‸)': 'coats: int = 1',
    'paint(mode="r", ‸)': 'color: Color',
    'paint(len(""), "r"‸)': `mode: Literal['r', 'w'] = "r"`,
    'paint(box.put(‸))': 'item: str',
    'paint([1, ‸': 'color: Color',
    'load("a", ‸)': 'size: int',
    'load("b", ‸)': 'name: str',
    'load("b", "", ‸': 'strict: bool',
    'Point(1, ‸)': 'y: int',
    'max(1, ‸)': 'arg2: SupportsRichComparisonT',
    'print(1, 2, ‸)': '*values: object',
    'paint(Color.RED)‸': undefined,
    'paint‸(1)': undefined,
  };
  const found = {};
  for (const code of Object.keys(cases)) {
    const help = await user.type(PRELUDE + code).ask('signatureHelp');
    found[code] = help?.signatures[help.activeSignature].parameters[help.activeParameter]?.label;
  }
  expect(found).toEqual(cases);
});
