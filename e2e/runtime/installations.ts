// Two projects that differ only in what `@aws/language-server-runtimes` is: the original, or this package packed.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { packedTarball } from '../package/tarball.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const RUNTIME = '@aws/language-server-runtimes';
export const execute = promisify(execFile);

const SHARED = { '@aws/lsp-partiql': '0.0.20', 'ts-sinon': '2.0.2', '@types/node': '20' };

export async function installBoth() {
  const folder = mkdtempSync(join(tmpdir(), 'typewell-runtime-'));
  const [ours, original] = await Promise.all([
    packedTarball().then((tarball) => install(join(folder, 'ours'), `file:${tarball}`, { [RUNTIME]: `$${RUNTIME}` })),
    // As its own lock files have it. Unlocked, it gets two JSON-RPC libraries and loses its error codes.
    install(join(folder, 'original'), '0.3.21', { 'vscode-languageserver-protocol': '3.17.5' }),
  ]);
  // Both projects can also reach this package under its own name.
  for (const project of [ours, original])
    symlinkSync(join(ours, 'node_modules', RUNTIME), join(project, 'node_modules/typewell'), 'junction');
  return { ours, original, remove: () => rmSync(folder, { recursive: true }) };
}

async function install(project: string, runtime: string, overrides: object): Promise<string> {
  mkdirSync(project);
  writeFileSync(
    join(project, 'package.json'),
    JSON.stringify({ dependencies: { ...SHARED, [RUNTIME]: runtime }, overrides }),
  );
  await execute('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'], {
    cwd: project,
  });
  return project;
}
