// Folders that go when the run ends.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders = [];
process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function temporaryFolder() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'typewell-bench-'))));
  return folders.at(-1);
}
