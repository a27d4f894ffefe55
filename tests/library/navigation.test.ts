import { expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { folderWith } from '../cli/run.js';
import { dedent } from '../literate.js';
import { SAMPLE } from './sample.js';

const shop = openProject({ files: SAMPLE });
const projectOf = (files: Record<string, string>) =>
  openProject({ files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, dedent(text)])) });
const namesOf = (definitions) => definitions.map(({ qualifiedName }) => qualifiedName);
const lineOf = ({ path, start }) => `${path.replace('/project/', '')}:${start.line + 1}`;
const textAt = (project, { path, start, end }) => project.textOf(path).slice(start.offset, end.offset);
const spellUse = ({ location, role, isDoubtful, observed }) =>
  [lineOf(location), role, isDoubtful && 'doubtful', observed].filter(Boolean).join(' ');

/** Each expression that has definitions, by its text. */
function definitionsIn(project, path: string, options = {}) {
  const expressions = project.expressionsOf(path, { ...options, definitions: true });
  return Object.fromEntries(
    expressions.flatMap(({ location, definitions }) => (definitions ? [[textAt(project, location), definitions]] : [])),
  );
}

test('names, attributes and keywords have their definitions, through aliases and bases', () => {
  const found = definitionsIn(shop, 'main.py');
  expect(namesOf(['Shelf', 'note', 'numbers.save', 'force', 'shelf'].flatMap((text) => found[text]))).toEqual([
    'shop.store.Store',
    'shop.store.audit',
    'shop.store.Store.save',
    'shop.store.Store.save.force',
    'main.run.shelf',
  ]);
  expect(found['anything.save']).toBeUndefined();
  const [save] = found['numbers.save'];
  expect([save.kind, textAt(shop, save.location), lineOf(save.location)]).toEqual([
    'method',
    'save',
    'shop/store.py:7',
  ]);
  expect(textAt(shop, save.extent)).toMatch(/^def save.*return item$/s);
  expect(shop.definitionsAt('main.py', { line: 5, character: 13 })).toEqual([save]);
  expect(shop.expressionsOf('main.py').filter((each) => 'definitions' in each)).toEqual([]);
});

test('a symbol has one definition, however often it is declared', () => {
  const project = projectOf({
    'stubbed.py': 'def described(): ...',
    'stubbed.pyi': '\n\ndef described() -> int: ...',
    'a.py': `
      from typing import overload
      from stubbed import described
      from nowhere import missing
      @overload
      def pick(x: int) -> int: ...
      @overload
      def pick(x: str) -> str: ...
      def pick(x): return x
      class A:
          size = 1
      class B:
          size = 2
      def f(either: A | B, limit):
          limit = limit or 1
          local = 1
          local = 2
          pick, either.size, limit, local, described, missing`,
  });
  const found = definitionsIn(project, 'a.py');
  const linesOf = (text) => found[text].map(({ location }) => lineOf(location));
  expect(['pick', 'either.size', 'limit', 'local', 'described'].map(linesOf)).toEqual([
    ['a.py:8'],
    ['a.py:10', 'a.py:12'],
    ['a.py:13'],
    ['a.py:15'],
    ['stubbed.py:1'],
  ]);
  expect([found.local[0].isLocal, found.limit[0].isLocal, found.missing]).toEqual([true, undefined, undefined]);
});

test('a definition that is only observed is given on request, and marked', () => {
  const project = projectOf({ 'a.py': 'class A:\n    def go(self): ...\ndef run(a):\n    a.go()\nrun(A())' });
  const at = { line: 3, character: 7 };
  expect(project.definitionsAt('a.py', at)).toEqual([]);
  const guess = { qualifiedName: 'a.A.go', isObserved: true };
  expect(project.definitionsAt('a.py', at, { observed: true })).toMatchObject([guess]);
  expect(definitionsIn(project, 'a.py', { observed: true })['a.go']).toMatchObject([guess]);
  expect(project.findCallees('a.run')).toMatchObject([{ definition: guess }]);
  expect(project.findCallers('a.A.go')).toMatchObject([{ definition: { qualifiedName: 'a.run', isObserved: true } }]);
});

test('references have a role and a holder, and the doubtful ones come last', () => {
  const references = shop.findReferences('shop.Store.save');
  expect(references.map(spellUse)).toEqual([
    'main.py:5 read',
    'main.py:6 read',
    'main.py:7 read',
    'shop/store.py:7 declaration',
    'shop/store.py:18 declaration',
    'shop/store.py:19 read',
    'main.py:9 read doubtful',
  ]);
  expect(references.map(({ holder }) => holder).slice(2, 4)).toEqual(['main.run', 'shop.store.Store']);
  expect(shop.findReferences(references[0].location)).toEqual(references);
});

