// The official MCP client and `typewell mcp`, on rich as a project whose environment holds pandas and Django.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const PACKAGES = ['rich==15.0.0', 'pandas==3.0.6', 'numpy==2.4.6', 'django==5.2.20'];
const typewell = fileURLToPath(new URL('../bin/typewell.js', import.meta.url));
const manual = readFileSync(new URL('../docs/agents.md', import.meta.url), 'utf8');
const STATED_CAP = Number(/at most ([\d,]+) characters/.exec(manual)[1].replace(',', ''));

const top = realpathSync(mkdtempSync(join(tmpdir(), 'typewell-mcp-')));
const root = join(top, 'project');
let [client, site] = [];

async function connect(options = {}, start = {}) {
  const connected = new Client({ name: 'test', version: '1' }, options);
  await connected.connect(
    new StdioClientTransport({ command: process.execPath, args: [typewell, 'mcp'], cwd: root, ...start }),
  );
  return connected;
}

async function call(name, input = {}, options = {}) {
  const result = await client.callTool({ name, arguments: input }, { timeout: 150_000, ...options });
  const size = JSON.stringify(result).length;
  expect(size, `${name} ${JSON.stringify(input)}`).toBeLessThanOrEqual(STATED_CAP);
  return { text: result.content[0].text, data: result.structuredContent, isError: result.isError, size };
}

const itemsOf = ({ data }) => data.groups.flatMap(({ items }) => items);

