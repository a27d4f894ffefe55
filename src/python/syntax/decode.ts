/** Turns the bytes of a source file into text as Python does: UTF-8, unless a coding line says otherwise (PEP 263). */

export interface DecodedSource {
  /** Without a byte order mark. Bytes that could not be decoded are U+FFFD. */
  readonly text: string;
  /** Why Python would refuse the file. */
  readonly fault: string | undefined;
}

/** On the first line, or on the second if the first holds no code. */
const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
const HEAD_LENGTH = 1024;
const CHUNK_LENGTH = 8192;

const UTF_8 = /^(?:utf-?8(?:-.*)?|u8|utf|cp65001)$/;
const LATIN_1 = /^(?:(?:iso-)?latin-?1(?:-.*)?|iso-?8859-1(?:-.*)?|latin|l1|8859|cp819)$/;
const ASCII = /^(?:(?:us-)?ascii|us|646)$/;

/** Python's names for codecs, where the Encoding Standard has other ones. */
// biome-ignore format: a table
const LABELS: ReadonlyMap<string, string> = new Map([
  ['cp932', 'shift_jis'], ['shiftjis', 'shift_jis'], ['mskanji', 'shift_jis'], ['eucjp', 'euc-jp'], ['ujis', 'euc-jp'],
  ['iso2022-jp', 'iso-2022-jp'], ['cp936', 'gbk'], ['ms936', 'gbk'], ['euc-cn', 'gbk'], ['cp950', 'big5'],
  ['big5hkscs', 'big5'], ['cp949', 'euc-kr'], ['euckr', 'euc-kr'], ['uhc', 'euc-kr'], ['cp874', 'windows-874'],
  ['mac-roman', 'macintosh'], ['macroman', 'macintosh'], ['mac-cyrillic', 'x-mac-cyrillic'], ['latin9', 'iso-8859-15'],
]);

export function decodeSource(bytes: Uint8Array): string {
  return decodeSourceChecked(bytes).text;
}

export function decodeSourceChecked(bytes: Uint8Array): DecodedSource {
  if (isUtf16(bytes)) return refuse(bytes, 'The file is saved as UTF-16, which Python cannot read: save it as UTF-8');
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const declared = CODING_LINE.exec(decodeLatin1(bytes.subarray(hasMark ? 3 : 0, HEAD_LENGTH)))?.[1] ?? 'UTF-8';
  const codec = declared.toLowerCase().replaceAll('_', '-');
  const invalid = `The file is not valid ${declared}`;
  if (UTF_8.test(codec)) return decodeAs('utf-8', bytes, invalid);
  if (hasMark) return refuse(bytes, `The file declares the encoding ${declared}, but has the byte order mark of UTF-8`);
  if (LATIN_1.test(codec)) return { text: decodeLatin1(bytes), fault: undefined };
  if (ASCII.test(codec)) {
    return bytes.some((byte) => byte > 0x7f) ? refuse(bytes, invalid) : { text: decodeLatin1(bytes), fault: undefined };
  }
  const label = LABELS.get(codec) ?? codec.replace(/^latin-/, 'latin');
  return isSupported(label)
    ? decodeAs(label, bytes, invalid)
    : refuse(bytes, `The encoding ${declared} is not supported`);
}

/** As Windows PowerShell writes with `>`. */
function isUtf16([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

function decodeAs(label: string, bytes: Uint8Array, fault: string): DecodedSource {
  try {
    return { text: decodeWith(label, bytes, { fatal: true }), fault: undefined };
  } catch {
    return { text: decodeWith(label, bytes, { fatal: false }), fault };
  }
}

function decodeWith(label: string, bytes: Uint8Array, options: { fatal: boolean }): string {
  const decoder = new TextDecoder(label, options);
  // Unless it streams, Node 20 reads windows-1252 as Latin-1.
  return label === 'utf-8' ? decoder.decode(bytes) : decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function refuse(bytes: Uint8Array, fault: string): DecodedSource {
  return { text: new TextDecoder().decode(bytes), fault };
}

/** Python source must be a superset of ASCII, which rules out UTF-16. */
function isSupported(label: string): boolean {
  try {
    return !new TextDecoder(label).encoding.startsWith('utf-16');
  } catch {
    return false;
  }
}

/** `TextDecoder` takes "latin1" to mean windows-1252, which differs from 0x80 to 0x9f. */
function decodeLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += CHUNK_LENGTH) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK_LENGTH));
  }
  return text;
}
