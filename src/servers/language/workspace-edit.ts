// Edits to several files, in the form that the client takes.
import type * as lsp from 'vscode-languageserver-protocol';
import type { Service } from './service.js';

export interface FileEdit {
  readonly uri: string;
  readonly edit: lsp.TextEdit;
}

/** Where it can, each open document's edits name its version, so that the client refuses them once they are stale. */
export function workspaceEditOf(service: Service, edits: readonly FileEdit[]): lsp.WorkspaceEdit {
  const byUri = new Map<string, lsp.TextEdit[]>();
  for (const { uri, edit } of edits) {
    if (!byUri.has(uri)) byUri.set(uri, []);
    byUri.get(uri)!.push(edit);
  }
  const abilities = service.client.workspace?.workspaceEdit;
  if (!abilities?.documentChanges && !abilities?.resourceOperations?.length)
    return { changes: Object.fromEntries(byUri) };
  return {
    documentChanges: [...byUri].map(([uri, own]) => ({
      textDocument: { uri, version: service.versionOf(uri) ?? null },
      edits: own,
    })),
  };
}
