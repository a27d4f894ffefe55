// Writes the npm tarball, the wheel and the VS Code extension, all with the version in package.json.
//
//     npm run package -- [--out FOLDER] [npm] [wheel] [vsix]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packageExtension } from './package-extension.mjs';

const run = (program, args, options) => execFileSync(program, args, { stdio: ['ignore', 2, 2], ...options });
const node = (...args) => run(process.execPath, args);
/** On Windows `npm` is a batch file, which only a shell can start. */
const npm = (...args) => node(process.env.npm_execpath, ...args, '--loglevel=error');

const KINDS = {
  npm: { ending: '.tgz', write: (out) => npm('pack', '--pack-destination', out) },
  wheel: { ending: '.whl', write: writeWheel },
  vsix: { ending: '.vsix', write: writeExtension },
};

const { values, positionals } = parseArgs({
  options: { out: { type: 'string', default: 'release' } },
  allowPositionals: true,
});
const stray = positionals.find((name) => !Object.hasOwn(KINDS, name));
if (stray || !process.env.npm_execpath) {
  console.error(`usage: npm run package -- [--out FOLDER] [${Object.keys(KINDS).join('] [')}]`);
  process.exit(2);
}
const kinds = Object.keys(KINDS).filter((name) => positionals.length === 0 || positionals.includes(name));
const out = resolve(values.out);

mkdirSync(out, { recursive: true });
node('scripts/fetch-wheels.mjs');
// `npm pack` comes first, and builds.
if (!kinds.includes('npm')) node('scripts/build.mjs');
for (const { ending, write } of kinds.map((name) => KINDS[name])) {
  const written = () => readdirSync(out).filter((name) => /^typewell-\d/.test(name) && name.endsWith(ending));
  // The docs install `typewell-*.whl`, which must be one file.
  for (const name of written()) rmSync(join(out, name));
  await write(out);
  console.log(join(values.out, ...written()));
}

function writeWheel(out) {
  node('scripts/package-product.mjs', 'clients/python/src/_typewell/product');
  const pip = ['-m', 'pip', 'wheel', '--quiet', '--no-deps', '--wheel-dir', out, './clients/python'];
  run(process.platform === 'win32' ? 'py' : 'python3', pip, {
    env: { ...process.env, TYPEWELL_PRODUCT_IN_PLACE: '1' },
  });
}

function writeExtension(out) {
  npm('install', '--prefix', 'clients/vscode', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund');
  return packageExtension(out);
}
