// Every name of every codec that the machine's CPython accepts in a coding line.
import { execFileSync } from 'node:child_process';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeSource } from '../src/python/syntax/decode.js';
import { parseFile, syntaxErrorsOf } from '../src/python/syntax/parse.js';

// In Shift JIS and Big5, some of these letters end in the byte of a backslash; in ISO 2022, of a quote.
const SAMPLES = `
import encodings, encodings.aliases, json, pkgutil
def spells(letter, name):
    try: return letter.encode(name).decode(name) == letter
    except Exception: return False
samples = []
for name in sorted({module.name for module in pkgutil.iter_modules(encodings.__path__)} | set(encodings.aliases.aliases)):
    word = "".join(letter for letter in "éßłжλאبกあソ表功中한" if spells(letter, name))
    body = f'a{word} = "{word}"\\n'
    try:
        source = f"# coding: {name}\\n".encode() + body.encode(name).removeprefix(b"\\xef\\xbb\\xbf")
        scope = {}
        exec(compile(source, name, "exec"), scope)
        if scope["a" + word] == word: samples.append([name, source.hex(), body])
    except Exception: pass
print(json.dumps(samples))
`;

test('a file in any encoding that CPython accepts has no error', () => {
  const samples: string[][] = JSON.parse(execFileSync('python3', ['-I', '-c', SAMPLES], { encoding: 'utf8' }));
  const results = samples.map(([name, hex, body]) => {
    const { text, fault } = decodeSource(Buffer.from(hex, 'hex'), () => iconv);
    const errors = syntaxErrorsOf(parseFile(text, { isStub: false, bodies: 'lazy' }), 313);
    const read = text.slice(text.indexOf('\n') + 1);
    return { name, isSound: !fault && errors.length === 0 && read.length === body.length, isExact: read === body };
  });
  expect(results.length).toBeGreaterThan(300);
  expect(results.filter(({ isSound }) => !isSound)).toEqual([]);
  // Those that docs/limits.md lists as read in outline.
  const inOutline =
    /^(?:hz|.*(?:big5|950|trad_chinese)|(?:cs)?iso_?2022|.*(?:2004|x0213)|johab|(?:cp|ms)1361|cp1006|palmos|mac_(?:arabic|farsi))/;
  expect(results.filter(({ name, isExact }) => !isExact && !inOutline.test(name))).toEqual([]);
});
