// Bytes to text and back, so that an edited file keeps its encoding and its byte order mark.
import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be' | 'latin1';

const BOM = '\uFEFF';

export function decode(bytes: Buffer): { text: string; encoding: Encoding } {
  const mark = bytes.length >= 2 && bytes.length % 2 === 0 ? bytes.readUInt16BE() : 0;
  if (mark === 0xfffe) return { text: bytes.toString('utf16le', 2), encoding: 'utf-16le' };
  if (mark === 0xfeff) return { text: Buffer.from(bytes).swap16().toString('utf16le', 2), encoding: 'utf-16be' };
  // Latin-1 gives every byte back unchanged, whichever code page was meant.
  if (!isUtf8(bytes)) return { text: bytes.toString('latin1'), encoding: 'latin1' };
  const text = bytes.toString('utf8');
  return text.startsWith(BOM) ? { text: text.slice(1), encoding: 'utf-8-bom' } : { text, encoding: 'utf-8' };
}

export function encode(text: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case 'utf-8':
      return Buffer.from(text);
    case 'utf-8-bom':
      return Buffer.from(BOM + text);
    case 'utf-16le':
      return Buffer.from(BOM + text, 'utf16le');
    case 'utf-16be':
      return Buffer.from(BOM + text, 'utf16le').swap16();
    case 'latin1':
      if (/[\u0100-\uFFFF]/.test(text)) throw new Error('the new text does not fit its encoding; save it as UTF-8');
      return Buffer.from(text, 'latin1');
  }
}
