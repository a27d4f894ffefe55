// The server as a process: the checklist, and extra connections with their worker threads.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/tsp/endpoint.js';
import { Method, startTypeServer } from '../../src/tsp/index.js';
import { spell, unmark } from '../servers/editor.js';
import { EXECUTABLE, folderWith, typewell } from './run.js';

const instanceOf = (name: string) => `class ${name}: ...\nvalue = ${name}()\n`;

async function start(files: Record<string, string> = {}) {
  const root = folderWith(files);
  // The command line of Microsoft's comparison harness.
  const command = [process.execPath, EXECUTABLE, 'tsp', '--indexing-mode', 'lazy-blocking'];
  const server = await startTypeServer({ command, root });
  onTestFinished(() => server.stop());
  return { server, root, uriOf: (name: string) => pathToFileURL(join(root, name)).href };
}

test('Typewell passes its own checklist', async () => {
  const { status, stdout } = await typewell(['verify', '--', process.execPath, EXECUTABLE, '--stdio']);
  expect(stdout).toMatch(/\n10 passed\n$/);
  expect(status).toBe(0);
});

test('a replica starts level with the session, and follows documents, settings and the disk', async () => {
  const { server, root, uriOf } = await start({ 'vendor/library.py': instanceOf('Old') });
  const { text, range } = unmark('from library import value\n«value»');
  const value = { uri: uriOf('main.py'), range };
  server.setDocument(value.uri, text);
  const extra = await server.openConnection();
  expect(spell(await extra.getComputedType(value))).toBe('unknown');

  server.configure({ python: { analysis: { extraPaths: ['vendor'] } } });
  expect(spell(await extra.getComputedType(value))).toBe('Old/2');

  // Only the replica has read this file.
  const before = await server.getSnapshot();
  writeFileSync(join(root, 'vendor/library.py'), instanceOf('Newer'));
  server.reportFile(uriOf('vendor/library.py'), 'changed');
  expect(await server.getSnapshot()).toBe(before + 1);
  expect(spell(await extra.getComputedType(value))).toBe('Newer/2');

  server.setDocument(uriOf('vendor/library.py'), instanceOf('Unsaved'));
  expect(await extra.getComputedType(value)).toEqual(await server.getComputedType(value));
  expect(await extra.getSnapshot()).toBe(await server.getSnapshot());
});

test('opening and closing can be repeated, and a client that vanishes frees its place', async () => {
  const { server } = await start();
  const endpoints = await Promise.all(Array.from({ length: 17 }, listen));
  onTestFinished(() => endpoints.forEach((endpoint) => void endpoint.close()));
  const change = (type: string, index: number) =>
    server.request(Method.connection, { type, kind: 'ipc', args: [endpoints[index]!.path] });

  for (let index = 0; index < 16; index++) expect(await change('open', index)).toEqual({ success: true });
  expect(await change('open', 0)).toEqual({ success: true });
  expect(await change('open', 16)).toEqual({ success: false, message: 'The limit of 16 extra connections is reached' });

  (await endpoints[0]!.accept(30_000)).destroy();
  await expect.poll(() => change('open', 16), { timeout: 30_000 }).toEqual({ success: true });
  for (const index of [0, 16, 16]) expect(await change('close', index)).toEqual({ success: true });
});
