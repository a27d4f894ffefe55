/** The encodings that CPython accepts in a coding line, and how each is read. */

/** As `iconv-lite` has it. Bytes that it cannot decode become U+FFFD. */
export interface CodecLibrary {
  encodingExists(name: string): boolean;
  decode(bytes: Uint8Array, name: string): string;
  encode(text: string, name: string): Uint8Array;
}

/** Each entry is a codec's name and then its aliases, in lower case and with only letters and digits. */
const CODECS = `
ascii,646,ansix341968,ansix341986,cp367,csascii,ibm367,iso646us,iso646irv1991,isoir6,us,usascii,idna
big5,big5tw,csbig5,xmactradchinese big5hkscs,hkscs cp1006 cp1125,1125,ibm1125,cp866u,ruscii cp1250,1250,windows1250
cp1251,1251,windows1251 cp1252,1252,windows1252 cp1253,1253,windows1253 cp1254,1254,windows1254 cp1255,1255,windows1255
cp1256,1256,windows1256 cp1257,1257,windows1257 cp1258,1258,windows1258 cp437,437,cspc8codepage437,ibm437 cp720 cp737
cp775,775,cspc775baltic,ibm775 cp850,850,cspc850multilingual,ibm850 cp852,852,cspcp852,ibm852 cp855,855,csibm855,ibm855
cp856 cp857,857,csibm857,ibm857 cp858,858,csibm858,ibm858 cp860,860,csibm860,ibm860 cp861,861,cpis,csibm861,ibm861
cp862,862,cspc862latinhebrew,ibm862 cp863,863,csibm863,ibm863 cp864,864,csibm864,ibm864 cp865,865,csibm865,ibm865
cp866,866,csibm866,ibm866 cp869,869,cpgr,csibm869,ibm869 cp874 cp932,932,ms932,mskanji,windows31j cp949,949,ms949,uhc
cp950,950,ms950 eucjis2004,jisx0213 eucjisx0213 eucjp,ujis euckr,korean,ksc5601,ksc56011987,ksx1001,xmackorean
gb18030,gb180302000 gb2312,chinese,csiso58gb231280,euccn,eucgb2312cn,gb23121980,gb231280,isoir58,xmacsimpchinese
gbk,936,cp936,ms936 hproman8,roman8,r8,csoman8,cp1051,ibm1051 hz,hzgb,hzgb2312 iso2022jp,csiso2022jp iso2022jp1
iso2022jp2 iso2022jp2004 iso2022jp3 iso2022jpext iso2022kr,csiso2022kr
iso885910,csisolatin6,iso8859101992,isoir157,l6,latin6 iso885911,thai,iso8859112001 iso885913,l7,latin7
iso885914,iso8859141998,isoceltic,isoir199,l8,latin8 iso885915,l9,latin9 iso885916,iso8859162001,isoir226,l10,latin10
iso88592,csisolatin2,iso885921987,isoir101,l2,latin2 iso88593,csisolatin3,iso885931988,isoir109,l3,latin3
iso88594,csisolatin4,iso885941988,isoir110,l4,latin4 iso88595,csisolatincyrillic,cyrillic,iso885951988,isoir144
iso88596,arabic,asmo708,csisolatinarabic,ecma114,iso885961987,isoir127
iso88597,csisolatingreek,ecma118,elot928,greek,greek8,iso885971987,isoir126
iso88598,csisolatinhebrew,hebrew,iso885981988,isoir138 iso88599,csisolatin5,iso885991989,isoir148,l5,latin5
johab,cp1361,ms1361 koi8r,cskoi8r koi8t koi8u kz1048,rk1048,strk10482002
latin1,8859,cp819,csisolatin1,ibm819,iso8859,iso88591,iso885911987,isoir100,l1,latin,charmap macarabic maccroatian
maccyrillic macfarsi macgreek maciceland maclatin2,maccentraleurope,maccenteuro macroman,macintosh macromanian
macturkish palmos ptcp154,csptcp154,pt154,cp154,cyrillicasian rawunicodeescape shiftjis,csshiftjis,sjis,xmacjapanese
shiftjis2004,sjis2004 shiftjisx0213,sjisx0213 tis620,tis6200,tis62025290,tis62025291,isoir166 unicodeescape
utf7,u7,unicode11utf7 utf8,u8,utf,utf8ucs2,utf8ucs4,cp65001,utf8sig
`;

