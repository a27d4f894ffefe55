// `typewell index`, read by a decoder that was generated from SCIP's own schema.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromBinary } from '@bufbuild/protobuf';
import { IndexSchema, PositionEncoding, SymbolInformation_Kind, SymbolRole } from '@c4312/scip';
import { expect, test } from 'vitest';
import { MINIATURES } from '../frameworks/miniatures.js';
import { SAMPLE } from '../library/sample.js';
import { dedent } from '../literate.js';
import { SITE, VENV } from '../tools/harness.js';
import { folderWith, typewell } from './run.js';

const MANIFEST = { 'pyproject.toml': '[project]\nname = "shop"\nversion = "1.2"\n' };
const short = (symbol: string) => symbol.replace('scip-python python ', '').replace('shop 1.2 ', '');

async function indexOf(files: Record<string, string>, args: string[] = []) {
  const cwd = folderWith({ ...VENV, ...files });
  expect(await typewell(['index', ...args], { cwd })).toMatchObject({ status: 0, stderr: '' });
  const index = fromBinary(IndexSchema, readFileSync(join(cwd, 'index.scip')));
  expectWhole(index);
  const documentAt = (path: string) => index.documents.find(({ relativePath }) => relativePath === path);
  return {
    cwd,
    index,
    documentAt,
    informationOf: (symbol: string) =>
      [...index.documents.flatMap(({ symbols }) => symbols), ...index.externalSymbols].find(
        (each) => short(each.symbol) === symbol,
      ),
    /** The occurrences on a line, counted from 1. */
    line: (path: string, line: number) =>
      documentAt(path)
        .occurrences.filter(({ range }) => range[0] === line - 1 && range[1] < range[2])
        .map(({ range, symbol, symbolRoles }) => {
          const text = files[path].split('\n')[line - 1].slice(range[1], range[2]);
          return `${text} ${SymbolRole[symbolRoles]} ${short(symbol)}`;
        }),
  };
}

/** Whatever is used is defined or described, and nothing is described twice in a document. */
function expectWhole({ documents, externalSymbols }) {
  const described = new Set(
    [...documents.flatMap(({ symbols }) => symbols), ...externalSymbols].map(({ symbol }) => symbol),
  );
  for (const { occurrences, symbols } of documents) {
    const defined = occurrences
      .filter(({ symbolRoles }) => symbolRoles & SymbolRole.Definition)
      .map(({ symbol }) => symbol);
    expect(symbols.map(({ symbol }) => symbol)).toEqual([...new Set(defined)]);
    const isKnown = ({ symbol }) => (symbol.startsWith('local ') ? defined.includes(symbol) : described.has(symbol));
    expect(occurrences.filter((each) => !isKnown(each))).toEqual([]);
  }
}

test('definitions, references, implementations and docs', async () => {
  const { cwd, index, line, documentAt, informationOf } = await indexOf({ ...SAMPLE, ...MANIFEST });
  expect(index.metadata).toMatchObject({ projectRoot: pathToFileURL(cwd).href, toolInfo: { name: 'typewell' } });
  expect(index.documents.map(({ relativePath }) => relativePath)).toEqual([
    'main.py',
    'shop/__init__.py',
    'shop/store.py',
  ]);
  expect(line('main.py', 1).slice(0, 3)).toEqual([
    'shop Import shop/__init__:',
    'Store Import `shop.store`/Store#',
    'Shelf Import `shop.store`/Store#',
  ]);
  expect(line('main.py', 5)).toEqual([
    'shelf ReadAccess main/run().(shelf)',
    'save ReadAccess `shop.store`/Store#save().',
    'force ReadAccess `shop.store`/Store#save().(force)',
  ]);
  expect(line('shop/store.py', 5)).toEqual([
    'self ReadAccess `shop.store`/Store#__init__().(self)',
    'items Definition `shop.store`/Store#items.',
    'list ReadAccess python-stdlib 3.11 builtins/list#',
    'T ReadAccess local 0',
  ]);
  expect(informationOf('`shop.store`/Store#save().')).toMatchObject({
    displayName: 'save',
    kind: SymbolInformation_Kind.Method,
    documentation: ['Adds an item.'],
    signatureDocumentation: { language: 'python', text: 'def save(self, item: T, *, force: bool = False) -> T' },
  });
  const bases = (symbol) =>
    informationOf(symbol).relationships.map((each) => [short(each.symbol), each.isImplementation, each.isReference]);
  expect(bases('`shop.store`/Numbers#')).toEqual([['`shop.store`/Store#', true, false]]);
  expect(bases('`shop.store`/Logged#save().')).toEqual([['`shop.store`/Store#save().', true, true]]);
  const definition = documentAt('shop/store.py').occurrences.find(({ symbol }) => symbol.endsWith('Store#first().'));
  expect(definition.enclosingRange).toEqual([10, 4, 12, 28]);
});

