import type { Features } from '../../runtime/server-interface.js';
import type { Session, SessionEvent } from '../session.js';
import { answerWith, reportOn } from './report.js';

/** One refresh serves a burst of typing. */
const REFRESH_DELAY_MS = 150;

/** Returns the function that stops it. */
export function servePulls({ lsp }: Features, session: Session): () => void {
  /** By path, the id of each document's last report. */
  const reported = new Map<string, string>();
  let round = { isCancellationRequested: false };
  let timer: ReturnType<typeof setTimeout> | undefined;

  lsp.onRequest('textDocument/diagnostic', ({ textDocument, previousResultId }, token) => {
    const path = session.uris.pathOf(textDocument.uri);
    return session.runInBackground(token, path, (analysis) => {
      const report = reportOn(analysis);
      reported.set(path, report.resultId);
      return answerWith(report, previousResultId);
    });
  });

  async function refreshIfNeeded(token: typeof round): Promise<void> {
    for (const [path, id] of reported) {
      // A check that fails is reported to the pull that follows.
      const report = await session.runInBackground(token, path, reportOn).catch(() => undefined);
      if (token.isCancellationRequested) return;
      if (report?.resultId === id) continue;
      reported.clear();
      lsp.sendRequest('workspace/diagnostic/refresh').catch(() => {});
    }
  }

  function noteChanges({ changes, old, new: now }: SessionEvent): void {
    // The client pulls an edited document unasked.
    for (const change of changes) if (change.kind === 'document') reported.delete(session.uris.pathOf(change.uri));
    if (old === now || !lsp.getClientInitializeParams()?.capabilities.workspace?.diagnostics?.refreshSupport) return;
    clearTimeout(timer);
    round.isCancellationRequested = true;
    round = { isCancellationRequested: false };
    timer = setTimeout(refreshIfNeeded, REFRESH_DELAY_MS, round);
  }

  const stopListening = session.onChange(noteChanges);
  return () => {
    stopListening();
    round.isCancellationRequested = true;
    clearTimeout(timer);
  };
}