beforeAll(async () => {
  const python = join(root, '.venv/bin/python');
  execFileSync('python3', ['-m', 'venv', join(root, '.venv')]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--no-deps', '--no-compile', ...PACKAGES]);
  site = execFileSync(python, ['-c', 'import site; print(site.getsitepackages()[0], end="")'], { encoding: 'utf8' });
  renameSync(join(site, 'rich'), join(root, 'rich'));
  client = await connect();
});
afterAll(async () => {
  await client?.close();
  rmSync(top, { recursive: true, force: true });
});

test('every tool is listed as read-only, and answers', async () => {
  const lines = readFileSync(join(root, 'rich/console.py'), 'utf8').split('\n');
  const line = lines.findIndex((code) => code.includes('render_options = self.options.update(')) + 1;
  const questions = {
    type_at: [{ file: 'rich/console.py', line, text: 'render_options' }, 'render_options: ConsoleOptions'],
    describe: [{ name: 'Console.print' }, /def print\(self, \*objects: Any.*Print to the console/s],
    find_calls: [
      { name: 'Console.render_lines' },
      /rich\/panel\.py\n {2}\d+ in Panel.__rich_console__: console\.render_lines\(/,
    ],
    find_references: [{ name: 'rich.style.Style.null' }, /\d+ declaration: def null/],
    preview_edit: [{ name: 'rich.style.Style.null', newName: 'blank' }, /would change/],
    check: [
      { paths: ['draft.py'], text: 'from rich.table import Table\nTable().add_colum("a")' },
      'did you mean "add_column"',
    ],
    environment: [{}, /Environment: .*\.venv.*pandas 3\.0\.6/s],
  };
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(questions));
  for (const { name, annotations, description, outputSchema } of tools) {
    // The client holds every reply to it.
    expect(outputSchema.properties).toHaveProperty('groups');
    expect(annotations.readOnlyHint).toBe(true);
    expect(description).toContain('Use it');
    const reply = await call(name, questions[name][0]);
    expect(reply).toMatchObject({ isError: false, text: expect.stringMatching(questions[name][1]) });
    expect(itemsOf(reply).length + (reply.data.signatures?.length ?? 0)).toBeGreaterThan(0);
  }
});

test('a client of the protocol of 2026 is served too', async () => {
  const modern = await connect({ versionNegotiation: { mode: { pin: '2026-07-28' } } });
  onTestFinished(() => modern.close());
  const { structuredContent } = await modern.callTool({ name: 'describe', arguments: { name: 'len' } });
  expect(structuredContent.name).toBe('builtins.len');
});

test('an edit, a new file and a deletion show in the very next answer', async () => {
  const [text, user] = [join(root, 'rich/text.py'), join(root, 'user.py')];
  const original = readFileSync(text, 'utf8');
  const callers = async () =>
    (await call('find_calls', { name: 'rich.text.Text.copy' })).data.groups.map(({ file }) => file);
  const typeOfSize = async () => itemsOf(await call('type_at', { file: 'user.py', line: 2, text: 'size' }))[0].type;
  expect(await callers()).not.toContain('user.py');

  writeFileSync(user, 'from rich.text import Text\nsize = Text().copy().cell_len\n');
  expect(await callers()).toContain('user.py');
  expect(await typeOfSize()).toBe('int');
  writeFileSync(text, original.replace('def cell_len(self) -> int', 'def cell_len(self) -> str'));
  expect(await typeOfSize()).toBe('str');
  writeFileSync(text, original);
  expect(await typeOfSize()).toBe('int');

  rmSync(text);
  expect((await call('check', { paths: ['user.py'] })).text).toContain('Cannot find the module "rich.text"');
  writeFileSync(text, original);
  rmSync(user);
  expect(await callers()).not.toContain('user.py');
});

test('paths outside the project are refused, and so is bad input', async () => {
  writeFileSync(join(top, 'secret.py'), 'TOKEN = "hush"');
  symlinkSync(join(top, 'secret.py'), join(root, 'link.py'));
  onTestFinished(() => rmSync(join(root, 'link.py')));
  for (const file of [join(top, 'secret.py'), '../secret.py', 'link.py']) {
    for (const reply of [await call('type_at', { file, line: 1 }), await call('check', { paths: [file] })])
      expect(reply).toMatchObject({ isError: true, text: expect.stringContaining('is outside the project') });
  }
  expect(await call('type_at', { file: 'rich/text.py', line: 0 })).toMatchObject({
    isError: true,
    text: expect.stringContaining('/line'),
  });
  expect(await call('describe', { name: 'x', ['y'.repeat(50_000)]: 1 })).toMatchObject({ isError: true });
});

test('no reply about pandas or Django exceeds the stated cap, and pages add up', async () => {
  const sizes = [];
  async function allPages(name, input) {
    const items = [];
    for (let offset = 0; offset !== undefined; ) {
      const page = await call(name, { ...input, offset });
      expect(page.isError, page.text).toBe(false);
      sizes.push(page.size);
      items.push(...itemsOf(page));
      expect(page.data.remaining).toBe(page.data.total - items.length);
      offset = page.data.nextOffset;
    }
    return items;
  }
  const nameIn = (member) => /^(?:(?:async def|def|class|module|property|type) )?(\w+)/.exec(member)[1];
  for (const holder of ['pandas', 'pandas.DataFrame', 'django.db.models', 'django.forms']) {
    const members = await allPages('describe', { name: holder });
    expect(members.length).toBeGreaterThan(50);
    for (const name of new Set(members.map(nameIn))) await allPages('describe', { name: `${holder}.${name}` });
    await allPages('describe', { name: holder, members: '' });
  }
  await allPages('describe', { name: 'pandas.read_csv', part: 'docstring' });
  const paths = [join(site, 'pandas/core/frame.py'), join(site, 'django/db/models/sql')];
  expect((await allPages('find_calls', { name: 'isinstance', paths })).length).toBeGreaterThan(150);
  expect((await allPages('find_references', { name: 'pandas.DataFrame', paths })).length).toBeGreaterThan(150);
  await allPages('check', { paths });
  expect(Math.max(...sizes)).toBeGreaterThan(0.9 * STATED_CAP);
  console.log(`${sizes.length} replies; the largest has ${Math.max(...sizes)} characters`);
});

test('a long call reports progress, lets others pass, and can be cancelled', async () => {
  const abort = new AbortController();
  let onprogress = (_) => {};
  const progress = new Promise((resolve) => {
    onprogress = resolve;
  });
  const long = expect(
    call('check', { paths: [join(site, 'pandas')] }, { onprogress, signal: abort.signal }),
  ).rejects.toThrow();
  expect((await progress).total).toBeGreaterThan(1000);
  expect((await call('describe', { name: 'len' })).isError).toBe(false);
  abort.abort();
  await long;
  expect((await call('environment', { module: 'pandas' })).data.isFound).toBe(true);
});

test('it ends with its input, and does not take the home folder for a project', async () => {
  const run = (args) =>
    spawnSync(process.execPath, [typewell, 'mcp', ...args], { cwd: top, env: {}, input: '', encoding: 'utf8' });
  expect(run([root])).toMatchObject({ status: 0, stdout: '' });
  const atHome = await connect({}, { cwd: top, env: { HOME: top }, stderr: 'ignore' });
  onTestFinished(() => atHome.close());
  expect(await atHome.callTool({ name: 'check', arguments: {} })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("Name the project's folder") }],
  });
  expect(run(['absent'])).toMatchObject({ status: 2, stderr: expect.stringContaining('is not a folder') });
});
