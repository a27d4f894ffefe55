// Builds dist/cli: one bundle, its launcher, and code caches from short runs of the server and of `check`.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { writeLicenses } from './licenses.mjs';

/** Small, and needed before the first answer. Every other package is loaded from node_modules when it is used. */
const INLINED = /^vscode-languageserver-textdocument$/;
/** Installed, these and their dependencies take 16 MB. Bundled, in a file that only `typewell mcp` loads, they take one. */
const MCP_SDK = ['@modelcontextprotocol/server', '@modelcontextprotocol/server/stdio'];
const WARM_UP_CACHE = resolve('dist/cli/warm-up');
const BUNDLE = 'dist/cli/typewell.cjs';

export async function buildExecutable() {
  rmSync('dist/cli', { recursive: true, force: true });
  const options = { bundle: true, platform: 'node', target: 'node20', format: 'cjs', logLevel: 'warning' };
  const { metafile } = await build({
    ...options,
    metafile: true,
    entryPoints: ['src/cli/main.ts'],
    outfile: BUNDLE,
    mainFields: ['module', 'main'],
    // A script that comes from the code cache cannot use `import()`.
    supported: { 'dynamic-import': false },
    // The global `performance` loads nine of Node's modules.
    define: { 'import.meta.url': 'bundleUrl', 'performance.now': 'uptimeMs' },
    banner: {
      js: `(function (require, bundlePath, BUNDLE_DIGEST) { "use strict";
        const bundleUrl = require("node:url").pathToFileURL(bundlePath).href;
        const uptimeMs = () => 1000 * process.uptime();`,
    },
    footer: { js: '})' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    plugins: [{ name: 'external-packages', setup: keepPackagesExternal }],
  });
  const sdk = await build({
    ...options,
    metafile: true,
    stdin: { contents: MCP_SDK.map((path) => `export * from '${path}';`).join('\n'), resolveDir: '.' },
    outfile: 'dist/cli/mcp-sdk.cjs',
    minifyWhitespace: true,
    lineLimit: 200,
  });
  writeLicenses('dist/cli', { inputs: { ...metafile.inputs, ...sdk.metafile.inputs } });
  // Editors link to it from each diagnostic.
  copyFileSync('docs/rules.md', 'dist/cli/rules.md');
  const bundle = readFileSync(BUNDLE);
  if (bundle.some((byte) => byte > 127))
    throw new Error(`${BUNDLE} must be ASCII: escape the character in its regular expression`);
  const digest = createHash('sha256').update(bundle).digest('hex').slice(0, 16);
  await build({
    ...options,
    entryPoints: ['src/cli/launch.ts'],
    outfile: 'dist/cli/launch.cjs',
    define: { BUNDLE_DIGEST: JSON.stringify(digest) },
  });
  await warmUpServer();
  warmUpCheck();
  keepCodeCaches();
}

function keepPackagesExternal(plugin) {
  plugin.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
    if (MCP_SDK.includes(path)) return { path: './mcp-sdk.cjs', external: true };
    return kind === 'entry-point' || INLINED.test(path) ? undefined : { external: true };
  });
}

/** Asks the server what editors ask first. As it exits, the launcher keeps all that was compiled for that. */
async function warmUpServer() {
  const root = resolve('examples/shop');
  const env = { ...process.env, XDG_CACHE_HOME: WARM_UP_CACHE };
  const server = spawn(process.execPath, ['bin/typewell.js', '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  connection.onRequest('workspace/configuration', ({ items }) => items.map(() => null));
  server.on('exit', () => connection.dispose());

  const capabilities = { workspace: { configuration: true }, textDocument: { diagnostic: {} } };
  await connection.sendRequest('initialize', { processId: null, rootUri: pathToFileURL(root).href, capabilities });
  await connection.sendNotification('initialized', {});
  for (const path of [`${root}/main.py`, resolve('scripts/warm-up.py')]) await askAbout(connection, path);
  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  await exited;
}

/** The second run reads the graph that the first has stored, and checks more. Only its code is kept. */
function warmUpCheck() {
  const run = (cacheHome, ...paths) =>
    spawnSync(process.execPath, ['bin/typewell.js', 'check', '--cache-dir', `${WARM_UP_CACHE}/graphs`, ...paths], {
      env: { ...process.env, XDG_CACHE_HOME: cacheHome },
      stdio: 'ignore',
    });
  run(`${WARM_UP_CACHE}/first`, 'examples/shop');
  run(WARM_UP_CACHE, 'examples/shop', 'scripts/warm-up.py', 'clients/python');
}

/** Beside the bundle, and under names that hold no flags, they serve every run. */
function keepCodeCaches() {
  const folder = `${WARM_UP_CACHE}/typewell`;
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    renameSync(`${folder}/${name}`, `dist/cli/${name.replace(/\+\d+/, '')}`);
  rmSync(WARM_UP_CACHE, { recursive: true, force: true });
}

async function askAbout(connection, path) {
  const textDocument = { uri: pathToFileURL(path).href };
  const text = readFileSync(path, 'utf8');
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { ...textDocument, languageId: 'python', version: 1, text: '' },
  });
  await connection.sendNotification('textDocument/didChange', {
    textDocument: { ...textDocument, version: 2 },
    contentChanges: [{ text }],
  });
  await connection.sendRequest('textDocument/diagnostic', { textDocument });
  const snapshot = await connection.sendRequest('typeServer/getSnapshot');
  for (const [line, code] of text.split('\n').entries()) {
    for (const { index } of code.matchAll(/\w+(?=[.(]| =)/g)) {
      const position = { line, character: index };
      const arg = { ...textDocument, range: { start: position, end: position } };
      await connection.sendRequest('textDocument/hover', { textDocument, position });
      await connection.sendRequest('typeServer/getComputedType', { arg, snapshot });
    }
  }
}
