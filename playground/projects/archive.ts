// A project as a zip, and Python files as they come from a disk.
import { Inflate, strFromU8, strToU8, zipSync } from 'fflate';
import { parse as parseJsonc } from 'jsonc-parser';
import { isPythonFile } from '../../src/python/modules/files/paths.js';
import { ArchiveError, entriesOfZip, type ZipEntry } from '../../src/python/modules/packages/zip.js';
import { decodeSource } from '../../src/python/syntax/decode.js';
import { freeName } from './file-names.js';
import { MAX_FILES, MAX_MIB, type Project, toProject } from './project.js';

/** It carries the version and the strict switch, to `typewell check` as well. */
const SETTINGS = 'pyrightconfig.json';
/** What gets into a zip without being the project's own. */
const CLUTTER = /(?:^|\/)(?:\.[^/]*|__MACOSX|__pycache__|site-packages|node_modules)(?:\/|$)/;

/** Several projects get a folder each. */
export function zipOf(projects: readonly Project[]): Uint8Array<ArrayBuffer> {
  const entries = projects.flatMap(({ title, files, version, isStrict }, index) => {
    const folder = projects.length > 1 ? `${index + 1}-${fileNameFor(title)}/` : '';
    const settings = { pythonVersion: version, typeCheckingMode: isStrict ? 'strict' : 'standard' };
    const all = [...files, { name: SETTINGS, text: `${JSON.stringify(settings, null, 2)}\n` }];
    return all.map(({ name, text }) => [folder + name, strToU8(text)]);
  });
  return zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
}

export function fileNameFor(title: string): string {
  return title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join('-') ?? 'project';
}

/** `leftOut` has the paths of the files that are not Python. Throws an `ArchiveError`. */
export function projectInZip(bytes: Uint8Array, title: string): { project: Project; leftOut: string[] } {
  const all = entriesOfZip(bytes, { Inflate }).map((entry) => ({ ...entry, path: entry.path.replace(/^\.\//, '') }));
  const stray = all.find(({ path }) => /^\/|(?:^|\/)\.\.\//.test(path));
  if (stray) throw new ArchiveError(`${stray.path} lies outside it`);
  const entries = withoutWrapper(all.filter(({ path }) => !CLUTTER.test(path)));
  const sources = entries.filter(({ path }) => isPythonFile(path));
  const settings = entries.find(({ path }) => path === SETTINGS);
  if (sources.length === 0) throw new ArchiveError('it holds no Python file');
  if (sources.length > MAX_FILES)
    throw new ArchiveError(`it holds ${sources.length} Python files, and a project may have ${MAX_FILES}`);
  checkSourceSize(sources.reduce((sum, { size }) => sum + size, settings?.size ?? 0));

  const names: string[] = [];
  for (const { path } of sources) names.push(freeName(path, names));
  const files = sources.map((source, index) => ({ name: names[index], text: textOf(source.read(), source.path) }));
  const { pythonVersion, typeCheckingMode } = Object(settings && parseJsonc(strFromU8(settings.read())));
  const fields = { files, active: 'main.py', version: pythonVersion, isStrict: typeCheckingMode === 'strict' };
  const leftOut = entries.filter((entry) => entry !== settings && !isPythonFile(entry.path)).map(({ path }) => path);
  return { project: toProject(fields, title), leftOut };
}

export function checkSourceSize(size: number): void {
  if (size > MAX_MIB * 2 ** 20) throw new ArchiveError(`it holds more than ${MAX_MIB} MiB of Python`);
}

/** Only UTF-8, in which it will be downloaded again: a coding line that named another would then be wrong. */
export function textOf(bytes: Uint8Array, name: string): string {
  const { text, fault } = decodeSource(bytes);
  if (fault || text !== new TextDecoder().decode(bytes)) throw new ArchiveError(`${name} is not saved as UTF-8`);
  return text.replace(/\r\n?/g, '\n');
}

/** A zip of a folder has that folder at its top. It stays if it is a package, since imports then name it. */
function withoutWrapper(entries: readonly ZipEntry[]): readonly ZipEntry[] {
  const top = /^[^/]+\//.exec(entries[0]?.path ?? '')?.[0];
  const isWrapper = top && entries.every(({ path }) => path.startsWith(top) && !path.startsWith(`${top}__init__.py`));
  return isWrapper ? entries.map((entry) => ({ ...entry, path: entry.path.slice(top.length) })) : entries;
}
