import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { itemsOf, SHOP, SITE, toolsAt, toolsWith, VENV } from './harness.js';

describe('type_at', () => {
  const typesAt = async (tools, line, text, file = 'main.py') =>
    itemsOf(await tools.ask('type_at', { file, line, text })).map((item) => `${item.text}: ${item.type}`);

  test('each occurrence on the line has its own, narrowed type', async () => {
    expect(await toolsWith(SHOP).text('type_at', { file: 'main.py', line: 7, text: 'count' })).toBe(
      `7: if count is not None: print(count + 1)
  count: int | None  (defined at main.py:6)
  count: int  (declared as int | None; defined at main.py:6)`,
    );
  });

  test('text is found however it is quoted', async () => {
    const tools = toolsWith({
      ...SHOP,
      'wide.py': 'größe = "😀"; größer = [größe]\r\nx = größer[0].upper().split()\r\n',
    });
    const save = 'store.save: (item: str, *, flush: bool = False) -> int';
    expect(await typesAt(tools, 8, 'save')).toEqual([save]);
    expect(await typesAt(tools, 8, '.save(')).toEqual([save]);
    expect(await typesAt(tools, 8, 'store.save("a",)')).toEqual(['store.save( "a", ): int']);
    expect(await typesAt(tools, 8, 'size = store')).toEqual(['size: int', 'store: Store']);
    expect(await typesAt(tools, 7, 'count+1')).toEqual(['count + 1: int']);
    expect(await typesAt(tools, 14)).toEqual(['store: Store', 'store.limit: int', 'size: int']);
    expect(await typesAt(tools, 3, 'store')).toEqual(['store: Module("shop.store")']);
    expect(await typesAt(tools, 2, 'upper()', 'wide.py')).toEqual(['größer[0].upper(): str']);
    expect(itemsOf(await tools.ask('type_at', { file: 'wide.py', line: 1, text: 'größer' }))).toMatchObject([
      { column: 14, type: 'list[str]' },
    ]);
  });

  test('it gives the names that describe takes, and the overload that is called', async () => {
    const tools = toolsWith(SHOP);
    expect(itemsOf(await tools.ask('type_at', { file: 'main.py', line: 8, text: 'store.save' }))).toMatchObject([
      { symbol: 'shop.store.Store.save', definition: 'shop/store.py:9' },
    ]);
    expect(await tools.text('type_at', { file: 'main.py', line: 8, text: 'store' })).toContain(
      'class shop.store.Store',
    );
    expect(await typesAt(tools, 15, 'open')).toEqual([
      expect.stringMatching(/^open: \(file.*\) -> BufferedReader[^\n]*$/),
    ]);
  });

  test('a miss offers what may have been meant', async () => {
    const { ask, text } = toolsWith(SHOP);
    const stale = await ask('type_at', { file: 'main.py', line: 13, text: 'size' });
    expect(stale.isError).toBe(true);
    expect(stale.data.groups.map(({ line }) => line)).toEqual([14, 8]);
    expect(await text('type_at', { file: 'main.py', line: 14, text: 'siz' })).toMatch(
      /no expression `siz`\. The names on it:\n.*\n {2}store: Store/,
    );
    expect(await text('type_at', { file: 'main.py', line: 99 })).toBe('main.py has only 15 lines.');
    expect(await text('type_at', { file: 'main.py', line: 4 })).toBe(
      'Line 4 of main.py has no name. It reads: (nothing)',
    );
    expect(await text('type_at', { file: 'store.py', line: 1 })).toBe(
      'There is no store.py. Files of that name:\nshop/store.py',
    );
  });
});

