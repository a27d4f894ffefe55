// The graph on disk: where it lies, when it is used, and that no mishap makes it give a wrong answer.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { EXECUTABLE, folderWith, typewell } from '../cli/run.js';
import { seeded } from './random-edits.js';

vi.setConfig({ testTimeout: 240_000 });

const FILES = {
  'pyproject.toml': '[tool.typewell]\n',
  'lib.py': 'def make() -> int: return int()\n',
  'main.py': 'from lib import make\nmake().upper()\n',
  'other.py': 'print(misspelt)\n',
};

function setUp(files = FILES, home = folderWith({})) {
  const root = folderWith(files);
  const folder = join(home, 'typewell/checks');
  // With a variable of its own, a run cannot just repeat the last.
  const check = (...flags: string[]) =>
    typewell(['check', ...flags], { cwd: root, env: { XDG_CACHE_HOME: home, RUN: randomUUID() } });
  const graphs = () =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => !name.endsWith('.run'))
      .map((name) => join(folder, name));
  return {
    root,
    home,
    folder,
    check,
    graphs,
    spawnOptions: { cwd: root, env: { ...process.env, XDG_CACHE_HOME: home } },
    returning: (type: string) => writeFileSync(join(root, 'lib.py'), FILES['lib.py'].replaceAll('int', type)),
    /** Rewords a kept message, so that the output shows whether it came from the cache. */
    mark() {
      for (const path of graphs()) {
        const bytes = Buffer.from(
          readFileSync(path, 'latin1').replaceAll('is not defined', 'IS FROM BEFORE'),
          'latin1',
        );
        bytes.writeUInt32LE(crc32(bytes.subarray(4)));
        writeFileSync(path, bytes);
      }
    },
    isUsed: async (...flags: string[]) => (await check(...flags)).stdout.includes('IS FROM BEFORE'),
  };
}

async function marked(...flags: string[]) {
  const project = setUp();
  await project.check(...flags);
  project.mark();
  return project;
}

/** What `check` prints with no cache, by the type that `make` returns. */
async function truths({ check, returning }) {
  const outputs = {};
  for (const type of ['str', 'int']) {
    returning(type);
    outputs[type] = await check('--no-cache');
  }
  expect(outputs.str).not.toEqual(outputs.int);
  return outputs;
}

test('it is on by default, outside the project, and --no-cache neither reads nor writes it', async () => {
  const { root, check, graphs, mark, isUsed } = setUp();
  await check('--no-cache');
  expect(graphs()).toEqual([]);
  await check();
  mark();
  expect([await isUsed(), await isUsed('--no-cache')]).toEqual([true, false]);
  expect(readdirSync(root).sort()).toEqual(Object.keys(FILES).sort());
});

test('a fresh clone at another path starts from it, in the folder that --cache-dir names', async () => {
  const { home } = await marked();
  const { check } = setUp({ ...FILES, 'lib.py': 'def make() -> bool: return True\n' });
  const { stdout } = await check('--cache-dir', home);
  expect(stdout).toContain('IS FROM BEFORE');
  expect(stdout).toContain('"bool"');
});

test('what threads and shards find is kept', async () => {
  const threaded = await marked('--threads', '3');
  expect(await threaded.isUsed()).toBe(true);
  const { check, mark } = setUp();
  const shards = () => Promise.all(['1/2', '2/2'].map((shard) => check('--shard', shard)));
  await shards();
  mark();
  expect((await shards()).map(({ stdout }) => stdout).join()).toContain('IS FROM BEFORE');
});

test('the MCP server starts from it', async () => {
  const { spawnOptions } = await marked();
  const clientInfo = { name: 'test', version: '1' };
  const child = spawn(process.execPath, [EXECUTABLE, 'mcp'], spawnOptions);
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let replies = '';
  child.stdout.on('data', (chunk) => {
    replies += chunk;
  });
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } });
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/call', params: { name: 'check', arguments: {} } });
  await expect
    .poll(() => replies, { timeout: 60_000 })
    .toContain('misspelt')
    .finally(() => child.kill());
  expect(replies).toContain('IS FROM BEFORE');
});

test('other settings mean a fresh run', async () => {
  const { root, isUsed } = await marked();
  expect(await isUsed('--pythonplatform', 'Windows')).toBe(false);
  writeFileSync(join(root, 'pyproject.toml'), '[tool.typewell]\ntypeCheckingMode = "strict"\n');
  expect(await isUsed()).toBe(false);
});

