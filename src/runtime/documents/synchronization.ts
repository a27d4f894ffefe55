// Applies the notifications that change what is open, before any server hears of them.
import type * as lsp from 'vscode-languageserver-protocol';
import type { Notifications } from '../protocol/methods.js';
import { isRecord } from '../transport/channel.js';
import { type DocumentStore, InvalidNotification, uriOf } from './document-store.js';
import type { WorkspaceFolders } from './workspace-folders.js';

/** Checks and applies `params`, and hands them to `announce`, which tells the servers. */
type Step<Params> = (params: Params, announce: (params: Params) => unknown) => unknown;

export function synchronizationSteps(documents: DocumentStore, folders: WorkspaceFolders): Map<string, Step<unknown>> {
  const steps: { [Method in keyof Notifications]?: Step<Notifications[Method]> } = {
    'textDocument/didOpen'(params, announce) {
      documents.open(params.textDocument);
      return announce(params);
    },
    'textDocument/didChange'(params, announce) {
      return announce({ ...params, contentChanges: documents.change(params.textDocument, params.contentChanges) });
    },
    'textDocument/didSave'(params, announce) {
      uriOf(params.textDocument);
      return announce(params);
    },
    // Listeners get a last look at a document that is closing.
    'textDocument/didClose'(params, announce) {
      uriOf(params.textDocument);
      const outcome = announce(params);
      documents.close(params.textDocument);
      return outcome;
    },
    'notebookDocument/didOpen'(params, announce) {
      for (const cell of listOf(params.cellTextDocuments)) documents.open(cell);
      return announce(params);
    },
    'notebookDocument/didChange'(params, announce) {
      changeCells(documents, params.change?.cells);
      return announce(params);
    },
    'notebookDocument/didClose'(params, announce) {
      const cells = listOf(params.cellTextDocuments);
      const outcome = announce(params);
      for (const cell of cells) documents.close(cell);
      return outcome;
    },
    'workspace/didChangeWatchedFiles'(params, announce) {
      for (const change of listOf(params.changes)) uriOf(change);
      return announce(params);
    },
    'workspace/didChangeWorkspaceFolders'(params, announce) {
      const event = { added: listOf(params.event?.added ?? []), removed: listOf(params.event?.removed ?? []) };
      for (const folder of [...event.added, ...event.removed]) uriOf(folder);
      folders.change(event);
      return announce({ event });
    },
  };
  return new Map(Object.entries(steps).map(([method, step]) => [method, requiringParams(step as Step<unknown>)]));
}

function requiringParams(step: Step<unknown>): Step<unknown> {
  return (params, announce) => {
    if (!isRecord(params)) throw new InvalidNotification('"params" must be an object');
    return step(params, announce);
  };
}

function changeCells(documents: DocumentStore, cells: lsp.NotebookDocumentChangeEvent['cells']): void {
  for (const cell of cells?.structure?.didClose ?? []) documents.close(cell);
  for (const cell of cells?.structure?.didOpen ?? []) documents.open(cell);
  for (const content of cells?.textContent ?? []) content.changes = documents.change(content.document, content.changes);
}

function listOf<T>(value: T[]): T[] {
  if (!Array.isArray(value)) throw new InvalidNotification('a list is missing');
  return value;
}
