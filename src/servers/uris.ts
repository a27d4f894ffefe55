// Translates between a client's URIs and the workspace's paths.
import { cellPath } from '../python/modules/cells.js';
import { isAbsolute } from '../python/modules/files/paths.js';
import type { Workspace } from '../python/workspace/workspace.js';
import { filePathOf, fileUriOf, uriKey } from '../runtime/documents/uri.js';

const MAX_REMEMBERED = 10_000;

export class Uris {
  readonly #workspace: Workspace;
  /** Open documents go by the client's own spelling. */
  readonly #spellings = new Map<string, string>();
  /** The paths of cells, which do not follow from their URIs. */
  readonly #cells = new Map<string, string>();
  readonly #remembered = new Map<string, string>();
  readonly #encoded = new Map<string, string>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** A document with no place on disk, such as `untitled:Untitled-1`, has its URI for a path. */
  pathOf(uri: string): string {
    let path = this.#remembered.get(uri);
    if (path === undefined) {
      const key = uriKey(uri);
      path = this.#cells.get(key) ?? this.#workspace.canonicalPath(filePathOf(uri) ?? key);
      if (this.#remembered.size >= MAX_REMEMBERED) this.forgetPaths();
      this.#remembered.set(uri, path);
    }
    return path;
  }

  uriOf(path: string): string {
    let uri = this.#spellings.get(path) ?? this.#encoded.get(path);
    if (uri === undefined) {
      uri = isAbsolute(path) ? fileUriOf(path) : path;
      if (this.#encoded.size >= MAX_REMEMBERED) this.#encoded.clear();
      this.#encoded.set(path, uri);
    }
    return uri;
  }

  /** Gives the document's path. */
  open(uri: string, notebookUri: string | undefined): string {
    const key = uriKey(uri);
    if (notebookUri !== undefined) {
      const cell = /#(.+)$/.exec(key)?.[1] ?? key;
      this.#cells.set(key, cellPath(this.pathOf(notebookUri), cell));
      this.forgetPaths();
    }
    const path = this.pathOf(uri);
    this.#spellings.set(path, uri);
    return path;
  }

  /** Gives the path that the document had. */
  close(uri: string): string {
    const path = this.pathOf(uri);
    this.#spellings.delete(path);
    if (this.#cells.delete(uriKey(uri))) this.forgetPaths();
    return path;
  }

  /** Call when files may have been renamed: where case is ignored, a path's spelling follows the disk's. */
  forgetPaths(): void {
    this.#remembered.clear();
  }
}
