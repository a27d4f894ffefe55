// Renames seeded symbols of a real package, one after another, and has Typewell and Pyright look for new errors.
// Only renames that edit several files count, since those within one function prove little.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { uriOf, withServer } from '../lib/client.mjs';
import { activeEnvironment } from '../lib/install.mjs';
import { pyright, TYPEWELL, typewell } from '../lib/peers.mjs';
import { workspaceWith } from '../lib/workspaces.mjs';
import { readOptions, shuffledIdentifiers } from './samples.mjs';

const REFUSED = -32803;
const CHANGED = 2;

const { count, folders, packages, random } = readOptions({ count: 20, folders: ['rich'] });
const root = workspaceWith(...packages);
const before = errors();
const renamed = await withServer(TYPEWELL, root, renameSymbols);
const fresh = [...errors()].filter(([place]) => !before.has(place));
for (const [place, message] of fresh) console.log(`${place}: ${message}`);
console.log(`${renamed} symbols renamed; ${before.size} errors before, and ${fresh.length} new`);
process.exit(renamed === count && fresh.length === 0 ? 0 : 1);

async function renameSymbols(server) {
  const tried = new Set();
  let done = 0;
  for (const { path, range, name, label } of folders.flatMap((folder) => shuffledIdentifiers(root, folder, random))) {
    const line = readFileSync(path, 'utf8').split('\n')[range.start.line];
    const hasShifted = line.slice(range.start.character, range.end.character) !== name;
    if (hasShifted || tried.has(name)) continue;
    tried.add(name);
    const params = { textDocument: { uri: uriOf(path) }, position: range.start, newName: `${name}_${done}` };
    const edit = await server
      .request('textDocument/rename', params)
      .catch((error) => (error.code === REFUSED ? null : Promise.reject(error)));
    const changes = Object.entries(edit?.changes ?? {});
    if (changes.length < 2) continue;
    for (const [uri, edits] of changes) apply(fileURLToPath(uri), edits);
    server.notify('workspace/didChangeWatchedFiles', { changes: changes.map(([uri]) => ({ uri, type: CHANGED })) });
    console.log(`${label} ${name}: ${changes.flatMap(([, edits]) => edits).length} edits in ${changes.length} files`);
    if (++done === count) break;
  }
  return done;
}

function apply(path, edits) {
  const lines = readFileSync(path, 'utf8').split('\n');
  for (const { range, newText } of edits.toSorted((a, b) => b.range.start.character - a.range.start.character)) {
    const text = lines[range.start.line];
    lines[range.start.line] = text.slice(0, range.start.character) + newText + text.slice(range.end.character);
  }
  writeFileSync(path, lines.join('\n'));
}

/** Errors and warnings by checker, line and rule, all of which a rename leaves as they were. */
function errors() {
  const reportOf = ([program, ...args]) =>
    JSON.parse(spawnSync(program, args, { cwd: root, env: activeEnvironment(), maxBuffer: 1 << 28 }).stdout);
  const ours = reportOf(typewell('check', '--output-format', 'json')).diagnostics;
  const theirs = reportOf(pyright('--outputjson')).generalDiagnostics;
  return new Map([
    ...ours.map(({ path, line, rule, message }) => [`Typewell: ${path}:${line} ${rule}`, message]),
    ...theirs.map(({ file, range, rule, message }) => [
      `Pyright: ${relative(root, file)}:${range?.start.line + 1} ${rule}`,
      message,
    ]),
  ]);
}