test('a place names a local, or a module', () => {
  const project = projectOf({ 'a.py': 'x = [n for n in [1]], [n + n for n in [2]]', 'b.py': 'import a\na.x' });
  const [second] = project.definitionsAt('a.py', { line: 0, character: 23 });
  expect(project.findReferences(second.location).map(({ location }) => location.start.character)).toEqual([23, 27, 33]);
  const [module] = project.definitionsAt('b.py', { line: 1, character: 0 });
  expect(project.findReferences(module.location).map(spellUse)).toEqual(['b.py:1 import', 'b.py:2 read']);
});

test('what a `__getattr__` serves has references, and what it may hand on is doubtful', () => {
  const project = projectOf({
    'a.py': `
      from typing import Protocol
      class Request:
          KNOWN = ["client_id"]
          def __getattr__(self, name): ...
      class Client:
          client_id = 1
      class Named(Protocol): ...
      def seen(request): request.client_id
      def other(client): client.client_id
      def unknown(thing, named: Named): thing[0].client_id, named.client_id
      Request().client_id = 1
      seen(Request()), other(Client()), Client().client_id`,
  });
  expect(project.findReferences('a.Request.client_id').map(spellUse)).toEqual([
    'a.py:11 write',
    'a.py:8 read doubtful target',
    'a.py:3 read doubtful',
    'a.py:10 read doubtful',
    'a.py:9 read doubtful other',
  ]);
  const doubtful = project.findReferences('a.Client.client_id').filter(({ isDoubtful }) => isDoubtful);
  expect(doubtful.map(({ location }) => location.start.line + 1)).toEqual([9, 10, 8, 10, 11]);
  expect(() => project.findReferences('a.Client.missing')).toThrow(expect.objectContaining({ code: 'nameNotFound' }));
});

test('subclasses are found at any depth, under aliases, in functions and through libraries', () => {
  const project = projectOf({
    'a.py': 'class Base(ValueError):\n    def go(self): ...\nAlias = Base\nclass Other(int): ...',
    'b.py': 'from a import Alias\nclass Child[T](Alias):\n    def go(self): ...\n"class Quoted(Alias)"',
    'c.py': 'import b\ndef make():\n    class Inner (b.Child):\n        go = None',
  });
  expect(namesOf(project.findSubclasses('a.Base'))).toEqual(['b.Child', 'c.make.Inner']);
  expect(namesOf(project.findSubclasses('Exception'))).toEqual(['a.Base', 'b.Child', 'c.make.Inner']);
  const overrides = project.findOverrides('a.Base.go');
  expect(namesOf(overrides)).toEqual(['b.Child.go', 'c.make.Inner.go']);
  expect(namesOf(project.findOverridden(overrides[1].location))).toEqual(['b.Child.go', 'a.Base.go']);
});

test('callers and callees are grouped, with decorators and properties among them', () => {
  const project = projectOf({
    'a.py': `
      def mark(f): return f
      class Box:
          @property
          def size(self) -> int: ...
      @mark
      def run():
          def inner(): print()
          return len([Box().size, Box()])
      mark(run)`,
  });
  const spell = ({ definition, locations }) => [
    definition.qualifiedName,
    ...locations.map(({ start }) => start.line + 1),
  ];
  expect(project.findCallees('a.run').map(spell)).toEqual([
    ['a.mark', 5],
    ['builtins.len', 8],
    ['a.Box', 8, 8],
    ['a.Box.size', 8],
  ]);
  expect(project.findCallers('a.mark').map(spell)).toEqual([['a', 5, 9]]);
  expect(project.findCallers('a.Box.size').map(spell)).toEqual([['a.run', 8]]);
});

test.each([
  ['findSubclasses', 'shop.record', 'shop.store.audit is not a class'],
  ['findOverrides', 'shop.Store', 'is not a member of a class'],
  ['findCallers', 'shop', 'is not a function or a class'],
  ['findCallees', 'shop.Store.items', 'is not a function, a class or a module'],
  ['findReferences', 1, 'expected a dotted name'],
])('%s of %s is refused', (method, subject, message) => {
  const error = { code: 'invalidArgument', message: expect.stringContaining(message) };
  expect(() => shop[method](subject)).toThrow(expect.objectContaining(error));
});

