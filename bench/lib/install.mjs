// The pinned peers and packages. Each set is installed on first use, into a folder named for its pins.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from './temporary.mjs';

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const CACHE = resolve(process.env.TYPEWELL_BENCH_CACHE || inRepository('bench/.cache'));

/** A program from peers.txt. */
export const pypiPeer = (program) => join(virtualEnvironment('peers'), 'bin', program);

/** The `node_modules` folder that holds the peers of package.json. */
export function npmPeers() {
  const folder = installed('npm', 'package-lock.json', (target) => {
    for (const name of ['package.json', 'package-lock.json'])
      copyFileSync(inRepository(`bench/${name}`), join(target, name));
    run('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], target);
  });
  return join(folder, 'node_modules');
}

/** The virtual environment that holds packages.txt. */
export const packageEnvironment = () => virtualEnvironment('packages');

export const python = () => join(packageEnvironment(), 'bin/python');

/** An interpreter that has test-runner.txt. */
export const testRunner = () => join(virtualEnvironment('test-runner'), 'bin/python');

/** The folder of a package's source distribution, unpacked. */
export function sourceDistribution(name, version) {
  const folder = installed(`${name}-${version}`, 'test-runner.txt', (target) => {
    const flags = ['--quiet', '--disable-pip-version-check', '--no-deps', `--no-binary=${name}`];
    run(testRunner(), ['-m', 'pip', 'download', ...flags, `${name}==${version}`], target);
    const [archive] = readdirSync(target);
    mkdirSync(join(target, 'source'));
    run('tar', ['-xzf', archive, '-C', 'source', '--strip-components=1'], target);
  });
  return join(folder, 'source');
}

export const sitePackages = () =>
  execFileSync(python(), ['-c', 'import site; print(site.getsitepackages()[0], end="")'], { encoding: 'utf8' });

/** As in a shell with that environment active. NODE_EXTRA_CA_CERTS can double the time that Node takes to start. */
export const activeEnvironment = (cacheHome = temporaryFolder()) => ({
  ...process.env,
  XDG_CACHE_HOME: cacheHome,
  NODE_EXTRA_CA_CERTS: undefined,
  NO_COLOR: '1',
  VIRTUAL_ENV: packageEnvironment(),
  PATH: `${join(packageEnvironment(), 'bin')}${delimiter}${process.env.PATH}`,
});

function virtualEnvironment(name) {
  return installed(name, `${name}.txt`, (target) => {
    run('python3', ['-m', 'venv', target]);
    const flags = ['--quiet', '--disable-pip-version-check', '--no-deps', '--no-compile', '--only-binary=:all:'];
    run(join(target, 'bin/pip'), ['install', ...flags, '-r', inRepository(`bench/${name}.txt`)]);
  });
}

const folders = new Map();

function installed(name, pins, install) {
  if (folders.has(name)) return folders.get(name);
  const digest = createHash('sha256').update(readFileSync(inRepository(`bench/${pins}`)));
  const folder = join(CACHE, `${name}-${digest.digest('hex').slice(0, 8)}`);
  const receipt = join(folder, '.complete');
  if (!existsSync(receipt)) {
    console.error(`Installing bench/${pins} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    install(folder);
    writeFileSync(receipt, '');
  }
  folders.set(name, folder);
  return folder;
}

const run = (program, args, cwd) => execFileSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
