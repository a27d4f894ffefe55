// Records a server that knows nothing of tracing, by standing between it and its client.
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { FrameReader } from '../transport/framing.js';
import type { Direction, Recorder } from './recorder.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Passes this process's stdio to the command and back, byte for byte. Resolves to the command's exit status. */
export function recordCommand([program, ...args]: readonly string[], recorder: Recorder): Promise<number> {
  const child = spawn(program!, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  watch(process.stdin, 'in', recorder, args.includes('--set-credentials-encryption-key'));
  watch(child.stdout, 'out', recorder, false);
  process.stdin.pipe(child.stdin).on('error', () => {});
  child.stdout.pipe(process.stdout, { end: false });
  // With its client gone the server must still be able to write, or it would never end.
  process.stdout.on('error', () => child.stdout.resume());
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));

  return new Promise<number>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code, signal) => resolve(code ?? 128 + constants.signals[signal!]));
  }).finally(() => process.stdin.destroy());
}

/** The line that carries the encryption key is passed on unread. */
function watch(stream: Readable, direction: Direction, recorder: Recorder, startsWithKeyLine: boolean): void {
  const reader = new FrameReader();
  let isInKeyLine = startsWithKeyLine;
  stream.on('data', (chunk: Buffer) => {
    const start = isInKeyLine ? chunk.indexOf('\n') + 1 : 0;
    if (reader.refusal || (isInKeyLine && start === 0)) return;
    isInKeyLine = false;
    for (const value of reader.push(chunk.subarray(start))) recorder.record(direction, value);
    if (reader.refusal) recorder.recordProblem(direction, reader.refusal);
  });
}
