// The library as others get it: by its name, through its declarations, and bundled for a browser.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { folderWith } from '../cli/run.js';
import { SAMPLE } from './sample.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

test('the codemod renames a method with its overrides, and lists the doubtful call', async () => {
  const extra = '\ufefffrom shop import Store\r\nkeep = Store[str]().save\r\nkeep("😀")\r\n';
  const folder = folderWith({ ...SAMPLE, 'extra.py': extra });
  const script = join(ROOT, 'examples/rename-method.mjs');
  const { stdout } = await promisify(execFile)(process.execPath, [script, folder, 'shop.Store.save', 'put', '--write']);
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  expect(read('main.py')).toBe(SAMPLE['main.py'].replace(/(shelf|numbers|logged)\.save/g, '$1.put'));
  expect(read('shop/store.py')).toBe(SAMPLE['shop/store.py'].replace(/save(?!\(self, path)/g, 'put'));
  expect(read('extra.py')).toBe(extra.replace('save', 'put'));
  expect(stdout.match(/^check by hand.*/gm)).toEqual(['check by hand: main.py:9, on Unknown']);
});

test('the other codemod makes parameters keyword-only, or else says why it writes nothing', async () => {
  const base = 'class Base:\n    def __init__(self, a, b=1): ...\n';
  const uses =
    'from base import Base\nclass Own(Base):\n    def __init__(self, c):\n        super().__init__(c, (2))\n';
  const [sure, unsure] = [`${uses}Base(1, b=2), Own(3)\n`, `${uses}Base(*[1])\n`];
  const folders = [sure, unsure].map((text) => folderWith({ 'base.py': base, 'uses.py': text }));
  const run = (folder) =>
    promisify(execFile)(process.execPath, [join(ROOT, 'examples/keyword-only.mjs'), folder, 'base.Base', '--write']);
  const textsIn = (folder) => ['base.py', 'uses.py'].map((name) => readFileSync(join(folder, name), 'utf8'));
  await run(folders[0]);
  expect(textsIn(folders[0])).toEqual([
    base.replace('self, a', 'self, *, a'),
    sure.replace('(c, (2))', '(a=c, b=(2))').replace('Base(1', 'Base(a=1'),
  ]);
  await expect(run(folders[1])).rejects.toMatchObject({ stderr: 'uses.py:5: its parameter cannot be told\n' });
  expect(textsIn(folders[1])).toEqual([base, unsure]);
});

test('its declarations name nothing of the engine', () => {
  const files = new Set([join(ROOT, 'src/api/model.ts'), join(ROOT, 'src/api/error.ts')]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/from '(.*)\.js'/g))
      files.add(join(dirname(file), `${path}.ts`));
  }
  expect([...files].slice(2).map((file) => relative(ROOT, file))).toEqual([join('src/python/inspect/data.ts')]);
});

test('its core runs with nothing of Node', async () => {
  const contents = `
    import { openProjectOn } from './src/api/open.js';
    import { memoryHost } from './src/python/modules/memory-host.js';
    const project = openProjectOn(memoryHost(stubs), { files: { 'a.py': 'words = "a b".split()' } });
    report(project.resolveName('a.words').type.qualifiedName);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: 'browser',
    write: false,
  });
  const { fileSystem, typeshed } = nodeHost();
  const reported = [];
  const report = (name) => reported.push(name);
  runInNewContext(outputFiles[0].text, { stubs: { fileSystem, typeshed }, report, TextDecoder, TextEncoder });
  expect(reported).toEqual(['builtins.list']);
});
