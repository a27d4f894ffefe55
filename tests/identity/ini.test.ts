import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode, encode } from '../../src/servers/identity/files/encoding.js';
import { IniSyntaxError, parseIni, printIni } from '../../src/servers/identity/profiles/ini.js';
import { entriesOf, writeSetting } from '../../src/servers/identity/profiles/shared-config.js';
import { checkUpdate } from '../../src/servers/identity/profiles/update-request.js';

const sharedOf = (text: string) => ({ config: parseIni(text), credentials: parseIni('') });

function read(text: string) {
  const profiles = [...entriesOf(sharedOf(text), 'profile')];
  return Object.fromEntries(profiles.map(([name, settings]) => [name, Object.fromEntries(settings)]));
}

function edit(text: string, name: string, key: string, value: string) {
  const shared = sharedOf(text);
  writeSetting(shared, 'profile', name, key, value);
  return printIni(shared.config);
}

describe('reading', () => {
  test.each([
    ['CRLF', '[profile a]\r\nregion = r\r\noutput = o\r\n'],
    ['CR', '[profile a]\rregion = r\routput = o'],
    ['indentation', '  [profile a]\n\tregion = r\n\toutput = o\n'],
    ['uneven indentation', '[profile a]\nregion = r\n   output = o\n'],
    ['stray spaces', '[ profile \t a ]  \nregion=r  \noutput\u00a0 =\t o\u00a0\n'],
    ['comments', '; top\n[profile a]# here\nregion = r # near\n  # output = p\noutput = o\t; why\n'],
    ['quotes, colons and capitals', '[profile "a"]\nRegion: r\nOUTPUT = "o"\n'],
    ['repeats', '[profile a]\nregion = old\n[other]\nx = y\n[profile a]\nregion = r\noutput = o\n'],
    ['files joined with their byte order marks', '[profile a]\nregion = r\n\uFEFF[profile a]\noutput = o\n'],
  ])('%s', (_, text) => {
    expect(read(text)).toEqual({ a: { region: 'r', output: 'o' } });
  });

  test('a nested key is not a setting of the profile', () => {
    expect(read('[default]\ns3 =\n  region = nested\noutput = o\n')).toEqual({
      default: { s3: 'region = nested', output: 'o' },
    });
  });

  test('values keep their #, = and continuation lines', () => {
    expect(read('[default]\nurl = https://x/start/#/?a=b\nscopes = a:b,\n  c:d\n')).toEqual({
      default: { url: 'https://x/start/#/?a=b', scopes: 'a:b,\nc:d' },
    });
  });

  test('[profile default] hides [default]', () => {
    expect(read('[profile default]\na = 1\n[default]\na = 2\nb = 2\n')).toEqual({ default: { a: '1' } });
  });

  test.each([
    ['[default]\n\nregion us-east-1\n', 3],
    ['[default]\r\n[profile a\r\n', 2],
    ['[]\n', 1],
    ['[default] region = r\n', 1],
    ['# top\nregion = r\n', 2],
    ['[default]\n= r\n', 2],
    ['[\0d\0]\0', 1],
  ])('%j is refused at line %i', (text, line) => {
    expect(() => parseIni(text)).toThrow(`line ${line}: `);
  });
});

describe('editing', () => {
  test.each([
    ['[default]\n Region=old  # why\n', 'new', '[default]\n Region=new  # why\n'],
    ['[default]\nregion =\n', 'new', '[default]\nregion = new\n'],
    ['[default]\nregion = a\n  b\n# kept\n', 'new', '[default]\nregion = new\n# kept\n'],
    ['[default]\r\n\ta = 1', 'new', '[default]\r\n\ta = 1\r\n\tregion = new\r\n'],
    ['[default]\na = 1\n\n# next\n[x]\n', 'new', '[default]\na = 1\nregion = new\n\n# next\n[x]\n'],
    ['[default]\ns3 =\n  region = n\n', 'new', '[default]\ns3 =\n  region = n\nregion = new\n'],
    ['# top', 'new', '# top\n\n[default]\nregion = new\n'],
    ['[default]\nregion = a\n# kept\n[default]\nregion = b\n', '', '[default]\n# kept\n[default]\n'],
    ['[default]\ns3 =\nregion = a\n  b = 1\n', '', '[default]\ns3 =\nb = 1\n'],
  ])('%j with region = %j', (before, value, after) => {
    expect(edit(before, 'default', 'region', value)).toBe(after);
  });
});

