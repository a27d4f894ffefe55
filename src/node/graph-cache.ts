/** The graphs of projects on disk, so that a check repeats only what a change has outdated. Any doubt means no cache. */
import { isAbsolute } from '../python/modules/files/paths.js';
import { restoreGraph, type StoredFile, type StoredGraph, storeGraph } from '../python/program/stored-graph.js';
import { digestOf } from '../python/syntax/digest.js';
import type { Project } from '../python/workspace/project.js';
import type { Shelf, Shelved } from './shelf.js';

const EXTENSION = '.graph';
/** Writing this many bytes of a graph takes as long as checking one byte of source. */
const BYTES_FOR_ONE_CHECKED = 150;
/** A smaller graph is written in no time. */
const LEAST_WORTH_SPARING = 4_000_000;

export interface GraphCacheOptions {
  readonly shelf: Shelf;
  /** Tells this build of Typewell from all others. */
  readonly build: string;
  /** Runs that check different files at once keep a graph each. */
  readonly share?: string;
}

/**
 * A graph's name has three parts: what it was made under, where the project lay, and its first file. A project that has
 * none of its own starts from one of the same kind and first file, which is how a fresh clone finds its original's.
 */
export class GraphCache {
  readonly #names = new WeakMap<Project, readonly [kind: string, place: string, landmark: string]>();
  /** How much more work a project's stored graph may lack before it pays to write it again. */
  readonly #slack = new WeakMap<Project, number>();

  constructor(private readonly options: GraphCacheOptions) {}

  /** Does nothing after the first time for a project. `firstFile` is the first of those that are to be checked. */
  restore(project: Project, firstFile: string): void {
    if (this.#names.has(project)) return;
    const { portablePaths } = project.finder;
    const short = (text: string): string => digestOf(text).toString(36);
    const { shelf, build, share } = this.options;
    const portable = (_: string, value: unknown): unknown =>
      typeof value === 'string' && isAbsolute(value) ? portablePaths.spell(value) : value;
    const kind = short(
      JSON.stringify([build, process.versions.unicode, share, project.target, project.settings], portable),
    );
    const [place, landmark] = [short(project.scriptPrefix ?? project.root), short(portablePaths.spell(firstFile))];
    this.#names.set(project, [kind, place, landmark]);

    const alike = shelf.names.filter((name) => name.startsWith(`${kind}-`));
    const own = alike.find((name) => name.startsWith(`${kind}-${place}-`));
    const chosen = own ?? alike.find((name) => name.endsWith(`-${landmark}${EXTENSION}`));
    const shelved = chosen === undefined ? undefined : shelf.read<Index>(chosen);
    if (shelved?.index.kind !== kind) return;
    restoreGraph(project.engine, graphIn(shelved));
    project.engine.graph.isStored &&= chosen === own;
    if (chosen === own && shelved.size > LEAST_WORTH_SPARING)
      this.#slack.set(project, shelved.size / BYTES_FOR_ONE_CHECKED);
  }

  /**
   * Only for a project that `restore` was called on. `work` is what was done since the last call, in bytes of source.
   * While it is quicker to do that again than to write a large graph, the older one stays, which is just as true.
   */
  save(project: Project, work = Number.POSITIVE_INFINITY): void {
    const { engine } = project;
    const parts = this.#names.get(project);
    const slack = (this.#slack.get(project) ?? 0) - work;
    this.#slack.set(project, slack);
    if (!parts || engine.graph.isStored || slack > 0) return;
    const [kind, place] = parts;
    const { wear, files } = storeGraph(engine);
    engine.graph.isStored = true;
    const index: Index = { kind, wear, files: files.map((file) => file && { ...file, units: file.units.length }) };
    const units = files.flatMap((file) => file?.units ?? []);
    this.options.shelf.write(parts.join('-') + EXTENSION, index, units, (name) => name.startsWith(`${kind}-${place}-`));
  }
}

/** The index gives the length of each file's units, which follow it in order. */
interface Index {
  readonly kind: string;
  readonly wear: number;
  readonly files: readonly ((Omit<StoredFile, 'units'> & { readonly units: number }) | null)[];
}

function graphIn({ index, rest }: Shelved<Index>): StoredGraph {
  let end = 0;
  const files = index.files.map((file) => {
    if (!file) return null;
    end += file.units;
    return { ...file, units: rest.subarray(end - file.units, end) };
  });
  return { wear: index.wear, files };
}
