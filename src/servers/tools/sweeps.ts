// Work on many files, one at a time. Results are kept until something changes, so a later page costs no analysis, and
// a call that was cancelled goes on from where it stopped.
import { MemoryAllowance } from '../../python/check/memory.js';
import { FileError } from '../../python/modules/files/file-system.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { isResponseError, messageOf } from '../../runtime/transport/errors.js';
import type { Work } from '../session.js';
import type { Inquiry, Selection } from './inquiry.js';

const SWEEPS_KEPT = 8;

export interface Swept<Item> {
  readonly items: Item[];
  /** Those of the selection, and one for each file that could not be read or analysed. */
  readonly notes: string[];
}

export class Sweeps {
  readonly #workspace: Workspace;
  readonly #allowance = new MemoryAllowance();
  /** By sweep, the latest last, and then by file. */
  readonly #kept = new Map<string, Map<string, unknown[]>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.onChange(() => {
      for (const results of this.#kept.values()) results.clear();
    });
  }

  /** `key` must tell apart any two kinds of `work`, whose results must be plain data. */
  async run<Item>(
    inquiry: Inquiry,
    key: string,
    { files, notes }: Selection,
    work: Work<Item[]>,
  ): Promise<Swept<Item>> {
    const results = this.#resultsOf(key) as Map<string, Item[]>;
    const found: Item[][] = [];
    const failures: string[] = [];
    for (const [done, path] of files.entries()) {
      if (!results.has(path)) inquiry.onProgress({ done, total: files.length });
      try {
        found.push(results.get(path) ?? (await inquiry.run(path, this.#keeping(results, work))));
      } catch (error) {
        if (isResponseError(error)) throw error;
        const { cause } = error as Error;
        failures.push(
          `${inquiry.bounds.shown(path)} was left out: ${cause instanceof FileError ? cause.reason : messageOf(error)}`,
        );
      }
    }
    return { items: found.flat(), notes: [...failures, ...notes] };
  }

  #keeping<Item>(results: Map<string, Item[]>, work: Work<Item[]>): Work<Item[]> {
    return (analysis) => {
      const { engine, module } = analysis;
      // The engine would take a file that cannot be read for an empty one.
      this.#workspace.readText(module.path);
      const items = work(analysis);
      results.set(module.path, items);
      this.#allowance.charge(engine, module);
      return items;
    };
  }

  #resultsOf(key: string): Map<string, unknown[]> {
    const results = this.#kept.get(key) ?? new Map();
    this.#kept.delete(key);
    this.#kept.set(key, results);
    if (this.#kept.size > SWEEPS_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    return results;
  }
}
