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
