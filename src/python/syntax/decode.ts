/** Turns the bytes of a source file into text as Python does: UTF-8, unless a coding line says otherwise (PEP 263). */
import { type CodecLibrary, codecNamed, decodeExactly, decodeInOutline, encodeWith } from './codecs.js';

export interface DecodedSource {
  /** Without a byte order mark. Bytes that could not be decoded are U+FFFD. */
  readonly text: string;
  /** Why Python would refuse the file. */
  readonly fault: string | undefined;
}

/** On the first line, or on the second if the first holds no code. */
const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
const LINE_FEED = 10;
const HEAD_LENGTH = 1024;
const CHUNK_LENGTH = 8192;
/** In these, U+FFFD may be the file's own character. */
const SPELLS_ALL_OF_UNICODE = /^(?:gb18030|utf7)$|escape$/;

/** `loadCodecs` is called only for a file that is in none of UTF-8, Latin-1 and ASCII. */
export function decodeSource(bytes: Uint8Array, loadCodecs?: () => CodecLibrary): DecodedSource {
  if (isUtf16(bytes)) return refuse(bytes, 'The file is saved as UTF-16, which Python cannot read: save it as UTF-8');
  const { hasMark, declared, codec } = encodingOf(bytes);
  const invalid = `The file is not valid ${declared}`;
  if (codec === 'utf8') return decodeUtf8(bytes, invalid);
  if (hasMark) return refuse(bytes, `The file declares the encoding ${declared}, but has the byte order mark of UTF-8`);
  if (!codec) return refuse(bytes, `The encoding ${declared} is not supported`);
  if (codec === 'ascii' && bytes.some((byte) => byte > 0x7f)) return refuse(bytes, invalid);
  if (codec === 'ascii' || codec === 'latin1') return { text: decodeLatin1(bytes), fault: undefined };
  const text = decodeExactly(bytes, codec, loadCodecs?.()) ?? decodeInOutline(decodeLatin1(bytes), codec);
  return { text, fault: text.includes('\ufffd') && !SPELLS_ALL_OF_UNICODE.test(codec) ? invalid : undefined };
}

function firstTwoLinesOf(head: Uint8Array): Uint8Array {
  const end = head.indexOf(LINE_FEED, head.indexOf(LINE_FEED) + 1);
  return end < 0 ? head : head.subarray(0, end);
}

/** A new text for a file, in the file's encoding. Undefined if that would lose a byte of the old or a character of the new. */
export function encodeSource(text: string, old: Uint8Array, loadCodecs?: () => CodecLibrary): Uint8Array | undefined {
  const { hasMark, codec } = encodingOf(old);
  const encode = (each: string): Uint8Array | undefined =>
    codec === 'utf8'
      ? new TextEncoder().encode(hasMark ? `\ufeff${each}` : each)
      : codec
        ? encodeWith(each, codec, loadCodecs?.())
        : undefined;
  const [again, bytes] = [encode(decodeSource(old, loadCodecs).text), encode(text)];
  const isExact = again?.length === old.length && again.every((byte, index) => byte === old[index]);
  return isExact && bytes && decodeSource(bytes, loadCodecs).text === text ? bytes : undefined;
}

function encodingOf(bytes: Uint8Array): { hasMark: boolean; declared: string; codec: string | undefined } {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const declared =
    CODING_LINE.exec(decodeLatin1(firstTwoLinesOf(bytes.subarray(hasMark ? 3 : 0, HEAD_LENGTH))))?.[1] ?? 'UTF-8';
  return { hasMark, declared, codec: /^utf-?8$/i.test(declared) ? 'utf8' : codecNamed(declared) };
}

/** As Windows PowerShell writes with `>`. */
function isUtf16([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

function decodeUtf8(bytes: Uint8Array, fault: string): DecodedSource {
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes), fault: undefined };
  } catch {
    return refuse(bytes, fault);
  }
}

function refuse(bytes: Uint8Array, fault: string): DecodedSource {
  return { text: new TextDecoder().decode(bytes), fault };
}

/** `TextDecoder` takes "latin1" to mean windows-1252, which differs from 0x80 to 0x9f. */
function decodeLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += CHUNK_LENGTH) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_LENGTH));
  }
  return text;
}
