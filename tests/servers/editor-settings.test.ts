// Pyright's editor settings, as its settings.md gives them, and the other things that editors send.
import { expect, test } from 'vitest';
import { Method } from '../../src/tsp/index.js';
import { editorForTest, spell, uriOf } from './editor.js';

const MAIN = uriOf('main.py');
const textDocument = { uri: MAIN };
const CAPABILITIES = {
  workspace: { configuration: true, fileOperations: { didRename: true } },
  textDocument: { diagnostic: {}, publishDiagnostics: { tagSupport: { valueSet: [1, 2] } } },
};

async function editorWith(settings: object, text: string, files = {}, params = {}) {
  const editor = await editorForTest({ files, settings, initializeParams: { capabilities: CAPABILITIES, ...params } });
  editor.client.open(MAIN, text, 'python');
  const codes = async () =>
    (await editor.client.request('textDocument/diagnostic', { textDocument })).items.map(({ code }) => code);
  return { ...editor, editor, codes };
}

test('pyright.disableTaggedHints withholds the hints', async () => {
  expect(await (await editorWith({}, 'import os\n')).codes()).toEqual(['reportUnusedImport']);
  expect(await (await editorWith({ pyright: { disableTaggedHints: true } }, 'import os\n')).codes()).toEqual([]);
});

test('pyright.disableLanguageServices leaves the diagnostics alone', async () => {
  const { client, codes } = await editorWith({ pyright: { disableLanguageServices: true } }, 'len()\n');
  for (const method of ['hover', 'definition', 'completion'])
    expect(
      await client.request(`textDocument/${method}`, { textDocument, position: { line: 0, character: 1 } }),
    ).toBeNull();
  expect(await codes()).toEqual(['reportCallIssue']);
});

test('the severities "true" and "false" switch a rule', async () => {
  const diagnosticSeverityOverrides = { reportCallIssue: 'false', reportUnusedCallResult: 'true' };
  const { client, codes } = await editorWith(
    { python: { analysis: { diagnosticSeverityOverrides } } },
    'x = len()\nlen("")\n',
  );
  expect(await codes()).toEqual(['reportUnusedCallResult']);
  expect(client.received('window/showMessage')).toEqual([]);
});

test('a workspace folder can be named in a path', async () => {
  const workspaceFolders = [
    { uri: 'file:///project', name: 'app' },
    { uri: uriOf('other'), name: 'Shared code' },
  ];
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the editor's own syntax
  const settings = { python: { analysis: { extraPaths: ['${workspaceFolder:Shared code}/lib'] } } };
  const { codes } = await editorWith(
    settings,
    'import far\nprint(far)\n',
    { 'other/lib/far.py': '' },
    { workspaceFolders },
  );
  expect(await codes()).toEqual([]);
});

test('a client that watches nothing reports a move, and the rewritten import is found', async () => {
  const { client, disk, codes } = await editorWith({}, 'import new\nprint(new)\n', { 'old.py': '' });
  expect(Object.keys(client.initializeResult.capabilities.workspace!.fileOperations!).sort()).toEqual([
    'didRename',
    'willRename',
  ]);
  expect(await codes()).toEqual(['reportMissingImports']);
  disk.remove('/project/old.py');
  disk.writeFile('/project/new.py', '');
  client.notify('workspace/didRenameFiles', { files: [{ oldUri: uriOf('old.py'), newUri: uriOf('new.py') }] });
  expect(await codes()).toEqual([]);
});

test('$/setTrace turns on a line for each request, which holds no payload', async () => {
  const { client, codes } = await editorWith({}, 'password = "hunter2"\n');
  for (const value of ['off', 'messages', 'verbose', 'off']) {
    client.notify('$/setTrace', { value });
    await codes();
  }
  const message = expect.stringMatching(/^textDocument\/diagnostic was answered in [\d.]+ ms$/);
  expect(client.received('$/logTrace')).toEqual([{ message }, { message, verbose: MAIN }]);
});

// Pylance has sent the first of these: microsoft/pylance-release#7965.
test.each(['file:///__stub_1.pyi', 'file:///elsewhere/script.py', 'memfs:/stub.pyi', 'untitled:Untitled-1'])(
  'over TSP, %s belongs to the workspace',
  async (uri) => {
    const site = '.venv/lib/python3.13/site-packages';
    const files = { 'shop.py': 'class K: ...', '.venv/pyvenv.cfg': 'version = 3.13', [`${site}/lib.py`]: '' };
    const editor = await editorForTest({ files });
    const resolve = (name: string) =>
      editor.query(Method.resolveImport, { sourceUri: uri, moduleDescriptor: { leadingDots: 0, nameParts: [name] } });
    expect([await resolve('shop'), await resolve('lib')]).toEqual([uriOf('shop.py'), uriOf(`${site}/lib.py`)]);
    expect(await editor.query(Method.getPythonSearchPaths, { fromUri: uri })).toEqual(
      expect.arrayContaining(['file:///project', uriOf(site)]),
    );
    expect(spell(await editor.typeOf(editor.show('from shop import K\n«K»()', uri)))).toMatch(/^K\//);
  },
);

test.each([
  ['from pkg.«sub» import S', 'module pkg.sub'],
  ['from «pkg».sub import S', 'module pkg'],
  ['from .pkg.«sub» import S', 'module pkg.sub'],
  ['import «os».path', 'module os'],
  ['import os.«path»', 'module os.path'],
  ['import «pkg» as p', 'module pkg'],
  ['import «pkg».sub as s', 'module pkg'],
  ['import pkg.sub as «s»', 'module pkg.sub'],
  ['from pkg import «sub» as s', 'module pkg.sub'],
])("over TSP, each part of a module's path has its type: %s", async (text, type) => {
  const editor = await editorForTest({ files: { 'pkg/__init__.py': '', 'pkg/sub.py': 'class S: ...' } });
  expect(spell(await editor.typeOf(editor.show(text)))).toBe(type);
});
