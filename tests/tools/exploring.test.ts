// What an agent would otherwise read files or grep for.
import { expect, test } from 'vitest';
import { folderWith } from '../cli/run.js';
import { itemsOf, SHOP, toolsWith, VENV } from './harness.js';

const FILES = { ...SHOP, ...VENV, 'disks.py': 'from shop.store import Cache\nclass DiskStore(Cache): ...\n' };

test('a search takes a part of a name, and a name that is not found offers the same', async () => {
  const { ask, text } = toolsWith(FILES);
  expect(await text('describe', { search: 'disk' })).toBe(
    '2 definitions in the project for "disk".\n  disks (module, disks.py)\n  disks.DiskStore (class, disks.py:2)',
  );
  expect(itemsOf(await ask('describe', { name: 'Disk' }))[0].name).toBe('disks.DiskStore');
  for (const input of [{}, { name: 'Store', search: 'Store' }])
    expect((await ask('describe', input)).isError).toBe(true);
});

test('the outline of a module or a class has lines', async () => {
  const { text } = toolsWith(FILES);
  expect(await text('describe', { name: 'shop/store.py', part: 'outline' })).toContain(
    '\n  1-13 class Store\n    3 attribute limit\n    5-7 method __init__\n',
  );
  expect(await text('describe', { name: 'Cache', part: 'outline' })).toMatch(
    /\nshop\/store.py\n {2}17-18 method save$/,
  );
});

test('subclasses, overrides and callees', async () => {
  const { ask } = toolsWith(FILES);
  const namesIn = async (name, part) => itemsOf(await ask('describe', { name, part })).map((item) => item.name);
  expect(await namesIn('shop.Store', 'subclasses')).toEqual(['disks.DiskStore', 'shop.store.Cache']);
  expect(await namesIn('shop.Store.save', 'subclasses')).toEqual(['shop.store.Cache.save']);
  expect(itemsOf(await ask('describe', { name: 'main.run', part: 'callees' }))).toContainEqual({
    name: 'shop.store.Cache.save',
    kind: 'method',
    location: 'shop/store.py:17',
    lines: [11],
  });
  expect(await ask('describe', { name: 'main.run', part: 'subclasses' })).toMatchObject({ isError: true });
});

test('a source comes from behind its stub, a page at a time', async () => {
  const body = '    total += 1\n'.repeat(2000);
  const { ask, text } = toolsWith({ ...VENV, 'a.pyi': 'def f() -> int: ...', 'a.py': `\n@mark\ndef f():\n${body}` });
  const first = await ask('describe', { name: 'a.f', part: 'source' });
  expect(first.text).toContain('a.py:2\n  2: @mark\n  3: def f():\n  4:     total += 1\n');
  const { nextOffset, total } = first.data;
  expect(total).toBe(2002);
  expect(await text('describe', { name: 'a.f', part: 'source', offset: nextOffset })).toContain(
    `  ${nextOffset + 2}: `,
  );
});

test('no source is quoted from outside the project', async () => {
  const outside = folderWith({ 'secret.py': 'def key():\n    return "hunter2"\n' });
  const { ask } = toolsWith({ ...VENV, 'pyrightconfig.json': JSON.stringify({ extraPaths: [outside] }), 'a.py': '' });
  expect((await ask('describe', { name: 'secret.key' })).isError).toBe(false);
  for (const name of ['secret', 'secret.key']) {
    const reply = await ask('describe', { name, part: 'source' });
    expect([reply.isError, JSON.stringify(reply).includes('hunter2')]).toEqual([true, false]);
  }
});

test('a member that `__getattr__` serves has uses', async () => {
  const { text } = toolsWith({
    ...VENV,
    'a.py':
      'class Request:\n    def __getattr__(self, name): ...\nRequest().client_id\ndef f(thing): thing[0].client_id\n',
  });
  const reply = await text('find_references', { name: 'Request.client_id' });
  expect(reply).toMatch(/^1 reference of Request.client_id, and 1 doubtful/);
  expect(reply).toContain('a.py\n  3: Request().client_id\na.py (doubtful)\n  4: ');
  expect(await text('describe', { name: 'a.Request.client_id' })).toContain('find_references lists its uses');
});
