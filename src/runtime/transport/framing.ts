// LSP's base protocol: `Content-Length: N`, a blank line, then N bytes of JSON.
import { UNPARSABLE } from './channel.js';

const MAX_HEADER_BYTES = 8 * 1024;
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

const HEADER_END = Buffer.from('\r\n\r\n');
const USUAL_HEADER = /^Content-Length: (\d{1,7})$/;
const FIELD = /^([\w-]+):[ \t]*([^\r\n]*?)[ \t]*$/;
const START_OF_FIELD = /^([\w-]*|[\w-]+:[^\r\n]*)\r?$/;

export function frame(message: unknown): string {
  const body = JSON.stringify(message);
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
}

/** Turns bytes, however they are cut into chunks, into JSON values. */
export class FrameReader {
  /** Set once a header is broken. Nothing says where the next frame starts, so reading stops for good. */
  refusal: string | undefined;
  private chunks: Buffer[] = [];
  private size = 0;
  /** Known between a header and the end of its body. */
  private bodyLength: number | undefined;

  push(chunk: Buffer): unknown[] {
    const values: unknown[] = [];
    if (this.refusal) return values;
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < (this.bodyLength ?? 0)) return values;

    const bytes = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    let rest = bytes.subarray(0, 0);
    try {
      rest = bytes.subarray(this.readFrames(bytes, values));
    } catch (error) {
      this.refusal = (error as Error).message;
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.size = rest.length;
    return values;
  }

  /** Returns the number of bytes used. */
  private readFrames(bytes: Buffer, values: unknown[]): number {
    let start = 0;
    for (;;) {
      if (this.bodyLength === undefined) {
        // Some clients end a body with a line break that they do not count.
        while (bytes[start] === 13 || bytes[start] === 10) start++;
        if (start === bytes.length) return start;
        const end = bytes.indexOf(HEADER_END, start);
        if ((end < 0 ? bytes.length - 3 : end) - start > MAX_HEADER_BYTES)
          throw new Error(`A message header is longer than the limit of ${MAX_HEADER_BYTES / 1024} KiB`);
        if (end < 0) {
          checkUnfinishedHeader(bytes.toString('latin1', start));
          return start;
        }
        this.bodyLength = contentLengthOf(bytes.toString('latin1', start, end));
        start = end + HEADER_END.length;
      }
      const end = start + this.bodyLength;
      if (end > bytes.length) return start;
      values.push(parseBody(bytes.toString('utf8', start, end)));
      this.bodyLength = undefined;
      start = end;
    }
  }
}

function parseBody(body: string): unknown {
  try {
    return JSON.parse(body.charCodeAt(0) === 0xfeff ? body.slice(1) : body);
  } catch {
    return UNPARSABLE;
  }
}

/** Refuses at once what can never become a header, rather than wait for a blank line that may not come. */
function checkUnfinishedHeader(text: string): void {
  const lines = text.split('\r\n');
  if (!START_OF_FIELD.test(lines.pop()!) || !lines.every((line) => FIELD.test(line))) throw malformedHeader();
}

function contentLengthOf(header: string): number {
  const usual = USUAL_HEADER.exec(header);
  if (usual) return Number(usual[1]);

  const lengths = new Set<string>();
  for (const line of header.split('\r\n')) {
    const [, name, value = ''] = FIELD.exec(line) ?? [];
    if (!name) throw malformedHeader();
    if (name.toLowerCase() === 'content-length') lengths.add(value);
    if (name.toLowerCase() === 'content-type' && /charset=(?!"?utf-?8\b)/i.test(value))
      throw new Error('A message names a charset other than UTF-8');
  }
  const [length] = lengths;
  if (length === undefined) throw new Error('A message header has no Content-Length');
  if (lengths.size > 1 || !/^\d+$/.test(length)) throw new Error('Content-Length must be one whole number of bytes');
  if (Number(length) > MAX_MESSAGE_BYTES)
    throw new Error(`A message of ${length} bytes is over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MiB`);
  return Number(length);
}

function malformedHeader(): Error {
  return new Error('Expected a message header: "Content-Length: N" and a blank line, each ended by CR LF');
}
