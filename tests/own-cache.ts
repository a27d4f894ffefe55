// Gives a run of the tests, and every process that they start, a cache folder of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function ownCache() {
  const folder = mkdtempSync(join(tmpdir(), 'typewell-cache-'));
  process.env.XDG_CACHE_HOME = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
