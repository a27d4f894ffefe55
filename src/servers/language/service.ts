// What the handlers of LSP's requests share.
import type { ClientCapabilities, Position, TextDocumentPositionParams } from 'vscode-languageserver-protocol';
import type { File } from '../../python/ide/file.js';
import { isWithin, joinPath } from '../../python/modules/files/paths.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import type { Project } from '../../python/workspace/project.js';
import { PROJECT_MARKERS } from '../../python/workspace/project-roots.js';
import type { Features } from '../../runtime/server-interface.js';
import type { Token } from '../scheduler.js';
import type { Analysis, Session } from '../session.js';
import { type CompiledDocstrings, Documenter } from './documenter.js';

/** Like the session's work, it may be abandoned and run again, and may keep nothing of the file. */
export type FileWork<Result> = (file: File, analysis: Analysis) => Result;

export class Service {
  readonly documenter: Documenter;
  readonly #cleanUps: (() => void)[] = [];

  constructor(
    readonly session: Session,
    readonly features: Features,
    compiledDocstrings: CompiledDocstrings | undefined,
  ) {
    this.documenter = new Documenter(session, compiledDocstrings);
  }

  onDispose(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp);
  }

  dispose(): void {
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  get client(): ClientCapabilities {
    return this.features.lsp.getClientInitializeParams()?.capabilities ?? {};
  }

  /** A value under the editor's `python.analysis`. */
  setting(...keys: string[]): unknown {
    return valueAt(this.session.settings, 'analysis', ...keys);
  }

  /** A stray script's project may be any folder, such as the user's home, which is not ours to search. */
  ownsFilesOf({ root }: Project): boolean {
    const { workspace } = this.session;
    const isMarked = PROJECT_MARKERS.some((marker) => workspace.kindOf(joinPath(root, marker)));
    return isMarked || workspace.folders.some((folder) => isWithin(folder, root));
  }

  /** Undefined for a file that is not open. */
  versionOf(uri: string): number | undefined {
    return this.features.workspace.getTextDocumentSync(uri)?.version;
  }

  inDocument<Result>(token: Token, uri: string, work: FileWork<Result>): Result | Promise<Result> {
    return this.session.runOnDocument(token, uri, (analysis) => work(fileOf(analysis), analysis));
  }

  atCursor<Result>(
    token: Token,
    { textDocument, position }: TextDocumentPositionParams,
    work: (file: File, offset: number, analysis: Analysis) => Result,
  ): Result | Promise<Result> {
    return this.inDocument(token, textDocument.uri, (file, analysis) => work(file, offsetOf(file, position), analysis));
  }
}

export function fileOf({ engine, module, project }: Analysis): File {
  return { engine, module, finder: project.finder };
}

export function offsetOf({ module }: File, position: Position): number {
  return module.file.lines.offsetAt(position);
}

/** Goes on with a result that is usually there at once, without the cost of a promise. */
export function andThen<Value, Result>(
  value: Value | Promise<Value>,
  next: (value: Value) => Result | Promise<Result>,
): Result | Promise<Result> {
  return value instanceof Promise ? value.then(next) : next(value);
}