describe('fuzzing', () => {
  const runs = { seed: 7, numRuns: 400 };
  const oneOf = fc.constantFrom;
  const indent = oneOf('', '', ' ', '    ', '\t');
  const key = oneOf('region', 'output', 's3');
  const content = fc.oneof(
    { weight: 1, arbitrary: oneOf('[profile a]', '[profile b] ; b', '[default]', '[profile default]', '[services s]') },
    { weight: 1, arbitrary: oneOf('', '# note', '; note', 'more text') },
    { weight: 4, arbitrary: fc.tuple(key, oneOf('=', ' = ', ': '), oneOf('', 'v', 'a#b', 'w # why')).map(joined) },
  );
  const file = fc
    .array(fc.tuple(indent, content, oneOf('\n', '\r\n')).map(joined), { maxLength: 12 })
    .map((lines) => `[profile a]\n${joined(lines)}`)
    .filter(parses);
  const noise = fc.string({ unit: oneOf(...'[]=:#;"\' \t\r\n\0\\ab\u0085\u2028\uFEFF\u00e9'), maxLength: 40 });

  function joined(parts: string[]) {
    return parts.join('');
  }

  function parses(text: string) {
    try {
      return Boolean(parseIni(text));
    } catch {
      return false;
    }
  }

  test('any bytes are given back exactly, or refused with a line that exists', () => {
    const text = fc.tuple(oneOf('', '[a]\n', '[a]\nk =', '#'), noise).map((parts) => Buffer.from(joined(parts)));
    const raw = fc.tuple(oneOf([0x23], [0xff, 0xfe, 0x23, 0], [0xfe, 0xff, 0, 0x23]), fc.uint8Array());
    const bytes = fc.oneof(
      text,
      raw.map(([start, rest]) => Buffer.from([...start, ...rest])),
    );
    const property = fc.property(bytes, (given) => {
      const { text, encoding } = decode(given);
      let printed: string;
      try {
        printed = printIni(parseIni(text));
      } catch (error) {
        expect(error).toBeInstanceOf(IniSyntaxError);
        expect((error as IniSyntaxError).line).toBeLessThanOrEqual(text.split(/\r\n|\r|\n/).length);
        return;
      }
      expect(encode(printed, encoding)).toEqual(given);
    });
    fc.assert(property, runs);
  });

  test('an edit changes one setting and keeps every comment line', () => {
    const comments = (text: string) => text.match(/^[ \t]*[#;].*/gm);
    const property = fc.property(file, oneOf('a', 'default', 'new'), key, oneOf('', 'x'), (text, name, key, value) => {
      const expected = read(text);
      if (value) expected[name] = { ...expected[name], [key]: value };
      else delete expected[name]?.[key];
      const edited = edit(text, name, key, value);
      expect(read(edited)).toEqual(expected);
      expect(comments(edited)).toEqual(comments(text));
    });
    fc.assert(property, runs);
  });

  test('a name and value that are accepted read back as given, in two lines', () => {
    const word = fc.string({ unit: oneOf(...'aaaabbbb []=:#;"\'\n\u2028\u00e9'), maxLength: 4 });
    let accepted = 0;
    const property = fc.property(word, word, (name, value) => {
      const profile = { kinds: ['SsoTokenProfile'], name, settings: { sso_session: 's', region: `${value}x` } };
      try {
        checkUpdate({ profile, ssoSession: { name: 's', settings: {} } });
      } catch (error) {
        expect(error).toMatchObject({ code: 'E_INVALID_PROFILE' });
        return;
      }
      accepted++;
      const text = edit('', name.trim(), 'region', `${value}x`.trim());
      expect(read(text)).toEqual({ [name.trim()]: { region: `${value}x`.trim() } });
      expect(text.trimEnd().split(/[\n\u2028]/)).toHaveLength(2);
    });
    fc.assert(property, runs);
    expect(accepted).toBeGreaterThan(50);
  });
});
