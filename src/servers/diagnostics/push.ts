// `textDocument/publishDiagnostics` for the open documents, and then for the rest of the workspace if it is wanted.
import { uriKey } from '../../runtime/documents/uri.js';
import type { Features } from '../../runtime/server-interface.js';
import { isResponseError, stackOf } from '../../runtime/transport/errors.js';
import type { Session, SessionEvent } from '../session.js';
import { CLEAN, reportOnDocument } from './report.js';
import type { WorkspaceReports } from './workspace-reports.js';

/** Typing is left to settle first. */
const WORKSPACE_DELAY_MS = 200;

interface OpenDocument {
  readonly uri: string;
  /** Unset until the present text has been reported on. */
  publishedId?: string;
}

/** Returns the function that stops it. */
export function startPushing(features: Features, session: Session, reports: WorkspaceReports): () => void {
  const { lsp, workspace, logging } = features;
  /** By path, the closed files that the client has diagnostics of, and which ones. */
  const closed = new Map<string, string>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** In the order of their last edits. */
  const documents = new Map<string, OpenDocument>();
  /** Any change ends the round of checks under way. The engine keeps what it has finished. */
  let round = { isCancellationRequested: false };

  async function publishAll(token: typeof round): Promise<void> {
    for (const document of [...documents.values()].reverse()) {
      const { uri } = document;
      try {
        const { items, resultId } = await session.runInBackground(token, session.uris.pathOf(uri), (analysis) =>
          reportOnDocument(features, session, analysis),
        );
        if (token.isCancellationRequested) return;
        if (resultId === document.publishedId) continue;
        document.publishedId = resultId;
        void lsp.publishDiagnostics({ uri, version: workspace.getTextDocumentSync(uri)?.version, diagnostics: items });
      } catch (error) {
        if (isResponseError(error)) return;
        logging.error(stackOf(error));
      }
    }
    if (!token.isCancellationRequested)
      timer = setTimeout(() => void publishClosed(token).catch(logFailure), WORKSPACE_DELAY_MS);
  }

  async function publishClosed(token: typeof round): Promise<void> {
    const open = new Set(session.workspace.openDocuments);
    const files = new Set((await session.whenSettled(() => reports.files)).filter((path) => !open.has(path)));
    for (const path of new Set([...closed.keys(), ...files])) {
      const report = files.has(path) ? await reports.reportFor(path, token) : CLEAN;
      if (token.isCancellationRequested) return;
      if (!report || (report.items.length === 0 ? !closed.has(path) : closed.get(path) === report.resultId)) continue;
      if (report.items.length === 0) closed.delete(path);
      else closed.set(path, report.resultId);
      void lsp.publishDiagnostics({ uri: session.uris.uriOf(path), diagnostics: report.items });
    }
  }

  function logFailure(error: unknown): void {
    if (!isResponseError(error)) logging.error(stackOf(error));
  }

  function noteChanges({ changes }: SessionEvent): void {
    for (const change of changes) {
      if (change.kind !== 'document') continue;
      const { uri, text } = change;
      closed.delete(session.uris.pathOf(uri));
      const wasOpen = documents.delete(uriKey(uri));
      if (text !== undefined) documents.set(uriKey(uri), { uri });
      else if (wasOpen) void lsp.publishDiagnostics({ uri, diagnostics: [] });
    }
    clearTimeout(timer);
    round.isCancellationRequested = true;
    round = { isCancellationRequested: false };
    void publishAll(round);
  }

  const stopListening = session.onChange(noteChanges);
  return () => {
    stopListening();
    clearTimeout(timer);
    round.isCancellationRequested = true;
  };
}
