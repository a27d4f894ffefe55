/** What `.pth` files add to site-packages. Their code is never run: the hooks of editable installs are only read. */
import { isImportRoot } from '../files/archives.js';
import type { FileCache } from '../files/file-cache.js';
import { joinPath, resolvePath } from '../files/paths.js';
import { mesonMappings } from './meson.js';

export interface SiteAddition {
  readonly path: string;
  /** Set when a hook maps this one module to `path`. */
  readonly moduleName?: string;
  /** The name of the `.pth` file. */
  readonly file: string;
}

type Addition = Omit<SiteAddition, 'file'>;

const STRING = String.raw`('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")`;
/** setuptools: `MAPPING: dict[str, str] = {'name': '/path/name'}`. */
const MAPPING = /^MAPPING\b[^=\n]*=\s*\{[\s\S]*?\}[ \t]*\r?$/m;
const MAPPING_ENTRY = new RegExp(String.raw`${STRING}\s*:\s*${STRING}`, 'g');
/** The `editables` library, behind Hatch and PDM: `F.map_module('name', '/path/name/__init__.py')`. */
const MAP_MODULE = new RegExp(String.raw`\.map_module\(${STRING},\s*${STRING}\)`, 'g');
/** meson-python: `MesonpyMetaFinder('name', {'modules'}, '/path/build/cp313', …)`. */
const MESON_BUILD = new RegExp(String.raw`MesonpyMetaFinder\(\s*(?:'[^'\n]*',\s*)?\{[^{}]*\},\s*${STRING}`);
/** A layer, as under `uv run --with`: `site.addsitedir(__import__("os").fsdecode(b"/path/site-packages"))`. */
const ADD_SITE = new RegExp(String.raw`\baddsitedir\(\s*(?:[\w.()'"]{1,40}\.fsdecode\()?([br]?)${STRING}\s*\)`, 'g');

export function siteAdditions(files: FileCache, sitePackages: string, visited = new Set<string>()): SiteAddition[] {
  if (visited.has(files.realPathOf(sitePackages))) return [];
  visited.add(files.realPathOf(sitePackages));
  const names = [...files.entriesOf(sitePackages).keys()].filter((name) => /^[^.].*\.pth$/.test(name));
  return names.sort().flatMap((file) => {
    const lines = (files.textOf(joinPath(sitePackages, file)) ?? '').split(/\r\n?|\n/).map((line) => line.trim());
    return lines.flatMap((line): SiteAddition[] => {
      if (line === '' || line.startsWith('#')) return [];
      if (!/^import[ \t]/.test(line)) {
        const path = resolvePath(sitePackages, line);
        return isImportRoot(files, path) ? [{ path, file }] : [];
      }
      const layers = layersIn(line, sitePackages).filter((path) => files.kindOf(path) === 'folder');
      return [
        ...layers.flatMap((path) => [{ path, file }, ...siteAdditions(files, path, visited)]),
        ...mappingsOfHook(files, sitePackages, line).map((found) => ({ ...found, file })),
      ];
    });
  });
}

function layersIn(line: string, sitePackages: string): string[] {
  return [...line.matchAll(ADD_SITE)].map(([, prefix, literal]) => {
    const text = prefix === 'r' ? literal!.slice(1, -1) : unquote(literal!);
    const path = prefix === 'b' ? new TextDecoder().decode(Uint8Array.from(text, (byte) => byte.charCodeAt(0))) : text;
    return resolvePath(sitePackages, path);
  });
}

function mappingsOfHook(files: FileCache, sitePackages: string, line: string): Addition[] {
  const hook = /^import[ \t]+(_\w+)/.exec(line)?.[1];
  const source = (hook && files.textOf(joinPath(sitePackages, `${hook}.py`))) ?? '';
  const build = MESON_BUILD.exec(source)?.[1];
  if (build) return mesonMappings(files, resolvePath(sitePackages, unquote(build)));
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
