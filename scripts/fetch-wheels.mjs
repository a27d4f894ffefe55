// Downloads the wheels of playground/wheels.txt, which pip checks against their hashes. Every later build puts their
// Python files beside the playground. Nothing in them is run.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';

const FOLDER = 'playground/wheels';
/** Compiled modules are left out, so any one platform will do, and one hash holds on every machine. */
const PLATFORM = ['--platform', 'manylinux2014_x86_64', '--python-version', '3.13', '--only-binary', ':all:'];

rmSync(FOLDER, { recursive: true, force: true });
const download = ['download', '--quiet', '--no-deps', '--require-hashes', '-r', `${FOLDER}.txt`, '--dest', FOLDER];
execFileSync(process.platform === 'win32' ? 'py' : 'python3', ['-m', 'pip', ...download, ...PLATFORM], {
  stdio: ['ignore', 2, 2],
});
