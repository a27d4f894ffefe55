// Builds dist/browser (the worker and the library) and dist/playground (a site that needs no other file).
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildServedPackages } from './build-served-packages.mjs';
import { writeLicenses } from './licenses.mjs';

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
  const sources = { stubs: `${TYPESHED}/stubs`, wheels: 'playground/wheels' };
  const { index, notices } = buildServedPackages(sources, 'dist/playground/packages');
  const { metafile } = await build({
    ...OPTIONS,
    entryPoints: ['index.html', 'icon.svg', 'main.ts', 'theme.ts', 'style.css'].map((name) => `playground/${name}`),
    outdir: 'dist/playground',
    assetNames: '[name]',
    define: { SERVED_INDEX: JSON.stringify(index) },
    loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file', '.py': 'text' },
  });
  writeLicenses('dist/playground', metafile, { typeshed: TYPESHED }, notices);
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

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildBrowser();
