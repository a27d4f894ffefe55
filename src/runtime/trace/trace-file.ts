// A trace on disk: one line of JSON a message.
import { openSync, writeSync } from 'node:fs';
import { messageOf } from '../transport/errors.js';
import { Recorder, type TraceOptions } from './recorder.js';

/** Lines are written at once, so that the trace of a crash is complete. Only the owner may read the file. */
export function recordToFile(path: string, options: TraceOptions): Recorder {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'w', 0o600);
  } catch (error) {
    throw new Error(`cannot write the trace: ${messageOf(error)}`);
  }
  return new Recorder((entry) => {
    try {
      if (descriptor !== undefined) writeSync(descriptor, `${JSON.stringify(entry)}\n`);
    } catch (error) {
      // A full disk ends the trace, not the server.
      descriptor = undefined;
      process.stderr.write(`The trace stops here: ${messageOf(error)}\n`);
    }
  }, options);
}