describe('describe', () => {
  test('a class, through a re-export', async () => {
    expect(
      await toolsWith(SHOP).text('describe', { name: 'shop.Store' }),
    ).toBe(`class shop.store.Store  (shop/store.py:1)
  Store(name: str) -> Store

Keeps items.

Members from shop.store.Store
  limit: int | None
  def save(self, item: str, *, flush: bool = False) -> int
  async def sync(self) -> bool
  name: str`);
  });

  test('short names, imported names, the standard library and installed packages', async () => {
    const { ask } = toolsWith({ ...SHOP, ...VENV, [`${SITE}/lib.py`]: 'def go(fast=True): ...' });
    const nameOf = async (name) => (await ask('describe', { name })).data.name;
    expect(await nameOf('Image.save')).toBe('shop.store.Image.save');
    expect(await nameOf('sync()')).toBe('shop.store.Store.sync');
    expect(await nameOf('store.Cache')).toBe('shop.store.Cache');
    expect(await nameOf('shop.store:Cache')).toBe('shop.store.Cache');
    expect(await nameOf('shop/store.py::Cache::save')).toBe('shop.store.Cache.save');
    expect(await nameOf('main.py')).toBe('main');
    expect(await nameOf('js.dumps')).toBe('json.dumps');
    expect(await nameOf('str.upper')).toBe('builtins.str.upper');
    expect((await ask('describe', { name: 'lib.go' })).data).toMatchObject({
      signatures: ['def go(fast=True) -> None'],
      location: `${SITE}/lib.py:1`,
    });
  });

  test.each([
    ['save', ['shop.store.Store.save', 'shop.store.Cache.save', 'shop.store.Image.save']],
    ['shop.Stor', ['shop.store', 'shop.Store', 'shop']],
    ['pathlib.Path.text', ['pathlib.Path.read_text', 'pathlib.Path.write_text', 'pathlib.Path']],
    ['nothing.at.all', ['main', 'shop']],
    ['(?', ['main', 'shop']],
  ])('%s gets candidates', async (name, expected) => {
    const reply = await toolsWith(SHOP).ask('describe', { name });
    expect(reply.isError).toBe(true);
    expect(itemsOf(reply).map((item) => item.name)).toEqual(expect.arrayContaining(expected));
  });

  test('members get less detail as they grow in number, and a filter brings it back', async () => {
    const method = (index) =>
      `    def m${index}(self, ${'abcdefgh'.split('').map((name) => `${name}: dict[str, int]`)}) -> int: ...\n`;
    const classOf = (name, size) =>
      `class ${name}:\n${Array.from({ length: size }, (_, index) => method(index)).join('')}`;
    const { ask } = toolsWith({ 'a.py': classOf('Mid', 80) + classOf('Big', 400) });
    expect(itemsOf(await ask('describe', { name: 'a.Mid' }))[79]).toBe('def m79(a, b, c, ...) -> int');
    expect(itemsOf(await ask('describe', { name: 'a.Big' }))).toHaveLength(400);
    expect(itemsOf(await ask('describe', { name: 'a.Big', members: 'M399' }))).toEqual([
      expect.stringContaining('h: dict[str, int]) -> int'),
    ]);
  });

  test('long overloads show how they differ, and each part can be had whole', async () => {
    const docstring = Array.from({ length: 900 }, (_, index) => `Line ${index} of it.`);
    const { ask, text } = toolsWith({ 'a.py': `def f():\n    """${docstring.join('\n    ')}"""` });
    expect(await text('describe', { name: 'open' })).toContain('def open(..., mode: str, ...) -> IO[Any]');
    expect(await text('describe', { name: 'open', part: 'signatures' })).not.toContain('(...');
    expect(await text('describe', { name: 'a.f' })).toMatch(/\[\d+ more lines: part="docstring"\]$/);
    const lines = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = await ask('describe', { name: 'a.f', part: 'docstring', offset });
      lines.push(...itemsOf(page));
      expect(page.data.remaining).toBe(900 - lines.length);
      offset = page.data.nextOffset;
    }
    expect(lines).toEqual(docstring);
  });

  test('a module lists its interface, and not what it imports for itself', async () => {
    const { ask } = toolsWith({
      'p/__init__.py': 'import os\nfrom .a import A, names\n__all__ = names + ["B"]\nclass B: ...',
      'p/a.py': 'from os import path\nnames = ["A"]\nclass A: ...\n_hidden = 1',
    });
    expect(itemsOf(await ask('describe', { name: 'p.a' }))).toEqual(['names: list[str]', 'class A']);
    expect(itemsOf(await ask('describe', { name: 'p' }))).toEqual(['class A', 'names: list[str]', 'class B', 'a']);
  });

  test('a variable shows its assignment, and a plain value or an alias lists no members', async () => {
    const { text } = toolsWith({ 'a.py': 'type Axis = int | str\nLIMIT: int | None = 3' });
    expect(await text('describe', { name: 'a.Axis' })).toBe('type a.Axis = int | str  (a.py:1)');
    expect(await text('describe', { name: 'a.LIMIT' })).toBe('a.LIMIT: int | None  (a.py:2)\n  LIMIT: int | None = 3');
  });
});

describe('uses', () => {
  test('calls are found by type, and the doubtful ones are marked', async () => {
    expect(await toolsWith(SHOP).text('find_calls', { name: 'Store.save' })).toBe(
      `3 calls of shop.store.Store.save, and 1 doubtful, where the type of the receiver does not tell (1 observed to be it). Searched 3 files.
main.py
  8 in run: store.save("a")
  11 in run: Cache("c").save("b")  (calls shop.store.Cache.save)
shop/store.py
  18 in Cache.save: super().save(item)
main.py (doubtful, observed to be it)
  13 in run: anything.save("d")  (on Store, observed)`,
    );
  });

  test('references too', async () => {
    const { ask, text } = toolsWith(SHOP);
    expect((await ask('find_references', { name: 'Store.limit' })).data.groups).toMatchObject([
      { file: 'main.py', items: [{ line: 14, column: 11, role: 'write' }] },
      { file: 'shop/store.py', items: [{ line: 3, role: 'declaration' }] },
      { file: 'main.py', isDoubtful: true, items: [{ line: 15, role: 'read' }] },
    ]);
    expect(await text('find_references', { name: 'shop.Store', paths: ['main.py'] })).toMatch(
      /^2 references.*Searched 1 file\./,
    );
    expect(await text('find_calls', { name: 'Store.sync' })).toBe(
      '0 calls of shop.store.Store.sync. Searched 3 files.',
    );
    expect(await text('find_calls', { name: 'shop' })).toBe('shop cannot be called. Use find_references for its uses.');
  });
});