test('an edit that keeps the size and the time is seen', async () => {
  const project = setUp();
  const expected = await truths(project);
  for (const type of ['int', 'str', 'int']) {
    project.returning(type);
    utimesSync(join(project.root, 'lib.py'), 1e9, 1e9);
    expect(await project.check()).toEqual(expected[type]);
  }
});

test('a cache that is cut short or damaged anywhere is passed over', async () => {
  const { check, graphs, isUsed } = await marked();
  const [path] = graphs();
  const whole = readFileSync(path);
  const expected = await check('--no-cache');
  const { below } = seeded(1);
  const flipped = (index: number) => whole.map((byte, at) => (at === index ? byte ^ (1 << below(8)) : byte));
  const places = [0, 5, below(whole.length), below(whole.length), whole.length - 1];
  for (const bytes of places.flatMap((index) => [whole.subarray(0, index), flipped(index)])) {
    writeFileSync(path, bytes);
    expect(await check()).toEqual(expected);
  }
  writeFileSync(path, whole);
  expect(await isUsed()).toBe(true);
});

test.skipIf(process.platform === 'win32')('with no room to write, the check is right and leaves nothing', async () => {
  const project = setUp();
  const expected = await truths(project);
  await project.check();
  const before = project.graphs().map((path) => [path, statSync(path).ino]);
  project.returning('str');
  const command = ['-c', 'ulimit -f 1 && exec "$@"', 'sh', process.execPath, EXECUTABLE, 'check'];
  const { status, stdout, stderr } = spawnSync('sh', command, { ...project.spawnOptions, encoding: 'utf8' });
  expect({ status, stdout, stderr }).toEqual(expected.str);
  expect(project.graphs().map((path) => [path, statSync(path).ino])).toEqual(before);
  expect(await project.check()).toEqual(expected.str);
});

test('a run that is killed, at any moment or as it writes, harms no later one', async () => {
  const project = setUp();
  const expected = await truths(project);
  const started = performance.now();
  await project.check();
  const usual = performance.now() - started;
  const { below, pick } = seeded(1);
  for (let round = 0; round < Number(process.env.KILLS ?? 6); round++) {
    project.returning(round % 2 ? 'int' : 'str');
    const watcher = watch(project.folder);
    const child = spawn(process.execPath, [EXECUTABLE, 'check'], project.spawnOptions);
    const ended = once(child, 'exit');
    await Promise.race([ended, pick([() => once(watcher, 'change'), () => sleep((usual * below(100)) / 100)])()]);
    child.kill('SIGKILL');
    watcher.close();
    await ended;
    expect(await project.check()).toEqual(expected[round % 2 ? 'int' : 'str']);
  }
});

test('eight runs at once, in clones that differ, share one cache', async () => {
  const first = setUp();
  const expected = await truths(first);
  const second = setUp(FILES, first.home);
  for (const types of [
    ['int', 'str'],
    ['str', 'int'],
  ]) {
    const runs = [first, second].flatMap(({ check, returning }, index) => {
      returning(types[index]);
      return [1, 2, 3, 4].map(async () => expect(await check()).toEqual(expected[types[index]]));
    });
    await Promise.all(runs);
  }
  expect(first.graphs()).toHaveLength(2);
});

test('the oldest graphs go when all together are too large', async () => {
  const { folder, check, graphs, returning } = await marked();
  for (const [index, name] of ['older', 'newer'].entries()) {
    const path = join(folder, `${name}.graph`);
    writeFileSync(path, '');
    truncateSync(path, 300 * 2 ** 20);
    utimesSync(path, Date.now() / 1000 - 100 + index, Date.now() / 1000 - 100 + index);
  }
  returning('str');
  await check();
  expect(graphs().filter((path) => /er\.graph$/.test(path))).toEqual([join(folder, 'newer.graph')]);
});

test('a large graph is not written again for a small change, and is for a large one', async () => {
  const mistakes = (word: string) => Array.from({ length: 8000 }, (_, i) => `${word.repeat(60)}${i}\n`).join('');
  const { root, check, graphs, returning } = setUp({ ...FILES, 'many.py': mistakes('missing') });
  const outputOf = async (...flags: string[]) => (await check('lib.py', 'main.py', ...flags)).stdout;
  await check('--output-format', 'concise');
  const written = () => statSync(graphs()[0]).ino;
  const first = written();
  for (const type of ['str', 'float']) {
    returning(type);
    expect(await outputOf()).toBe(await outputOf('--no-cache'));
  }
  expect(written()).toBe(first);
  writeFileSync(join(root, 'many.py'), mistakes('absent'));
  await check('--output-format', 'concise');
  expect(written()).not.toBe(first);
});
