// The executable as a process under a cap on memory, with mishaps arranged for it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { EXECUTABLE, folderWith } from '../cli/run.js';

const HEAP_CAP = ['--max-old-space-size=96', '--max-semi-space-size=16'];

/** `onRead` is code that runs before each Python file is read, with `fs`, `path` and `isMainThread` in scope. */
export function commandWith(args: string[], { onRead = '', prelude = '' } = {}): string[] {
  const mishap = `
    const fs = require('node:fs');
    const { isMainThread } = require('node:worker_threads');
    const { readFileSync } = fs;
    fs.readFileSync = (path, ...rest) => {
      if (String(path).endsWith('.py')) { ${onRead} }
      return readFileSync(path, ...rest);
    };
    ${prelude}`;
  const preload = join(folderWith({ 'mishap.cjs': mishap }), 'mishap.cjs');
  return [process.execPath, ...HEAP_CAP, '--require', preload, EXECUTABLE, ...args];
}

export function start(cwd: string, args: string[], mishaps = {}) {
  const [program, ...rest] = commandWith(args, mishaps);
  const child = spawn(program, rest, { cwd, env: { PATH: '', HOME: cwd } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([status, signal]) => ({ status: signal ?? status, ...output }));
  return { child, output, ended };
}

export const run = (cwd: string, args: string[], mishaps = {}) => start(cwd, args, mishaps).ended;

export const CHECK = ['check', '--output-format', 'concise'];
export const WRONG = 'count: int = ""\n';
