// Packages that are given as wheels or as files, to the library and to the worker.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../e2e/browser/connection.mjs';
import { openProject } from '../../src/api/index.js';
import { LazyFiles } from '../../src/browser/lazy-files.js';
import { serveInMemory } from '../../src/browser/serve.js';
import { wheelOf, withDeclaredSize, zipOf } from './wheels.js';

const ACME = { 'acme/__init__.py': 'from ._core import parse\n', 'acme/_core.py': 'def parse(): return [1.5]\n' };
const MAIN = 'from acme import parse\nvalue = parse()\n';

const valueWith = (...packages) =>
  openProject({ files: { 'main.py': MAIN }, packages }).resolveName('main.value').type.text;

describe('the library', () => {
  test('takes a wheel in each form, or files', () => {
    const wheel = wheelOf('acme', ACME);
    const inLargerBuffer = Buffer.concat([Buffer.alloc(7), wheel]).subarray(7);
    for (const form of [wheel, wheel.buffer, inLargerBuffer, Buffer.from(wheel).toString('base64')])
      expect(valueWith({ wheel: form })).toBe('list[float]');
    expect(valueWith({ name: 'acme', files: ACME })).toBe('list[float]');
    expect(valueWith()).toBe('Unknown');
  });

  test('prefers a stub package to the code', () => {
    const stubs = wheelOf('types_acme', { 'acme-stubs/__init__.pyi': 'def parse() -> bytes: ...' });
    expect(valueWith({ wheel: stubs }, { wheel: wheelOf('acme', ACME) })).toBe('bytes');
  });

  test('reads a wheel as an installer would', () => {
    const wheel = wheelOf('acme', {
      'acme-1.0.data/platlib/acme/__init__.py': Buffer.from('# coding: latin-1\r\nNAME = "é"\r\n', 'latin1'),
      'acme\\_speed.cpython-313-x86_64-linux-gnu.so': 'machine code',
      'acme-1.0.data/scripts/tool.py': '',
    });
    const main = 'import acme, acme._speed, tool\nname = acme.NAME';
    const project = openProject({ files: { 'main.py': main }, packages: [{ wheel }] });
    wheel.fill(0);
    expect(project.textOf('/site-packages/acme/__init__.py')).toContain('"é"');
    expect(project.diagnosticsOf('main.py').map(({ message }) => message)).toEqual([expect.stringContaining('tool')]);
    expect(project.resolveImport('acme')!.origin).toBe('installed');
  });

  test('reads Zip64', () => {
    // By Info-ZIP: zip -fz -X -D -r acme.whl acme.py acme-1.0.dist-info
    const wheel =
      'UEsDBC0AAAAAAEdCn129NVxe//////////8HABQAYWNtZS5weQEAEAAYAAAAAAAAABgAAAAAAAAAZGVmIHBhcnNlKCk6IHJldHVybiBiIiIKUEsDBC0AAAAAAEdCn10AAAAA//////////8YABQAYWNtZS0xLjAuZGlzdC1pbmZvL1dIRUVMAQAQAAAAAAAAAAAAAAAAAAAAAABQSwECHgMtAAAAAABHQp9dvTVcXhgAAAD/////BwAMAAAAAAABAAAApIEAAAAAYWNtZS5weQEACAAYAAAAAAAAAFBLAQIeAy0AAAAAAEdCn10AAAAAAAAAAP////8YAAwAAAAAAAAAAACkgVEAAABhY21lLTEuMC5kaXN0LWluZm8vV0hFRUwBAAgAAAAAAAAAAABQSwYGLAAAAAAAAAAeAy0AAAAAAAAAAAACAAAAAAAAAAIAAAAAAAAAkwAAAAAAAACbAAAAAAAAAFBLBgcAAAAALgEAAAAAAAABAAAAUEsFBgAAAAACAAIAkwAAAP////8AAA==';
    expect(valueWith({ wheel })).toBe('bytes');
  });

  const good = wheelOf('acme', ACME);
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, index) => [`m${index}.py`, '']));
  const zeros = wheelOf('acme', { 'acme.py': new Uint8Array(2 ** 22) });
  test.each([
    ['it is not a zip archive, or was cut short', { wheel: good.subarray(0, -30) }],
    ['it is not a zip archive, or was cut short', { wheel: new Uint8Array() }],
    ['its list of files is damaged', { wheel: good.subarray(40) }],
    ['it is larger than 64 MiB', { wheel: new Uint8Array(2 ** 26 + 1) }],
    ['its Python files come to more than 64 MiB', { wheel: withDeclaredSize(zeros, 2 ** 31) }],
    ['acme.py is larger than 32 MiB', { wheel: withDeclaredSize(zeros, 2 ** 25 + 1) }],
    ['acme.py is damaged', { wheel: withDeclaredSize(zeros, 10) }],
    ['it holds more than 20,000 modules', { name: 'many', files: many }],
    ['it has no .dist-info/WHEEL', { wheel: zipOf({ 'acme.py': '' }) }],
    ['it holds no Python module', { wheel: wheelOf('acme', { 'acme/data.txt': '' }) }],
    ['../project/main.py lies outside the package', { wheel: wheelOf('acme', { '../project/main.py': '' }) }],
    ['/typeshed/a.pyi lies outside the package', { name: 'acme', files: { '/typeshed/a.pyi': '' } }],
    ['a wheel is given as its bytes', { wheel: 'acme-1.0-py3-none-any.whl' }],
    ['the text of acme.py is not a string', { name: 'acme', files: { 'acme.py': 1 } }],
    ['a package is { wheel } or { name, files }', null],
  ])('refuses a package when %s', (reason, given) => {
    expect(() => valueWith(given)).toThrow(`packages[0] was refused: ${reason}`);
  });

  test('never gives a wrong text for a wheel with a changed byte', () => {
    const change = fc.record({ at: fc.nat(good.length - 1), bits: fc.integer({ min: 1, max: 255 }) });
    const property = fc.property(change, ({ at, bits }) => {
      const wheel = good.with(at, good[at]! ^ bits);
      try {
        const project = openProject({ files: {}, packages: [{ wheel }] });
        expect(project.textOf('/site-packages/acme/_core.py')).toBe(ACME['acme/_core.py']);
      } catch (error) {
        expect(error).toMatchObject({ code: 'invalidArgument' });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 600 });
  });
});

