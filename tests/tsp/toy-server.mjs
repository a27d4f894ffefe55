// A TSP server that knows just enough Python for the checklist. `toy-server.mjs FAULT` breaks it in one way.
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { createMessageConnection, ResponseError } from 'vscode-jsonrpc/node';

const fault = process.argv[2];
const documents = new Map();
const extraSockets = new Map();
let roots = [];
let snapshot = 0;

const main = createMessageConnection(process.stdin, process.stdout);

function moveSnapshot(step = 1) {
  const old = snapshot;
  snapshot += step;
  main.sendNotification('typeServer/snapshotChanged', { old, new: snapshot });
}

function resolveImport(sourceUri, { leadingDots, nameParts }) {
  const bases = leadingDots ? [new URL('.', sourceUri).href] : roots;
  const stems = bases.map((base) => base + nameParts.join('/'));
  return stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`]).find((uri) => existsSync(new URL(uri))) ?? null;
}

const textOf = (uri) => documents.get(uri) ?? readFileSync(new URL(uri), 'utf8');

function typeOfName(uri, name) {
  const text = textOf(uri);
  const imported = new RegExp(`^from (\\w+) import ${name}$`, 'm').exec(text);
  if (imported) return typeOfName(resolveImport(uri, { leadingDots: 0, nameParts: [imported[1]] }), name);
  const className = new RegExp(`^${name} = (\\w+)\\(\\)$`, 'm').exec(text)?.[1];
  if (!className) return fault === 'dangling-reference' ? { id: 0, kind: 9, flags: 0, typeReferenceId: 7 } : null;
  const start = { line: text.split('\n').findIndex((line) => line.startsWith(`class ${className}`)), character: 0 };
  const declaration = { kind: 0, category: 6, name: className, node: { uri, range: { start, end: start } } };
  return { id: 0, kind: 3, flags: 2, declaration };
}

function typeOf({ arg }) {
  if (!arg.range) return null;
  const { start, end } = arg.range;
  const line = textOf(arg.uri).split('\n')[start.line];
  const units = fault === 'code-points' ? [...line] : line.split('');
  return typeOfName(arg.uri, units.slice(start.character, end.character).join(''));
}

function serveQueries(connection) {
  const query = (name, field, answer) =>
    connection.onRequest(`typeServer/${name}`, (params) => {
      if (!params?.[field]) throw new ResponseError(-32602, `${field} is missing`);
      const isStale = fault === 'always-stale' || (params.snapshot !== snapshot && fault !== 'ignores-snapshots');
      if (isStale) throw new ResponseError(-32802, 'stale');
      return answer(params);
    });
  connection.onRequest('typeServer/getSupportedProtocolVersion', () => (fault === 'old-version' ? '0.3.0' : '0.4.1'));
  connection.onRequest('typeServer/getSnapshot', () => snapshot);
  for (const name of ['getComputedType', 'getDeclaredType', 'getExpectedType']) query(name, 'arg', typeOf);
  query('getPythonSearchPaths', 'fromUri', () => (fault === 'paths-as-object' ? { roots } : roots));
  query('resolveImport', 'sourceUri', ({ sourceUri, moduleDescriptor }) => {
    const uri = resolveImport(sourceUri, moduleDescriptor);
    return fault === 'paths-for-uris' && uri ? new URL(uri).pathname : uri;
  });
  connection.listen();
}

function applyEdit({ textDocument, contentChanges }) {
  documents.set(textDocument.uri, contentChanges[0].text);
  moveSnapshot();
}

function changeConnection({ type, args }) {
  if (fault === 'false-advertising') return { success: false, message: 'not built' };
  if (type === 'close') {
    for (const socket of extraSockets.get(args[0])) socket.destroy();
    return { success: true };
  }
  const sockets = args.map((path) => connect(path).on('error', () => {}));
  extraSockets.set(args[0], sockets);
  const extra = createMessageConnection(sockets[0], sockets.at(-1));
  if (fault === 'writable-extras') extra.onNotification('textDocument/didChange', applyEdit);
  serveQueries(extra);
  return { success: true };
}

main.onRequest('initialize', ({ rootUri }) => {
  roots = [`${rootUri}/`];
  const experimental = { typeServerMultiConnection: { supportedTransports: ['ipc'] } };
  return { capabilities: fault === 'no-extras' ? {} : { experimental } };
});
main.onRequest('typeServer/connection', changeConnection);
main.onRequest(
  'toy/crash',
  () => process.stderr.write('out of cheese\n', () => process.exit(3)) && new Promise(() => {}),
);
main.onRequest('shutdown', () => null);
main.onNotification('exit', () => process.exit());
main.onNotification('textDocument/didChange', applyEdit);
main.onNotification('textDocument/didOpen', ({ textDocument }) => {
  documents.set(textDocument.uri, textDocument.text);
  moveSnapshot();
});
main.onNotification('textDocument/didClose', ({ textDocument }) => {
  documents.delete(textDocument.uri);
  moveSnapshot(fault === 'falling-snapshots' ? -1 : 1);
});
main.onNotification('workspace/didChangeWatchedFiles', () => fault === 'misses-watched-files' || moveSnapshot());
main.onNotification('workspace/didChangeConfiguration', ({ settings }) => {
  roots = [roots[0], ...(settings.python?.analysis.extraPaths ?? []).map((path) => `file://${path}/`)];
  moveSnapshot();
});
serveQueries(main);
