// Builds dist/browser (the worker and the library) and dist/playground (a site that needs no other file).
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const TYPESHED = 'dist/typeshed';
const OPTIONS = {
  bundle: true,
  platform: 'browser',
  target: 'es2023',
  format: 'esm',
  minify: true,
  metafile: true,
  legalComments: 'none',
  logLevel: 'warning',
};

export async function buildBrowser() {
  for (const folder of ['dist/browser', 'dist/playground']) rmSync(folder, { recursive: true, force: true });
  await Promise.all([buildWorkerAndLibrary(), buildPlayground()]);
  cpSync('dist/browser', 'dist/playground/typewell', {
    recursive: true,
    filter: (path) => !path.endsWith('library.js'),
  });
}

async function buildWorkerAndLibrary() {
  const { metafile } = await build({
    ...OPTIONS,
    entryPoints: ['src/browser/worker.ts', 'src/browser/library.ts'],
    outdir: 'dist/browser',
    splitting: true,
    chunkNames: 'engine-[hash]',
    define: { TYPESHED_FILES: JSON.stringify(standardStubs()) },
    plugins: [{ name: 'static-imports', setup: makeImportsStatic }],
  });
  writeLicenses('dist/browser', metafile, { typeshed: TYPESHED });
}

async function buildPlayground() {
  const { metafile } = await build({
    ...OPTIONS,
    entryPoints: ['index.html', 'icon.svg', 'main.ts', 'theme.ts', 'style.css'].map((name) => `playground/${name}`),
    outdir: 'dist/playground',
    assetNames: '[name]',
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file', '.py': 'text' },
  });
  writeLicenses('dist/playground', metafile);
}

function standardStubs() {
  const names = readdirSync(`${TYPESHED}/stdlib`, { recursive: true }).filter((name) => /\.pyi$|^VERSIONS$/.test(name));
  const paths = names.map((name) => `stdlib/${name.replaceAll('\\', '/')}`).sort();
  return Object.fromEntries(paths.map((path) => [path, readFileSync(`${TYPESHED}/${path}`, 'utf8')]));
}

/** Bundlers make a worker into one classic script unless told otherwise, and such a script cannot use `import()`. */
function makeImportsStatic(plugin) {
  plugin.onLoad({ filter: /\.ts$/ }, ({ path }) => {
    const source = readFileSync(path, 'utf8');
    const contents = source.replace(/\bawait import\(/g, 'await require(');
    return contents === source ? undefined : { contents, loader: 'ts' };
  });
}

/** The notices of all the packages that went into a bundle. */
function writeLicenses(folder, { inputs }, others = {}) {
  const matches = Object.keys(inputs).map((path) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path));
  const packages = Object.fromEntries(matches.filter(Boolean).map(([root, name]) => [name, root]));
  const notices = Object.entries({ typewell: '.', ...others, ...packages }).map(
    ([name, root]) => `=== ${name} ===\n\n${noticeOf(root)}\n`,
  );
  writeFileSync(join(folder, 'LICENSES.txt'), notices.join('\n'));
}

function noticeOf(root) {
  const file = readdirSync(root).find((entry) => /^licen[sc]e/i.test(entry));
  if (file) return readFileSync(join(root, file), 'utf8').trim();
  const { license, author } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return `Licence: ${license}. Author: ${author?.name ?? author}.`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildBrowser();
