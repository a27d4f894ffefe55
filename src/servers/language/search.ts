// Work that visits many files. Each file is a turn of its own, so other requests get in between, and it can be cancelled.
import type { PartialResultParams, WorkDoneProgressParams } from 'vscode-languageserver-protocol';
import type { Target } from '../../python/inspect/references.js';
import { FileError } from '../../python/modules/files/file-system.js';
import { isWithin } from '../../python/modules/files/paths.js';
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
  { title, token, params: { workDoneToken }, paths, mayMatter }: Search,
  work: FileWork<Result[]>,
  onFound?: (results: Result[]) => void,
): Promise<Result[]> {
  const { session, features } = service;
  const started = performance.now();
  const found: Result[][] = [];
  let progress: WorkDone | undefined;
  let shown = 0;
  try {
    for (const [index, path] of paths.entries()) {
      if (!progress && performance.now() - started > QUIET_MS)
        progress = await features.lsp.window.beginWorkDone({ title, workDoneToken, cancellable: true, percentage: 0 });
      if (progress?.token.isCancellationRequested)
        throw new ResponseError(ErrorCode.RequestCancelled, 'The request was cancelled');
      const percentage = Math.floor((100 * index) / paths.length);
      if (percentage > shown) progress?.report({ percentage });
      shown = percentage;
      const results = await session.run(token, path, (analysis) =>
        mayMatter(textOf(service, path)) ? work(fileOf(analysis), analysis) : [],
      );
      if (results.length > 0) onFound?.(results);
      found.push(results);
    }
    return found.flat();
  } finally {
    progress?.end();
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
  const others = targets.every(({ isLocal }) => isLocal) ? [] : workspaceFiles(service, path);
  return {
    paths: [...new Set([path, ...targets.flatMap(({ paths }) => paths), ...others])],
    mayMatter: (text) => targets.some(({ name }) => text.includes(name)),
  };
}

/** The user's own files, and whatever else is open. A file outside every folder brings its project, if it has one. */
export function workspaceFiles(service: Service, from?: string): string[] {
  const { session } = service;
  const { workspace } = session;
  const isOutside = from !== undefined && !workspace.folders.some((folder) => isWithin(folder, from));
  const project = isOutside ? session.projectOf(from) : undefined;
  const outlying = project && service.ownsFilesOf(project) ? project.sourceFiles().files : [];
  return [...new Set([...workspace.openDocuments, ...workspace.sourceFiles().files, ...outlying])];
}

/** A file that cannot be read has nothing to find. */
function textOf({ session }: Service, path: string): string {
  try {
    return session.workspace.readText(path);
  } catch (error) {
    if (error instanceof FileError) return '';
    throw error;
  }
}
