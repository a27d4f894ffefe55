// Packs typeshed's stubs of each third-party package for the playground, which fetches one when it is imported.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';

/** Writes each as deflated JSON, and returns the index that `playground/server/stubs.ts` describes. */
export function buildStubPackages(source, folder) {
  mkdirSync(folder, { recursive: true });
  const index = {};
  for (const name of readdirSync(source).sort()) {
    const stubs = stubsIn(`${source}/${name}`);
    const files = Object.fromEntries(stubs.map(({ path, text }) => [stubPackagePath(path), text]));
    const modules = unique(stubs.map(({ path }) => /^[^/.]+/.exec(path)[0]));
    // As under Node, they hide no module that a wheel or the project has beside them.
    for (const module of modules) files[`${module}-stubs/py.typed`] = 'partial\n';
    writeFileSync(`${folder}/${name}.bin`, deflateSync(JSON.stringify(files), { level: 9 }));
    const imports = stubs.flatMap(({ text }) => [...text.matchAll(/^\s*(?:from|import) (\w+)/gm)].map(([, it]) => it));
    index[name] = { modules, imports: unique(imports) };
  }
  const known = new Set(Object.values(index).flatMap(({ modules }) => modules));
  for (const entry of Object.values(index))
    entry.imports = entry.imports.filter((module) => known.has(module) && !entry.modules.includes(module));
  return index;
}

function stubsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const stubs = paths.filter((path) => path.endsWith('.pyi') && !path.startsWith('@')).sort();
  return stubs.map((path) => ({ path, text: readFileSync(`${folder}/${path}`, 'utf8') }));
}

/** As PEP 561 has it: `yaml/error.pyi` is `yaml-stubs/error.pyi`, and `six.pyi` is `six-stubs/__init__.pyi`. */
function stubPackagePath(path) {
  return path.includes('/') ? path.replace('/', '-stubs/') : path.replace('.pyi', '-stubs/__init__.pyi');
}

function unique(items) {
  return [...new Set(items)];
}
