// Random monorepos on a real disk. Nothing about a file may depend on what else is checked, or in what order.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileChecker } from '../../src/cli/check/findings.js';
import { nodeHost } from '../../src/node/host.js';
import { Workspace, type WorkspaceOptions } from '../../src/python/workspace/workspace.js';
import { folderWith, typewell } from '../cli/run.js';

const SITE = '.venv/lib/python3.12/site-packages';
const SETTINGS = [
  '',
  '[tool.pyright]\ntypeCheckingMode = "off"',
  '[tool.pyright]\ntypeCheckingMode = "strict"\npythonVersion = "3.10"',
  '[tool.typewell]\nexclude = ["gen"]\nextraPaths = [".."]',
  '[tool.typewell]\ninclude = ["src"]\nreportAssignmentType = "warning"',
  '[tool.typewell]\nexecutionEnvironments = [{ root = "src", reportMissingImports = false }]',
];
const NAMES = ['app', 'demo', 'zdemo', 'lib'];

const member = fc.record({
  settings: fc.constantFrom(...SETTINGS),
  isInsidePrevious: fc.boolean(),
  hasEnvironment: fc.boolean(),
  isEditable: fc.boolean(),
  isLinked: fc.boolean(),
  repository: fc.constantFrom(undefined, undefined, '.git', 'gen/.git'),
});
const monorepo = fc.record({
  names: fc.shuffledSubarray(NAMES, { minLength: NAMES.length }),
  members: fc.array(member, { minLength: NAMES.length, maxLength: NAMES.length }),
  order: fc.array(fc.nat(), { minLength: 40, maxLength: 40 }),
});

/** The first member is the root, and has an environment. */
function write({ names, members }): string {
  const imports = names.map((name) => `import ${name}_code\n`).join('');
  const source = `${imports}import installed, tomllib\nn: int = ""\ndef f(a): ...\n`;
  const files = { '.git/HEAD': '' };
  const [environments, editable, links] = [[], [], []];
  let folder = '';
  for (const [index, { settings, ...traits }] of members.entries()) {
    folder = index === 0 ? '' : `${traits.isInsidePrevious ? folder : ''}${names[index]}/`;
    files[`${folder}pyproject.toml`] = settings;
    for (const file of [`src/${names[index]}_code/__init__.py`, 'gen/made.py']) files[folder + file] = source;
    if (index === 1) files[`${folder}src/tool.py`] = `# /// script\n# requires-python = "<3.11"\n# ///\n${source}`;
    if (traits.repository) files[`${folder}${traits.repository}/HEAD`] = '';
    if (traits.hasEnvironment || index === 0) environments.push(folder);
    if (traits.isEditable) editable.push(`${folder}src`);
    if (traits.isLinked) links.push([`${folder}src`, `to_${names[index]}`]);
  }
  for (const each of environments) {
    files[`${each}.venv/pyvenv.cfg`] = 'version = 3.12.0';
    files[`${each}${SITE}/installed.py`] = '';
    files[`${each}${SITE}/own.pth`] = editable
      .map((path) => `../../../../${each.replace(/[^/]+/g, '..')}${path}`)
      .join('\n');
  }
  const root = folderWith(files);
  for (const [target, name] of links) symlinkSync(target, join(root, name));
  symlinkSync('gen/made.py', join(root, 'alias.py'));
  return root;
}

const open = (options: WorkspaceOptions) => new Workspace({ ...nodeHost(), variables: {} }, options);

function shuffled(items: readonly string[], order: number[]): string[] {
  return items
    .map((item, at) => ({ item, rank: order[at] }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

test("a file's project is the same whatever was asked before, in an editor and in a shell", () => {
  const ownerOf = (workspace: Workspace, path: string) => {
    const { root, settings, environment, target, searchPaths } = workspace.projectOf(path);
    return JSON.stringify({ root, settings, environment, target, searchPaths });
  };
  fc.assert(
    fc.property(monorepo, (plan) => {
      const root = write(plan);
      for (const options of [{ workingFolder: root }, { folders: [root] }]) {
        const workspace = open(options);
        const { files } = open(options).sourceFiles([root]);
        const libraries = [`${root}/${SITE}/installed.py`, `${workspace.host.typeshed}/stdlib/tomllib.pyi`];
        for (const path of shuffled([...files, ...libraries], plan.order)) {
          expect(ownerOf(workspace, path), path).toBe(ownerOf(open(options), path));
          const { finder } = workspace.projectOf(path);
          for (const name of ['installed', 'tomllib'])
            finder.resolveImport(finder.moduleAt(path), { leadingDots: 0, nameParts: [name] });
        }
      }
    }),
    { seed: 15, numRuns: 40 },
  );
}, 120_000);

test('the check of the whole is the union of the checks of each file', () => {
  fc.assert(
    fc.property(monorepo, (plan) => {
      const workingFolder = write(plan);
      const whole = open({ workingFolder });
      const files = shuffled(whole.sourceFiles().files, plan.order);
      const checker = new FileChecker(whole);
      const alone = files.flatMap((path) => {
        const workspace = open({ workingFolder, namedPaths: [path] });
        return workspace.unexcludedFiles([path]).files.flatMap((file) => new FileChecker(workspace).check(file));
      });
      expect(alone.length).toBeGreaterThan(0);
      expect(files.flatMap((path) => checker.check(path))).toEqual(alone);
    }),
    { seed: 16, numRuns: 12 },
  );
}, 120_000);

test.each(fc.sample(monorepo, { seed: 17, numRuns: 2 }))(
  'threads, shards and the order of the paths change nothing (%#)',
  async (plan) => {
    const cwd = write(plan);
    const run = async (...args: string[]) =>
      JSON.parse((await typewell(['check', '--json', ...args], { cwd })).stdout).diagnostics;
    const whole = await run('--threads', '1');
    expect(whole.length).toBeGreaterThan(0);
    expect(await run('--threads', '3')).toEqual(whole);
    expect([
      ...(await run('--shard', '1/3')),
      ...(await run('--shard', '2/3')),
      ...(await run('--shard', '3/3')),
    ]).toEqual(whole);
    expect(await run(...shuffled(open({ workingFolder: cwd }).sourceFiles().files, plan.order))).toEqual(whole);
  },
  120_000,
);
