import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { writeGuideFiles } from './guide.js';
import { span, startWorker, URI } from './harness.js';
import { processFixture } from './processes.js';

const { folder, run } = processFixture();
writeGuideFiles(folder);

function build(name: string, platform: 'node' | 'browser') {
  const alias = {
    'typewell/runtimes/standalone': './src/runtime/hosts/standalone.ts',
    'typewell/runtimes/webworker': './src/runtime/hosts/webworker.ts',
    'typewell/testing': './src/runtime/testing/index.ts',
  };
  const output =
    platform === 'node'
      ? { format: 'esm', splitting: true, outdir: folder, outExtension: { '.js': '.mjs' } }
      : { write: false };
  return buildSync({
    entryPoints: [join(folder, name)],
    bundle: true,
    platform,
    alias,
    external: ['@smithy/*', 'https-proxy-agent'],
    ...output,
  });
}

test.each([
  ['a process', () => build('main.ts', 'node') && run(['main.mjs', '--stdio']).connect()],
  ['a worker', () => startWorker(build('worker.ts', 'browser').outputFiles[0].text).client],
])("the guide's server works as %s", async (_, connect) => {
  const client = connect();
  await client.initialize({ capabilities: { general: { positionEncodings: ['utf-32'] } } });
  client.open(URI, '😀 TODO');
  const { diagnostics } = await client.waitFor('textDocument/publishDiagnostics');
  const range = span(0, 2, 6);
  const [action] = await client.request('textDocument/codeAction', {
    textDocument: { uri: URI },
    range,
    context: { diagnostics },
  });
  expect(action.edit.changes[URI]).toEqual([{ range, newText: 'DONE' }]);
  client.change(URI, { range, text: 'DONE' });
  expect(await client.waitFor('textDocument/publishDiagnostics', ({ version }) => version === 2)).toMatchObject({
    diagnostics: [],
  });
  await client.stop();
  expect((await client.waitFor('window/logMessage')).message).toContain('Goodbye');
});

test("the guide's test passes", async () => {
  build('server.test.ts', 'node');
  expect(await run(['server.test.mjs']).ended).toMatchObject({ code: 0, stderr: '' });
});
