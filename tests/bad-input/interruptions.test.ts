// Readers that leave, Ctrl-C, and threads that die.
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { frame } from '../../src/runtime/transport/framing.js';
import { startTypeServer } from '../../src/tsp/index.js';
import { folderWith } from '../cli/run.js';
import { spell, unmark } from '../servers/editor.js';
import { CHECK, commandWith, run, start, WRONG } from './process.js';

const INITIALIZE = frame({ jsonrpc: '2.0', id: 1, method: 'initialize', params: { capabilities: {} } });

test.each([
  [CHECK, 1],
  [[...CHECK, '--watch'], 0],
  [['types', '--json', '.'], 0],
  [['--stdio'], 1],
])('%j ends without complaint when its output is closed', async (args, status) => {
  const { child, ended } = start(folderWith({ 'main.py': WRONG }), args);
  child.stdout.destroy();
  child.stdin.write(INITIALIZE);
  expect(await ended).toMatchObject({ status, stderr: expect.stringMatching(/^(Watching.*\n)?$/) });
});

test('the status is right when not even errors can be written', async () => {
  const { child, ended } = start(folderWith({}), [...CHECK, 'absent.py']);
  child.stderr.destroy();
  expect((await ended).status).toBe(2);
});

test.each([
  ['threads that never yield', [...CHECK, '--threads', '2'], `fs.writeSync(1, 'busy'); for (;;);`],
  ['a watch', [...CHECK, '--watch'], ''],
  ['the server', ['--stdio'], ''],
])('Ctrl-C ends %s', async (_, args, onRead) => {
  const { child, ended } = start(folderWith({ 'a.py': '', 'b.py': '' }), args, { onRead });
  child.stdin.write(INITIALIZE);
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect(['SIGINT', 130]).toContain((await ended).status);
});

const DEATHS = [
  ['runs out of memory', 'for (const kept = []; ; ) kept.push(new Array(12_000).fill(0));', /memory/],
  ['exits', 'process.exit();', /thread that was checking it ended/],
];

test.each(DEATHS)('when a thread of check %s, its file is named and the others are checked', async (_, die, cause) => {
  const names = ['a.py', 'b.py', 'c.py', 'd.py'];
  const sources = names.map((name) => [name, `${WRONG}\nfrom imported import value\n`]);
  const cwd = folderWith({ ...Object.fromEntries(sources), 'imported.py': 'value = 1' });
  // The main thread would otherwise be done before the other has started.
  const onRead = `if (path.endsWith('imported.py')) {
    if (!isMainThread) { fs.writeFileSync('started', ''); ${die} }
    while (!fs.existsSync('started')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }`;
  const { status, stdout } = await run(cwd, [...CHECK, '--threads', '2', ...names], { onRead });
  expect(stdout.match(/^\w.py:\d+:\d+/gm)).toEqual(['a.py:1:14', 'b.py:1:14', 'c.py:1:1', 'd.py:1:14']);
  expect(stdout).toMatch(cause);
  expect(status).toBe(2);
});

test.each(DEATHS)('when the thread of an extra connection %s, that closes and the server goes on', async (_, die) => {
  const { text, range } = unmark('class A: ...\n«A()»');
  const root = folderWith({ 'main.py': text, 'fatal.py': text });
  const at = (name: string) => ({ uri: pathToFileURL(join(root, name)).href, range });
  const onRead = `if (!isMainThread && path.endsWith('fatal.py')) { ${die} }`;
  const server = await startTypeServer({ command: commandWith(['--stdio'], { onRead }), root });
  onTestFinished(() => server.stop());
  await expect((await server.openConnection()).getComputedType(at('fatal.py'))).rejects.toThrow(/closed/);
  expect(spell(await server.getComputedType(at('fatal.py')))).toBe('A/2');
  expect(spell(await (await server.openConnection()).getComputedType(at('main.py')))).toBe('A/2');
});
