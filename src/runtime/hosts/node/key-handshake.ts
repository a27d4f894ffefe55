// Reads the line that carries the encryption key, which comes on stdin before any LSP message.
import type { Readable } from 'node:stream';
import { isRecord } from '../../transport/channel.js';

const WAIT_MILLISECONDS = 5000;
const MAX_LINE_BYTES = 8 * 1024;
const KEY_BYTES = 32;

/** Leaves `input` paused, with whatever followed the line still to be read. No error quotes the line. */
export async function readEncryptionKey(input: Readable): Promise<Buffer> {
  const details = parseJson((await readLine(input)).replace(/^\uFEFF/, ''));
  if (!isRecord(details)) throw new Error('it is not a JSON object');
  if (details.version !== '1.0') throw new Error('"version" must be "1.0"');
  if (details.mode !== 'JWT') throw new Error('"mode" must be "JWT"');
  const isBase64 = typeof details.key === 'string' && /^[\w+/-]+={0,2}$/.test(details.key);
  const key = Buffer.from(isBase64 ? (details.key as string) : '', 'base64');
  if (key.length !== KEY_BYTES) throw new Error(`"key" must be ${KEY_BYTES} bytes in base64`);
  return key;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readLine(input: Readable): Promise<string> {
  return new Promise((resolve, reject) => {
    let bytes = Buffer.alloc(0);
    const timer = setTimeout(() => fail(`none came within ${WAIT_MILLISECONDS / 1000} seconds`), WAIT_MILLISECONDS);
    const onEnd = (): void => fail('the input ended before it did');
    input.on('data', onData).on('end', onEnd);

    function onData(chunk: Buffer): void {
      bytes = Buffer.concat([bytes, chunk]);
      const end = bytes.indexOf('\n');
      if (end >= 0) {
        stopReading();
        input.unshift(bytes.subarray(end + 1));
        resolve(bytes.toString('utf8', 0, end));
      } else if (bytes.length > MAX_LINE_BYTES) fail('it is too long');
    }

    function fail(reason: string): void {
      stopReading();
      reject(new Error(reason));
    }

    function stopReading(): void {
      clearTimeout(timer);
      input.off('data', onData).off('end', onEnd).pause();
    }
  });
}
