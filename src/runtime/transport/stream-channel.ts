// Framed messages over a pair of Node streams, or over one socket given twice.
import type { Readable, Writable } from 'node:stream';
import type { Channel } from './channel.js';
import { FrameReader, frame } from './framing.js';

export function streamChannel(input: Readable, output: Writable): Channel {
  const writer = new BurstWriter(output);
  return {
    listen(receiver) {
      const reader = new FrameReader();
      const take = (chunk: Buffer): void => {
        if (reader.refusal) return;
        writer.endBurst();
        const values = reader.push(chunk);
        if (values.length > 0) receiver.receive(values);
        if (!reader.refusal) return;
        input.pause();
        receiver.end(reader.refusal);
      };
      // What happened before a message was sent, such as a change on disk, may be heard of later in the same turn.
      input.on('data', (chunk: Buffer) => setImmediate(take, chunk));
      for (const event of ['end', 'close', 'error']) input.on(event, () => setImmediate(() => receiver.end()));
      output.on('error', () => receiver.end());
      if (input.readableEnded) receiver.end();
      else input.resume();
    },
    send: (message) => writer.add(frame(message)),
    close: () => writer.finish(),
  };
}

const UNBATCHED_WRITES = 8;
const BATCH_LENGTH = 16 * 1024;
const BATCH_MILLISECONDS = 2;

/** Writes at once, except in a burst, where a system call a message would be most of the cost (`runtime` benchmark). */
class BurstWriter {
  /** Taken now, because the standalone host then points `process.stdout.write` away from the protocol. */
  private readonly write: (text: string, done?: () => void) => void;
  private writesInBurst = 0;
  private batch = '';
  private batchStarted = 0;

  constructor(private readonly output: Writable) {
    this.write = output.write.bind(output);
  }

  add(text: string): void {
    if (this.writesInBurst++ === UNBATCHED_WRITES) setImmediate(() => this.endBurst());
    if (this.batch === '') this.batchStarted = Date.now();
    this.batch += text;
    const isDue = this.batch.length >= BATCH_LENGTH || Date.now() - this.batchStarted >= BATCH_MILLISECONDS;
    if (isDue || this.writesInBurst <= UNBATCHED_WRITES) this.flush();
  }

  finish(): Promise<void> {
    this.flush();
    return new Promise((resolve) => (this.output.writable ? this.write('', () => resolve()) : resolve()));
  }

  endBurst(): void {
    this.writesInBurst = 0;
    this.flush();
  }

  private flush(): void {
    if (this.batch !== '' && this.output.writable) this.write(this.batch);
    this.batch = '';
  }
}
