// The disk and the file system in memory answer to one description.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Host } from '../../src/runtime/host.js';
import { nodeEnvironment } from '../../src/runtime/hosts/node/node-environment.js';
import { channelPair } from '../../src/runtime/testing/channel-pair.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { server, start } from './harness.js';

async function onDisk() {
  const root = mkdtempSync(join(tmpdir(), 'typewell-files-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [near, channel] = channelPair();
  const client = new TestClient(near);
  const found = [];
  const servers = [server(({ workspace }) => found.push(workspace.fs))];
  new Host({ name: 'test', servers }, { channel, environment: nodeEnvironment('test') }).start();
  await client.initialize();
  return { client, fs: found[0], at: (path: string) => join(root, path) };
}

async function inMemory() {
  const { client, workspace } = await start();
  return { client, fs: workspace.fs, at: (path: string) => `/tmp/${path}` };
}

describe.each([onDisk, inMemory])('%o', (open) => {
  test('changes can be read back, and are announced', async () => {
    const { client, fs, at } = await open();
    expect(await fs.mkdir(at('a/b'), { recursive: true })).toBe(at('a'));
    await fs.writeFile(at('a/f'), 'é');
    await fs.appendFile(at('a/f'), '!');
    await fs.copyFile(at('a/f'), at('c/d/g'), { ensureDir: true });
    expect([await fs.readFile(at('c/d/g')), fs.readFileSync(at('a/f'), { encoding: 'base64' })]).toEqual([
      'é!',
      'w6kh',
    ]);
    expect(await fs.getFileSize(at('a/f'))).toEqual({ size: 3 });
    expect(await Promise.all(['a/f', 'a', 'none'].map((path) => fs.isFile(at(path))))).toEqual([true, false, false]);
    const entries = (await fs.readdir(at('a'))).map((entry) => [entry.name, entry.parentPath, entry.isDirectory()]);
    expect(entries.sort()).toEqual([
      ['b', at('a'), true],
      ['f', at('a'), false],
    ]);
    await fs.rm(at('a'), { recursive: true });
    expect([await fs.exists(at('a')), await fs.exists(at('c'))]).toEqual([false, true]);
    await client.roundTrip();
    expect(client.messages).toEqual([
      { method: 'aws/didCreateDirectory', params: { path: at('a/b') } },
      { method: 'aws/didWriteFile', params: { path: at('a/f') } },
      { method: 'aws/didAppendFile', params: { path: at('a/f') } },
      { method: 'aws/didCopyFile', params: { oldPath: at('a/f'), newPath: at('c/d/g') } },
      { method: 'aws/didRemoveFileOrDirectory', params: { path: at('a') } },
    ]);
  });

  test('failures have a code, and are not announced', async () => {
    const { client, fs, at } = await open();
    const attempts = [
      fs.readFile(at('none')),
      fs.writeFile(at('none/f'), ''),
      fs.rm(at('none')),
      fs.readFile(at('')),
      fs.mkdir(at('')),
    ];
    const codes = await Promise.all(attempts.map((attempt) => attempt.catch((error) => error.code)));
    expect(codes).toEqual(['ENOENT', 'ENOENT', 'ENOENT', 'EISDIR', 'EEXIST']);
    await client.roundTrip();
    expect(client.messages).toEqual([]);
  });
});
