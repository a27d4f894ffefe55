// Real VS Code, as code-server on loopback with a profile of its own. `.ci/programs.sh` installs it.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { execute } from '../package/installation.js';
import { program } from '../package/programs.js';

const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'python.experiments.enabled': false,
  'python.languageServer': 'None',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'security.workspace.trust.startupPrompt': 'never',
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'git.enabled': false,
};

export class CodeServer {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'typewell é ')));
  readonly extensions = join(this.folder, 'extensions');
  readonly password = randomUUID();
  url = '';
  #child: ChildProcess | undefined;

  readonly #node = program('code-server/bin/node');
  readonly #args = [
    program('code-server/share/code-server/out/node/entry.js'),
    ...['--user-data-dir', join(this.folder, 'data'), '--extensions-dir', this.extensions],
  ];
  /** There is no Node and no Python on this PATH, and the gallery has no address. */
  readonly #env = { PATH: join(this.folder, 'bin'), HOME: join(this.folder, 'home'), EXTENSIONS_GALLERY: '{}' };

  constructor() {
    this.write('data/User/settings.json', JSON.stringify(SETTINGS));
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  async install(vsix: string): Promise<void> {
    await execute(this.#node, [...this.#args, '--install-extension', vsix], { env: this.#env });
  }

  /** For one that lies unpacked in `extensions`. It counts from the next window on. */
  register(relativeLocation: string): void {
    const { publisher, name, version } = JSON.parse(this.read(`extensions/${relativeLocation}/package.json`));
    const location = { $mid: 1, scheme: 'file', path: join(this.extensions, relativeLocation) };
    const entry = { identifier: { id: `${publisher}.${name}` }, version, location, relativeLocation };
    this.write(
      'extensions/extensions.json',
      JSON.stringify([...JSON.parse(this.read('extensions/extensions.json')), entry]),
    );
  }

  async start(): Promise<void> {
    const flags = ['--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    const env = { ...this.#env, PASSWORD: this.password };
    this.#child = spawn(this.#node, [...this.#args, ...flags], {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    for await (const line of createInterface(this.#child.stdout)) {
      this.url = /listening on (http:\S+)/.exec(line)?.[1];
      if (this.url) return void this.#child.stdout.resume();
    }
    throw new Error('code-server did not start.');
  }

  /** The ids of the language servers that its extension started. */
  languageServers(): number[] {
    const isServer = (pid: string): boolean => {
      try {
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
        return command.includes(this.extensions) && command.includes('typewell.js\0--stdio');
      } catch {
        return false;
      }
    };
    return readdirSync('/proc').filter(isServer).map(Number);
  }

  async remove(): Promise<void> {
    if (this.#child?.exitCode === null) {
      // The whole group, with the extension hosts.
      process.kill(-this.#child.pid, 'SIGKILL');
      await once(this.#child, 'exit');
    }
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}