describe('the worker', () => {
  const typeshed = fileURLToPath(new URL('../../dist/typeshed/', import.meta.url));
  const stubs = Object.fromEntries(
    readdirSync(`${typeshed}stdlib`, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.pyi$|^VERSIONS$/.test(name))
      .map((name) => [`stdlib/${name.replaceAll('\\', '/')}`, readFileSync(`${typeshed}stdlib/${name}`, 'utf8')]),
  );

  async function start() {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port1.close());
    serveInMemory(stubs, port2);
    const { request, notify } = connect(port1);
    const capabilities = { textDocument: { diagnostic: {} } };
    await request('initialize', { processId: null, rootUri: 'file:///project', capabilities });
    notify('initialized', {});
    await request('memoryFiles/write', { files: { '/project/main.py': `${MAIN}reveal_type(value)\n` } });
    const said = async () => {
      const { items } = await request('textDocument/diagnostic', { textDocument: { uri: 'file:///project/main.py' } });
      return items.map(({ message }) => message).join('\n');
    };
    return { request, said };
  }

  test('adds, replaces and removes a package, and the answers follow', async () => {
    const { request, said } = await start();
    const without = await said();
    expect(without).toContain('"acme"');
    expect(await request('typewell/addPackage', { wheel: wheelOf('Acme_Kit', ACME) })).toEqual({
      name: 'Acme_Kit',
      version: '1.0',
      modules: [{ name: 'acme', isTyped: false }],
    });
    expect(await said()).toContain('list[float]');
    expect(await request('memoryFiles/read', { path: '/site-packages/acme/_core.py' })).toBe(ACME['acme/_core.py']);

    const files = { 'acme/__init__.py': 'def parse() -> bytes: ...', 'acme/py.typed': '' };
    const { modules } = await request('typewell/addPackage', { name: 'acme-kit', files });
    expect(modules).toEqual([{ name: 'acme', isTyped: true }]);
    expect(await said()).toContain('"bytes"');
    expect(await request('memoryFiles/read', { path: '/site-packages/acme/_core.py' })).toBeNull();

    const damaged = withDeclaredSize(wheelOf('acme_kit', ACME), 3);
    await expect(request('typewell/addPackage', { wheel: damaged })).rejects.toThrow('acme/__init__.py is damaged');
    expect(await said()).toContain('"bytes"');

    expect(await request('typewell/removePackage', { name: 'ACME.kit' })).toBe(true);
    expect(await said()).toBe(without);
    expect(await request('typewell/removePackage', { name: 'ACME.kit' })).toBe(false);
  });

  test('keeps a file that another package brings too', async () => {
    const { request, said } = await start();
    await request('typewell/addPackage', { name: 'one', files: ACME });
    await request('typewell/addPackage', { name: 'two', files: { 'acme/__init__.py': 'def parse(): return 1j' } });
    expect(await said()).toContain('complex');
    await request('typewell/removePackage', { name: 'two' });
    expect(await said()).toContain('list[float]');
  });

  test("unpacks a file's text when it is first read, and once", () => {
    const files = new LazyFiles({});
    let reads = 0;
    files.putLazily('/site-packages/acme.py', () => `read ${++reads}`);
    expect([files.readdirSync('/site-packages')[0]!.name, reads]).toEqual(['acme.py', 0]);
    expect([1, 2].map(() => files.readFileSync('/site-packages/acme.py'))).toEqual(['read 1', 'read 1']);
  });
});
