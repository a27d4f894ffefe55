// The random edits of `edits.test.ts` on a real disk, under the executable. It takes the same variables.
import { spawn } from 'node:child_process';
import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';
import { EXECUTABLE, folderWith, typewell } from '../cli/run.js';
import { projectsToEdit, randomEdit, SET_UP, seeded } from './random-edits.js';

const EDITS = Number(process.env.EDITS ?? 8);
const SEED = Number(process.env.SEED ?? 1);
const NO_ACTIVE_ENVIRONMENT = { VIRTUAL_ENV: undefined, CONDA_PREFIX: undefined };

async function startServer(root: string) {
  const child = spawn(process.execPath, [EXECUTABLE, '--stdio'], { env: { ...process.env, ...NO_ACTIVE_ENVIRONMENT } });
  const stop = () => void child.kill('SIGKILL');
  onTestFinished(stop);
  const client = new TestClient(streamChannel(child.stdout, child.stdin));
  await client.initialize({
    rootUri: pathToFileURL(root).href,
    capabilities: {
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
      textDocument: { diagnostic: {} },
    },
    initializationOptions: { python: { analysis: { diagnosticMode: 'workspace' } } },
  });
  const uriOf = (name: string) => pathToFileURL(join(root, name)).href;
  return {
    stop,
    tell: (name: string) =>
      client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(name), type: 2 }] }),
    async answers(name: string) {
      const snapshot = await client.request('typeServer/getSnapshot');
      const types = await client.request('typewell/getFileTypes', { uri: uriOf(name), snapshot });
      const { items } = await client.request('workspace/diagnostic', { previousResultIds: [] });
      return { types, errors: Object.fromEntries(items.map((report) => [report.uri, report.items])) };
    },
  };
}

/** A `disguised` edit keeps the file's time, as well as its size. */
function apply(root: string, { kind, name, text }) {
  const path = join(root, name);
  const before = statSync(path, { throwIfNoEntry: false });
  mkdirSync(dirname(path), { recursive: true });
  if (text === undefined) return rmSync(path, { force: true });
  writeFileSync(path, text);
  // A whole second, since that can be set again exactly.
  const time = kind === 'disguised' ? before.mtimeMs / 1000 : Math.floor(Date.now() / 1000);
  utimesSync(path, time, time);
}

test.each(projectsToEdit())(
  'after each edit to %s, the cache changes no output and a live server equals a fresh one',
  async (_, sources) => {
    const random = seeded(SEED);
    const original = { ...SET_UP, ...sources };
    const files = { ...original };
    const root = folderWith({});
    for (const [name, text] of Object.entries(files)) apply(root, { kind: 'file', name, text });
    const options = { cwd: root, env: { ...NO_ACTIVE_ENVIRONMENT, XDG_CACHE_HOME: folderWith({}) } };
    const live = await startServer(root);
    const outputs = new Set<string>();

    for (let round = 0; round <= EDITS; round++) {
      const edit = round > 0 ? randomEdit(random, files, original) : undefined;
      const story = `round ${round} of seed ${SEED}: ${edit?.kind} in ${edit?.name}`;
      if (edit) {
        if (edit.text === undefined) delete files[edit.name];
        else files[edit.name] = edit.text;
        apply(root, edit);
        live.tell(edit.name);
      }
      const threads = random.pick([[], [], [], ['--threads', '2']]);
      const [cached, fresh] = await Promise.all([
        typewell(['check', ...threads], options),
        typewell(['check', '--no-cache'], options),
      ]);
      expect(cached, story).toEqual(fresh);
      // A well-typed package may have no error at all.
      expect([0, 1], fresh.stderr).toContain(fresh.status);
      outputs.add(fresh.stdout);

      const own = Object.keys(files).filter((name) => /^[^.].*\.pyi?$/.test(name));
      const asked = own.includes(edit?.name) && random.below(2) ? edit.name : random.pick(own);
      const server = await startServer(root);
      const [actual, expected] = await Promise.all([live.answers(asked), server.answers(asked)]);
      server.stop();
      expect(actual, story).toEqual(expected);
    }
    expect(outputs.size).toBeGreaterThan(EDITS / 4);
  },
  (EDITS + 1) * 120_000,
);
