// The files of the guide's example, as the page shows them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export function writeGuideFiles(folder: string): string[] {
  const page = readFileSync(new URL('../../docs/write-a-language-server.md', import.meta.url), 'utf8');
  return [...page.matchAll(/```ts\r?\n\/\/ (\S+)(.*?)```/gs)].map(([, name, source]) => {
    writeFileSync(join(folder, name), source);
    return name;
  });
}
