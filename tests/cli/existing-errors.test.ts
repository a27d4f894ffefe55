// Taking up checking by steps: with a baseline, or with ignore comments.
import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { editorForTest, uriOf } from '../servers/editor.js';
import { toolsAt } from '../tools/harness.js';
import { folderWith, typewell } from './run.js';

vi.setConfig({ testTimeout: 60_000 });

const BASELINE = 'typewell-baseline.jsonl';

function projectWith(files: Record<string, string | Uint8Array>) {
  const cwd = folderWith(files);
  return {
    cwd,
    read: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    write: (name: string, text: string) => writeFileSync(join(cwd, name), text),
    async check(...args: string[]) {
      const { status, stdout, stderr } = await typewell(['check', '--json', ...args], { cwd });
      const { diagnostics = [], summary } = JSON.parse(stdout || '{}');
      return { status, stderr, ...summary, places: diagnostics.map(({ path, line }) => `${path}:${line}`) };
    },
  };
}

describe('a baseline', () => {
  const CART = "class Cart:\n    def add(self):\n        print(len(3), 'added')\n        if len(): pass\n";
  /** As version 1 is written. Every later release must read it. */
  const WRITTEN = `{"typewellBaseline":1}
["cart.py","Cart.add","reportArgumentType","3","1bg51q6"]
["cart.py","Cart.add","reportCallIssue","len","3tvqp1"]
`;

  test('is written, sorted, and makes the check pass', async () => {
    const { check, read } = projectWith({ 'cart.py': CART });
    expect(await check('--write-baseline')).toMatchObject({ status: 0, baselined: 2 });
    expect(read(BASELINE)).toBe(WRITTEN);
    expect(await check('--no-baseline')).toMatchObject({ status: 1, errors: 2 });
  });

  test.each([
    ['lines move', `import os\n\n\n${CART}`],
    [
      'it is reformatted',
      'class Cart:\r\n  def add(self):\r\n    print(\r\n      len((3)),  # Why\r\n      "added",\r\n    )\r\n    if len():\r\n      pass\r\n',
    ],
    ['its function is renamed', CART.replace('add(', 'put(')],
    ['the rest of its statement changes', CART.replace('added', 'put')],
  ])('holds when %s', async (_, text) => {
    expect(await projectWith({ 'cart.py': text, [BASELINE]: WRITTEN }).check()).toMatchObject({
      status: 0,
      baselined: 2,
    });
  });

  test('holds when its accents are saved as letters and marks', async () => {
    const { check, read, write } = projectWith({ 'café.py': 'n: int = "é"\n' });
    await check('--write-baseline');
    write(BASELINE, read(BASELINE).normalize('NFD'));
    expect(await check()).toMatchObject({ status: 0, baselined: 1 });
  });

  test.each([
    ['a second identical error', `${CART}        if len(): pass\n`, 5],
    ['a like error before the old one', CART.replace('        print', '        size = len(3)\n        print'), 3],
    ['another error in the place of a fixed one', CART.replace('len(3)', 'len(4)'), 3],
  ])('does not hide %s', async (_, text, line) => {
    expect(await projectWith({ 'cart.py': text, [BASELINE]: WRITTEN }).check()).toMatchObject({
      status: 1,
      places: [`cart.py:${line}`],
    });
  });

  test('counts what is fixed or deleted, and is pruned of it without taking in what is new', async () => {
    const { check, write, read, cwd } = projectWith({ 'cart.py': CART, 'old.py': 'len()', 'other.py': 'len()' });
    await check('--write-baseline');
    rmSync(join(cwd, 'old.py'));
    write('cart.py', `${CART.replace('len(3), ', '')}missing\n`);
    expect(await check('cart.py')).toMatchObject({ baselined: 1, fixed: 2 });
    expect(await check('cart.py', '--prune-baseline')).toMatchObject({ status: 1, baselined: 1 });
    expect(read(BASELINE).match(/^\["\w+/gm)).toEqual(['["cart', '["other']);
  });

  test('serves a whole repository, from wherever it is checked', async () => {
    const { check, cwd } = projectWith({
      '.git/HEAD': '',
      'a.py': 'len()',
      'm/pyrightconfig.json': '{}',
      'm/b.py': 'def (:',
    });
    await check('--write-baseline');
    expect(existsSync(join(cwd, 'm', BASELINE))).toBe(false);
    expect((await typewell(['check'], { cwd: join(cwd, 'm') })).status).toBe(0);
  });

  test('never takes in a mistake in the settings', async () => {
    const { check } = projectWith({ 'a.py': 'len()', 'pyrightconfig.json': '{"strict": ["scr"]}' });
    expect(await check('--write-baseline')).toMatchObject({ status: 1, places: ['pyrightconfig.json:1'] });
  });

  test.each([
    ['', 'is empty'],
    ['{"typewellBaseline":2}\n', ':1: is of version 2'],
    [`${WRITTEN}<<<<<<< HEAD\n`, ':4: has a merge conflict'],
    [WRITTEN.slice(0, -9), ':3: this line is not'],
    ['{"files": {}}', ':1: must start with'],
  ])('that is broken (%j) is named, and never overwritten', async (text, cause) => {
    const { check, read } = projectWith({ 'cart.py': CART, [BASELINE]: text });
    expect(await check('--write-baseline')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(read(BASELINE)).toBe(text);
  });

  test('holds over MCP, from when it is written', async () => {
    const { cwd, write } = projectWith({ 'cart.py': `${CART}missing\n` });
    const { text } = toolsAt(cwd);
    expect(await text('check')).toMatch(/^3 errors/);
    write(BASELINE, `\ufeff${WRITTEN.replaceAll('\n', '\r\n')}`);
    expect(await text('check')).toMatch(/^1 error.*\nOnly what is not in the baseline/);
  });

  test('holds in an editor, until it goes', async () => {
    const editor = await editorForTest({ files: { 'cart.py': CART, [BASELINE]: WRITTEN } });
    const errors = () =>
      editor.client
        .received('textDocument/publishDiagnostics')
        .at(-1)
        ?.diagnostics.filter(({ severity }) => severity === 1);
    editor.show(`${CART}len()\n`, uriOf('cart.py'));
    await vi.waitFor(() => expect(errors()).toHaveLength(1), 30_000);
    editor.disk.writeFile(`/project/${BASELINE}`, '{"typewellBaseline":1}');
    editor.client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(BASELINE), type: 2 }] });
    await vi.waitFor(() => expect(errors()).toHaveLength(3), 30_000);
  });
});

describe('--add-ignores', () => {
  test('silences each error where a comment changes nothing, and leaves the rest', async () => {
    const lines = [
      [
        '\ufeffa: int = len(3) * ""  # Why  ',
        '\ufeffa: int = len(3) * ""  # Why  # typewell: ignore[reportArgumentType, reportAssignmentType]',
      ],
      ['b: int = """#'],
      ['"""', '"""  # typewell: ignore[reportAssignmentType]'],
      [
        'c: str = len(gone)  # typewell: ignore[reportAssignmentType]',
        'c: str = len(gone)  # typewell: ignore[reportAssignmentType, reportUndefinedVariable]',
      ],
      ['d = gone + \\'],
      ['    1'],
      ['len()', 'len()  # typewell: ignore[reportCallIssue]'],
    ];
    const { check, read, cwd } = projectWith({ 'a.py': lines.map((each) => each[0]).join('\r\n') });
    chmodSync(join(cwd, 'a.py'), 0o755);
    const { mode } = statSync(join(cwd, 'a.py'));
    expect(await check('--add-ignores')).toMatchObject({ status: 1, edited: 1, places: ['a.py:5'] });
    expect([read('a.py'), statSync(join(cwd, 'a.py')).mode]).toEqual([
      lines.map((each) => each.at(-1)).join('\r\n'),
      mode,
    ]);
  });

  test('keeps the bytes of another encoding', async () => {
    const source = '# coding: cp1252\nn: int = "\x80\xe9"';
    const { check, cwd } = projectWith({ 'a.py': Buffer.from(source, 'latin1') });
    expect((await check('--add-ignores')).status).toBe(0);
    expect(readFileSync(join(cwd, 'a.py'), 'latin1')).toBe(`${source}  # typewell: ignore[reportAssignmentType]`);
  });
});

test('--remove-unused-ignores removes just what silences nothing', async () => {
  const lines = [
    ['a = "😀"  # type: ignore[assignment]', 'a = "😀"'],
    ['b = 1  # type: ignore  # noqa', 'b = 1  # noqa'],
    ['c = 1  # noqa # pyright: ignore because of a bug', 'c = 1  # noqa # because of a bug'],
    ['len()  # type: ignore # typewell: ignore[reportCallIssue]', 'len()  # type: ignore'],
    [
      'len()  # pyright: ignore[reportReturnType, reportCallIssue, reportIndexIssue, reportUnhashable]',
      'len()  # pyright: ignore[reportCallIssue]',
    ],
    ['d = 1  # pyright: ignore[reportAny]'],
    ['if False:\n    e = 1  # type: ignore'],
    ['# typewell: ignore\nf = "# type: ignore"', 'f = "# type: ignore"'],
  ];
  const { check, read } = projectWith({ 'a.py': lines.map((each) => each[0]).join('\n') });
  expect(await check('--remove-unused-ignores')).toMatchObject({ status: 0, edited: 1, places: [] });
  expect(read('a.py')).toBe(lines.map((each) => each.at(-1)).join('\n'));
});
