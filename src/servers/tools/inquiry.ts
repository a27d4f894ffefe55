// One call of a tool: what it may read, and its turns on the engine.

import type { Search } from '../../python/ide/searches.js';
import { joinPath } from '../../python/modules/files/paths.js';
import { isNotebookFile } from '../../python/modules/notebook-file.js';
import { describeProblem } from '../../python/modules/problem.js';
import { describeNotice, takeLimitNotices } from '../../python/program/marks.js';
import type { Module } from '../../python/program/module.js';
import { modulesToSearch } from '../../python/workspace/codebase.js';
import type { SourceFiles } from '../../python/workspace/source-files.js';
import type { ToolSpec } from '../../runtime/features/agent.js';
import type { InferSchema } from '../../runtime/features/tool-schema.js';
import type { Token } from '../scheduler.js';
import type { Analysis, Session, Work } from '../session.js';
import { Bounds } from './bounds.js';
import type { Drafts } from './drafts.js';
import type { Past } from './past.js';
import type { Listing } from './reply.js';
import type { Sweeps, Swept } from './sweeps.js';

export interface Tool<Spec extends ToolSpec = ToolSpec> {
  readonly spec: Spec;
  answer(input: InferSchema<Spec['inputSchema']>, inquiry: Inquiry): Promise<Listing>;
}

export function defineTool<const Spec extends ToolSpec>(spec: Spec, answer: Tool<Spec>['answer']): Tool<Spec> {
  return { spec, answer };
}

/** What the calls of all tools share. */
export interface Desk {
  readonly session: Session;
  readonly sweeps: Sweeps;
  readonly drafts: Drafts;
  past: Past | undefined;
}

/** What a tool writes to its `updates` while it goes through many files. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface Place {
  readonly file: string;
  /** Counted from 1, as is the column, which counts characters. */
  readonly line: number;
  readonly column: number;
}

export interface Selection {
  /** Before any was found to lie outside the project. */
  readonly sources: SourceFiles;
  readonly files: readonly string[];
  /** What was left out, and why. */
  readonly notes: readonly string[];
}

export const PATHS = {
  type: 'array',
  items: { type: 'string', minLength: 1 },
  description: 'Files or folders, relative to the project root. Default: the whole project',
} as const;

export class Inquiry {
  readonly bounds: Bounds;
  /** The engine's limits that the answer rests on. */
  readonly limits = new Set<string>();

  constructor(
    readonly desk: Desk,
    readonly token: Token | undefined,
    readonly onProgress: (progress: Progress) => void,
  ) {
    this.bounds = new Bounds(desk.session.workspace);
  }

  /** A stand-in for a file at the root. With no folder, names are looked for as an unsaved document would. */
  get home(): string {
    return this.bounds.root ? joinPath(this.bounds.root, '__main__.py') : 'untitled:typewell';
  }

  async run<Result>(path: string, work: Work<Result>): Promise<Result> {
    return this.desk.session.run(this.token, path, this.noting(work));
  }

  /** `key` must tell it from any other search. */
  async search<Item>(key: string, search: Search<Item>, selection = this.select([], 'all')): Promise<Swept<Item>> {
    const { items, notes } = await this.desk.sweeps.search(
      this,
      key,
      selection,
      ({ project: { finder }, engine, module }) => search.inFile({ engine, finder, module }),
    );
    return { items: search.finish?.(items) ?? items, notes };
  }

  /** Makes work keep the notices of the limits that it meets. */
  noting<Result>(work: Work<Result>): Work<Result> {
    return (analysis) => {
      const result = work(analysis);
      for (const limit of this.takeLimits(analysis)) this.limits.add(limit);
      return result;
    };
  }

  /** Those that the engine has met since it was last asked. */
  takeLimits({ engine }: Analysis): string[] {
    return takeLimitNotices(engine).map((notice) => describeNotice(notice, (path) => this.bounds.shown(path)));
  }

  placeOf({ path, lines, text }: Module, offset: number): Place {
    const line = lines.lineAt(offset);
    return {
      file: this.bounds.shown(path),
      line: line + 1,
      column: [...text.slice(lines.startOf(line), offset)].length + 1,
    };
  }

  /** The Python files among and below some paths, or else those of the project: the checked ones, or all. */
  select(written: readonly string[] = [], among: 'checked' | 'all' = 'checked'): Selection {
    const { bounds } = this;
    const { workspace } = this.desk.session;
    const paths = written.map((each) =>
      workspace.kindOf(bounds.admit(each)) === 'folder' || isNotebookFile(each)
        ? bounds.admit(each)
        : bounds.admitSource(each),
    );
    const isWhole = paths.every((path) => path === bounds.root);
    const sources =
      isWhole && bounds.root && among === 'all'
        ? workspace.everySourceFile()
        : workspace.sourceFiles(isWhole ? (bounds.root ? undefined : workspace.openDocuments) : paths);
    const notes = sources.problems.map(describeProblem);
    if (among === 'checked') return { files: sources.files, notes, sources };
    const { modules, broken } = modulesToSearch(workspace, sources);
    const leftOut = broken.map(({ path, reason }) => `${bounds.shown(path)} was left out: ${reason}`);
    return { files: modules, notes: [...leftOut, ...notes], sources };
  }
}

const MOST_NOTES = 5;

export function fewOf(notes: readonly string[]): string[] {
  const rest = notes.length - MOST_NOTES;
  return [...notes.slice(0, MOST_NOTES), ...(rest > 0 ? [`and ${rest} more like these`] : [])];
}
