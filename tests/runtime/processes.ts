// Real processes for the runtime's tests, bundled from source into a folder that lasts as long as the test file.
import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';

export function processFixture() {
  const folder = mkdtempSync(join(tmpdir(), 'typewell-runtime-'));
  const children = [];
  afterAll(() => {
    for (const child of children) child.kill();
    rmSync(folder, { recursive: true });
  });

  function bundle(name: string, contents: string): string {
    const outfile = join(folder, `${name}.mjs`);
    const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
    const external = ['@smithy/*', 'https-proxy-agent'];
    buildSync({
      stdin,
      outdir: folder,
      entryNames: name,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      external,
    });
    return outfile;
  }

  function run(args: string[], options: SpawnOptions = {}) {
    const child = spawn(process.execPath, args, { cwd: folder, ...options });
    children.push(child);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].on('data', (chunk) => {
        output[name] += chunk;
      });
    child.stdin.on('error', () => {});
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    return { child, ended, connect: () => new TestClient(streamChannel(child.stdout, child.stdin)) };
  }

  return { folder, bundle, run };
}
