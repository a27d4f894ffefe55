// Whatever happens on disk, a process that has been running answers as one that has just started.
import { spawn } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';
import { pythonServers } from '../../src/servers/python-servers.js';
import { Session } from '../../src/servers/session.js';
import { EXECUTABLE, folderWith, typewell } from '../cli/run.js';
import { toolsWith } from '../tools/harness.js';
import { editorForTest, uriOf } from './editor.js';

/** Paths start at the project, which is `app` in a repository. */
type Step = readonly ['write' | 'link' | 'move', string, string] | readonly ['remove', string];

const SITE = '../env/lib/python3.13/site-packages';
const MAIN =
  'import far\nfrom lib import value\nfrom pkg.part import value as other\nfirst: int = value\nsecond: int = other\n';
const WRONG = 'x: int = ""\n';
const PATIENCE = { timeout: 30_000 };

function repository(): string {
  const top = folderWith({
    '.git/HEAD': '',
    'app/main.py': MAIN,
    'app/pyrightconfig.json': '{"extends": "b.jsonc", "venvPath": "..", "venv": "env"}',
    'app/b.jsonc': '{"extends": "../base.conf"}',
    'base.conf': '{}',
    'env/pyvenv.cfg': 'version = 3.13.1\n',
    [`app/${SITE}/README`]: '',
  });
  return join(top, 'app');
}

/** Returns the paths at which something happened, as a watcher of the real folders would name them. */
function take(app: string, [action, name, operand]: Step): string[] {
  const path = join(app, name);
  const isThere = (each: string) => lstatSync(each, { throwIfNoEntry: false }) !== undefined;
  if (action === 'remove' || action === 'move') {
    if (!isThere(path)) return [];
    if (action === 'remove') rmSync(path, { recursive: true });
    else {
      rmSync(join(app, operand), { recursive: true, force: true });
      renameSync(path, join(app, operand));
    }
    return [path, ...(operand ? [join(app, operand)] : [])];
  }
  if (isThere(dirname(path)) && !existsSync(dirname(path))) return [];
  const made = mkdirSync(dirname(path), { recursive: true });
  if (isThere(path) && (action === 'link' || lstatSync(path).isSymbolicLink())) rmSync(path, { recursive: true });
  if (action === 'link') symlinkSync(operand, path);
  else writeFileSync(path, operand);
  return [made ?? path];
}

function start(app: string, args: string[]) {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], {
    cwd: app,
    env: { ...process.env, VIRTUAL_ENV: undefined },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.on('error', () => {});
  return child;
}

const lineOf = (path: string, line: number, message: string) => `${path}:${line} ${message}`;
const linesOfReport = (json: string): string[] =>
  JSON.parse(json).diagnostics.map(({ path, line, message }) => lineOf(path, line, message));
/** `check` alone tells of the links that it skips. */
const aboutCode = (lines: string[]) => lines.filter((line) => /^\S+\.py:/.test(line) && !/Skipped/.test(line)).sort();

async function languageServer(app: string, isWatching: boolean) {
  const child = start(app, ['--stdio']);
  const client = new TestClient(streamChannel(child.stdout, child.stdin));
  await client.initialize({
    rootUri: pathToFileURL(app).href,
    // One pulls, and the other is pushed to.
    capabilities: isWatching
      ? { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } }, textDocument: { diagnostic: {} } }
      : {},
    initializationOptions: { python: { analysis: { diagnosticMode: 'workspace' } } },
  });
  client.open(pathToFileURL(join(app, 'main.py')).href, MAIN, 'python');
  return {
    tell(paths: string[]) {
      const changes = paths
        .filter((path) => path.startsWith(`${app}/`))
        .map((path) => ({ uri: pathToFileURL(path).href, type: 2 }));
      if (changes.length > 0) client.notify('workspace/didChangeWatchedFiles', { changes });
    },
    async lines() {
      const reports = isWatching
        ? (await client.request('workspace/diagnostic', { previousResultIds: [] })).items.map(({ uri, items }) => [
            uri,
            items,
          ])
        : client.received('textDocument/publishDiagnostics').map(({ uri, diagnostics }) => [uri, diagnostics]);
      return aboutCode(
        [...new Map(reports)].flatMap(([uri, items]) =>
          items.map(({ range, message }) => lineOf(relative(app, fileURLToPath(uri)), range.start.line + 1, message)),
        ),
      );
    },
  };
}

