// How the session follows the client, and when its snapshot moves.
import { describe, expect, test } from 'vitest';
import { Method } from '../../src/tsp/index.js';
import { type Editor, editorForTest, spell, unmark, uriOf } from './editor.js';

const PULLS = { capabilities: { workspace: { configuration: true } } };
const instanceOf = (name: string) => `class ${name}: ...\nvalue = ${name}()\n`;
const resolve = (editor: Editor, name: string) =>
  editor.query(Method.resolveImport, {
    sourceUri: uriOf('main.py'),
    moduleDescriptor: { leadingDots: 0, nameParts: [name] },
  });

async function stepsTaken(editor: Editor, act: () => unknown) {
  const before = await editor.snapshot();
  await act();
  return (await editor.snapshot()) - before;
}

describe('snapshots', () => {
  test('move once for each real change, and each move is announced', async () => {
    const editor = await editorForTest({ files: { 'library.py': instanceOf('Old') }, initializeParams: PULLS });
    const { client, disk } = editor;
    const source = 'from library import value\n«value»';
    const report = () =>
      client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf('library.py'), type: 2 }] });
    const configure = () => client.notify('workspace/didChangeConfiguration', { settings: null });

    expect(await stepsTaken(editor, () => editor.show(source))).toBe(1);
    expect(await stepsTaken(editor, () => editor.typeOf(editor.show(source)))).toBe(0);
    expect(await stepsTaken(editor, report)).toBe(0);
    disk.writeFile('/project/library.py', instanceOf('New'));
    expect(await stepsTaken(editor, report)).toBe(1);
    expect(spell(await editor.typeOf(editor.show(source)))).toBe('New/2');
    expect(await stepsTaken(editor, configure)).toBe(0);
    client.settings = { python: { analysis: { extraPaths: ['vendor'] } } };
    expect(await stepsTaken(editor, configure)).toBe(1);

    const last = await editor.snapshot();
    expect(client.received(Method.snapshotChanged)).toEqual(
      [3, 2, 1].map((n) => ({ old: last - n, new: last - n + 1 })),
    );
  });

  test('a client that has asked nothing of TSP is not told of them', async () => {
    const editor = await editorForTest();
    editor.show('«1»');
    await editor.snapshot();
    expect(editor.client.received(Method.snapshotChanged)).toEqual([]);
  });

  test.each([-1, 1])('one that is off by %i is refused', async (distance) => {
    const editor = await editorForTest();
    const arg = editor.show('«1»');
    const snapshot = (await editor.snapshot()) + distance;
    await expect(editor.client.request(Method.getComputedType, { arg, snapshot })).rejects.toMatchObject({
      code: -32802,
    });
  });
});

describe('settings', () => {
  const files = { 'vendor/extra.py': '' };
  const python = { analysis: { extraPaths: ['/project/vendor'] } };

  test('the first answer waits for those that were asked for', async () => {
    const editor = await editorForTest({ files, settings: { python }, initializeParams: PULLS });
    expect(await resolve(editor, 'extra')).toBe(uriOf('vendor/extra.py'));
  });

  test.each([python, { python }])('may come as initializationOptions', async (initializationOptions) => {
    const editor = await editorForTest({ files, initializeParams: { ...PULLS, initializationOptions } });
    expect(await resolve(editor, 'extra')).toBe(uriOf('vendor/extra.py'));
  });

  test('may be pushed, and taken back', async () => {
    const editor = await editorForTest({ files });
    editor.client.notify('workspace/didChangeConfiguration', { settings: { python } });
    expect(await resolve(editor, 'extra')).toBe(uriOf('vendor/extra.py'));
    editor.client.notify('workspace/didChangeConfiguration', { settings: {} });
    expect(await resolve(editor, 'extra')).toBeNull();
  });

  test('a mistake is shown once', async () => {
    const editor = await editorForTest({ files: { 'pyproject.toml': '[tool.typewell]\npythonVersion = "soon"\n' } });
    await resolve(editor, 'os');
    await resolve(editor, 'sys');
    expect(editor.client.received('window/showMessage')).toEqual([
      { type: 1, message: expect.stringMatching(/pyproject\.toml.*pythonVersion/) },
    ]);
  });
});

test('a client that watches no files has the disk checked when it saves', async () => {
  const editor = await editorForTest();
  editor.show('import late');
  expect(await resolve(editor, 'late')).toBeNull();
  editor.disk.writeFile('/project/late.py', '');
  editor.client.notify('textDocument/didSave', { textDocument: { uri: uriOf('main.py') } });
  expect(await resolve(editor, 'late')).toBe(uriOf('late.py'));
});

