// The `.vsix`, installed in real VS Code and used as a person would. The tests of one window follow each other.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, onTestFailed, test } from 'vitest';
import { launchOptions } from './browser/launch-options.mjs';
import { execute, ROOT } from './package/installation.js';
import { program } from './package/programs.js';
import { released } from './package/release.js';
import { CodeServer } from './vscode/code-server.js';
import { clickOnce, eventually, persistently, Window } from './vscode/window.js';

const STORE = `class Store:
    def save(self, item: str) -> int:
        """Keeps an item, and gives its number."""
        return len(item)
`;
const MAIN = `from store import Store

store = Store()
number = store.save("tea")
label: str = number


def describe(size):
    return [size, number]

`;
const cell = (source) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });
const NOTEBOOK = {
  cells: [cell('from store import Store\nsaved = Store().save("a")'), cell('saved.upper()')],
  metadata: { language_info: { name: 'python' } },
  nbformat: 4,
  nbformat_minor: 4,
};

const SLOW = { timeout: 400_000 };

let server: CodeServer;
let browser: Browser;
let window: Window;

function writeEnvironment(path: string, version: string): void {
  server.write(`${path}/pyvenv.cfg`, `version = ${version}.0\n`);
  server.write(`${path}/lib/python${version}/site-packages/installed.py`, '');
}

const problems = () => window.textOf('.markers-panel .marker-message-line');
const status = () => window.textOf(window.status);
const userSettings = () => JSON.parse(server.read('data/User/settings.json'));

