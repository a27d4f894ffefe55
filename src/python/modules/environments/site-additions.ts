/** What `.pth` files add to site-packages. Their code is never run: the hooks of editable installs are only read. */
import type { FileCache } from '../files/file-cache.js';
import { joinPath, resolvePath } from '../files/paths.js';

export interface SiteAddition {
  readonly path: string;
  /** Set when a hook maps this one module to `path`. */
  readonly moduleName?: string;
  /** The name of the `.pth` file. */
  readonly file: string;
}

const STRING = String.raw`('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")`;
/** setuptools: `MAPPING: dict[str, str] = {'name': '/path/name'}`. */
const MAPPING = /^MAPPING\b[^=\n]*=\s*\{[\s\S]*?\}[ \t]*\r?$/m;
const MAPPING_ENTRY = new RegExp(String.raw`${STRING}\s*:\s*${STRING}`, 'g');
/** The `editables` library, behind Hatch and PDM: `F.map_module('name', '/path/name/__init__.py')`. */
const MAP_MODULE = new RegExp(String.raw`\.map_module\(${STRING},\s*${STRING}\)`, 'g');

export function siteAdditions(files: FileCache, sitePackages: string): SiteAddition[] {
  const names = [...files.entriesOf(sitePackages).keys()].filter((name) => /^[^.].*\.pth$/.test(name));
  return names.sort().flatMap((file) => {
    const lines = (files.textOf(joinPath(sitePackages, file)) ?? '').split(/\r\n?|\n/);
    return lines.flatMap((line) => readLine(files, sitePackages, line.trim())).map((found) => ({ ...found, file }));
  });
}

function readLine(files: FileCache, sitePackages: string, line: string): Omit<SiteAddition, 'file'>[] {
  if (line === '' || line.startsWith('#')) return [];
  if (!/^import[ \t]/.test(line)) {
    const path = resolvePath(sitePackages, line);
    return files.kindOf(path) === 'folder' ? [{ path }] : [];
  }
  const hook = /^import[ \t]+(_\w+)/.exec(line)?.[1];
  const source = (hook && files.textOf(joinPath(sitePackages, `${hook}.py`))) ?? '';
  const pairs = [...(MAPPING.exec(source)?.[0] ?? '').matchAll(MAPPING_ENTRY), ...source.matchAll(MAP_MODULE)];
  return pairs.map(([, name, path]) => ({
    moduleName: unquote(name!),
    path: resolvePath(sitePackages, unquote(path!)).replace(/(?:\/__init__)?\.py$/, ''),
  }));
}

/** Undoes Python's `repr` of a path. */
function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(
      /\\(?:x(\w{2})|u(\w{4})|(.))/g,
      (_, byte, unit, plain) => plain ?? String.fromCharCode(Number.parseInt(byte ?? unit, 16)),
    );
}
