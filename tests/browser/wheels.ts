import { strToU8, zipSync } from 'fflate';

export function zipOf(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([path, data]) => [path, typeof data === 'string' ? strToU8(data) : data]);
  return zipSync(Object.fromEntries(entries), { mtime: '2026-01-01' });
}

export function wheelOf(name: string, files: Record<string, string | Uint8Array>) {
  return zipOf({ ...files, [`${name}-1.0.dist-info/WHEEL`]: 'Wheel-Version: 1.0\n' });
}

/** The same archive, whose list of files gives its first another size. */
export function withDeclaredSize(archive: Uint8Array, size: number) {
  const copy = Buffer.from(archive);
  copy.writeUInt32LE(size, copy.indexOf('PK\x01\x02') + 24);
  return copy;
}
