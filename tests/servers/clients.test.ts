// Every feature, asked for as real editors would. `clients/` holds what each declared in `initialize`.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import * as protocol from 'vscode-languageserver-protocol';
import { METHODS } from '../../src/servers/language/methods.js';
import { folderWith } from '../cli/run.js';
import { type Sent, undeclaredIn } from './declared.js';
import { editorForTest, uriOf } from './editor.js';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const recorded = (name: string) => JSON.parse(readFileSync(pathOf(`clients/${name}.json`), 'utf8'));
const CLIENTS = [
  ['a client that declares nothing', { capabilities: {} }],
  ...['vscode', 'neovim', 'helix', 'eglot'].map((name) => [name, recorded(name)]),
];

const SHAPES = `import enum
from typing_extensions import deprecated
LIMIT = 3
class Colour(enum.Enum):
    RED = 1
class Shape[T]:
    def area(self, scale: int) -> float:
        """The *scaled* area.

        :param scale: A factor.
        """
        return 0
@deprecated("no more")
def measure(): ...
`;
const MAIN = `import sys
import os
import shapes
from shapes import Colour, Shape, measure
# A comment
# of two lines
class Square(Shape[int]):
    def area(self, scale: int):
        return Shape().area(2)
class Circle(Shape[int]):
    def ar
size = Square().area(1) + shapes.LIMIT
print(Colour.RED, measure(), sys.argv, LIMIT)
`;

/** All that the server sends in one sitting. */
async function sitting(params: object): Promise<Sent[]> {
  const files = {
    'shapes.py': SHAPES,
    'main.py': MAIN,
    'pyrightconfig.json': '{"extraPaths": ["/"], "colour": 1}',
    'bad.py': 'len()',
  };
  const python = { analysis: { diagnosticMode: 'workspace' } };
  const { client } = await editorForTest({ files, initializeParams: { ...params, initializationOptions: { python } } });
  const results: Sent[] = [{ method: 'initialize', kind: 'result', value: client.initializeResult }];
  const ask = async (method: string, asked: object) => {
    const value = await client.request(method, asked);
    results.push({ method, kind: 'result', value });
    return value;
  };
  const textDocument = { uri: uriOf('main.py') };
  const after = (text: string) => {
    const lines = MAIN.slice(0, MAIN.indexOf(text) + text.length).split('\n');
    return { textDocument, position: { line: lines.length - 1, character: lines.at(-1)!.length } };
  };
  const range = { start: { line: 0, character: 0 }, end: { line: 13, character: 0 } };
  const { capabilities: offered } = client.initializeResult;
  client.open(textDocument.uri, MAIN, 'python');

  const diagnostics = offered.diagnosticProvider
    ? (await ask('textDocument/diagnostic', { textDocument })).items
    : (await client.waitFor('textDocument/publishDiagnostics', ({ uri }) => uri === textDocument.uri)).diagnostics;
  if (offered.diagnosticProvider) await ask('workspace/diagnostic', { previousResultIds: [] });
  else await client.waitFor('textDocument/publishDiagnostics', ({ uri }) => uri === uriOf('bad.py'));

  for (const name of 'hover definition declaration implementation documentHighlight prepareRename'.split(' '))
    await ask(`textDocument/${name}`, after('Shape().ar'));
  await ask('textDocument/typeDefinition', after('siz'));
  await ask('textDocument/references', {
    ...after('Shape().ar'),
    context: { includeDeclaration: true },
    workDoneToken: 'mine',
  });
  await ask('textDocument/signatureHelp', after('Shape().area('));
  for (const text of ['Shape().ar', 'Circle(Shape[int]):\n    def ar', 'Colour.R', 'argv, LIM', 'shapes.L']) {
    const { items } = await ask('textDocument/completion', after(text));
    if (items[0]) await ask('completionItem/resolve', items[0]);
  }
  const [call] = await ask('textDocument/prepareCallHierarchy', after('def are'));
  for (const way of ['incomingCalls', 'outgoingCalls']) await ask(`callHierarchy/${way}`, { item: call });
  const [type] = await ask('textDocument/prepareTypeHierarchy', after('Square(Sha'));
  for (const way of ['supertypes', 'subtypes']) await ask(`typeHierarchy/${way}`, { item: type });
  for (const uri of [textDocument.uri, uriOf('shapes.py')])
    for (const name of ['documentSymbol', 'foldingRange']) await ask(`textDocument/${name}`, { textDocument: { uri } });
  await ask('workspace/symbol', { query: 'R' });
  await ask('textDocument/selectionRange', { textDocument, positions: [after('siz').position] });
  const { resultId } = await ask('textDocument/semanticTokens/full', { textDocument });
  await ask('textDocument/semanticTokens/full/delta', { textDocument, previousResultId: resultId ?? '' });
  for (const name of ['semanticTokens/range', 'inlayHint']) await ask(`textDocument/${name}`, { textDocument, range });
  if (offered.codeActionProvider) {
    const actions = await ask('textDocument/codeAction', { textDocument, range, context: { diagnostics } });
    await ask('codeAction/resolve', actions[0]);
  }
  await ask('textDocument/rename', { ...after('Shape().ar'), newName: 'size' });
  // A client that cannot move files is refused.
  await ask('textDocument/rename', { ...after('import sha'), newName: 'forms' }).catch(() => {});
  await ask('workspace/willRenameFiles', { files: [{ oldUri: uriOf('shapes.py'), newUri: uriOf('forms.py') }] });

  client.open(uriOf('shapes.py'), '', 'python');
  client.notify('workspace/didChangeConfiguration', { settings: {} });
  if (params.capabilities.workspace?.inlayHint?.refreshSupport) await client.waitFor('workspace/inlayHint/refresh');
  await client.roundTrip();
  const own = client.messages.map(({ method, params: value }): Sent => ({ method, kind: 'params', value }));
  return JSON.parse(JSON.stringify([...results, ...own]));
}

