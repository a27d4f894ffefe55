import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, typewell } from '../cli/run.js';
import { dedent } from '../literate.js';

vi.setConfig({ testTimeout: 120_000 });

const MAIN = dedent(`
  def typed(size: int) -> int:
      double = size * 2
      return double

  def seen(name):
      return name

  def lost(thing):
      part = thing.part
      return part

  seen("a")
`);

const json = async (cwd: string, ...args: string[]) =>
  JSON.parse((await typewell(['coverage', '--json', ...args], { cwd })).stdout);

test('expressions are graded, and unknowns are traced to their cause', async () => {
  expect((await typewell(['coverage'], { cwd: folderWith({ 'main.py': MAIN }) })).stdout).toMatchInlineSnapshot(`
    "Expressions  Declared  Inferred  Observed  Unknown  File
             14     21.4%     28.5%     14.2%    35.7%  main.py
             14     21.4%     28.5%     14.2%    35.7%  Total

    Unknown  Observed  Cause
          5         0  main.py:8:10: parameter thing of lost
          0         2  main.py:5:10: parameter name of seen

    50.0% of 14 expressions have a declared or inferred type.
    "
  `);
});

test('each kind of cause is named', async () => {
  const main = dedent(`
    from nowhere import it
    class Box:
        def __init__(self):
            self.rows = []
        def first(self):
            return self.rows[0]
    it.a, Box().first().b
  `);
  const { causes } = await json(folderWith({ 'main.py': main }));
  expect(causes.map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
    'attribute Box.rows',
    'import it',
    'return Box.first',
  ]);
});

test('--fail-under compares what is declared or inferred', async () => {
  const cwd = folderWith({ 'main.py': MAIN });
  const { score } = await json(cwd);
  expect(await typewell(['coverage', '--fail-under', String(Math.floor(score))], { cwd })).toMatchObject({ status: 0 });
  const failed = await typewell(['coverage', '--fail-under', String(Math.floor(score) + 1)], { cwd });
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringContaining('which is under') });
  expect(await typewell(['coverage', '--fail-under', '101'], { cwd })).toMatchObject({ status: 2 });
});

test('--html never takes a source for its page', async () => {
  const cwd = folderWith({ 'main.py': MAIN });
  expect(await typewell(['coverage', '--html', 'main.py'], { cwd })).toMatchObject({ status: 2 });
  expect(readFileSync(join(cwd, 'main.py'), 'utf8')).toBe(MAIN);
});

const LIBRARY = {
  'lib/__init__.py': 'import os\nfrom ._core import Client, connect\nLIMIT = 3\ncache = {}\n',
  'lib/_core.py': dedent(`
    class Client:
        retries: list
        def __init__(self, host: str):
            self.host = host
            self.port = int(host)
            self._secret = None
        def close(self):
            return True
        def _reset(self, how): ...
    def connect(host: str, timeout) -> Client: ...
    def hidden(a): ...
  `),
};

test('--public judges what a package offers', async () => {
  const { symbols, total } = await json(folderWith(LIBRARY), '--public', 'lib');
  expect(symbols.map(({ name, grade, lacks }) => `${name}: ${grade} ${lacks}`.trim())).toMatchInlineSnapshot(`
    [
      "lib.LIMIT: declared",
      "lib.cache: unknown it has no annotation",
      "lib.Client: declared",
      "lib.Client.retries: unknown the annotation of \`retries\` is not fully known",
      "lib.Client.__init__: declared",
      "lib.Client.host: declared",
      "lib.Client.port: inferred it has no annotation",
      "lib.Client.close: inferred the return has no annotation",
      "lib.connect: unknown \`timeout\` has no annotation",
    ]
  `);
  expect(total.declared).toBe(symbols.filter(({ lacks }) => !lacks).length);
});

test('--verifytypes passes only a complete package with py.typed', async () => {
  const complete = { 'lib/__init__.py': 'from nowhere import Thing\ndef f(a: Thing) -> None: ...\n__all__ = ["f"]\n' };
  const verify = (files, ...flags) => typewell(['check', '--verifytypes', 'lib', ...flags], { cwd: folderWith(files) });
  const marked = { ...complete, 'lib/py.typed': '' };
  expect(await verify(marked, '--ignoreexternal')).toMatchObject({ status: 0 });
  expect(await verify(complete, '--ignoreexternal')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no py.typed'),
  });
  const { status, stdout } = await verify(marked, '--outputjson');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).typeCompleteness).toMatchObject({
    completenessScore: 0,
    exportedSymbolCounts: { withUnknownType: 1 },
  });
});