/** The library's names, where they are not Python's. */
const LIBRARY_NAMES: Readonly<Record<string, string>> = {
  kz1048: 'rk1048',
  maclatin2: 'maccenteuro',
  macromanian: 'macromania',
  ptcp154: 'pt154',
};

/** For the codecs that the library lacks: runs of shifted pairs of bytes, as the first group. */
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: they are the codecs' own
const SHIFTED: readonly (readonly [RegExp, RegExp])[] = [
  [/^hz/, /~\{((?:[!-}][!-~])*)~\}|~\n|(?<=~)~/g],
  [/^iso2022kr/, /\x1b\$\)C|\x0e([!-~]*)\x0f/g],
  [/^iso2022jp/, /\x1b\$\(?[@-Z]([!-~]*)|\x1b[(.][@-Z]|\x1bN/g],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: as above

/** Python's own name for a codec, with only letters and digits. Undefined if it has none that source can be in. */
export function codecNamed(declared: string): string | undefined {
  // Python reads `utf-8-unix` and the like, which Emacs writes, as if they had no suffix.
  const stem = /^(?:utf-8|latin-1|iso-8859-1|iso-latin-1)(?=-|$)/.exec(
    declared.toLowerCase().replaceAll('_', '-'),
  )?.[0];
  const name = (stem?.replace('iso-latin', 'latin') ?? declared.toLowerCase()).replace(/[^a-z\d]/g, '');
  return CODECS.split(/\s+/)
    .map((entry) => entry.split(','))
    .find((names) => name !== '' && names.includes(name))?.[0];
}

/** Undefined if the library lacks the codec, or has another table for it than Python. */
export function decodeExactly(bytes: Uint8Array, codec: string, library: CodecLibrary | undefined): string | undefined {
  if ((codec === 'big5' || codec === 'cp950') && usesVendorRows(bytes)) return undefined;
  const name = LIBRARY_NAMES[codec] ?? codec;
  return library?.encodingExists(name) ? library.decode(bytes, name) : undefined;
}

/** Undefined if the library lacks the codec. */
export function encodeWith(text: string, codec: string, library: CodecLibrary | undefined): Uint8Array | undefined {
  const name = LIBRARY_NAMES[codec] ?? codec;
  return library?.encodingExists(name) ? library.encode(text, name) : undefined;
}

/** Big5's makers disagree on where its kana and Cyrillic letters are. */
function usesVendorRows(bytes: Uint8Array): boolean {
  for (let index = 0; index < bytes.length; index += bytes[index]! < 0x80 ? 1 : 2)
    if (bytes[index]! >= 0xc6 && bytes[index]! <= 0xc8 && (bytes[index]! > 0xc6 || bytes[index + 1]! > 0xa0))
      return true;
  return false;
}

/**
 * Where no table is at hand, each character beyond ASCII gets a letter of its own to stand in for it. Names, quotes and
 * columns then come out as in Python. `text` has a character for each byte.
 */
export function decodeInOutline(text: string, codec: string): string {
  if (codec.endsWith('unicodeescape')) return text.replace(codec === 'unicodeescape' ? ESCAPE : RAW_ESCAPE, unescaped);
  const shifted = SHIFTED.find(([name]) => name.test(codec))?.[1];
  if (shifted) return text.replace(shifted, (_, pairs = '') => pairs.replace(/../g, standInFor));
  if (/^shiftjis|^cp932/.test(codec)) return text.replace(/[\x81-\x9f\xe0-\xfc].|[\x80-\xff]/g, standInFor);
  const isWide = /^(?:euc|gb|big5|johab|cp9(?:49|50))/.test(codec);
  return text.replace(isWide ? /\x8f[\xa1-\xfe]{2}|[\x80-\xff]./g : /[\x80-\xff]/g, standInFor);
}

const ESCAPE = /\\(?:[\\'"nrt]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/g;
const RAW_ESCAPE = /(?<=(?<!\\)(?:\\\\)*)\\(?:u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/g;

function unescaped(sequence: string): string {
  if (sequence.length > 2) return String.fromCodePoint(Number.parseInt(sequence.slice(2), 16));
  return { n: '\n', r: '\r', t: '\t' }[sequence[1]!] ?? sequence[1]!;
}

const IDEOGRAPHS = { first: 0x4e00, count: 20_981 };

function standInFor(bytes: string): string {
  const code = [...bytes].reduce((sum, byte) => sum * 190 + byte.charCodeAt(0), 0);
  return String.fromCharCode(IDEOGRAPHS.first + (code % IDEOGRAPHS.count));
}
