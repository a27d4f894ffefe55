// Packs third-party packages for the playground, which fetches one when it is imported: typeshed's stubs, and the Python
// files of any wheels that `fetch-wheels.mjs` has downloaded.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';

/** @typedef {{ name: string, files: Record<string, string>, notice?: string }} Served */

const PYTHON_FILE = /^(?:[^/.]+\/)*(?:[^/]+\.pyi?|py\.typed)$/;
const LICENCE_FILE = /\.dist-info\/(?:licenses\/.*[^/]|LICEN[CS]E[^/]*)$/;

/**
 * Writes each as deflated JSON. Returns the index that `playground/server/served.ts` describes, and the wheels' licences.
 * @param {{ stubs: string, wheels: string }} sources @param {string} folder
 */
export function buildServedPackages(sources, folder) {
  const stubs = readdirSync(sources.stubs)
    .sort()
    .map((name) => readStubs(name, `${sources.stubs}/${name}`));
  const wheelNames = existsSync(sources.wheels)
    ? readdirSync(sources.wheels).filter((name) => name.endsWith('.whl'))
    : [];
  const wheels = wheelNames.sort().map((name) => readWheel(name, `${sources.wheels}/${name}`));
  mkdirSync(folder, { recursive: true });
  for (const { name, files } of [...stubs, ...wheels])
    writeFileSync(`${folder}/${name}.bin`, deflateSync(JSON.stringify(files), { level: 9 }));
  return {
    // Apart, since a wheel's optional imports are not worth a download.
    index: { ...indexOf(stubs), ...indexOf(wheels) },
    notices: Object.fromEntries(wheels.map(({ name, notice }) => [name, notice])),
  };
}

/** @param {Served[]} packages */
function indexOf(packages) {
  const modulesOf = ({ files }) => unique(Object.keys(files).map((path) => /^[^/.-]+/.exec(path)[0]));
  const known = new Set(packages.flatMap(modulesOf));
  const entries = packages.map((each) => {
    const modules = modulesOf(each);
    const imported = Object.values(each.files).flatMap((text) =>
      [...text.matchAll(/^\s*(?:from|import) (\w+)/gm)].map(([, it]) => it),
    );
    return [
      each.name,
      { modules, imports: unique(imported).filter((module) => known.has(module) && !modules.includes(module)) },
    ];
  });
  return Object.fromEntries(entries);
}

/** @param {string} name @param {string} folder @returns {Served} */
function readStubs(name, folder) {
  const paths = readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
  const files = {};
  for (const path of paths.filter((each) => each.endsWith('.pyi') && !each.startsWith('@')).sort()) {
    files[stubPackagePath(path)] = readFileSync(`${folder}/${path}`, 'utf8');
    // As under Node, they hide no module that a wheel or the project has beside them.
    files[`${/^[^/.]+/.exec(path)[0]}-stubs/py.typed`] = 'partial\n';
  }
  return { name, files };
}

/** @param {string} fileName @param {string} path @returns {Served} */
function readWheel(fileName, path) {
  const entriesLike = (pattern) =>
    Object.entries(unzipSync(readFileSync(path), { filter: ({ name }) => pattern.test(name) })).map(([name, bytes]) => [
      name,
      strFromU8(bytes),
    ]);
  const notice = entriesLike(LICENCE_FILE)
    .map(([, text]) => text.trim())
    .join('\n\n');
  if (!notice) throw new Error(`${path} has no licence, so it cannot be passed on`);
  return { name: fileName.split('-')[0], files: Object.fromEntries(entriesLike(PYTHON_FILE)), notice };
}

/** As PEP 561 has it: `yaml/error.pyi` is `yaml-stubs/error.pyi`, and `six.pyi` is `six-stubs/__init__.pyi`. */
function stubPackagePath(path) {
  return path.includes('/') ? path.replace('/', '-stubs/') : path.replace('.pyi', '-stubs/__init__.pyi');
}

function unique(items) {
  return [...new Set(items)];
}