describe('check', () => {
  test('files, folders and the project', async () => {
    const { text } = toolsWith({ 'a.py': 'x: int = ""', 'p/b.py': 'import absent\ndef (', 'p/c.py': '' });
    expect(await text('check', { paths: ['a.py'] })).toMatch(
      /^1 error in 1 file\.\na\.py\n {2}1:10 error: .* \[reportAssignmentType\]$/,
    );
    expect(await text('check', { paths: ['p/c.py'] })).toBe('No errors in 1 file.');
    expect(await text('check', { paths: ['p'] })).toMatch(/in 2 files\.\np\/b\.py\n {2}1:8 .*\n {2}2:/);
    expect(await text('check', { rule: 'reportMissingImports' })).toMatch(
      /^1 error of reportMissingImports in 3 files/,
    );
    expect(await text('check', { paths: ['q'] })).toBe('There is no q.');
  });

  test('unsaved text imports as its path would, and no other question sees it', async () => {
    const { text, session } = toolsWith(SHOP);
    const { snapshot } = session;
    const [draft, replaced, other] = await Promise.all([
      text('check', { paths: ['shop/new.py'], text: '\ufefffrom .store import Store\nStore(1)' }),
      text('check', { paths: ['shop/store.py'], text: 'from . import new' }),
      text('describe', { name: 'shop.Store.save' }),
    ]);
    expect(draft).toMatch(/^1 error.*\nshop\/new\.py\n {2}2:7 .*reportArgumentType/);
    expect(replaced).toContain('has no "new"');
    expect(other).toContain('Adds an item.');
    expect(session.snapshot).toBe(snapshot);
    expect(await text('check', { paths: ['x.py'], text: 'from shop import Store\nStore("a").save("b")' })).toBe(
      'No errors in 1 file.',
    );
    expect(await text('check', { text: '1' })).toContain('`paths` must name one file');
  });

  test('nothing passes for clean that was not checked', async () => {
    const { text, write } = toolsWith({
      'pyrightconfig.json': '{"ignore": ["a.py"]}',
      'a.py': '1 + ""',
      'b.py': Uint8Array.of(35, 255),
    });
    expect(await text('check', { paths: ['a.py'] })).toContain('The "ignore" setting silences 1 file');
    expect(await text('check', { paths: ['b.py'] })).toMatch(/^1 error/);
    expect(await toolsWith({}).text('check')).toBe('There is no Python file to check.');
    write('pyrightconfig.json', '{"pythonVersion": 3');
    expect(await text('check')).toContain('pyrightconfig.json');
  });
});

describe('environment', () => {
  const files = {
    ...SHOP,
    ...VENV,
    'scripts/lib/helper.py': '',
    [`${SITE}/sklearn/__init__.py`]: '',
    [`${SITE}/scikit_learn-1.5.0.dist-info/RECORD`]:
      'sklearn/__init__.py,sha256=x,0\nscikit_learn-1.5.0.dist-info/RECORD,,\n',
  };

  test('what was found', async () => {
    const { text, root } = toolsWith(files);
    expect(await text('environment')).toContain(`Environment: ${root}/.venv (the project's own: .venv)\nPython: 3.13`);
    expect(await text('environment')).toContain('Installed: scikit_learn 1.5.0');
    expect(await text('environment', { module: '.store', file: 'shop/__init__.py' })).toBe(
      ".store is shop/store.py (the project's own).",
    );
  });

  test.each([
    ['scikit-learn', 'is installed, but is imported as sklearn'],
    ['sklearm', 'Modules with a similar name: sklearn'],
    ['absent.sub', '"absent" is not installed in'],
    ['shop.stor', 'has no submodule "stor".\nModules with a similar name: store'],
    ['shop.store.Store', 'is no package'],
    ['helper', 'add "scripts/lib" to extraPaths'],
    ['imp', 'standard library of other versions of Python, but not of 3.13'],
    ['yaml', 'The package itself is not installed'],
    ['a/b.py', 'is not the name of a module'],
  ])('why %s fails', async (module, reason) => {
    expect(await toolsWith(files).text('environment', { module })).toContain(reason);
  });

  test('with no Python at all', async () => {
    expect(await toolsWith(SHOP).text('environment', { module: 'absent' })).toContain(
      'No Python environment was found',
    );
  });
});

test("the manual's examples are what the tools give", async () => {
  const manual = readFileSync(new URL('../../docs/agents.md', import.meta.url), 'utf8').replaceAll('\r\n', '\n');
  const examples = [...manual.matchAll(/`(\w+)` with `(\{.*\})` gives:\s+```text\n([^`]*)\n```/g)];
  const { text } = toolsAt(fileURLToPath(new URL('../../examples/shop', import.meta.url)));
  expect(examples).toHaveLength(2);
  for (const [, tool, input, shown] of examples) expect(await text(tool, JSON.parse(input))).toBe(shown);
});