test('an outline nests, in source order', () => {
  const [store, ...others] = shop.outlineOf('shop/store.py');
  expect(others.map(({ name }) => name)).toEqual(['Numbers', 'Logged', 'Image', 'audit']);
  expect(store.children.map(({ kind, name, extent }) => `${kind} ${name} ${extent.start.line + 1}`)).toEqual([
    'method __init__ 4',
    'attribute items 5',
    'method save 7',
    'property first 11',
  ]);
});

test('a search gives the best match first, and scattered letters only as a last resort', () => {
  const project = projectOf({
    'disks.py':
      'class DiskStore:\n    def save(self): ...\nclass Disk: ...\nRAM_DISK = 1\ndef dirty_task(): ...\ndef save(): ...',
  });
  expect(namesOf(project.search('Disk'))).toEqual(['disks.Disk', 'disks.DiskStore', 'disks', 'disks.RAM_DISK']);
  expect(namesOf(project.search('store.SAV'))).toEqual(['disks.DiskStore.save']);
  expect(namesOf(project.search('dtask'))).toEqual(['disks.dirty_task']);
});

test('an argument has its keyword and its value', () => {
  const project = projectOf({ 'a.py': 'def f(*args, b=0, **kw): ...\nf((1), *[2], b = (3 + 4), **{})' });
  const [{ arguments: args }] = project.findCalls('a.f');
  expect(args.map(({ text, keyword, star, value }) => [text, keyword ?? star, value])).toEqual([
    ['(1)', undefined, '1'],
    ['*[2]', '*', '[2]'],
    ['b = (3 + 4)', 'b', '3 + 4'],
    ['**{}', '**', '{}'],
  ]);
  expect(args.map(({ valueLocation }) => textAt(project, valueLocation))).toEqual(args.map(({ value }) => value));
});

test("the calls of a mock that has a class's signature are doubtful calls of the class", () => {
  const project = projectOf({
    'shop.py': 'class Cart:\n    def __init__(self, owner): ...',
    'test.py': `
      from unittest import mock
      import shop
      with mock.patch("shop.Cart", autospec=True) as a, mock.patch.object(shop, "Cart", autospec=True) as b:
          a(1), b(2)
      with mock.patch("shop.Cart") as loose:
          loose(3)
      c = mock.create_autospec(shop.Cart)
      c(4)`,
  });
  for (const name of ['shop.Cart', 'shop.Cart.__init__']) {
    const calls = project
      .findCalls(name)
      .map(({ match, arguments: [{ parameter, value }] }) => [match, parameter, value]);
    expect(calls).toEqual(['1', '2', '4'].map((value) => ['unknownReceiver', 'owner', value]));
  }
});

test('`check` follows the settings and the baseline, and passes nothing that is broken', () => {
  const files = {
    'a.py': 'len(1)\n',
    'b.py': 'x = 1\n',
    'old/c.py': 'len(2)\n',
    'pyrightconfig.json': '{ "exclude": ["old"] }',
  };
  const project = openProject({ files });
  expect(project.check()).toMatchObject({
    passed: false,
    files: ['/project/a.py', '/project/b.py'],
    diagnostics: project.diagnosticsOf('a.py'),
  });
  expect(project.check(['b.py'])).toMatchObject({ passed: true, diagnostics: [] });
  expect(() => project.check(['absent.py'])).toThrow(expect.objectContaining({ code: 'unreadableFile' }));
  expect(() => openProject({ files: {} }).check()).toThrow('no Python file');

  project.setOverlay('typewell-baseline.jsonl', '{"typewellBaseline":1}\n["a.py","","reportArgumentType","1",""]\n');
  expect([project.check().passed, project.check([], { baseline: false }).passed]).toEqual([true, false]);
  expect(openProject({ files: { ...files, 'pyrightconfig.json': '{ "exclude": ' } }).check(['b.py'])).toMatchObject({
    passed: false,
    diagnostics: [{ location: { path: '/project/pyrightconfig.json' }, severity: 'error' }],
  });
  const notebook = JSON.stringify({ nbformat: 4, cells: [{ cell_type: 'code', source: 'len(1)' }] });
  const onDisk = openProject(folderWith({ 'n.ipynb': notebook, 'bad.py': new Uint8Array([0x22, 0xff, 0x22]) }));
  const [undecodable, inCell] = onDisk.check().diagnostics;
  expect([undecodable.location.path.endsWith('bad.py'), textAt(onDisk, inCell.location)]).toEqual([true, '1']);
});