beforeAll(async () => {
  server = new CodeServer();
  await server.install(process.env.VSIX ?? (await released('.vsix')));
  await server.start();
  const options = launchOptions();
  browser = await chromium.launch({
    ...options,
    args: [...options.args, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
});
beforeEach(({ task }) => onTestFailed(() => window.photograph(`failed ${task.name}`)));
afterAll(async () => {
  await browser?.close();
  await server?.remove();
});

describe('with no other extension', SLOW, () => {
  beforeAll(async () => {
    server.write('shop/store.py', STORE);
    server.write('shop/main.py', MAIN);
    server.write('shop/notes.ipynb', JSON.stringify(NOTEBOOK));
    server.write('shop/.vscode/settings.json', '{ "python.defaultInterpreterPath": "./chosen" }');
    writeEnvironment('shop/.venv', '3.12');
    writeEnvironment('shop/chosen', '3.13');
    window = await Window.open(browser, server, 'shop');
  });
  afterAll(() => window.page.close());

  test("a workspace's settings count only once it is trusted", async () => {
    await eventually(status).toBe('Typewell: 3.12 (.venv)');
    await window.trust();
    await window.openFile('main.py');
    await eventually(status).toBe('Typewell: 3.13 (chosen)');
  });

  test('a diagnostic', async () => {
    await window.command('Problems: Focus on Problems View');
    await eventually(problems).toMatch(/"str".*"int"|"int".*"str"/);
    await eventually(() => window.page.locator('.squiggly-error').count()).toBe(1);
  });

  test('an inlay hint', async () => {
    await eventually(() => window.textOf('.view-lines')).toContain('number: int = store.save(item="tea")');
  });

  test('a hover', async () => {
    await persistently(async () => {
      await window.goTo(4, 17);
      await window.command('Show or Focus Hover');
      await window.page.locator('.monaco-hover', { hasText: 'Keeps an item' }).waitFor();
    });
    await eventually(() => window.textOf('.monaco-hover')).toContain('def save(item: str) -> int');
    await window.photograph('hover');
  });

  test('why an expression has its type', async () => {
    server.write('shop/caller.py', 'from main import describe\ndescribe(b"large")\n');
    await persistently(async () => {
      await window.goTo(9, 14);
      await window.command('Typewell: Why This Type?');
      await window.page.locator('.quick-input-title', { hasText: 'bytes (observed)' }).waitFor();
    });
    await eventually(() => window.textOf('.quick-input-list')).toContain('size of describe is passed b"large"');
    await window.photograph('why');
    await window.page.keyboard.press('Enter');
    await eventually(() => window.textOf('.view-lines')).toContain('from main import describe');
    await window.openFile('main.py');
  });

  test('a completion', async () => {
    await window.goTo(11, 1);
    await window.page.keyboard.type('number.bit_l');
    await persistently(async () => {
      await window.page.keyboard.press('Control+Space');
      await window.page.locator('.suggest-widget .focused', { hasText: 'bit_length' }).waitFor();
    });
    await window.photograph('completion');
    await window.page.keyboard.press('Tab');
    await eventually(() => window.textOf('.view-lines')).toContain('number.bit_length');
  });

  test('a rename across files', async () => {
    await window.goTo(4, 17);
    await window.page.keyboard.press('F2');
    const input = window.page.locator('input.rename-input:focus');
    await persistently(() => input.fill('keep'));
    await window.photograph('rename');
    await input.press('Enter');
    // VS Code saves the files of a refactoring.
    await eventually(() => server.read('shop/store.py')).toBe(STORE.replace('save', 'keep'));
    await eventually(() => server.read('shop/main.py')).toContain('number = store.keep("tea")');
  });

  test('a setting takes effect at once', async () => {
    server.write(
      'shop/.vscode/settings.json',
      JSON.stringify({ 'typewell.python': 'absent/python', 'typewell.inlayHints.variableTypes': false }),
    );
    await eventually(() => window.textOf('.view-lines')).toContain('number = store.keep(item="tea")');
    await eventually(() => window.status.getAttribute('class')).toContain('warning-kind');
  });

  test('the environment, with its reasons and its problems', async () => {
    await clickOnce(window.status);
    await eventually(() => window.textOf('.view-lines')).toMatch(/Environment {2}\S.*\.venv {2}\(.*absent/s);
    await window.photograph('environment');
    server.write('shop/.vscode/settings.json', '{}');
    await window.openFile('main.py');
    await eventually(() => window.status.getAttribute('class')).not.toContain('warning-kind');
  });

  test.each([
    ['a server that dies is restarted', (pid) => process.kill(pid, 'SIGKILL')],
    ['the command to restart', () => window.command('Typewell: Restart Server')],
  ])('%s', async (_, end) => {
    const [pid] = server.languageServers();
    await end(pid);
    await eventually(() => server.languageServers().map((each) => each === pid)).toEqual([false]);
    await window.goTo(11, 1);
    await window.page.keyboard.insertText(`absent_${pid}(); `);
    await eventually(problems).toContain(`absent_${pid}`);
  });

  test("a notebook's cells see each other and the project", async () => {
    server.write('shop/notes.ipynb', JSON.stringify(NOTEBOOK).replace('.save(', '.keep('));
    await window.openFile('notes.ipynb');
    await eventually(problems).toContain('"int" has no attribute "upper"');
    await window.photograph('notebook');
  });

  test("the editor's agents get the tools", async () => {
    await window.command('MCP: List Servers');
    await window.choose('Typewell');
    await window.choose('Start Server');
    await eventually(() => window.textOf('.view-lines')).toMatch(/Discovered \d+ tools/);
    await window.photograph('agents');
  });

  test('without Pylance, the command for it says so', async () => {
    await window.command("Typewell: Use as Pylance's Type Server");
    await eventually(() => window.textOf('.notifications-toasts')).toContain('Pylance is not installed');
  });
});

describe("with Microsoft's Python extension, and a stand-in that has only Pylance's settings", SLOW, () => {
  const PYTHON = 'ms-python.python-2023.14.0';
  const PYLANCE = {
    publisher: 'ms-python',
    name: 'vscode-pylance',
    version: '1.0.0',
    engines: { vscode: '^1.0.0' },
    contributes: {
      configuration: {
        properties: {
          'python.analysis.typeCheckingMode': { type: 'string', default: 'off' },
          'python.analysis.enableExternalTypeServer': { type: 'boolean' },
          'python.analysis.typeServerExecutable': { type: 'string' },
          'python.analysis.typeServerArguments': { type: 'array' },
        },
      },
    },
  };

  beforeAll(async () => {
    const source = program(`python-extension/share/code-server/extensions/${PYTHON}`);
    cpSync(source, join(server.extensions, PYTHON), { recursive: true });
    server.write('extensions/pylance/package.json', JSON.stringify(PYLANCE));
    for (const name of [PYTHON, 'pylance']) server.register(name);
    server.write('app/main.py', 'import absent_module\nsize: int = "many"\n');
    for (const name of ['.venv', 'picked'])
      await execute('python3', ['-m', 'venv', '--without-pip', join(server.folder, 'app', name)]);
    window = await Window.open(browser, server, 'app');
    await window.trust();
    await window.openFile('main.py');
  });
  afterAll(() => window.page.close());

  test('it follows the interpreter that is selected', async () => {
    await eventually(status).toMatch(/^Typewell: 3/);
    for (const name of ['picked', '.venv']) {
      await window.command('Python: Select Interpreter');
      await window.choose(`./${name}/bin/python`);
      await eventually(status).toContain(`(${name})`);
    }
  });

  test("Pylance's defaults do not switch checking off", async () => {
    await eventually(() => window.page.locator('.squiggly-error').count()).toBe(2);
  });

  test('Pylance is pointed at a type server that works, and back', async () => {
    const before = userSettings();
    await window.command("Typewell: Use as Pylance's Type Server");
    await eventually(userSettings).toMatchObject({
      'python.analysis.enableExternalTypeServer': true,
      'typewell.languageServer': false,
    });
    await eventually(() => window.page.locator('.squiggly-error').count()).toBe(0);
    const command = ['Executable', 'Arguments'].flatMap((key) => userSettings()[`python.analysis.typeServer${key}`]);
    const env = { HOME: join(server.folder, 'home') };
    await execute(process.execPath, [join(ROOT, 'bin/typewell.js'), 'verify', '--', ...command], { env });

    await window.command("Typewell: Stop Using as Pylance's Type Server");
    await eventually(userSettings).toEqual(before);
    await eventually(() => window.page.locator('.squiggly-error').count()).toBe(2);
  });
});
