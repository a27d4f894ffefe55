// Temporary workspaces that hold real packages as the project's own code.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository, packageEnvironment, python, sitePackages } from './install.mjs';
import { temporaryFolder } from './temporary.mjs';

/** A million lines. */
export const LARGE_PACKAGES = ['pandas', 'sqlalchemy', 'django'];

/** A new folder with a copy of each package, and the least settings that each peer needs. */
export function workspaceWith(...packages) {
  const root = temporaryFolder();
  writeFileSync(join(root, 'pyrightconfig.json'), '{}\n');
  writeFileSync(join(root, 'pyrefly.toml'), `python-interpreter-path = ${JSON.stringify(python())}\n`);
  writeFileSync(join(root, 'ty.toml'), `[environment]\npython = ${JSON.stringify(packageEnvironment())}\n`);
  for (const name of packages) copyPackage(name, join(root, name));
  return root;
}

export function copyPackage(name, target) {
  const filter = (path) => !/(__pycache__|\.(so|mo|po))$/.test(path);
  cpSync(join(sitePackages(), name), target, { recursive: true, filter });
}

export const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.pyi?$/.test(name))
    .map((name) => join(folder, name))
    .sort();

export const linesIn = (folder) =>
  sourcesIn(folder).reduce((sum, path) => sum + readFileSync(path, 'latin1').split('\n').length - 1, 0);

export const rangeOn = (line, start, end) => ({ start: { line, character: start }, end: { line, character: end } });

/** The ranges of the names and attributes that each file reads, by path, as CPython's parser finds them. */
export function namesIn(folder) {
  const printed = execFileSync(python(), [inRepository('bench/lib/names.py'), folder], { maxBuffer: 1 << 28 });
  const files = Object.entries(JSON.parse(printed));
  return new Map(files.map(([path, names]) => [path, names.map((name) => rangeOn(...name))]));
}
