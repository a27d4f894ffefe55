import { expect, test } from 'vitest';
import { readOnlyDispatcher } from '../../src/servers/types/extra-connections.js';
import { editorForTest, uriOf } from '../servers/editor.js';
import { SAMPLE } from './sample.js';

test('the requests are advertised, and served on extra connections too', async () => {
  const { client, session } = await editorForTest({ files: SAMPLE });
  const { typewell } = client.initializeResult.capabilities.experimental;
  expect(typewell).toEqual({
    version: 1,
    requests: [
      'typewell/getFileTypes',
      'typewell/getTypesAt',
      'typewell/getMembers',
      'typewell/resolveName',
      'typewell/findCalls',
    ],
  });
  const uri = uriOf('main.py');
  const start = { line: 0, character: 0 };
  const snapshot = await client.request('typeServer/getSnapshot');
  const params = { uri, arg: { uri, range: { start, end: start } }, name: 'shop.Store', snapshot };
  for (const method of typewell.requests) {
    const extra = await readOnlyDispatcher(session).request(method, params, { isCancellationRequested: false });
    expect(extra).toEqual(await client.request(method, params));
    await expect(client.request(method, { ...params, snapshot: 99 })).rejects.toMatchObject({ code: -32802 });
    await expect(client.request(method, { snapshot: 0 })).rejects.toMatchObject({ code: -32602 });
  }
});

test('getFileTypes follows unsaved text, and lists each type once', async () => {
  const editor = await editorForTest({ files: SAMPLE });
  const { uri, range } = editor.show('a = ["😀", «str()»]\nb = a\n');
  const { types, expressions } = await editor.query('typewell/getFileTypes', { uri });
  expect(expressions).toContainEqual({ range, kind: 'call', type: types[expressions[0].type].arguments[0] });
  expect(types[expressions[0].type]).toMatchObject({
    text: 'list[str]',
    declaration: { uri: expect.stringMatching(/^file:.*builtins\.pyi$/) },
  });
  expect(expressions.at(-1).type).toBe(expressions[0].type);
  await expect(editor.query('typewell/getFileTypes', { uri: uriOf('none.py') })).rejects.toThrow(/none\.py/);
});

test.each([
  ['def f(x: int | None):\n  if x: use(«x»)', 'x', 'int', 'int | None', 'float'],
  ['use(Box().si«»ze)', 'Box().size', 'int', 'int', 'float'],
  ['«len("")»', 'len("")', 'int', undefined, undefined],
  ['use(«»)', undefined, undefined, undefined, 'float'],
  ['# «»nothing', undefined, undefined, undefined, undefined],
])('getTypesAt gives the subject and its three types: %j', async (code, ...answers) => {
  const editor = await editorForTest({ files: SAMPLE });
  const source = `class Box:\n  size: int\ndef use(value: float): ...\n${code}\n`;
  const { types, range, computed, declared, expected } = await editor.query('typewell/getTypesAt', {
    arg: editor.show(source),
  });
  const subject =
    range &&
    source.replace(/[«»]/g, '').split('\n')[range.start.line].slice(range.start.character, range.end.character);
  expect([subject, ...[computed, declared, expected].map((index) => types[index]?.text)]).toEqual(answers);
});

test('getMembers takes a node or a name', async () => {
  const editor = await editorForTest({ files: SAMPLE });
  const arg = editor.show('from shop.store import Numbers\n«Numbers()»');
  for (const params of [{ arg }, { name: 'shop.store.Numbers' }]) {
    const { types, members } = await editor.query('typewell/getMembers', params);
    const first = members.find(({ name }) => name === 'first');
    expect([first.declaredIn, types[first.type].text]).toEqual(['shop.store.Store', 'int']);
  }
});

test('getMembers takes any type that getTypesAt gave', async () => {
  const editor = await editorForTest({ files: SAMPLE });
  const arg = editor.show('def greet(name: str | None):\n    «name»');
  const { types, computed } = await editor.query('typewell/getTypesAt', { arg });
  const namesOf = async (type: number) =>
    (await editor.query('typewell/getMembers', { arg, type })).members.map(({ name }) => name);
  expect(await namesOf(types[computed].alternatives[0])).toContain('upper');
  expect(await namesOf(computed)).not.toContain('upper');
  await expect(namesOf(types.length)).rejects.toMatchObject({ code: -32602 });
});

test('resolveName and findCalls, and the nearest names', async () => {
  const editor = await editorForTest({ files: SAMPLE });
  expect((await editor.query('typewell/resolveName', { name: 'shop.Store.save' })).symbol).toMatchObject({
    qualifiedName: 'shop.store.Store.save',
    docstring: 'Adds an item.',
    declaration: { uri: uriOf('shop/store.py'), range: { start: { line: 6, character: 8 } } },
  });
  editor.show('import shop\nshop.record("a")', 'untitled:Untitled-1');
  const { calls } = await editor.query('typewell/findCalls', { name: 'shop.store.audit' });
  expect(calls.map(({ name, location }) => [name, location.uri])).toEqual([
    ['note', uriOf('main.py')],
    ['record', 'untitled:Untitled-1'],
  ]);
  expect(await editor.query('typewell/findCalls', { name: 'shop.recrod' })).toEqual({
    types: [],
    symbol: null,
    suggestions: ['shop.record'],
    calls: [],
  });
});

test("a file's types come with their definitions on request", async () => {
  const editor = await editorForTest({ files: SAMPLE });
  const params = { uri: uriOf('main.py'), definitions: true };
  const { expressions, definitions } = await editor.query('typewell/getFileTypes', params);
  const attribute = expressions.find(({ kind }) => kind === 'attribute');
  expect(definitions[attribute.definitions[0]]).toMatchObject({
    qualifiedName: 'shop.store.Store.save',
    location: { uri: uriOf('shop/store.py'), range: { start: { line: 6, character: 8 } } },
  });
});

test('findCalls also searches the files that are not checked', async () => {
  const editor = await editorForTest({
    files: {
      'pyrightconfig.json': '{"include": ["shop.py"]}',
      'shop.py': 'def total(): ...\n',
      'tests/test_shop.py': 'from shop import total\ntotal()\n',
    },
  });
  const { calls } = await editor.query('typewell/findCalls', { name: 'shop.total' });
  expect(calls.map(({ location }) => location.uri)).toEqual([uriOf('tests/test_shop.py')]);
});
