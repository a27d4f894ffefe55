// Work that visits many files. Each file is a turn of its own, so other requests get in between, and it can be cancelled.
import type { PartialResultParams, WorkDoneProgressParams } from 'vscode-languageserver-protocol';
import type { Codebase } from '../../python/edit/plan.js';
import type { Target } from '../../python/inspect/references.js';
import { savedCellOf } from '../../python/modules/cells.js';
import { catchFileError, FileError } from '../../python/modules/files/file-system.js';
import { isWithin } from '../../python/modules/files/paths.js';
import { codebaseOf } from '../../python/workspace/codebase.js';
import type { WorkDone } from '../../runtime/features/progress.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
import type { Token } from '../scheduler.js';
import { type FileWork, fileOf, type Service } from './service.js';

/** Shorter work shows no progress, which would only flicker. */
const QUIET_MS = 300;

export interface Search {
  readonly title: string;
  readonly token: Token;
  readonly params: WorkDoneProgressParams;
  readonly paths: readonly string[];
  /** Spares the analysis of files that cannot matter. */
  mayMatter(text: string): boolean;
}

export async function searchFiles<Result>(
  service: Service,
  { title, token, params, paths, mayMatter }: Search,
  work: FileWork<Result[]>,
  onFound?: (results: Result[]) => void,
): Promise<Result[]> {
  const progress = new SearchProgress(service, title, params);
  const sparing: FileWork<Result[]> = (file, analysis) =>
    mayMatter(textOf(service, file.module.path)) ? work(file, analysis) : [];
  return visitFiles(service, token, paths, progress, sparing, onFound).finally(() => progress.end());
}

export async function visitFiles<Result>(
  { session }: Service,
  token: Token,
  paths: readonly string[],
  progress: SearchProgress,
  work: FileWork<Result[]>,
  onFound?: (results: Result[]) => void,
): Promise<Result[]> {
  const found: Result[][] = [];
  for (const [index, path] of paths.entries()) {
    await progress.report(Math.floor((100 * index) / paths.length));
    const results = await session.run(token, path, (analysis) => work(fileOf(analysis), analysis));
    if (results.length > 0) onFound?.(results);
    found.push(results);
  }
  return found.flat();
}

export class SearchProgress {
  readonly #started = performance.now();
  #work: WorkDone | undefined;
  #shown = 0;

  constructor(
    readonly service: Service,
    readonly title: string,
    readonly params: WorkDoneProgressParams,
  ) {}

  /** It throws once the user has cancelled. */
  async report(percentage: number): Promise<void> {
    const {
      title,
      params: { workDoneToken },
    } = this;
    if (!this.#work && performance.now() - this.#started > QUIET_MS)
      this.#work = await this.service.features.lsp.window.beginWorkDone({
        title,
        workDoneToken,
        cancellable: true,
        percentage: 0,
      });
    if (this.#work?.token.isCancellationRequested)
      throw new ResponseError(ErrorCode.RequestCancelled, 'The request was cancelled');
    if (percentage > this.#shown) this.#work?.report({ percentage });
    this.#shown = Math.max(this.#shown, percentage);
  }

  end(): void {
    this.#work?.end();
  }
}

/** Streams the results to a client that asked for them in parts, after which the reply itself must be empty. */
export async function streamFiles<Result>(
  service: Service,
  search: Search & { readonly params: PartialResultParams },
  work: FileWork<Result[]>,
): Promise<Result[]> {
  const { partialResultToken } = search.params;
  if (partialResultToken === undefined) return searchFiles(service, search, work);
  await searchFiles(service, search, work, (part) => service.features.lsp.sendPartialResult(partialResultToken, part));
  return [];
}

/** The part of a search that follows from what is looked for, starting from the document `uri`. */
export function reachOf(
  service: Service,
  uri: string,
  targets: readonly Target[],
): Pick<Search, 'paths' | 'mayMatter'> {
  const path = service.session.uris.pathOf(uri);
  const others = targets.every(({ isLocal }) => isLocal)
    ? []
    : codebaseAround(service, path)
        .modules()
        .filter((each) => !savedCellOf(each));
  return {
    paths: [...new Set([path, ...targets.flatMap(({ paths }) => paths), ...others])],
    mayMatter: (text) => targets.some(({ name }) => text.includes(name)),
  };
}

/** The user's own files that are checked, and whatever else is open. */
export function workspaceFiles({ session: { workspace } }: Service): string[] {
  return [...new Set([...workspace.openDocuments, ...workspace.sourceFiles().files])];
}

/** A file outside every folder brings its project, if it has one. */
export function codebaseAround(service: Service, path: string): Codebase {
  const { session } = service;
  const { workspace } = session;
  return codebaseOf(workspace, () => {
    const project = workspace.folders.some((folder) => isWithin(folder, path)) ? undefined : session.projectOf(path);
    return project && service.ownsFilesOf(project) ? workspace.everySourceFile([project.root]).files : [];
  });
}

/** A file that cannot be read has nothing to find. */
export function textOf({ session }: Service, path: string): string {
  const text = catchFileError(() => session.workspace.readText(path));
  return text instanceof FileError ? '' : text;
}
