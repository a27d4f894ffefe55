/** Where uv keeps the environments of workspaces and scripts. */
import { ancestorsOf, baseName, joinPath, resolvePath } from '../files/paths.js';
import { stemOf } from '../module-files.js';
import { type Reader, readProjectTable, valueAt } from '../settings/documents.js';
import { PathPattern } from '../settings/path-pattern.js';
import { homeOf } from './managers.js';

/** The root of the workspace that has the project as a member. It may lie outside the member's repository. */
export function uvWorkspaceOf(reader: Reader, root: string): string | undefined {
  const { files } = reader;
  const manifestIn = (folder: string): string => joinPath(folder, 'pyproject.toml');
  if (!files.kindOf(manifestIn(root))) return undefined;
  // Like uv, it looks no further than the nearest project.
  const outer = ancestorsOf(root).find((above) => above !== root && files.kindOf(manifestIn(above)) === 'file');
  if (!outer) return undefined;
  // It may be somebody else's, and its mistakes are then none of this project's.
  const manifest = readProjectTable({ ...reader, problems: [] }, manifestIn(outer), /workspace/);
  const lists = (key: string): boolean =>
    [valueAt(manifest, 'tool', 'uv', 'workspace', key) ?? []]
      .flat()
      .some((written) => new PathPattern(outer, String(written), files.fileSystem.isCaseSensitive).names(root));
  return lists('members') && !lists('exclude') ? outer : undefined;
}

/** Where `uv run` and `uv sync --script` make it, whether or not they have. */
export function uvScriptEnvironment(reader: Reader, script: string): string | undefined {
  const cache = cacheFolderOf(reader, script);
  if (!cache) return undefined;
  const stem = stemOf(baseName(script)).toLowerCase();
  const name = stem.match(/[a-z0-9]+/g)?.join('-');
  // uv resolves the links on the way to its working folder, and no others.
  const folders = [script, reader.files.realPathOf(script)].map((path) =>
    joinPath(cache, `environments-v2/${name ? `${name}-` : ''}${digestOfPath(path)}`),
  );
  return folders.find((folder) => reader.files.kindOf(joinPath(folder, 'pyvenv.cfg')));
}

function cacheFolderOf(reader: Reader, script: string): string | undefined {
  const { UV_CACHE_DIR: named, XDG_CACHE_HOME: caches } = reader.host.variables;
  const home = homeOf(reader);
  const folder = named || (caches ? `${caches}/uv` : home && `${home}/.cache/uv`);
  return folder && resolvePath(ancestorsOf(script)[1]!, folder);
}

/** SeaHash, of the bytes by which Rust hashes a Unix path: its names, and then a mix of their lengths. */
function digestOfPath(path: string): string {
  const word = (value: bigint): bigint => BigInt.asUintN(64, value);
  const bytesOf = (value: bigint): number[] =>
    Array.from({ length: 8 }, (_, index) => Number((value >> BigInt(8 * index)) & 0xffn));
  const diffuse = (value: bigint): bigint => {
    const spread = word(value * 0x6eed0e9da4d94a4fn);
    return word((spread ^ ((spread >> 32n) >> (spread >> 60n))) * 0x6eed0e9da4d94a4fn);
  };
  const names = (path.match(/[^/]+/g) ?? []).map((name) => [...new TextEncoder().encode(name)]);
  const lengths = names.reduce((mix, { length }) => {
    const sum = word(mix + BigInt(length));
    return word((sum >> 2n) | (sum << 62n));
  }, 0n);
  const bytes = [...names.flat(), ...bytesOf(lengths)];
  const lanes = [0x16f11fe89b0d677cn, 0xb480a793d8e6c86cn, 0x6fe2e5aaf078ebc9n, 0x14f994a4c5259381n];
  for (let at = 0; at < bytes.length; at += 8) {
    const next = bytes.slice(at, at + 8).reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
    lanes.push(diffuse(lanes.shift()! ^ next));
  }
  const digest = diffuse(lanes.reduce((all, lane) => all ^ lane, BigInt(bytes.length)));
  return bytesOf(digest)
    .map((byte) => byte.toString(16).padStart(2, '0'))
    .join('');
}
