// A user's project that has this package installed, on a machine whose PATH holds only Node.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { TestClient } from '../../src/runtime/testing/test-client.js';
import { streamChannel } from '../../src/runtime/transport/stream-channel.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const execute = promisify(execFile);

const MAIN = `import requests

words = {"a": 1}.items()
count: int = "many"
status = requests.get("/").status_code
`;

export class Installation {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'typewell é ')));
  readonly project = join(this.folder, 'project');
  readonly home = join(this.folder, 'home');
  readonly package = join(this.project, 'node_modules/typewell');
  readonly executable = join(this.project, 'node_modules/.bin/typewell');
  readonly options = { cwd: this.project, env: { PATH: join(this.folder, 'bin'), HOME: this.home } };

  async install(source: string): Promise<void> {
    this.createProject();
    symlinkSync(process.execPath, join(this.options.env.PATH, 'node'));
    this.write('package.json', '{}');
    await execute('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], { cwd: this.project });
  }

  createProject(): void {
    for (const folder of [this.project, this.home, this.options.env.PATH]) mkdirSync(folder);
    this.write('main.py', MAIN);
    this.write('pyproject.toml', '[tool.pyright]\nreportMissingModuleSource = false\n');
    this.write('.gitignore', 'ignored.py\n');
    this.write('ignored.py', 'undefined');
  }

  /** Nothing is forbidden to root, so root's processes become nobody's. */
  async makeReadOnly(): Promise<void> {
    const preload = join(this.folder, 'unprivileged.cjs');
    writeFileSync(preload, 'if (process.getuid() === 0) { process.setgid(65534); process.setuid(65534); }');
    Object.assign(this.options.env, { NODE_OPTIONS: `--require "${preload}"` });
    await execute('chmod', ['-R', 'a+rX,a-w', this.folder]);
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.project, name), text);
  }

  run(...args: string[]) {
    return execute(this.executable, args, this.options).catch((failure) => failure);
  }

  start(...args: string[]) {
    const child = spawn(this.executable, args, { ...this.options, stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void child.kill());
    return child;
  }

  async remove(): Promise<void> {
    await execute('chmod', ['-R', 'u+w', this.folder]);
    rmSync(this.folder, { recursive: true });
  }
}

export function testCommandsOf(installation: Installation): void {
  test('types, with the bundled stubs', async () => {
    const { stdout, stderr } = await installation.run('types', 'main.py');
    expect(stdout).toMatch(/words: dict_items\[str, int\].*status: int/s);
    expect(stderr).toBe('');
  });

  test('check, with settings and threads', async () => {
    expect(await installation.run('check', '--output-format', 'concise', '--threads', '2')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^main.py:4:14: error: .*\n.gitignore hides 1 .*\n1 error in 1 file\n$/),
      stderr: '',
    });
  });

  test('the server', async () => {
    const child = installation.start('--stdio');
    const client = new TestClient(streamChannel(child.stdout, child.stdin));
    const uri = pathToFileURL(join(installation.project, 'main.py')).href;
    await client.initialize({ rootUri: pathToFileURL(installation.project).href });
    client.open(uri, MAIN, 'python');
    const hover = await client.request('textDocument/hover', {
      textDocument: { uri },
      position: { line: 2, character: 0 },
    });
    expect(JSON.stringify(hover)).toContain('dict_items[str, int]');
    const exited = once(child, 'exit');
    await client.stop();
    expect(await exited).toEqual([0, null]);
  });

  test('mcp', async () => {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: installation.executable, args: ['mcp'], ...installation.options }),
    );
    onTestFinished(() => client.close());
    const { content } = await client.callTool({ name: 'describe', arguments: { name: 'main.words' } });
    expect(content[0].text).toContain('dict_items[str, int]');
  });

  test('the playground', async () => {
    const [line] = await once(createInterface(installation.start('playground', '--port', '0').stdout), 'line');
    const address = /http:\S+/.exec(line)[0];
    expect(await (await fetch(address)).text()).toContain('<title>Typewell');
    for (const path of ['main.js', 'typewell/worker.js']) expect((await fetch(address + path)).status).toBe(200);
  });
}
