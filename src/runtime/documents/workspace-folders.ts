// The folders that the client has open.
import type { InitializeParams, WorkspaceFolder, WorkspaceFoldersChangeEvent } from 'vscode-languageserver-protocol';
import { fileUriOf, uriKey, uriPathOf } from './uri.js';

export class WorkspaceFolders {
  private folders: WorkspaceFolder[] = [];

  initialize({ workspaceFolders, rootUri, rootPath }: InitializeParams): void {
    const listed = Array.isArray(workspaceFolders) ? workspaceFolders : [];
    this.folders = listed.filter((folder) => typeof folder?.uri === 'string');
    const root = rootUri || (typeof rootPath === 'string' && rootPath && fileUriOf(rootPath));
    if (this.folders.length > 0 || typeof root !== 'string' || !root) return;
    this.folders = [{ uri: root, name: uriPathOf(root).split('/').findLast(Boolean) ?? root }];
  }

  change({ added, removed }: WorkspaceFoldersChangeEvent): void {
    const replaced = new Set([...removed, ...added].map(({ uri }) => folderKey(uri)));
    this.folders = [...this.folders.filter(({ uri }) => !replaced.has(folderKey(uri))), ...added];
  }

  all(): WorkspaceFolder[] {
    return [...this.folders];
  }

  /** The innermost folder that holds `uri`, which may also be a plain path. */
  containing(uri: string): WorkspaceFolder | undefined {
    const key = folderKey(/^([\\/]|[a-z]:[\\/])/i.test(uri) ? fileUriOf(uri) : uri);
    const holders = this.folders.filter((folder) => key.startsWith(folderKey(folder.uri)));
    return holders.sort((a, b) => folderKey(b.uri).length - folderKey(a.uri).length)[0];
  }
}

/** Ends in a slash, so that `/w/a` does not claim `/w/ab`. */
function folderKey(uri: string): string {
  return uriKey(uri).replace(/\/?$/, '/');
}
