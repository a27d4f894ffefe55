/**
 * A zip archive as a list of entries, each unpacked when it is read. The layout is that of PKWARE's APPNOTE.TXT.
 * fflate's own reader checks neither sizes nor checksums, and so takes a damaged file for a good one.
 */
import type { Parsers } from '../host.js';

const MAX_ARCHIVE_MIB = 64;
const MIB = 2 ** 20;

/** Its message completes "The archive was refused: ...". */
export class ArchiveError extends Error {
  override readonly name = 'ArchiveError';
}

export interface ZipEntry {
  /** With forward slashes, and otherwise as it was written. */
  readonly path: string;
  /** Unpacked. `read` gives exactly this many bytes, or throws an `ArchiveError`. */
  readonly size: number;
  read(): Uint8Array;
}

type Inflater = ReturnType<Parsers['inflater']>;

interface Header {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
}

const SIGNATURE = { entry: 0x04034b50, header: 0x02014b50, end: 0x06054b50, locator64: 0x07064b50 };
const METHOD = { stored: 0, deflated: 8 };
const NAMES = new TextDecoder();
const END_LENGTH = 22;
const MAX_COMMENT_LENGTH = 0xffff;
/** In place of a number that is in the Zip64 extra field. */
const ELSEWHERE = 0xffffffff;
/** Deflate packs at most about a thousandfold, so a lie about the size is found out within 16 MiB. */
const SLICE_LENGTH = 16_384;

/** The files, without the folders. */
export function entriesOfZip(bytes: Uint8Array, inflater: Inflater): ZipEntry[] {
  checkArchiveSize(bytes.length);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const headers = orDamaged('its list of files', () => headersIn(view)).filter(({ path }) => !path.endsWith('/'));
  // Entries that share their bytes could make any amount of work out of a small archive.
  if (headers.reduce((sum, { packedSize }) => sum + packedSize, 0) > bytes.length) throw damaged('its list of files');
  return headers.map((header) => ({
    path: header.path,
    size: header.size,
    read: () => orDamaged(header.path, () => unpack(view, header, inflater)),
  }));
}

export function checkArchiveSize(size: number): void {
  if (size > MAX_ARCHIVE_MIB * MIB) throw new ArchiveError(`it is larger than ${MAX_ARCHIVE_MIB} MiB`);
}

function headersIn(view: DataView): Header[] {
  const end = findEnd(view);
  const end64 = end >= 20 && view.getUint32(end - 20, true) === SIGNATURE.locator64 ? long(view, end - 12) : undefined;
  const count = end64 === undefined ? view.getUint16(end + 10, true) : long(view, end64 + 32);
  let at = end64 === undefined ? view.getUint32(end + 16, true) : long(view, end64 + 48);
  const headers: Header[] = [];
  while (headers.length < count) {
    if (view.getUint32(at, true) !== SIGNATURE.header) throw new RangeError('no header');
    const extra = at + 46 + view.getUint16(at + 28, true);
    const comment = extra + view.getUint16(at + 30, true);
    const wide = zip64Numbers(view, extra, comment);
    const number = (field: number): number => {
      const value = view.getUint32(at + field, true);
      return value === ELSEWHERE ? (wide.shift() ?? value) : value;
    };
    const name = NAMES.decode(bytesAt(view, at + 46, extra));
    const header: Header = {
      // Windows PowerShell writes backslashes.
      path: name.replaceAll('\\', '/'),
      isEncrypted: (view.getUint16(at + 8, true) & 1) === 1,
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      // In the order of the extra field.
      size: number(24),
      packedSize: number(20),
      offset: number(42),
    };
    // No checksum covers a name, but each is written twice.
    if (nameAt(view, header.offset) !== name) throw new RangeError('another name');
    headers.push(header);
    at = comment + view.getUint16(at + 32, true);
  }
  if (view.getUint32(at, true) === SIGNATURE.header) throw new RangeError('more headers');
  return headers;
}

function nameAt(view: DataView, entry: number): string | undefined {
  if (view.getUint32(entry, true) !== SIGNATURE.entry) return undefined;
  return NAMES.decode(bytesAt(view, entry + 30, entry + 30 + view.getUint16(entry + 26, true)));
}

function findEnd(view: DataView): number {
  const last = view.byteLength - END_LENGTH;
  for (let at = last; at >= Math.max(0, last - MAX_COMMENT_LENGTH); at--)
    if (view.getUint32(at, true) === SIGNATURE.end) return at;
  throw new ArchiveError('it is not a zip archive, or was cut short');
}

function zip64Numbers(view: DataView, start: number, end: number): number[] {
  for (let at = start; at + 4 <= end; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    return Array.from({ length: view.getUint16(at + 2, true) >> 3 }, (_, index) => long(view, at + 4 + 8 * index));
  }
  return [];
}

function unpack(view: DataView, header: Header, inflater: Inflater): Uint8Array {
  const { path, method, size, offset } = header;
  if (header.isEncrypted) throw new ArchiveError(`${path} needs a password`);
  if (method !== METHOD.stored && method !== METHOD.deflated)
    throw new ArchiveError(`${path} is packed by a method other than Deflate`);
  const start = offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true);
  const packed = bytesAt(view, start, start + header.packedSize);
  const content = method === METHOD.stored ? packed : inflate(packed, size, inflater);
  if (content.length !== size || checksumOf(content) !== header.checksum) throw damaged(path);
  return content;
}

/** Throws as soon as there is more than `size`. */
function inflate(packed: Uint8Array, size: number, { Inflate }: Inflater): Uint8Array {
  const content = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    content.set(chunk, filled);
    filled += chunk.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_LENGTH)
    stream.push(packed.subarray(at, at + SLICE_LENGTH), at + SLICE_LENGTH >= packed.length);
  return content.subarray(0, filled);
}

let remainders: Int32Array | undefined;

/** CRC-32. */
function checksumOf(bytes: Uint8Array): number {
  remainders ??= Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = remainder & 1 ? 0xedb88320 ^ (remainder >>> 1) : remainder >>> 1;
    return remainder;
  });
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) sum = remainders[(sum ^ bytes[at]!) & 0xff]! ^ (sum >>> 8);
  return ~sum >>> 0;
}

function long(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

function bytesAt({ buffer, byteOffset, byteLength }: DataView, start: number, end: number): Uint8Array {
  if (end > byteLength) throw new RangeError('past the end');
  return new Uint8Array(buffer, byteOffset + start, end - start);
}

/** Damage shows as a read out of bounds, or as a complaint of the inflater's. */
function orDamaged<Value>(part: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof ArchiveError ? error : damaged(part);
  }
}

function damaged(part: string): ArchiveError {
  return new ArchiveError(`${part} is damaged`);
}
