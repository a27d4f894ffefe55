/** How modules appear in one folder: as packages, stubs, sources, compiled extensions or bare folders. */
import type { FileCache } from './files/file-cache.js';
import type { Listing } from './files/file-system.js';
import { joinPath } from './files/paths.js';
import type { ModuleLocation } from './module-finder.js';

export interface ModuleFile {
  readonly path: string;
  readonly form: ModuleLocation['form'];
  /** Where its submodules are, if it can have any. */
  readonly folder: string | undefined;
}

/** The extensions of Python files, the preferred one first. */
export type Extensions = readonly ('.pyi' | '.py')[];

export const STUBS_FIRST: Extensions = ['.pyi', '.py'];
export const SOURCES_ONLY: Extensions = ['.py'];
export const STUB_PACKAGE_SUFFIX = '-stubs';

const NATIVE_SUFFIX = /(?:\.[\w-]+)?\.(?:so|pyd|dylib)$/;
const IDENTIFIER = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;
const ASCII_IDENTIFIER = /^[A-Za-z_]\w*$/;

/** The module called `name` in `folder`. As in Python, a package beats a file, and a file beats a bare folder. */
export function findModuleFile(
  files: FileCache,
  folder: string,
  name: string,
  extensions: Extensions,
): ModuleFile | undefined {
  const entries = files.entriesOf(folder);
  const inner = entries.get(name) === 'folder' ? joinPath(folder, name) : undefined;
  const file = (inner && findFile(files, inner, '__init__', extensions)) || findFile(files, folder, name, extensions);
  if (file) return { path: file, form: formOf(file), folder: inner };
  return inner === undefined ? undefined : { path: inner, form: 'namespace', folder: inner };
}

/** The file that makes `folder` a regular package. */
export function initFileOf(files: FileCache, folder: string): string | undefined {
  return findFile(files, folder, '__init__', STUBS_FIRST);
}

function findFile(files: FileCache, folder: string, stem: string, extensions: Extensions): string | undefined {
  const entries = files.entriesOf(folder);
  const extension = extensions.find((candidate) => entries.get(stem + candidate) === 'file');
  const name = extension ? stem + extension : findNativeFile(entries, stem);
  return name && joinPath(folder, name);
}

/** Most folders have none, and are searched for many names that they lack. */
const nativeFiles = new WeakMap<Listing, readonly string[]>();

function findNativeFile(entries: Listing, stem: string): string | undefined {
  let names = nativeFiles.get(entries);
  if (!names) {
    names = [...entries.keys()].filter((name) => !name.endsWith('.py') && NATIVE_SUFFIX.test(name));
    nativeFiles.set(entries, names);
  }
  return names.find((name) => name.startsWith(stem) && stemOf(name) === stem);
}

/** The names that can be imported from a folder. */
export function moduleNamesIn(files: FileCache, folder: string): string[] {
  return [...files.entriesOf(folder)]
    .filter(([name, kind]) => kind === 'folder' || (kind === 'file' && isModuleFileName(name)))
    .map(([name, kind]) => (kind === 'folder' ? withoutStubSuffix(name) : stemOf(name)))
    .filter((name) => isIdentifier(name) && name !== '__init__' && name !== '__pycache__');
}

export function isModuleFileName(name: string): boolean {
  return /\.pyi?$/.test(name) || NATIVE_SUFFIX.test(name);
}

export function formOf(file: string): ModuleLocation['form'] {
  if (file.endsWith('.pyi')) return 'stub';
  return NATIVE_SUFFIX.test(file) ? 'native' : 'source';
}

/** `_speedups` for `_speedups.cpython-313-darwin.so`. */
export function stemOf(fileName: string): string {
  return fileName.replace(NATIVE_SUFFIX.test(fileName) ? NATIVE_SUFFIX : /(?<=.)\.\w+$/, '');
}

export function withoutStubSuffix(folderName: string): string {
  return folderName.endsWith(STUB_PACKAGE_SUFFIX) ? folderName.slice(0, -STUB_PACKAGE_SUFFIX.length) : folderName;
}

export function isIdentifier(name: string): boolean {
  return ASCII_IDENTIFIER.test(name) || IDENTIFIER.test(name);
}
