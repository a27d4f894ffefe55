// Builds dist/: the stubs, the executable, the library's subpaths and their declarations.

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { buildBrowser } from './build-browser.mjs';
import { buildExecutable } from './build-executable.mjs';
import { buildLibrary } from './build-library.mjs';

if (!existsSync('dist/typeshed')) {
  cpSync('node_modules/pyright/dist/typeshed-fallback', 'dist/typeshed', { recursive: true });
}
const stubs = readdirSync('dist/typeshed/stubs', { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const topLevelModules = stubs.filter((path) => /^[^/]+\/[^/.]+(\.pyi)?$/.test(path));
writeFileSync('dist/typeshed/stubs.index', topLevelModules.sort().join('\n'));

await Promise.all([buildExecutable(), buildLibrary()]);

// The quick build is enough for the executable and the library under Node.
if (!process.argv.includes('--no-types')) {
  await buildBrowser();
  rmSync('dist/types', { recursive: true, force: true });
  const options = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options], { stdio: 'inherit' });
  keepPublishedDeclarations();
  // Under `--module node16`, CommonJS may not import the declarations of an ES module. Both kinds may import these.
  writeFileSync('dist/types/package.json', '{ "type": "commonjs" }\n');
}

/** `tsc` declares all of `src/`, and the package's subpaths lead to a small part of that. */
function keepPublishedDeclarations() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const reached = new Set(Object.values(exports).flatMap(({ types }) => (types ? resolve(types) : [])));
  for (const file of reached) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])['"](\.[^'"]*)\.js['"]/g))
      reached.add(resolve(dirname(file), `${path}.d.ts`));
  }
  for (const name of readdirSync('dist/types', { recursive: true })) {
    const file = resolve('dist/types', name);
    if (file.endsWith('.d.ts') && !reached.has(file)) rmSync(file);
  }
}
