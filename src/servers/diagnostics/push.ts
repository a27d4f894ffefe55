// `textDocument/publishDiagnostics` for the open documents.
import { uriKey } from '../../runtime/documents/uri.js';
import type { Features } from '../../runtime/server-interface.js';
import { isResponseError, stackOf } from '../../runtime/transport/errors.js';
import type { Session, SessionEvent } from '../session.js';
import { reportOn } from './report.js';

interface OpenDocument {
  readonly uri: string;
  /** Unset until the present text has been reported on. */
  publishedId?: string;
}

/** Returns the function that stops it. */
export function startPushing({ lsp, workspace, logging }: Features, session: Session): () => void {
  /** In the order of their last edits. */
  const documents = new Map<string, OpenDocument>();
  /** Any change ends the round of checks under way. The engine keeps what it has finished. */
  let round = { isCancellationRequested: false };

  async function publishAll(token: typeof round): Promise<void> {
    for (const document of [...documents.values()].reverse()) {
      const { uri } = document;
      try {
        const { items, resultId } = await session.runInBackground(token, session.uris.pathOf(uri), reportOn);
        if (token.isCancellationRequested) return;
        if (resultId === document.publishedId) continue;
        document.publishedId = resultId;
        void lsp.publishDiagnostics({ uri, version: workspace.getTextDocumentSync(uri)?.version, diagnostics: items });
      } catch (error) {
        if (isResponseError(error)) return;
        logging.error(stackOf(error));
      }
    }
  }

  function noteChanges({ changes }: SessionEvent): void {
    for (const change of changes) {
      if (change.kind !== 'document') continue;
      const { uri, text } = change;
      const wasOpen = documents.delete(uriKey(uri));
      if (text !== undefined) documents.set(uriKey(uri), { uri });
      else if (wasOpen) void lsp.publishDiagnostics({ uri, diagnostics: [] });
    }
    round.isCancellationRequested = true;
    round = { isCancellationRequested: false };
    void publishAll(round);
  }

  const stopListening = session.onChange(noteChanges);
  return () => {
    stopListening();
    round.isCancellationRequested = true;
  };
}
