// What the last check in this folder printed. It is printed again if nothing that it read has changed.
import { nodeHost } from '../../node/host.js';
import { type Entries, Journal, stillHold } from '../../node/journal.js';
import type { Shelf } from '../../node/shelf.js';
import { digestOf } from '../../python/syntax/digest.js';
import type { Printout } from './report.js';
import { topOfRepository } from './repository.js';

/** Set by the launcher. */
declare const BUNDLE_DIGEST: string;

interface Index extends Omit<Printout, 'output'> {
  readonly circumstances: number;
  readonly entries: Entries;
}

export class LastRun {
  readonly journal = new Journal();
  readonly #shelf: Shelf;
  readonly #name: string;
  /** All that a run goes by, but for what its host answers. */
  readonly #circumstances: number;

  constructor(shelf: Shelf, paths: readonly string[], share = '') {
    const { argv, env, stdout, version } = process;
    const folder = process.cwd();
    this.#shelf = shelf;
    this.#name = `${digestOf(`${share} ${folder}`).toString(36)}.run`;
    this.#circumstances = digestOf(
      JSON.stringify([BUNDLE_DIGEST, version, argv, paths, folder, topOfRepository(), stdout.isTTY, env]),
    );
  }

  recall(): Printout | undefined {
    const shelved = this.#shelf.read<Index>(this.#name);
    if (shelved?.index.circumstances !== this.#circumstances) return undefined;
    return stillHold(shelved.index.entries, nodeHost()) ? { ...shelved.index, output: shelved.rest } : undefined;
  }

  keep({ output, ...printout }: Printout): void {
    const { entries } = this.journal;
    if (!entries || printout.failures.length > 0) return;
    const index: Index = { ...printout, circumstances: this.#circumstances, entries };
    this.#shelf.write(this.#name, index, [output]);
  }
}
