// A copy of a package's source distribution, which is edited and tested.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inRepository, sourceDistribution, testRunner } from '../lib/install.mjs';

/** h11 is annotated, and the others are not. Any other is given as NAME==VERSION. */
export const PACKAGES = {
  h11: { version: '0.16.0', tests: ['h11'] },
  sqlparse: { version: '0.6.1', tests: ['tests'] },
  toolz: { version: '1.2.0', tests: ['--doctest-modules', 'toolz'] },
};

export class Specimen {
  /** The edits since the tests last passed, each with the files as it left them. */
  #untested = [];
  #passing;
  #places;

  constructor(requirement) {
    const [name, version = PACKAGES[name].version] = requirement.split('==');
    this.name = name;
    this.root = join(realpathSync(mkdtempSync(join(tmpdir(), 'typewell-edits-'))), name);
    cpSync(sourceDistribution(name, version), this.root, { recursive: true });
    const module = name.replaceAll('-', '_');
    this.folder = join(this.root, readdirSync(this.root).includes(module) ? '' : 'src', module);
    this.original = this.#passing = this.#snapshot();
    const failure = this.#test();
    if (failure) throw new Error(`the tests of ${name} fail as it comes:\n${failure}`);
  }

  places(...kinds) {
    this.#places ??= JSON.parse(
      execFileSync(testRunner(), [inRepository('bench/edits/places.py'), this.folder], { maxBuffer: 1 << 28 }),
    );
    return this.#places.filter(({ kind }) => kinds.includes(kind));
  }

  /** `texts` are by path, and `moves` pairs of paths. */
  apply(label, texts, moves = []) {
    for (const [path, text] of texts) writeFileSync(path, text);
    for (const [from, to] of moves) renameSync(from, to);
    this.#untested.push({ label, files: this.#snapshot() });
    this.#places = undefined;
  }

  get untested() {
    return this.#untested.length;
  }

  /** Runs the tests once, and only if they fail looks for the first edit that broke them. That and later ones are undone. */
  verify() {
    const edits = this.#untested.splice(0);
    let failure = edits.length > 0 && this.#test();
    let [good, bad] = [failure ? -1 : edits.length - 1, failure ? edits.length - 1 : edits.length];
    while (bad - good > 1) {
      const middle = (good + bad) >> 1;
      this.restore(edits[middle].files);
      const outcome = this.#test();
      if (outcome) [bad, failure] = [middle, outcome];
      else good = middle;
    }
    this.restore(edits[good]?.files ?? this.#passing);
    return { passed: good + 1, broken: failure ? `${edits[bad].label}\n${failure}` : undefined };
  }

  restore(files) {
    const present = this.#snapshot();
    for (const path of present.keys()) if (!files.has(path)) rmSync(path);
    for (const [path, text] of files) {
      mkdirSync(dirname(path), { recursive: true });
      if (present.get(path) !== text) writeFileSync(path, text, 'latin1');
    }
    [this.#passing, this.#places] = [files, undefined];
  }

  remove() {
    rmSync(dirname(this.root), { recursive: true });
  }

  #snapshot() {
    const names = readdirSync(this.root, { recursive: true }).filter((name) => name.endsWith('.py'));
    return new Map(names.map((name) => [join(this.root, name), readFileSync(join(this.root, name), 'latin1')]));
  }

  /** The end of the output, if they fail. */
  #test() {
    // Python would trust the bytecode of a file that changed within a second, and kept its size.
    for (const name of readdirSync(this.root, { recursive: true }))
      if (name.endsWith('__pycache__')) rmSync(join(this.root, name), { recursive: true });
    const args = [
      '-m',
      'pytest',
      '-x',
      '-q',
      '--tb=short',
      '-p',
      'no:cacheprovider',
      '-o',
      'addopts=',
      ...(PACKAGES[this.name]?.tests ?? []),
    ];
    const env = { ...process.env, PYTHONPATH: dirname(this.folder) };
    const { status, stdout, stderr } = spawnSync(testRunner(), args, {
      cwd: this.root,
      env,
      encoding: 'utf8',
      timeout: 300_000,
    });
    return status === 0 ? undefined : (stdout + stderr).split('\n').slice(-18).join('\n');
  }
}