test('a redirect has one file read in place of another, under its own name', async () => {
  const editor = await editorForTest({
    files: { 'models.py': instanceOf('Real'), '.cache/models.py': instanceOf('Virtual') },
  });
  const value = editor.show('from models import value\n«value»');
  const realUri = uriOf('models.py');
  editor.client.notify('pyright/setVirtualFileRedirect', { realUri, virtualUri: uriOf('.cache/models.py') });
  expect((await editor.typeOf(value)).declaration).toMatchObject({ name: 'Virtual', node: { uri: realUri } });
  editor.client.notify('pyright/removeVirtualFileRedirect', { realUri });
  expect(spell(await editor.typeOf(value))).toBe('Real/2');
});

test('a notebook is a chain of cells', async () => {
  const editor = await editorForTest({ files: { 'notes/helper.py': instanceOf('Helper') } });
  const notebookDocument = { uri: uriOf('notes/a.ipynb'), notebookType: 'jupyter-notebook', version: 1 };
  const cellUri = (name: string) => `vscode-notebook-cell:/project/notes/a.ipynb#${name}`;
  const cell = (name: string, kind = 2) => ({ kind, document: cellUri(name) });
  const document = (name: string, text: string, languageId = 'python') => ({
    uri: cellUri(name),
    languageId,
    version: 1,
    text,
  });
  const change = (cells: object) =>
    editor.client.notify('notebookDocument/didChange', { notebookDocument, change: { cells } });
  const value = { uri: cellUri('last'), range: unmark('«value»').range };

  editor.client.notify('notebookDocument/didOpen', {
    notebookDocument: { ...notebookDocument, cells: [cell('first'), cell('prose', 1), cell('last')] },
    cellTextDocuments: [
      document('first', instanceOf('First')),
      document('prose', 'value = 1', 'markdown'),
      document('last', 'value'),
    ],
  });
  expect((await editor.typeOf(value)).declaration).toMatchObject({
    name: 'First',
    node: { uri: cellUri('first'), range: { start: { line: 0, character: 0 } } },
  });

  const didOpen = [document('middle', 'from helper import value')];
  const insert = () => change({ structure: { array: { start: 2, deleteCount: 0, cells: [cell('middle')] }, didOpen } });
  expect(await stepsTaken(editor, insert)).toBe(1);
  expect(spell(await editor.typeOf(value))).toBe('Helper/2');

  change({
    textContent: [{ document: { uri: cellUri('middle'), version: 2 }, changes: [{ text: 'value = [value]' }] }],
  });
  expect(spell(await editor.typeOf(value))).toBe('list/34[First/2]');

  change({ structure: { array: { start: 2, deleteCount: 1 }, didClose: [{ uri: cellUri('middle') }] } });
  expect(spell(await editor.typeOf(value))).toBe('First/2');

  editor.client.notify('notebookDocument/didClose', { notebookDocument, cellTextDocuments: [] });
  expect(await editor.typeOf(value)).toBeNull();
  expect(editor.session.workspace.openDocuments).toEqual([]);
});

test('a request about a document that changes before it is answered says so', async () => {
  const { session } = await editorForTest();
  const uri = uriOf('main.py');
  session.apply({ kind: 'document', uri, text: 'before' });
  session.holdUntil(Promise.resolve());
  const answer = session.runOnDocument(undefined, uri, ({ module }) => module.file.text);
  session.apply({ kind: 'document', uri, text: 'after' });
  await expect(answer).rejects.toMatchObject({ code: -32801 });
});

test('an internal error names the file, and the session carries on', async () => {
  const editor = await editorForTest();
  const fail = async () =>
    editor.session.run(undefined, '/project/main.py', () => {
      throw new Error('impossible');
    });
  await expect(fail()).rejects.toThrow('impossible (while analysing /project/main.py)');
  expect(spell(await editor.typeOf(editor.show('«1.5»')))).toBe('float/2');
});

test('a file over the size limit is refused with the reason', async () => {
  const editor = await editorForTest({ files: { 'huge.py': '#'.repeat(32 * 1024 * 1024 + 1) } });
  await expect(editor.typeOf({ uri: uriOf('huge.py'), range: unmark('«#»').range })).rejects.toMatchObject({
    code: -32803,
    message: expect.stringMatching(/huge\.py.*32 MiB/),
  });
});
