// The manual's examples are run as the pages show them, and its links are followed.
import { exec, execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { openProject } from '../src/api/index.js';
import { EXECUTABLE, folderWith, typewell } from './cli/run.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SHOP = join(ROOT, 'examples/shop');
const FENCED = /^```(\w*)\n(.*?)^```/gms;

const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const PAGES = [...markdownIn('.'), ...markdownIn('docs')];
const read = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');
const proseOf = (page) => read(page).replace(FENCED, '');

function blocksIn(language, pages = PAGES) {
  return pages.flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter((block) => block[1] === language)
      .map((block) => ({ page, code: block[2] })),
  );
}

/** A line of three dots stands for any lines. */
function expectOutput(actual, shown) {
  const parts = shown.split(/^\.\.\.\n/m);
  if (parts.length === 1) return expect(actual).toBe(shown);
  const pattern = parts.map((part) => part.replace(/[^\w\s]/g, '\\$&')).join('(?:.*\n)*');
  expect(actual).toMatch(new RegExp(`^${pattern}$`));
}

test("the README's first command prints what it shows", async () => {
  const [{ code: command }] = blocksIn('sh', ['README.md']);
  const [{ code: shown }] = blocksIn('text', ['README.md']);
  const args = command.trim().replace('npm ci && node bin/typewell.js ', '').split(' ');
  expectOutput((await typewell(args, { cwd: ROOT })).stdout, shown);
});

describe.skipIf(process.platform === 'win32')('commands, in examples/shop', () => {
  const examples = blocksIn('console').flatMap(({ page, code }) =>
    [...code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({ page, command, shown })),
  );
  test.each(examples)('$page: $command', async ({ command, shown }) => {
    const script = `typewell() { "$NODE" "$TYPEWELL" "$@"; }; ${command}`;
    const env = { PATH: '', NODE: process.execPath, TYPEWELL: EXECUTABLE };
    const { stdout } = await promisify(exec)(script, { cwd: SHOP, env }).catch((failure) => failure);
    expectOutput(stdout, shown);
  });
});

describe('programs that use the library print what their comments say', () => {
  const examples = blocksIn('js').filter(({ code }) => /from 'typewell';.*console\.log/s.test(code));
  test.each(examples)('$page', async ({ code }) => {
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { cwd: ROOT });
    const shown = [...code.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    expectOutput(stdout, shown.join(''));
  });
});

describe('settings are accepted', () => {
  test.each(blocksIn('toml').filter(({ code }) => code.includes('[tool.typewell]')))('$page', ({ code }) => {
    const folder = folderWith({ 'pyproject.toml': code, 'src/billing/a.py': '', 'tests/b.py': '' });
    expect(openProject(folder).warnings()).toEqual([]);
  });
});

describe('links lead somewhere', () => {
  const anchorsOf = (page) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  test.each(PAGES)('%s', (page) => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test('the README lists every page', () => {
    expect(markdownIn('docs').filter((page) => !read('README.md').includes(`(${page.replace('\\', '/')})`))).toEqual(
      [],
    );
  });
});