async function mcpServer(app: string) {
  const child = start(app, ['mcp']);
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  let id = 0;
  const ask = async (method: string, params: object) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return JSON.parse((await replies.next()).value).result;
  };
  await ask('initialize', {
    protocolVersion: '2025-11-25',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  return async () => {
    const { groups } = (await ask('tools/call', { name: 'check', arguments: {} })).structuredContent;
    return aboutCode(
      groups.flatMap(({ file, items }) => items.map(({ line, message }) => lineOf(file, line, message))),
    );
  };
}

function watcher(app: string) {
  let latest: string[] | undefined;
  createInterface(start(app, ['check', '--watch', '--output-format', 'json']).stdout).on('line', (line) => {
    latest = linesOfReport(line);
  });
  return () => latest;
}

async function checked(app: string, ...flags: string[]) {
  return linesOfReport((await typewell(['check', '--output-format', 'json', ...flags], { cwd: app })).stdout);
}

/** Gives what a fresh process said after each batch of steps. */
async function follow(batches: readonly (readonly Step[])[]): Promise<string[][]> {
  const app = repository();
  const [watching, unwatching, mcp] = await Promise.all([
    languageServer(app, true),
    languageServer(app, false),
    mcpServer(app),
  ]);
  const watched = watcher(app);
  const answers: string[][] = [];
  for (const batch of [[], ...batches]) {
    watching.tell(batch.flatMap((step) => take(app, step)));
    const [fresh, cached] = await Promise.all([checked(app, '--no-cache'), checked(app)]);
    const about = (who: string) => ({ ...PATIENCE, message: `${who}, after ${JSON.stringify(batch)}` });
    expect(cached, about('from the cache').message).toEqual(fresh);
    expect(await mcp(), about('mcp').message).toEqual(aboutCode(fresh));
    await expect.poll(watching.lines, about('with watchers')).toEqual(aboutCode(fresh));
    await expect.poll(unwatching.lines, about('without watchers')).toEqual(aboutCode(fresh));
    await expect.poll(watched, about('--watch')).toEqual(fresh);
    answers.push(fresh);
  }
  return answers;
}

describe.skipIf(process.platform === 'win32')(
  'a server, with watchers or none, MCP, --watch and the cache follow',
  { timeout: 240_000 },
  () => {
    test('new modules, folders that are no packages, .gitignore, links, extends and installs', async () => {
      const steps: Step[] = [
        ['write', 'lib.py', 'value = ""'],
        ['write', 'my-scripts/a.py', WRONG],
        ['write', '.gitignore', 'my-scripts/'],
        ['link', 'lib.py', 'shared/real.py'],
        ['write', 'shared/real.py', 'value = b""'],
        ['write', 'shared/real.py', 'value = 1.5'],
        ['link', 'lib.py', '../built/lib.py'],
        ['write', '../built/lib.py', 'value = [1]'],
        ['write', '../built/lib.py', 'value = {1}'],
        ['link', 'pkg', 'shared'],
        ['write', 'shared/part.py', 'value = ""'],
        ['write', 'b.jsonc', '{"extends": "../base.conf", "reportAssignmentType": false}'],
        ['write', '../base.conf', '{"strict": ["main.py"]}'],
        ['write', `${SITE}/far.py`, ''],
      ];
      const answers = await follow(steps.map((step) => [step]));
      const idle = steps.filter((_, index) => `${answers[index]}` === `${answers[index + 1]}`);
      expect(idle).toEqual([]);
    });

    test('random changes', async () => {
      const one = <Value>(...values: Value[]) => fc.constantFrom(...values);
      const module = one(
        'lib.py',
        'lib.pyi',
        'pkg/part.py',
        'pkg/__init__.py',
        'shared/real.py',
        'shared/part.py',
        'my-scripts/a.py',
        '../built/lib.py',
        '../built/part.py',
        `${SITE}/far.py`,
        `${SITE}/lib.py`,
      );
      const step = fc.oneof(
        {
          weight: 6,
          arbitrary: fc.tuple(
            one('write'),
            module,
            one(
              'value = 1',
              'value = ""',
              'value = [1]',
              `value = 1\n${WRONG}`,
              'from lib import value',
              'from shared.real import value',
            ),
          ),
        },
        {
          weight: 2,
          arbitrary: fc.tuple(
            one('remove'),
            fc.oneof(module, one('pkg', 'shared', 'my-scripts', '../built', '.gitignore')),
          ),
        },
        {
          weight: 2,
          arbitrary: one(
            ['link', 'lib.py', 'shared/real.py'],
            ['link', 'lib.py', '../built/lib.py'],
            ['link', 'pkg', 'shared'],
            ['link', 'pkg', '../built'],
            ['link', 'shared', '../built'],
          ),
        },
        one(['move', 'shared', 'my-scripts'], ['move', 'my-scripts', 'pkg'], ['move', 'lib.py', 'far.py']),
        fc.tuple(one('write'), one('.gitignore'), one('my-scripts/', 'part.py', '')),
      );
      const bases = [
        '{"typeCheckingMode": "strict"}',
        '{"exclude": ["app/shared"]}',
        '{"extraPaths": ["built"]}',
        '{}',
      ];
      // Alone in its batch, since any file that comes or goes has the settings read again.
      const resettling = fc.tuple(fc.tuple(one('write'), one('../base.conf'), one(...bases)));
      const batch = fc.oneof({ weight: 3, arbitrary: fc.array(step, { minLength: 1, maxLength: 3 }) }, resettling);
      const seed = Number(process.env.SEED ?? 15);
      const answers = await follow(fc.sample(batch, { seed, numRuns: 25 }) as Step[][]);
      expect(new Set(answers.map(String)).size).toBeGreaterThan(5);
    });
  },
);

describe.runIf(process.platform === 'linux')('in a client that watches nothing', () => {
  async function editorOn(root: string, host = nodeHost()) {
    const client = await TestClient.start({
      servers: pythonServers(new Session(host)),
      initializeParams: { rootUri: pathToFileURL(root).href },
    });
    onTestFinished(async () => void (await client.stop()));
    return client;
  }

  test('the very next request sees the disk', async () => {
    const app = folderWith({ 'main.py': 'from lib import value', 'lib.py': '' });
    const child = start(app, ['--stdio']);
    const client = new TestClient(streamChannel(child.stdout, child.stdin));
    await client.initialize({ rootUri: pathToFileURL(app).href });
    const asked = {
      textDocument: { uri: pathToFileURL(join(app, 'main.py')).href },
      position: { line: 0, character: 17 },
    };
    for (let round = 0; round < 50; round++) {
      writeFileSync(join(app, 'lib.py'), `class C${round}: ...\nvalue = C${round}()`);
      expect((await client.request('textDocument/hover', asked)).contents.value).toContain(`: C${round}`);
    }
  });

  test('a snapshot that is held moves only when it is asked for', async () => {
    const app = folderWith({ 'lib.py': '' });
    const client = await editorOn(app);
    const snapshot = await client.request('typeServer/getSnapshot');
    const asked = {
      sourceUri: pathToFileURL(join(app, 'lib.py')).href,
      moduleDescriptor: { leadingDots: 0, nameParts: ['added'] },
      snapshot,
    };
    expect(await client.request('typeServer/resolveImport', asked)).toBeNull();
    writeFileSync(join(app, 'added.py'), '');
    // Long enough for a server that looked unasked to have done so.
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect(await client.request('typeServer/resolveImport', asked)).toBeNull();
    expect(await client.request('typeServer/getSnapshot')).toBe(snapshot + 1);
  });

  test("a keystroke costs no look at the disk beyond the document's own", async () => {
    const names = Array.from({ length: 30 }, (_, index) => `m${index}`);
    const app = folderWith(Object.fromEntries(names.map((name) => [`${name}.py`, ''])));
    const { fileSystem, ...host } = nodeHost();
    const looks: string[] = [];
    const stat = (path: string) => looks.push(path) && fileSystem.stat(path);
    const client = await editorOn(app, { ...host, fileSystem: { ...fileSystem, stat } });
    const textDocument = { uri: pathToFileURL(join(app, 'main.py')).href };
    const text = names.map((name) => `from ${name} import *\n`).join('');
    client.open(textDocument.uri, text, 'python');
    const counts: number[] = [];
    for (let round = 0; round < 9; round++) {
      looks.length = 0;
      client.change(textDocument.uri, `${text}x = ${round}`);
      await client.request('textDocument/diagnostic', { textDocument });
      counts.push(looks.length);
    }
    // A pause of the machine may let the occasional full look in.
    expect(counts.sort((a, b) => a - b)[4]).toBe(0);
  });
});

test('on a system with no notices, a change is found in a quiet moment', async () => {
  const { client, disk } = await editorForTest();
  client.open(uriOf('main.py'), 'import lib', 'python');
  await client.waitFor('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics.length === 1);
  disk.writeFile('/project/lib.py', '');
  await client.waitFor('textDocument/publishDiagnostics', ({ diagnostics }) => diagnostics.length === 0);
});

test('nothing is kept of documents that never were on disk, or of deleted files', async () => {
  const { client, session } = await editorForTest();
  const tools = toolsWith({});
  const kept = ({ workspace }: Session) => [
    workspace.projects[0]!.engine.modules.size,
    workspace.files.seen.from(workspace.folders[0]!).size,
  ];
  const sizes = new Set<string>();
  for (let round = 0; round < 10; round++) {
    client.open(uriOf(`m${round}.py`), WRONG, 'python');
    await client.request('textDocument/diagnostic', { textDocument: { uri: uriOf(`m${round}.py`) } });
    client.close(uriOf(`m${round}.py`));
    await client.roundTrip();
    tools.remove(`m${round - 1}.py`);
    tools.write(`m${round}.py`, WRONG);
    await tools.ask('check');
    if (round > 1) sizes.add(`${kept(session)} ${kept(tools.session)}`);
  }
  expect([...sizes]).toHaveLength(1);
});