test('symbols name the distribution that installed them, or that a stub describes', async () => {
  const distribution = (folder, name, file, code) => ({
    [`${SITE}/${folder}.dist-info/METADATA`]: `Name: ${name}\n`,
    [`${SITE}/${folder}.dist-info/RECORD`]: `${file},,\n`,
    [`${SITE}/${file}`]: code,
  });
  const { line, informationOf } = await indexOf(
    {
      ...distribution('pyyaml-6.0.2', 'PyYAML', 'yaml/__init__.py', ''),
      ...distribution('cloud_disk-1.0', 'cloud-disk', 'cloud/disk.py', 'def put():\n    "Stores it."'),
      ...distribution('cloud_mail-2.0', 'cloud-mail', 'cloud/mail.py', 'def send(): ...'),
      'a.py':
        'import yaml, cloud.disk as d, cloud.mail as m, docutils.core as c\nx = yaml.safe_load, d.put, m.send, c.publish_parts',
    },
    ['--project-name', 'my app', '--project-version', 'abc'],
  );
  expect(line('a.py', 2).filter((text) => !text.endsWith('__init__:'))).toEqual([
    'x Definition my  app abc a/x.',
    'safe_load ReadAccess PyYAML 6.0.2 yaml/safe_load().',
    'put ReadAccess cloud-disk 1.0 `cloud.disk`/put().',
    'send ReadAccess cloud-mail 2.0 `cloud.mail`/send().',
    'publish_parts ReadAccess docutils . `docutils.core`/publish_parts().',
  ]);
  expect(informationOf('cloud-disk 1.0 `cloud.disk`/put().').documentation).toEqual(['Stores it.']);
});

test('awkward code: rebinding, failed imports, quotes, wide characters, namesake modules and stubs', async () => {
  const { line, documentAt } = await indexOf({
    ...MANIFEST,
    'one/conftest.py': 'x = 1',
    'two/conftest.py': 'x = 1',
    'b.py': 'def f(): ...',
    'b.pyi': 'def f() -> int: ...',
    'a.py': dedent(`
      import nowhere, b
      try: from json import loads
      except ImportError: loads = None
      def größe(limit, other: "list[größe]"):
          "😀"; limit = nowhere, b.f
      __all__ = ["größe"]
      def broken(:`),
  });
  expect(documentAt('a.py').positionEncoding).toBe(PositionEncoding.UTF16CodeUnitOffsetFromLineStart);
  expect(line('a.py', 3).at(-1)).toBe('loads Definition a/loads.');
  expect(line('a.py', 4).at(-1)).toBe('größe ReadAccess a/`größe`().');
  expect(line('a.py', 5)).toEqual([
    'limit WriteAccess a/`größe`().(limit)',
    'nowhere ReadAccess local 0',
    'b ReadAccess b/__init__:',
    'f ReadAccess b/f().',
  ]);
  expect(line('a.py', 6).at(-1)).toBe('größe ReadAccess a/`größe`().');
  expect([...line('one/conftest.py', 1), ...line('two/conftest.py', 1)]).toEqual([
    'x Definition `one.conftest`/x.',
    'x Definition `two.conftest`/x.',
  ]);
});

test("observed references are marked, and a framework's names lead to their origins", async () => {
  const files = {
    ...MINIATURES,
    ...MANIFEST,
    'a.py': dedent(`
      from django.db import models
      class Band(models.Model):
          name = models.CharField()
      class Album(models.Model):
          band = models.ForeignKey(Band)
      def show(album):
          album.band
      show(Album())
      Album.objects.get(band__name="").band_id`),
  };
  const [{ line, documentAt }, plain] = await Promise.all([indexOf(files, ['--observed']), indexOf(files)]);
  expect(line('a.py', 9).slice(-3)).toEqual([
    'band ReadAccess a/Album#band.',
    'name ReadAccess a/Band#name.',
    'band_id ReadAccess a/Album#band.',
  ]);
  expect([line('a.py', 7).at(-1), plain.line('a.py', 7).length]).toEqual(['band ReadAccess a/Album#band.', 1]);
  const marked = documentAt('a.py').occurrences.filter(({ overrideDocumentation }) => overrideDocumentation.length > 0);
  expect(marked).toMatchObject([{ range: [6, 10, 14], overrideDocumentation: [expect.stringContaining('Observed')] }]);
});

test.each([
  [['absent'], 'cannot read absent'],
  [['..'], '.. is outside the working folder'],
  [['notes'], 'there are no Python files in notes'],
  [['-o', 'a.py'], '--output must not name Python code'],
  [['-o', 'notes'], 'notes is a folder'],
  [['-o', 'absent/index.scip'], 'cannot write absent/index.scip'],
])('%j is refused, and nothing is written', async (args, cause) => {
  const cwd = folderWith({ ...VENV, 'a.py': 'x = 1', 'notes/a.txt': '' });
  expect(await typewell(['index', ...args], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
  expect([existsSync(join(cwd, 'index.scip')), readFileSync(join(cwd, 'a.py'), 'utf8')]).toEqual([false, 'x = 1']);
});
