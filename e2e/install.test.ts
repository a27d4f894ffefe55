// The packed package, installed outside the checkout.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { execute, Installation, ROOT, testCommandsOf } from './package/installation.js';
import { packedTarball } from './package/tarball.js';

const installation = new Installation();
beforeAll(async () => installation.install(await packedTarball()));
afterAll(() => installation.remove());

const SUBPATHS = Object.keys(manifest.exports)
  .filter((subpath) => subpath !== './package.json')
  .map((subpath) => `typewell${subpath.slice(1).replace('*', 'server')}`);

function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
}

test('it holds no tests, sources, peers or compiled code', () => {
  const files = filesIn(installation.package).filter((path) => !path.startsWith('dist/typeshed/'));
  expect(new Set(files.map((path) => path.split('/')[0]))).toEqual(
    new Set(['LICENSE', 'README.md', 'package.json', 'bin', 'dist', 'docs', 'schema']),
  );
  expect(files.filter((path) => /\.test\.|\.cache$|\.map$|(?<!\.d)\.ts$/.test(path))).toEqual([]);
  const { packages } = JSON.parse(readFileSync(join(installation.project, 'package-lock.json'), 'utf8'));
  const peers = /\/(pyright|typescript|esbuild|vitest|@aws\/language-server-runtimes)$/;
  expect(Object.keys(packages).filter((path) => peers.test(path) || packages[path].hasInstallScript)).toEqual([]);
});

test.each([
  ['dist/typeshed/LICENSE', 'Apache License'],
  ['dist/cli/LICENSES.txt', '=== vscode-languageserver-textdocument ==='],
  ['dist/cli/LICENSES.txt', '=== zod ==='],
  ['dist/browser/LICENSES.txt', '=== typeshed ==='],
  ['dist/playground/LICENSES.txt', '=== @codemirror/view ==='],
])('%s gives credit', (path, text) => {
  expect(readFileSync(join(installation.package, path), 'utf8')).toContain(text);
});

test('with its dependencies it comes to at most 45 MB', () => {
  const folder = join(installation.project, 'node_modules');
  const bytes = filesIn(folder).reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
  console.log(`${(bytes / 1e6).toFixed(1)} MB installed`);
  expect(bytes).toBeLessThanOrEqual(45e6);
});

test('each dependency is used', () => {
  const shipped = filesIn(installation.package).filter((path) => /^dist\/(cli|lib|types)\//.test(path));
  const code = shipped.map((path) => readFileSync(join(installation.package, path), 'utf8')).join('\n');
  const unused = Object.keys(manifest.dependencies).filter(
    (name) => !new RegExp(`(from |\\()["']${name}["'/]`).test(code),
  );
  // Servers written for Language Server Runtimes import it without naming it as their own dependency.
  expect(unused).toEqual(['vscode-languageserver']);
});

test('every subpath loads, and is one module to `import` and `require`', async () => {
  installation.write(
    'load.cjs',
    `(async () => {
      for (const subpath of ${JSON.stringify(SUBPATHS)}) {
        const [required, imported] = [require(subpath), await import(subpath)];
        for (const name in imported) require('node:assert').equal(required[name], imported[name], name);
      }
      const project = require('typewell').openProject({ files: { 'a.py': 'a = [1]' } });
      console.log(project.typeAt('a.py', { line: 0, character: 0 }).text);
    })();`,
  );
  expect(await execute('node', ['load.cjs'], installation.options)).toEqual({ stdout: 'list[int]\n', stderr: '' });
});

test.each([
  ['nodenext', 'nodenext', ['uses.mts', 'uses.cts']],
  ['node16', 'node16', ['uses.mts', 'uses.cts']],
  ['preserve', 'bundler', ['uses.mts', 'uses.cts']],
])('every subpath has sound types with --module %s', async (module, moduleResolution, files) => {
  const source = `${SUBPATHS.map((subpath, index) => `export * as part${index} from '${subpath}';`).join('\n')}
    import { openProject } from 'typewell';
    import type { Server } from 'typewell/server-interface';
    import { standalone } from 'typewell/runtimes';
    const server: Server = ({ lsp }) => { lsp.onHover(() => null); return () => {}; };
    standalone({ name: 'a', servers: [server] });
    // @ts-expect-error: the types are not \`any\`.
    openProject('.').files().length.toUpperCase();`;
  for (const name of files) installation.write(name, source);
  const typeRoots = [join(ROOT, 'node_modules/@types')];
  const compilerOptions = { module, moduleResolution, strict: true, noEmit: true, typeRoots, types: ['node'] };
  installation.write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
  const tsc = execute(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], { cwd: installation.project });
  expect((await tsc.catch((failure) => failure)).stdout).toBe('');
});

test("a command's compiled code is kept in the user's cache, and a damaged copy is replaced", async () => {
  // Only a run that has worked for a while keeps its code, and a fast machine would be done too soon.
  installation.write('slow.cjs', 'while (process.cpuUsage().user < 300_000);');
  const types = () =>
    execute('node', ['-r', './slow.cjs', installation.executable, 'types', 'main.py'], installation.options);
  const before = filesIn(installation.package);
  const { stdout } = await types();
  const [cache] = filesIn(installation.home).map((path) => join(installation.home, path));
  expect(cache).toMatch(/\.cache\/typewell\/.*-types\.cache$/);

  const { ino } = statSync(cache);
  await types();
  expect(statSync(cache).ino).toBe(ino);

  writeFileSync(cache, readFileSync(cache).fill(0xff, 1000, 100_000));
  expect((await types()).stdout).toBe(stdout);
  expect(statSync(cache).ino).not.toBe(ino);
  expect(filesIn(installation.package)).toEqual(before);
});

describe('with nothing writable', () => {
  beforeAll(() => installation.makeReadOnly());
  testCommandsOf(installation);
});
