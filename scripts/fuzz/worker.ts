// Runs one target's inputs without end. It announces each first, since it may not come back from it.
import { parentPort, workerData } from 'node:worker_threads';
import { Random } from './random.js';
import { type Input, TARGETS } from './targets.js';

const MOST_SHRINKING_TRIALS = 400;

const { paths, seed, first, complaints } = workerData;
const target = TARGETS[workerData.target]!(paths);
Error.stackTraceLimit = 40;

for (let index = first; ; index++) {
  const input = target.make(new Random(seed, index));
  parentPort!.postMessage({ kind: 'input', ...input });
  const failure = failureOf(input);
  if (!failure || complaints.has(failure.complaint)) continue;
  complaints.add(failure.complaint);
  parentPort!.postMessage({ kind: 'finding', ...input, ...failure });
  parentPort!.postMessage({ kind: 'finding', ...shrink(input, failure.complaint), ...failure });
}

/** Two failures with one complaint are taken to be one fault. */
function failureOf(input: Input): { complaint: string; stack: string } | undefined {
  try {
    target.run(input);
    return undefined;
  } catch (error) {
    const stack = (error as Error)?.stack ?? String(error);
    const callers = [...stack.matchAll(/^ +at (?:new )?([\w.#]+) \(file/gm)].map(([, name]) => name!);
    // A stack overflows anywhere, so it is known by the function that recurs.
    const countOf = (name: string): number => callers.filter((each) => each === name).length;
    if (stack.includes('call stack')) callers.sort((a, b) => countOf(b) - countOf(a) || a.localeCompare(b));
    return { complaint: `${stack.split('\n')[0]!.slice(0, 100).replace(/\d+/g, 'N')} in ${callers[0]}`, stack };
  }
}

/** Drops ever shorter runs of lines for as long as the complaint stays. */
function shrink({ name, text }: Input, complaint: string): Input {
  let lines = text.split(/^/m);
  let trials = 0;
  for (let length = lines.length >> 1; length > 0; length >>= 1) {
    for (let at = lines.length - length; at >= 0 && trials++ < MOST_SHRINKING_TRIALS; at -= length) {
      const fewer = lines.toSpliced(at, length);
      parentPort!.postMessage({ kind: 'progress' });
      if (failureOf({ name, text: fewer.join('') })?.complaint === complaint) lines = fewer;
    }
  }
  return { name, text: lines.join('') };
}
