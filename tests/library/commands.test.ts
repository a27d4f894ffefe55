import { readFileSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { SAMPLE } from './sample.js';

// The published schema lets fields be added. Here it does not, so that none goes undescribed.
const schema = JSON.parse(readFileSync(new URL('../../schema/output.json', import.meta.url), 'utf8'), (_, value) =>
  value?.properties ? { ...value, additionalProperties: false } : value,
);
const validator = new Validator(schema, '2020-12');

async function json(args: string[], cwd: string) {
  const { stdout, status } = await typewell([...args, '--json'], { cwd });
  const lines = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  for (const line of lines) expect(validator.validate(line).errors).toEqual([]);
  return { lines, status, stdout };
}

test('types --json gives a line a file, and its shards add up', async () => {
  const cwd = folderWith(SAMPLE);
  const [all, first, second] = await Promise.all(
    [[], ['--shard', '1/2'], ['--shard', '2/2']].map((flags) => json(['types', '.', ...flags], cwd)),
  );
  expect(all.lines.map(({ path, module }) => [path, module])).toEqual([
    ['main.py', 'main'],
    ['shop/__init__.py', 'shop'],
    ['shop/store.py', 'shop.store'],
  ]);
  expect([first.lines[0], ...second.lines, first.lines[1]]).toEqual(all.lines);
});

test('columns count characters, and the output is ASCII', async () => {
  const cwd = folderWith({ 'a.py': '\ufeffx = 1\r\ny = "😀\u2028", x\r\n(' });
  const { lines, stdout } = await json(['types', 'a.py'], cwd);
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(lines[0].hasSyntaxErrors).toBe(true);
  expect(lines[0].expressions).toContainEqual(
    expect.objectContaining({ kind: 'name', line: 2, column: 11, endLine: 2, endColumn: 12 }),
  );
});

test('show', async () => {
  const cwd = folderWith(SAMPLE);
  const [text, data] = await Promise.all([
    typewell(['show', 'shop.store.Logged'], { cwd }),
    json(['show', 'shop.Store'], cwd),
  ]);
  expect(text.stdout).toBe(`class shop.store.Logged[T](Store[T])
shop/store.py:17:7

Members from shop.store.Logged
  def save(self, item: T, *, force: bool = False) -> T

Members from shop.store.Store
  def __init__(self, name: str = "") -> None
  property first: T
  items: list[T]
`);
  expect(data.lines[0].symbol).toMatchObject({
    docstring: 'Keeps items.',
    declaration: { path: 'shop/store.py', line: 1 },
  });
  expect(data.lines[0].members).toContainEqual(expect.objectContaining({ declaredIn: 'builtins.object' }));
});

test('calls searches the whole project, from any folder in it', async () => {
  const cwd = folderWith({ ...SAMPLE, 'pyproject.toml': '' });
  const args = ['calls', 'shop.Store.save'];
  const [text, data] = await Promise.all([typewell(args, { cwd }), json(args, `${cwd}/shop`)]);
  expect(text.stdout).toBe(`main.py:5:11: exact: save(item="a", force=True) on Store[str]
main.py:6:13: inherited: save(item=1) on Numbers
main.py:7:12: override: save(item=2) on Logged[int]
main.py:9:14: unknown receiver: save(item=3) on Unknown
shop/store.py:19:24: exact: save(item=item, force=force) on Store[T]
5 calls of shop.store.Store.save: 2 exact, 1 inherited, 1 override, 1 unknown receiver
`);
  expect(data.lines[0].calls).toHaveLength(5);
});

test('mistakes', async () => {
  const cwd = folderWith(SAMPLE);
  const run = async (line: string) => {
    const { status, stderr } = await typewell(line.split(' '), { cwd });
    return `${status} ${stderr}`;
  };
  const lines = [
    'show shop.recrod',
    'calls shop',
    'types --json none',
    'types main.py shop',
    'types --json . --shard 0/2',
  ];
  expect(await Promise.all(lines.map(run))).toEqual([
    '1 typewell: nothing is named "shop.recrod"; did you mean shop.record?\n',
    '2 typewell: "shop" cannot be called\n',
    '2 typewell: cannot read none: no such file or folder\n',
    '2 typewell: several paths and --shard need --json\n',
    expect.stringMatching(/^2 .*from 1 to N/),
  ]);
  expect(await json(['calls', 'shop.recrod'], cwd)).toMatchObject({
    status: 1,
    lines: [{ suggestions: ['shop.record'] }],
  });
});

test('types --json --definitions leads from an attribute to what it reads', async () => {
  const { lines } = await json(['types', 'main.py', '--definitions'], folderWith(SAMPLE));
  const [{ expressions, definitions }] = lines;
  const attribute = expressions.find(({ line, kind }) => line === 6 && kind === 'attribute');
  expect(attribute.definitions.map((index) => definitions[index])).toMatchObject([
    { qualifiedName: 'shop.store.Store.save', location: { path: 'shop/store.py', line: 7, column: 9 } },
  ]);
});

test('find, search and outline give what the schema says', async () => {
  const cwd = folderWith({ ...SAMPLE, 'lazy.py': 'class Lazy:\n    def __getattr__(self, name): ...\nLazy().size\n' });
  const [references, served, subclasses, callees, found, outline, missing] = await Promise.all(
    [
      ['find', 'references', 'shop.Store.save'],
      ['find', 'references', 'lazy.Lazy.size'],
      ['find', 'subclasses', 'shop.Store'],
      ['find', 'callees', 'shop.store.Logged.save'],
      ['search', 'imag'],
      ['outline', 'shop/store.py'],
      ['find', 'callers', 'shop.Stor'],
    ].map(async (args) => (await json(args, cwd)).lines[0]),
  );
  expect(references.references.at(-1)).toMatchObject({ location: { path: 'main.py', line: 9 }, isDoubtful: true });
  expect(served.references).toMatchObject([{ location: { path: 'lazy.py', line: 3 } }]);
  expect(subclasses.definitions.map(({ name }) => name)).toEqual(['Numbers', 'Logged']);
  expect(callees.callGroups.at(-1).definition.qualifiedName).toBe('shop.store.Store.save');
  expect(found.definitions).toMatchObject([{ qualifiedName: 'shop.store.Image' }]);
  expect(outline.outline[0].children[2]).toMatchObject({ name: 'save', extent: { line: 7, endLine: 9 } });
  expect(missing.suggestions).toContain('shop.Store');
  expect(await typewell(['find', 'subclasses', 'shop.record'], { cwd })).toMatchObject({
    status: 2,
    stderr: 'typewell: shop.store.audit is not a class\n',
  });
});
