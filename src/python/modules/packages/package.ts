/** A package that is handed over as a wheel or as texts, where there is no environment to install it in. */
import { decodeSource } from '../../syntax/decode.js';
import { MAX_FILE_BYTES } from '../files/file-cache.js';
import type { Parsers } from '../host.js';
import { ArchiveError, entriesOfZip } from './zip.js';

/** Where such packages are, for the engine. */
export const SITE_PACKAGES = '/site-packages';

const MAX_FILES = 20_000;
const MAX_UNPACKED_MIB = 64;

export interface Package {
  readonly name: string;
  readonly version?: string;
  /** The means to read each file, by its path from `SITE_PACKAGES`. */
  readonly files: ReadonlyMap<string, () => string>;
}

interface Entry {
  readonly path: string;
  readonly size: number;
  read(): Uint8Array | string;
}

/** No import reaches into a folder with a dot in its name. */
const SOURCE = /^(?:[^/.]+\/)*(?:[^/]+\.pyi?|py\.typed)$/;
/** Only their names matter: with them, an import of a compiled module is no error. */
const COMPILED = /^(?:[^/.]+\/)*[^/]+\.(?:so|pyd)$/;
const WHEEL_RECORD = /^([^/-]+)-([^/]+)\.dist-info\/WHEEL$/;
const LIBRARY_DATA = /^[^/]+\.data\/(?:pure|plat)lib\//;

/** `given` is `{ wheel }` or `{ name, files }`, from a caller that may pass anything. Throws an `ArchiveError`. */
export function readPackage(given: unknown, parsers: Parsers): Package {
  const { wheel, name, files }: Record<string, unknown> = Object(given);
  if (wheel !== undefined && files === undefined) return readWheel(bytesOf(wheel), parsers);
  if (wheel !== undefined || typeof name !== 'string' || !name || typeof files !== 'object' || files === null)
    throw new ArchiveError('a package is { wheel } or { name, files }');
  const entries = Object.entries(files).map(([path, text]): Entry => {
    if (typeof text !== 'string') throw new ArchiveError(`the text of ${path} is not a string`);
    return { path, size: text.length, read: () => text };
  });
  return { name, files: filesAmong(entries, parsers) };
}

/** A copy, since it is read long after the caller may have put its buffer to other use. */
function bytesOf(wheel: unknown): Uint8Array {
  if (ArrayBuffer.isView(wheel)) return new Uint8Array(wheel.buffer, wheel.byteOffset, wheel.byteLength).slice();
  if (wheel instanceof ArrayBuffer) return new Uint8Array(wheel.slice(0));
  const refusal = new ArchiveError('a wheel is given as its bytes, or as those in Base64');
  if (typeof wheel !== 'string') throw refusal;
  try {
    const binary = atob(wheel);
    return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  } catch {
    throw refusal;
  }
}

function readWheel(bytes: Uint8Array, parsers: Parsers): Package {
  const entries = entriesOfZip(bytes, parsers.inflater());
  const [, name, version] = entries.map(({ path }) => WHEEL_RECORD.exec(path)).find(Boolean) ?? [];
  if (!name || !version) throw new ArchiveError('it has no .dist-info/WHEEL, so it is not a wheel');
  const installed = entries.map((entry) => ({ ...entry, path: entry.path.replace(LIBRARY_DATA, '') }));
  return { name, version, files: filesAmong(installed, parsers) };
}

function filesAmong(entries: readonly Entry[], parsers: Parsers): Package['files'] {
  const stray = entries.find(({ path }) => /^\/|(?:^|\/)\.\.\//.test(path));
  if (stray) throw new ArchiveError(`${stray.path} lies outside the package`);
  const sources = entries.filter(({ path }) => SOURCE.test(path));
  const compiled = entries.filter(({ path }) => COMPILED.test(path));
  checkLimits(sources, sources.length + compiled.length);
  // Damage is refused now, and does not turn up as wrong answers later. No text is kept until an import asks for it.
  for (const source of sources) source.read();
  return new Map([
    ...sources.map(({ path, read }) => [path, () => textOf(read(), parsers)] as const),
    ...compiled.map(({ path }) => [path, () => ''] as const),
  ]);
}

function checkLimits(sources: readonly Entry[], count: number): void {
  if (count === 0) throw new ArchiveError('it holds no Python module');
  if (count > MAX_FILES) throw new ArchiveError(`it holds more than ${MAX_FILES.toLocaleString('en')} modules`);
  if (sources.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_MIB * 2 ** 20)
    throw new ArchiveError(`its Python files come to more than ${MAX_UNPACKED_MIB} MiB`);
  const large = sources.find(({ size }) => size > MAX_FILE_BYTES);
  if (large) throw new ArchiveError(`${large.path} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
}

function textOf(content: Uint8Array | string, { codecs }: Parsers): string {
  return typeof content === 'string' ? content.replace(/^\ufeff/, '') : decodeSource(content, codecs).text;
}
