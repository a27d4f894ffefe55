import { MemoryAllowance } from '../../python/check/memory.js';
import { FileError } from '../../python/modules/files/file-system.js';
import type { Project } from '../../python/workspace/project.js';
import type { Workspace } from '../../python/workspace/workspace.js';
import { isResponseError, messageOf } from '../../runtime/transport/errors.js';
import type { Work } from '../session.js';
import type { Inquiry, Selection } from './inquiry.js';

const SEARCHES_KEPT = 8;

export interface Swept<Item> {
  readonly items: Item[];
  /** Those of the selection, and one for each file that could not be read or analysed. */
  readonly notes: string[];
}

/** Of one file. It must be plain data, since it outlives the engine's types. */
interface Found<Item> {
  readonly items: Item[];
  readonly limits: readonly string[];
}

/** Where projects' graphs are kept between processes. */
export interface GraphStore {
  restore(project: Project, firstFile: string): void;
  save(project: Project): void;
}

export class Sweeps {
  readonly #workspace: Workspace;
  readonly #allowance = new MemoryAllowance();
  readonly #graphs: GraphStore | undefined;
  /** By search, the latest last, and then by file. */
  readonly #searches = new Map<string, Map<string, Found<unknown>>>();

  constructor(workspace: Workspace, graphs?: GraphStore) {
    this.#workspace = workspace;
    this.#graphs = graphs;
    workspace.onChange(() => {
      for (const results of this.#searches.values()) results.clear();
    });
  }

  /** `key` must tell apart any two kinds of `work`. Any change voids its results. */
  search<Item>(inquiry: Inquiry, key: string, selection: Selection, work: Work<Item[]>): Promise<Swept<Item>> {
    const results = (this.#searches.get(key) ?? new Map()) as Map<string, Found<Item>>;
    this.#searches.delete(key);
    this.#searches.set(key, results);
    if (this.#searches.size > SEARCHES_KEPT) this.#searches.delete(this.#searches.keys().next().value!);
    return this.#sweep(inquiry, selection, work, results);
  }

  /** The engine keeps what checks have found, and so does the disk, from one process to the next. */
  async check<Item>(inquiry: Inquiry, selection: Selection, work: Work<Item[]>): Promise<Swept<Item>> {
    const projects = new Set<Project>();
    const swept = await this.#sweep(inquiry, selection, (analysis) => {
      projects.add(analysis.project);
      this.#graphs?.restore(analysis.project, analysis.module.path);
      return work(analysis);
    });
    for (const project of projects) this.#graphs?.save(project);
    return swept;
  }

  async #sweep<Item>(
    inquiry: Inquiry,
    { files, notes }: Selection,
    work: Work<Item[]>,
    shelf?: Map<string, Found<Item>>,
  ): Promise<Swept<Item>> {
    const shelved: Work<Found<Item>> = (analysis) => {
      // The engine would take a file that cannot be read for an empty one.
      this.#workspace.readText(analysis.module.path);
      const result = { items: work(analysis), limits: inquiry.takeLimits(analysis) };
      shelf?.set(analysis.module.path, result);
      this.#allowance.charge(analysis.engine, analysis.module);
      return result;
    };
    const found: Item[][] = [];
    const failures: string[] = [];
    for (const [done, path] of files.entries()) {
      const kept = shelf?.get(path);
      if (!kept) inquiry.onProgress({ done, total: files.length });
      try {
        const { items, limits } = kept ?? (await inquiry.run(path, shelved));
        found.push(items);
        for (const limit of limits) inquiry.limits.add(limit);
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
}
