// Types real files in, a character at a time, and asks every feature at the cursor. No request may fail.
// Every other file is typed from nothing; of the rest, a seeded stretch is typed into the middle of the finished file.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { withServer } from '../lib/client.mjs';
import { TYPEWELL } from '../lib/peers.mjs';
import { sourcesIn, workspaceWith } from '../lib/workspaces.mjs';
import { readOptions, shuffled } from './samples.mjs';

const CHARACTERS_A_FILE = 1000;
const REFUSED = -32803;
// biome-ignore format: a table
const METHODS = [
  'hover', 'completion', 'signatureHelp', 'definition', 'declaration', 'typeDefinition', 'documentHighlight',
  'documentSymbol', 'prepareCallHierarchy', 'prepareTypeHierarchy', 'prepareRename', 'semanticTokens/range',
  'inlayHint', 'foldingRange', 'selectionRange', 'codeAction',
];
/** These read the whole file or the whole package, so they take turns. */
const LONG_METHODS = ['references', 'implementation', 'rename', 'semanticTokens/full', 'diagnostic'];
/** What an editor asks next, about the first item of an answer. */
const FOLLOW_UPS = {
  completion: ['completionItem/resolve'],
  prepareCallHierarchy: ['callHierarchy/outgoingCalls', 'callHierarchy/incomingCalls'],
  prepareTypeHierarchy: ['typeHierarchy/supertypes', 'typeHierarchy/subtypes'],
};

const { count, folders, packages, random } = readOptions({ count: 10, folders: ['rich', 'pydantic'] });
const root = workspaceWith(...packages);
const paths = shuffled(
  folders.flatMap((folder) => sourcesIn(join(root, folder))),
  random,
).slice(0, count);
const totals = { characters: 0, requests: 0, failures: 0 };
for (const [index, path] of paths.entries()) {
  const text = readFileSync(path, 'utf8');
  const start = index % 2 === 0 ? 0 : Math.floor(random() * Math.max(text.length - CHARACTERS_A_FILE, 0));
  const end = start + CHARACTERS_A_FILE;
  const parts = [text.slice(0, start), text.slice(start, end), start > 0 ? text.slice(end) : ''];
  await withServer({ ...TYPEWELL, patienceMs: 3_600_000 }, root, (server) => typeIn(server, path, parts));
  console.log(relative(root, path), JSON.stringify(totals));
}
process.exit(totals.failures === 0 ? 0 : 1);

async function typeIn(server, path, [head, typed, tail]) {
  const uri = server.open(path, head + tail);
  let position = { line: head.split('\n').length - 1, character: head.length - head.lastIndexOf('\n') - 1 };

  async function ask(method, params) {
    totals.requests++;
    return server.request(method, params).catch((error) => {
      if (error.code === undefined) throw error;
      if (error.code === REFUSED && /rename/i.test(method)) return;
      totals.failures++;
      console.log(`${relative(root, path)}:${position.line + 1}:${position.character + 1} ${method}: ${error.message}`);
    });
  }

  for (const character of typed) {
    server.replace(uri, { start: position, end: position }, character);
    const { line } = position;
    position =
      character === '\n'
        ? { line: line + 1, character: 0 }
        : { line, character: position.character + character.length };
    const params = {
      textDocument: { uri },
      position,
      positions: [position],
      range: { start: { line: position.line, character: 0 }, end: position },
      context: { diagnostics: [], includeDeclaration: true },
      newName: 'renamed',
    };
    const answers = [...METHODS, LONG_METHODS[totals.characters++ % LONG_METHODS.length]].map(async (method) => {
      const answer = await ask(`textDocument/${method}`, params);
      const item = (answer?.items ?? answer)?.[0];
      for (const next of (item && FOLLOW_UPS[method]) || []) await ask(next, method === 'completion' ? item : { item });
    });
    await Promise.all(answers);
  }
}
