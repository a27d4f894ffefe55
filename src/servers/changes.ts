// Every way in which a client can change a session, as plain data, so that a replica in another thread can follow.
import type { Workspace } from '../python/workspace/workspace.js';
import { uriKey } from '../runtime/documents/uri.js';
import type { Uris } from './uris.js';

export type Change =
  | { readonly kind: 'folders'; readonly uris: readonly string[] }
  /** The editor's `python` section, for one folder or else for all. */
  | { readonly kind: 'settings'; readonly uri: string | undefined; readonly python: PythonSettings }
  /** With no text, the document is closed. */
  | {
      readonly kind: 'document';
      readonly uri: string;
      readonly text: string | undefined;
      readonly notebookUri?: string;
    }
  /** The cells that hold Python, in order. With none, the notebook is closed. */
  | { readonly kind: 'notebook'; readonly uri: string; readonly cellUris: readonly string[] | undefined }
  /** Read one file in place of another. With no target, stop doing so. */
  | { readonly kind: 'redirect'; readonly uri: string; readonly targetUri: string | undefined }
  /** These were created, changed or deleted on disk. With no list, anything may have been. */
  | { readonly kind: 'disk'; readonly uris: readonly string[] | undefined };

export type PythonSettings = Readonly<Record<string, unknown>>;

export function applyChange(workspace: Workspace, uris: Uris, change: Change): void {
  const pathOf = (uri: string): string => uris.pathOf(uri);
  switch (change.kind) {
    case 'folders':
      workspace.setFolders(change.uris.map(pathOf));
      break;
    case 'settings':
      workspace.setEditorSettings(change.python, change.uri && pathOf(change.uri));
      break;
    case 'document':
      if (change.text === undefined) workspace.closeDocument(uris.close(change.uri));
      else workspace.setDocument(uris.open(change.uri, change.notebookUri), change.text);
      break;
    case 'notebook':
      if (change.cellUris) workspace.setNotebook(pathOf(change.uri), change.cellUris.map(pathOf));
      else workspace.closeNotebook(pathOf(change.uri));
      break;
    case 'redirect':
      if (change.targetUri) workspace.setRedirect(pathOf(change.uri), pathOf(change.targetUri));
      else workspace.removeRedirect(pathOf(change.uri));
      break;
    case 'disk':
      if (change.uris) workspace.filesChanged(change.uris.map(pathOf));
      else workspace.refresh();
      uris.forgetPaths();
  }
}

/** The changes that are still in force: applied to a new session, they bring it level. */
export class Journal {
  readonly #latest = new Map<string, Change>();

  get changes(): Change[] {
    // A notebook's list of cells means nothing until the cells are open.
    const isNotebook = (change: Change): number => Number(change.kind === 'notebook');
    return [...this.#latest.values()].sort((a, b) => isNotebook(a) - isNotebook(b));
  }

  /** The text of an open document. */
  textOf(uri: string): string | undefined {
    const change = this.#latest.get(`document ${uriKey(uri)}`);
    return change?.kind === 'document' ? change.text : undefined;
  }

  record(change: Change): void {
    if (change.kind === 'disk') return;
    const key = change.kind === 'folders' ? change.kind : `${change.kind} ${change.uri && uriKey(change.uri)}`;
    if (isWithdrawal(change)) this.#latest.delete(key);
    else this.#latest.set(key, change);
    if (change.kind === 'folders') this.#dropSettingsOutside(change.uris);
  }

  #dropSettingsOutside(folderUris: readonly string[]): void {
    for (const [key, change] of this.#latest) {
      if (change.kind === 'settings' && change.uri && !folderUris.includes(change.uri)) this.#latest.delete(key);
    }
  }
}

function isWithdrawal(change: Change): boolean {
  if (change.kind === 'document') return change.text === undefined;
  if (change.kind === 'notebook') return change.cellUris === undefined;
  return change.kind === 'redirect' && change.targetUri === undefined;
}

/** A workspace overlooks a change to a folder or a settings file that it has not read, though another may have. */
export function mayBeOverlooked(change: Change): boolean {
  const isSetUp = (uri: string): boolean =>
    !/\/(\.git|__pycache__|node_modules)(\/|$)/.test(uri) &&
    /\/(\.?[^./]*|py\.typed|pyproject\.toml|pyrightconfig\.json|pyvenv\.cfg)$|\.(pth|so|pyd)$/.test(uri);
  return change.kind === 'disk' && (change.uris?.some(isSetUp) ?? true);
}