/** The model is published as the declarations of Microsoft's package, so the compiler holds messages to it. */
function faultsAgainstModel(messages: Sent[]): string {
  const names = new Map(Object.entries(protocol).map(([name, part]) => [part?.method, name]));
  const lines = messages.map(({ method, kind, value }) => {
    const owner = `typeof lsp.${names.get(method)}.type`;
    const type = method === '$/progress' ? 'Progress' : `${kind === 'result' ? 'Result' : 'Params'}<${owner}>`;
    return value === undefined ? `lsp.${names.get(method)}.type;` : `(${JSON.stringify(value)}) satisfies ${type};`;
  });
  const folder = folderWith({
    'messages.ts': `import type { RequestType, NotificationType } from 'protocol';
      import * as lsp from 'protocol';
      type Result<T> = T extends RequestType<infer _P, infer R, infer _E> ? R : never;
      type Params<T> = T extends RequestType<infer P, infer _R, infer _E> ? P : T extends NotificationType<infer P> ? P : never;
      type Progress = { token: lsp.ProgressToken; value: lsp.WorkDoneProgressBegin | lsp.WorkDoneProgressReport | lsp.WorkDoneProgressEnd };
      ${[...new Set(lines)].join('\n')}`,
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        types: [],
        lib: ['es2022'],
        paths: { protocol: [pathOf('../../node_modules/vscode-languageserver-protocol/lib/common/api.d.ts')] },
      },
    }),
  });
  const compiler = pathOf('../../node_modules/typescript/bin/tsc');
  const { stdout, stderr } = spawnSync(process.execPath, [compiler, '-p', join(folder, 'tsconfig.json')], {
    encoding: 'utf8',
  });
  return stdout + stderr;
}

describe.each(CLIENTS)('under %s', (_, params) => {
  test("every message fits LSP's model, and what the client declared", async () => {
    const messages = await sitting(params);
    const answered = messages.filter(({ value }) => value && Object.keys(value).length > 0).map(({ method }) => method);
    const takesActions = params.capabilities.textDocument?.codeAction;
    expect(METHODS.filter((method) => !answered.includes(method))).toEqual(
      takesActions ? [] : ['textDocument/codeAction', 'codeAction/resolve'],
    );
    expect(messages.flatMap((message) => undeclaredIn(message, params.capabilities))).toEqual([]);
    expect(faultsAgainstModel(messages)).toBe('');
  });
});

test('both checks can fail', async () => {
  const lacking = (await sitting(recorded('vscode'))).flatMap((message) => undeclaredIn(message, {}));
  expect(lacking).toEqual(
    expect.arrayContaining([
      'workspace.configuration',
      'textDocument.publishDiagnostics.tagSupport',
      'textDocument.hover.contentFormat: markdown',
      'textDocument.completion.completionItem.snippetSupport',
      'workspace.inlayHint.refreshSupport',
    ]),
  );
  const wrong = [{ contents: 1 }, { contents: '', colour: 'red' }];
  const faults = faultsAgainstModel(wrong.map((value) => ({ method: 'textDocument/hover', kind: 'result', value })));
  expect(faults.match(/^\S.*error/gm)).toHaveLength(2);
});
