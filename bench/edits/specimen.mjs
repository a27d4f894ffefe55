// A copy of a package's source distribution, which is edited and tested.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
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
  #files;
  #places = new Map();
  /** For the caller to take, and to tell the server of. */
  touched = [];

  constructor(requirement) {
    const [name, version = PACKAGES[name].version] = requirement.split('==');
    this.name = name;
    this.root = join(realpathSync(mkdtempSync(join(tmpdir(), 'typewell-edits-'))), name);
    cpSync(sourceDistribution(name, version), this.root, { recursive: true });
    const module = name.replaceAll('-', '_');
    this.folder = join(this.root, readdirSync(this.root).includes(module) ? '' : 'src', module);
    const paths = readdirSync(this.root, { recursive: true })
      .filter((each) => /\.pyi?$/.test(each))
      .map((each) => join(this.root, each));
    this.original = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));
    this.#files = this.#passing = this.original;
    const failure = this.#test();
    if (failure) throw new Error(`the tests of ${name} fail as it comes:\n${failure}`);
  }

  /** In the package's own code, and not in its tests. */
  places(...kinds) {
    const isOwn = (path) =>
      path.endsWith('.py') && path.startsWith(this.folder + sep) && !path.includes(`${sep}tests${sep}`);
    const paths = [...this.#files.keys()].filter(isOwn).sort();
    const stale = paths.filter((path) => this.#places.get(path)?.text !== this.#files.get(path));
    const args = ['-S', inRepository('bench/edits/places.py'), dirname(this.folder), ...stale];
    const found = stale.length > 0 ? JSON.parse(execFileSync(testRunner(), args, { maxBuffer: 1 << 28 })) : [];
    for (const [index, path] of stale.entries())
      this.#places.set(path, { text: this.#files.get(path), places: found[index] });
    return paths.flatMap((path) => this.#places.get(path).places.filter(({ kind }) => kinds.includes(kind)));
  }

  /** `texts` are by path, and `moves` pairs of paths. */
  apply(label, texts, moves = []) {
    const files = new Map([...this.#files, ...texts]);
    for (const [from, to] of moves) files.set(to, files.get(from)).delete(from);
    this.#write(files);
    this.#untested.push({ label, files });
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
      this.#write(edits[middle].files);
      const outcome = this.#test();
      if (outcome) [bad, failure] = [middle, outcome];
      else good = middle;
    }
    this.restore(edits[good]?.files ?? this.#passing);
    return { passed: good + 1, broken: failure ? `${edits[bad].label}\n${failure}` : undefined };
  }

  restore(files) {
    this.#write(files);
    this.#passing = files;
  }

  remove() {
    rmSync(dirname(this.root), { recursive: true });
  }

  #write(files) {
    const touched = [...new Set([...this.#files.keys(), ...files.keys()])].filter(
      (path) => this.#files.get(path) !== files.get(path),
    );
    for (const path of touched) {
      if (files.has(path)) writeFileSync(path, files.get(path));
      else rmSync(path);
      // Python would trust the bytecode of a file that changed within a second, and kept its size.
      rmSync(join(dirname(path), '__pycache__'), { recursive: true, force: true });
    }
    this.#files = files;
    this.touched.push(...touched);
  }

  /** The end of the output, if they fail. */
  #test() {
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
