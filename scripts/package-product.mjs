// Copies the built executable, with all that it needs but Node, into a folder. The wheel and the extension each hold one.
//
//     node scripts/package-product.mjs FOLDER
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OWN_PARTS = ['LICENSE', 'bin', 'dist/cli', 'dist/playground', 'dist/typeshed'];
/** Code caches suit one Node alone, and the rest serves compilers and bundlers. Nested packages are listed themselves. */
const NOT_RUN = /\.(?:cache|map|[cm]?ts)$|^(?:dist-types|dist-es|node_modules|(?:readme|changelog)\.md)$/i;

const folder = resolve(process.argv[2]);
const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
const dependencies = Object.keys(packages).filter((path) => path && !packages[path].dev && !packages[path].devOptional);

rmSync(folder, { recursive: true, force: true });
for (const part of [...OWN_PARTS, ...dependencies])
  cpSync(join(ROOT, part), join(folder, part), { recursive: true, filter: (path) => !NOT_RUN.test(basename(path)) });
