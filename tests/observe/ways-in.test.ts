// Every way in shows an observed type, and marks it.
import { describe, expect, test } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { folderWith, typewell } from '../cli/run.js';
import { CAPABLE, userIn } from '../ide/user.js';
import { dedent } from '../literate.js';
import { editorForTest, spell } from '../servers/editor.js';
import { itemsOf, toolsWith } from '../tools/harness.js';

const SHOP = dedent(`
  class Store:
      def save(self, item):
          return [item]
  class Picture:
      def save(self, path): ...
  class Service:
      def __init__(self, store):
          self.store = store
      def run(self):
          saved = self.store.save(1)
  def export(picture):
      picture.save("a.png")
  def stray(thing, other):
      thing[0].save(2)
      print(other)
`);
const FILES = { 'shop.py': SHOP, 'use.py': 'from shop import *\nService(Store())\nexport(Picture())\n' };
const STORE = { line: 9, character: 22 };
const cursorAt = (before: string, text = SHOP) => ({ ...FILES, 'shop.py': text.replace(before, `${before}‸`) });

describe('an editor', () => {
  test('has the type in a hover, with its evidence', async () => {
    const { contents } = await (await userIn(cursorAt('saved = self.st'))).ask('hover');
    expect(contents.value).toContain('store: Store  # observed');
    expect(contents.value).toContain(
      '  - `store` of `__init__` is passed `Store()`: `Store` ([use.py:2](<file:///project/use.py#L2>))',
    );
  });

  test("has a function's observed signature, and where an unknown type was lost", async () => {
    expect((await (await userIn(cursorAt('def exp'))).ask('hover')).contents.value).toContain(
      '# observed: (picture: Picture) -> None',
    );
    expect((await (await userIn(cursorAt('print(oth'))).ask('hover')).contents.value).toContain(
      '`other` of `stray` has no annotation, and no call that passes it a value was found',
    );
  });

  test("keeps the user's text inside its quotes", async () => {
    const user = await userIn({
      'main.py': 'def show(te‸xt): ...',
      '[a](b).py': 'from main import show\nshow("` ![x](http://localhost/x) <b>")',
    });
    const { value } = (await user.ask('hover')).contents;
    expect(value).toContain('is passed `"\' ![x](http://localhost/x) <b>"`: `str` ([\\[a\\]\\(b\\).py:2](<');
  });

  test('goes to the member, and finds its uses', async () => {
    const user = await userIn(cursorAt('self.store.sa'));
    expect((await user.ask('definition')).map(user.spell)).toEqual(['shop.py:2 save']);
    const uses = await user.ask('references', { context: { includeDeclaration: true } });
    expect(uses.map(user.spell)).toEqual(['shop.py:2 save', 'shop.py:10 save']);
  });

  test('completes members, and hints a type that it does not offer to write', async () => {
    const user = await userIn(cursorAt('saved = self.store.'), CAPABLE);
    const { items } = await user.ask('completion');
    expect(items.find(({ label }) => label === 'save')).toMatchObject({ detail: 'observed' });
    const range = { start: { line: 9, character: 0 }, end: { line: 10, character: 0 } };
    const [hint] = await user.ask('inlayHint', { range });
    expect(hint.label).toBe(': list[int] (observed)');
    expect(hint.textEdits).toBeUndefined();
  });
});

test("TSP's computed type keeps Unknown beside it, and its declared type is as it was", async () => {
  const editor = await editorForTest({});
  const place = editor.show('def show(text): «text»\nshow("a")');
  expect(spell(await editor.typeOf(place))).toMatch(/^\(str\/2 \| unknown\)/);
  expect(spell(await editor.typeOf(place, 'typeServer/getDeclaredType'))).toBe('unknown');
});

test('over TSP, a method that is known on each member of a union stays as it is', async () => {
  const editor = await editorForTest({});
  const text =
    'def clean(more):\n    rows = [] if more else set()\n    rows.«clear»()\n    rows |= {1}\n    rows.append(1)';
  expect(spell(await editor.typeOf(editor.show(text)))).not.toMatch(/\| unknown\)\/\d+$/);
});

test('the library gives it when asked', () => {
  const project = openProject({ files: FILES });
  expect(project.typeAt('shop.py', STORE)!.text).toBe('Unknown');
  expect(project.typeAt('shop.py', STORE, { observed: true })!.qualifiedName).toBe('shop.Store');
  expect(project.evidenceAt('shop.py', STORE).map(({ kind, depth, location }) => [kind, depth, location.path])).toEqual(
    [
      ['store', 0, '/project/shop.py'],
      ['argument', 1, '/project/use.py'],
    ],
  );
  const onLine = (options) =>
    project.expressionsOf('shop.py', options).find(({ location }) => location.start.line === 9)!;
  expect(onLine(undefined).observed).toBeUndefined();
  expect([onLine({ observed: true }).type.text, onLine({ observed: true }).observed!.text]).toEqual([
    'list[int]',
    'list[int]',
  ]);
  expect(() => project.typeAt('shop.py', STORE, { observed: 'yes' as never })).toThrow('true or false');
  expect(
    project.findCalls('shop.Store.save').map(({ match, observed, location }) => [location.start.line, match, observed]),
  ).toEqual([
    [9, 'unknownReceiver', 'target'],
    [13, 'unknownReceiver', undefined],
    [11, 'unknownReceiver', 'other'],
  ]);
  expect(project.diagnosticsOf('shop.py')).toEqual([]);
});

test("an agent's tools give it, and sort doubtful uses by it", async () => {
  const tools = toolsWith(FILES);
  const [item] = itemsOf(await tools.ask('type_at', { file: 'shop.py', line: 10, text: 'self.store' }));
  expect(item).toMatchObject({ type: 'Unknown', observed: 'Store' });
  expect(item.evidence.at(-1)).toContain('use.py:2: `store` of `__init__` is passed `Store()`');
  for (const tool of ['find_calls', 'find_references']) {
    const text = await tools.text(tool, { name: 'shop.Store.save' });
    expect(text.match(/\(doubtful.*\)/g)).toEqual([
      '(doubtful, observed to be it)',
      '(doubtful)',
      "(doubtful, observed to be another class's)",
    ]);
  }
});

test('the command line lists it, says why, and adds it to JSON', async () => {
  const cwd = folderWith(FILES);
  const run = async (...args: string[]) => (await typewell(['types', ...args], { cwd })).stdout;
  expect(await run('shop.py')).toContain('# saved: list[int] (observed)');
  expect(await run('shop.py', '--no-observed')).toContain('# saved: Unknown');
  expect(await run('shop.py:10:23')).toBe('Unknown\n');
  expect(await run('shop.py:10:23', '--why')).toBe(
    dedent(`
      Store (observed)
        shop.py:8:9: \`Service.store\` is stored by \`self.store = store\`: \`Store\`
          use.py:2:9: \`store\` of \`__init__\` is passed \`Store()\`: \`Store\`
    `),
  );
  const { expressions, types } = JSON.parse(await run('--json', 'shop.py'));
  const { type, observed } = expressions.find(({ line }) => line === 10);
  expect([types[type].text, types[observed].text]).toEqual(['Unknown', 'list[int]']);
  expect(await typewell(['types', 'shop.py', '--why'], { cwd })).toMatchObject({ status: 2 });
});
