// A repository cannot have what lies outside it, or is not Python, quoted or evaluated.
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { openProject } from '../../src/api/index.js';
import { diskFileSystem } from '../../src/node/disk-file-system.js';
import { nodeHost } from '../../src/node/host.js';
import { Workspace } from '../../src/python/workspace/workspace.js';
import { folderWith, typewell } from '../cli/run.js';
import { SITE, toolsAt, VENV } from '../tools/harness.js';

const SECRETS = /hush|86420/;
const PRIVATE = `"""hush"""
import enum
from dataclasses import dataclass
from typing import Final, Literal, TypedDict
KEY = "hush"
FINAL: Final = b"hush"
PIN = -86420
PAIR = ("hush", f"hush", "hu" "sh" + "")
class Level(enum.Enum):
    TOP = "hush"
@dataclass
class Login:
    word: str = "hush"
class Row(TypedDict):
    id: int
def connect(word="hush", mode: Literal["r", "w"] = "r"):
    """hush"""
    return "hush"
def identify(row: Row):
    return row["id"]
`;
const NAMES = ['KEY', 'FINAL', 'PIN', 'PAIR', 'Level.TOP.value', 'Login', 'Login.__init__', 'connect', 'connect()'];
const prying = (module: string) => `import ${module} as m\n${NAMES.map((name) => `reveal_type(m.${name})\n`).join('')}`;
const under = (folder: string, files: object) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** `app` is the repository. Its `links` map names within it to their targets. */
function machineWith(files: Record<string, string>, links: Record<string, string> = {}, others = {}) {
  const top = folderWith({
    'outside/cred': 'aws_secret_access_key = hush/123abc\n',
    'outside/private.py': `${PRIVATE}wrong: int = "hush"\n`,
    'app/.env': 'KEY = "hush"\nwrong: int = "hush"\n',
    ...others,
    ...under('app', { 'ok.py': '', ...files }),
  });
  const app = join(top, 'app');
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(join(app, name)), { recursive: true });
    symlinkSync(target.replace(/^\//, `${top}/`), join(app, name));
  }
  return { top, app };
}

/** All that the command line, the library and the tools say of `file`. */
async function answersAbout(app: string, file: string, module?: string): Promise<string> {
  const lines = [['check'], ['check', file], ['types', file], ['types', '--json', '.', file]];
  if (module) lines.push(['show', `${module}.connect`], ['show', '--json', module]);
  const outputs = await Promise.all(lines.map((args) => typewell(args, { cwd: app })));
  const { ask } = toolsAt(app);
  const replies = [await ask('check'), await ask('check', { paths: [file] }), await ask('type_at', { file, line: 2 })];
  for (const name of module ? ['', '.KEY', '.connect', '.Level', '.Login'] : [])
    replies.push(await ask('describe', { name: module + name }));
  const project = openProject(app);
  const results = project.files().map((path) => [project.textOf(path), project.diagnosticsOf(path)]);
  return JSON.stringify([outputs, replies, results]);
}

const CHECK = ['check', '--output-format', 'concise'];

describe.skipIf(process.platform === 'win32')('a repository reads only its own', () => {
  test.each([
    ['a file outside that is not Python', 'a.py', '../outside/cred', 'that leads outside the project'],
    ['Python outside', 'a.py', '../outside/private.py', 'that leads outside the project'],
    ['a file of its own that is not Python', 'a.py', '.env', 'to a file that is not Python'],
    ['that file, under a name with no extension', 'run', '.env', 'to a file that is not Python'],
  ])('a link to %s is skipped', async (_, name, target, reason) => {
    const { top, app } = machineWith({}, { [name]: target });
    expect(await answersAbout(app, name)).not.toMatch(SECRETS);
    expect((await typewell([...CHECK, name], { cwd: app })).stdout).toContain(`Skipped a link ${reason}`);
    expect((await typewell(['check', 'app', `app/${name}`], { cwd: top })).stdout).not.toMatch(SECRETS);
    expect(() => openProject(app).textOf(name)).toThrow(reason);
  });

  test.each([{}, { 'outside/pyproject.toml': '[tool.typewell]', 'outside/.git/HEAD': '', 'app/.git/HEAD': '' }])(
    'a link to a folder outside is skipped, even when it is named',
    async (others) => {
      const { app } = machineWith({}, { door: '../outside' }, others);
      expect(await answersAbout(app, 'door/private.py')).not.toMatch(SECRETS);
      expect((await typewell(['check', 'door', 'ok.py'], { cwd: app })).stdout).toMatch(/^door:.*leads outside/);
    },
  );

  test.each(['../outside/cred', '../outside', '../outside/*.py', '.env'])('include cannot name %s', async (entry) => {
    const { app } = machineWith({ 'pyrightconfig.json': JSON.stringify({ include: [entry, 'ok.py'] }) });
    expect(await answersAbout(app, 'ok.py')).not.toMatch(SECRETS);
    const { status, stdout } = await typewell(CHECK, { cwd: app });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/lies outside the project|file that is not Python/)]);
  });

  test.each([
    [{ 'pyrightconfig.json': '{"extends": "../outside/keys.json"}' }, {}],
    [{}, { 'pyrightconfig.json': '../outside/keys.json' }],
  ])('a file outside that is read as settings is not quoted', async (files, links) => {
    const { app } = machineWith(files, links, { 'outside/keys.json': '{\n"hush": 1, "pythonVersion": "hush"}' });
    const answers = await answersAbout(app, 'ok.py');
    expect(answers).not.toMatch(SECRETS);
    expect(answers).toMatch(/json:2:1: error: There is a mistake here/);
  });

  test('an import of a link to a file that is not Python gives no value', async () => {
    const { app } = machineWith({ 'a.py': 'from cfg import KEY\nreveal_type(KEY)\n' }, { 'cfg.py': '.env' });
    expect(await answersAbout(app, 'a.py', 'cfg')).not.toMatch(SECRETS);
  });

  const settings = (table: object) => ({ 'pyrightconfig.json': JSON.stringify(table) });
  test.each([
    ['extraPaths', settings({ extraPaths: ['../outside'] }), {}, 'private'],
    ['extraPaths above it', settings({ extraPaths: ['/', '..'] }), {}, 'outside.private'],
    ['stubPath', settings({ stubPath: '../outside' }), { 'private.pyi': '../outside/private.py' }, 'private'],
    ['an execution environment', settings({ executionEnvironments: [{ root: '..' }] }), {}, 'outside.private'],
    ['a linked file', {}, { 'private.py': '../outside/private.py' }, 'private'],
    ['a linked folder', {}, { door: '../outside' }, 'door.private'],
    ['a .pth file that it ships', { ...VENV, [`${SITE}/a.pth`]: '../../../../../outside' }, {}, 'private'],
    ['a link among packages that it ships', VENV, { [`${SITE}/private.py`]: '/outside/private.py' }, 'private'],
  ])('Python reached through %s gives types, and no values or text', async (_, files, links, module) => {
    const uses = 'text: str = m.identify({"id": 1})\nm.connect(mode="r")\nm.connect(mode="x")\n';
    const { top, app } = machineWith({ ...files, 'a.py': prying(module) + uses }, links);
    const answers = await answersAbout(app, 'a.py', module);
    expect(answers.match(/.{0,80}(?:hush|86420).{0,20}/g)).toBeNull();
    const found = openProject(app).diagnosticsOf('a.py');
    expect(found[0]!.message).toMatch(/ is "str"$/);
    expect(found.filter(({ severity }) => severity === 'error').map(({ location }) => location.start.line)).toEqual([
      10, 12,
    ]);
    const reply = await toolsAt(app).ask('type_at', { file: join(top, 'outside/private.py'), line: 5 });
    expect(reply.text).toContain('is outside the project');
  });

  const library = { 'private.py': PRIVATE };
  test.each([
    [
      'a sibling in the repository',
      settings({ extraPaths: ['../lib'] }),
      {},
      { '.git/HEAD': '', ...under('lib', library) },
    ],
    [
      'a link within the repository',
      {},
      { 'private.py': '/lib/private.py' },
      { '.git/HEAD': '', ...under('lib', library) },
    ],
    [
      'an editable install',
      { ...VENV, [`${SITE}/a.pth`]: '../../../../../lib/src' },
      {},
      { 'lib/pyproject.toml': '', ...under('lib/src', library) },
    ],
    ['a linked environment', {}, { '.venv': '/envs/.venv' }, under('envs', { ...VENV, ...under(SITE, library) })],
    [
      "a file linked from an installer's store",
      VENV,
      { [`${SITE}/private.py`]: '/store/private.py' },
      under('store', { ...library, 'private-1.dist-info/RECORD': '' }),
    ],
  ])('%s is read in full', async (_, files, links, others) => {
    const { app } = machineWith({ ...files, 'a.py': prying('private') }, links, others);
    const { status, stdout } = await typewell(CHECK, { cwd: app });
    expect([status, stdout]).toEqual([0, expect.stringContaining(`"Literal[b'hush']"`)]);
    expect(await toolsAt(app).text('describe', { name: 'private.connect' })).toContain('\nhush');
  });

  test('a folder that the user names, or reaches through a link of their own, is theirs', async () => {
    const { top, app } = machineWith({}, { 'a.py': '../outside/private.py' });
    expect((await typewell([...CHECK, '.', '../outside'], { cwd: app })).stdout).toMatch(/^a.py:21:14: error/m);
    symlinkSync('outside', join(top, 'alias'));
    expect(openProject(join(top, 'alias')).diagnosticsOf('private.py')).toHaveLength(1);
  });

  test('a repository of dotfiles does not make all of the home folder the project', async () => {
    const { top, app } = machineWith({}, { 'a.py': '../outside/private.py' }, { '.git/HEAD': '' });
    const env = { HOME: top, XDG_CACHE_HOME: folderWith({}) };
    expect((await typewell(CHECK, { cwd: app, env })).stdout).toContain('leads outside the project');
  });

  test('a file that becomes a link to the outside is veiled from then on', async () => {
    const { top, app } = machineWith({ 'a.py': prying('private'), 'private.py': PRIVATE });
    const { text } = toolsAt(app);
    expect(await text('check')).toMatch(SECRETS);
    rmSync(join(app, 'private.py'));
    symlinkSync(join(top, 'outside/private.py'), join(app, 'private.py'));
    expect(await text('check')).not.toMatch(SECRETS);
  });

  test('the cache does not hand on what a run with more folders saw', async () => {
    const { app } = machineWith({ ...settings({ extraPaths: ['../outside'] }), 'a.py': prying('private') });
    const check = async (...paths: string[]) => (await typewell([...CHECK, ...paths], { cwd: app })).stdout;
    for (let round = 0; round < 2; round++) {
      expect(await check('.', '../outside')).toMatch(/^a.py.*hush/m);
      expect(await check('.')).not.toMatch(SECRETS);
    }
  });

  test('no file is resolved that its folder shows to be no link', () => {
    const names = Array.from({ length: 50 }, (_, index) => `pkg${index % 5}/m${index}.py`);
    const root = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
    for (const namedPaths of [[root], names.map((name) => join(root, name))]) {
      const realPath = vi.fn(diskFileSystem.realPath);
      const workspace = new Workspace({ ...nodeHost(), fileSystem: { ...diskFileSystem, realPath } }, { namedPaths });
      expect(workspace.sourceFiles(namedPaths).files.map((path) => workspace.readText(path))).toHaveLength(50);
      expect(realPath.mock.calls.filter(([path]) => path.endsWith('.py'))).toEqual([]);
    }
  });
});
